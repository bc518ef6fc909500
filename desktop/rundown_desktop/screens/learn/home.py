"""What there is to train."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rundown_bots.practice.drills.catalogue import DRILLS, Drill
from rundown_bots.practice.drills.rating import PuzzleRating
from rundown_bots.practice.drills.scores import Scores
from rundown_bots.practice.lessons.course import LESSONS, CourseProgress
from rundown_desktop.screens.learn.mistakes_banner import MistakesBanner
from rundown_desktop.screens.learn.score_strip import ScoreStrip
from rundown_desktop.screens.learn.tiles import Tile, emblem, page_of, tile_grid
from rundown_desktop.services.documents import StoredDocument
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.widgets.basics import column

_COLUMNS = 3
_EMBLEMS = {
    "showdown": "AhKs",
    "pot-raise": "AsAd",
    "outs": "Ts9s",
    "equity": "QdQc",
    "opening": "KhJh",
    "splitting": "8c8d",
    "facing-open": "Jd9d",
    "facing-3-bet": "KsKd",
    "facing-4-bet": "AcAh",
}


class _DrillTile(Tile):
    def __init__(self, drill: Drill, number: int, preferences: Preferences) -> None:
        score, cards = ScoreStrip(), emblem(_EMBLEMS[drill.name], preferences)
        super().__init__(drill.title, drill.summary, str(number), emblem=cards, footer=score)
        self.score = score


class LearnHome(QWidget):
    drill_requested = Signal(object)
    spot_requested = Signal()

    def __init__(
        self, preferences: Preferences, hand_store: HandStore, scores: StoredDocument[Scores], reviewer: Reviewer
    ) -> None:
        super().__init__()
        self._scores = scores
        self.mistakes = MistakesBanner(hand_store, reviewer)
        self.course = Tile("Lessons", "From Hold’em to Omaha.", "L")
        self.fresh = Tile("Fresh puzzles", "Solved spots, one clear answer.", "F")
        self.ready_spots = Tile(
            "Ready-made spots", "Blind defence, 3-bet pots and more, with each decision graded.", "M"
        )
        self.spot = Tile("Set up a spot", "Your own seats, stacks and cards, to play over and over.", "S")
        self.spot.clicked.connect(self.spot_requested)
        self.tiles = {
            name: _DrillTile(drill, place, preferences) for place, (name, drill) in enumerate(DRILLS.items(), 1)
        }
        for name, tile in self.tiles.items():
            tile.clicked.connect(partial(self._request, name))
        ways = (self.course, self.fresh, self.ready_spots, self.spot)
        for way in ways:
            way.setFixedHeight(100)
        body = column(self.mistakes, tile_grid(ways, len(ways)), tile_grid(self.tiles.values(), _COLUMNS), spacing=10)
        body.setStretch(2, 1)
        self.setLayout(page_of(body))
        scores.changed.connect(self._show_scores)

    def show_progress(self, course: CourseProgress, rating: PuzzleRating) -> None:
        done = len(LESSONS) - len(course.unfinished)
        self.course.show_status(f"{done} of {len(LESSONS)} done" if done else "New to Omaha? Start here")
        self.fresh.show_status(f"Your rating: {rating.text}")

    def _request(self, name: str) -> None:
        self.drill_requested.emit(DRILLS[name])

    def _show_scores(self) -> None:
        for name, tile in self.tiles.items():
            tile.score.show_score(self._scores.value.of(name))
