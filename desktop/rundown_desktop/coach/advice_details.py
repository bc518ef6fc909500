"""Under More: the key figures, each option in both views, and the opponents' likely hands."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLabel, QWidget

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice, GradedOption, in_button_order
from rundown_bots.coach.wording import frequency_percents, percent
from rundown_desktop import theme
from rundown_desktop.coach import words
from rundown_desktop.coach.bars import Bar, Bars, FigureTiles
from rundown_desktop.coach.glossary import CoachText
from rundown_desktop.coach.option_rows import OptionRows
from rundown_desktop.coach.play_buttons import Facing
from rundown_desktop.coach.wrapping import take_any_width, wrapping
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import column
from rundown_engine.naming import possessive

_LIKELY_COLOUR = "#4f9cf0"
_DEEPEST_SHOWN = 99


class AdviceDetails(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles, self.options = FigureTiles(), OptionRows("each choice in full")
        self.source, self.why, self.views = CoachText(), CoachText(), CoachText()
        for text in (self.source, self.why, self.views):
            take_any_width(text)
        for text, kind in ((self.source, "note"), (self.views, "note")):
            text.setProperty("kind", kind)
        self._likely_layout = column(spacing=4)
        self.likely: list[tuple[QLabel, Bars]] = []
        figures = (self.tiles, self.options, self.source)
        self.setLayout(column(self.why, *figures, self._likely_layout, 4, self.views, spacing=6))

    def show_advice(self, advice: Advice, frame: Frame, settings: Settings) -> None:
        facing = Facing.in_frame(frame, settings.in_big_blinds)
        self.tiles.setVisible(not advice.best.sets_hands)
        if advice.best.sets_hands:
            self._show_splits(advice, facing)
        else:
            self.tiles.show_tiles(_tiles(advice))
            self._show_plays(advice, facing)
        self.source.say(words.speaking_view(advice), settings)
        self.why.say(words.in_own_unit(advice.reason.details, facing.amounts), settings)
        self.views.say(words.how_sure(advice), settings)
        self._show_likely(advice, frame.names)

    def _show_plays(self, advice: Advice, facing: Facing) -> None:
        theirs, percents = advice.best_against_them, frequency_percents(advice.options)
        bars = []
        for option in in_button_order(advice.options):
            more = [words.worth(option, facing.amounts)]
            if theirs:
                more.append(words.worth_against_them(option, facing.amounts))
            # A frequency under a thousandth is noise from the training.
            often = percents[option] / 100 if 0 < percents[option] < 100 else round(option.frequency, 3)
            bars.append(_bar(advice, option, facing, option.frequency, percent(often), *more))
        self.options.show_rows(("PLAY", "OFTEN", "WORTH", *(["V. THEM"] if theirs else [])), bars)

    def _show_splits(self, advice: Advice, facing: Facing) -> None:
        # Splits lie close together, so their bars start at the worst.
        worst = advice.options[-1].share
        spread = (advice.best.share - worst) or 1
        bars = [
            _bar(advice, option, facing, (option.share - worst) / spread, *words.split_shares(option))
            for option in advice.options
        ]
        self.options.show_rows(
            ("HANDS", "1", "2", "3", "POT") if advice.best.hands else ("PAIR", "HOLD’EM", "OMAHA", "POT"), bars
        )

    def _show_likely(self, advice: Advice, names: Sequence[str]) -> None:
        while len(self.likely) < len(advice.likely):
            self.likely.append((wrapping("section"), Bars("likely hands")))
            self.likely[-1][0].setContentsMargins(0, 6, 0, 0)
            for widget in self.likely[-1]:
                self._likely_layout.addWidget(widget)
        for place, (heading, bars) in enumerate(self.likely):
            for widget in (heading, bars):
                widget.setVisible(place < len(advice.likely))
        for likely, (heading, bars) in zip(advice.likely, self.likely, strict=False):
            half = f", {likely.half}" if likely.half else ""
            heading.setText(f"{possessive(names[likely.seat])} likely hands{half}")
            bars.show_bars([Bar(kind, share, percent(share), _LIKELY_COLOUR) for kind, share in likely.kinds])


def _tiles(advice: Advice) -> list[tuple[str, str]]:
    tiles = [(percent(advice.equity), "equity if called" if advice.is_first_in else "equity v. range")]
    if advice.price and not advice.is_first_in:
        tiles.append((f"{advice.price:.0%}", "needed to call"))
    depth = f"{advice.stack_to_pot:.1f}" if advice.stack_to_pot < _DEEPEST_SHOWN else f"{_DEEPEST_SHOWN}+"
    return [*tiles, (depth, "stack to pot")]


def _bar(advice: Advice, option: GradedOption, facing: Facing, filled: float, figure: str, *more: str) -> Bar:
    grade, name = grade_of(advice, option), words.option_name(option, facing)
    colour = words.GRADE_COLOURS[grade] if option.played else theme.QUIET if grade.is_fault else theme.GOOD
    label = f"{name} (played)" if option.played else name
    shorter = (name, f"To {facing.amounts.text(option.to)}") if option.to and option.action == "raise" else (name,)
    return Bar(label, filled, figure, colour, option.played, more, shorter)
