"""The rating hand by hand with its interval, against the ratings of the bots' levels."""

from collections.abc import Sequence

from rundown_bots.career.rating import FLAWLESS_RATING, PROVISIONAL_HANDS, Rating, level_ratings
from rundown_bots.play.levels import LEVELS
from rundown_desktop import theme
from rundown_desktop.widgets.plot import Axis, Curve, Plot

_USUAL_FLOOR = 600
_FEWEST_STEPS, _MOST_POINTS = 30, 150


class RatingChart(Plot):
    def __init__(self) -> None:
        super().__init__("your rating, hand by hand")
        self.setMinimumHeight(100)

    def show_ratings(self, ratings: Sequence[Rating]) -> None:
        drawn, levels = ratings[:: -(1 + len(ratings) // _MOST_POINTS)][::-1], level_ratings()
        points, margins = [each.points for each in drawn], [each.margin for each in drawn]
        shaded = margins if len(ratings) > PROVISIONAL_HANDS else ()  # Until then the band would fill the chart.
        curve = Curve(range(len(drawn)), points, theme.ACCENT, margins=shaded, has_end_dot=True)
        labels: dict[float, str] = {rating: f"{LEVELS[level].label} {rating:,}" for level, rating in levels.items()}
        x = Axis(0, max(_FEWEST_STEPS, len(drawn) - 1), {})
        y = Axis(min(_USUAL_FLOOR, *(rating.points for rating in ratings)), FLAWLESS_RATING, labels)
        if len(drawn) > 1:
            self.show_curves([curve], x, y)
        else:
            self.show_curves([], x, y, "Your rating is drawn here from your first hand.")
        bots = ", ".join(f"{level} {rating}" for level, rating in levels.items())
        self.setAccessibleDescription(f"The bots: {bots}.")
