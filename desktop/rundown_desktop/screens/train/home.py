"""What there is to train."""

from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from rundown_bots.coach.drills.catalogue import DRILLS, Drill
from rundown_bots.coach.drills.scores import Scores
from rundown_desktop.screens.train.mistakes_banner import MistakesBanner
from rundown_desktop.screens.train.score_strip import ScoreStrip
from rundown_desktop.services.library import Library
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.services.stored_document import Kept
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.card_row import CardRow
from rundown_engine.cards import parse_cards

_COLUMNS = 3
_EMBLEMS = {
    "showdown": "AhKs",
    "pot-raise": "AsAd",
    "outs": "Ts9s",
    "equity": "QdQc",
    "opening": "KhJh",
    "splitting": "8c8d",
}


class _DrillTile(KeyButton):
    def __init__(self, drill: Drill, number: int, library: Library) -> None:
        super().__init__(key=str(number), kind="tile", large=True)
        self.setAccessibleName(f"{drill.title} {drill.summary}")
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.score = ScoreStrip()
        title = row(CardRow(parse_cards(_EMBLEMS[drill.name]), 40, library), label(drill.title, "heading"), STRETCH)
        self.setLayout(column(title, label(drill.summary, "quiet", wrap=True), STRETCH, self.score, margin=16))
        for part in self.findChildren(QWidget):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)


class TrainHome(QWidget):
    drill_requested = Signal(object)
    spot_requested = Signal()

    def __init__(self, library: Library, scores: Kept[Scores], reviewer: Reviewer) -> None:
        super().__init__()
        self._scores = scores
        self.mistakes = MistakesBanner(library, reviewer)
        self.tiles = {name: _DrillTile(drill, place, library) for place, (name, drill) in enumerate(DRILLS.items(), 1)}
        grid = QGridLayout()
        grid.setSpacing(12)
        for place, (name, tile) in enumerate(self.tiles.items()):
            grid.addWidget(tile, *divmod(place, _COLUMNS))
            tile.clicked.connect(partial(self._request, name))
        self.spot = KeyButton("Set up a spot", "S", self.spot_requested.emit, large=True)
        self.spot.setFixedSize(200, 58)
        words = column(
            label("Play one spot over and over", "heading"),
            label(
                "Choose the seats, stacks, opponents and cards, or play a hand again from its replay. "
                "Nothing on this screen touches your bankroll or statistics.",
                "quiet",
                wrap=True,
            ),
            spacing=2,
        )
        practice = row(words, self.spot, spacing=16, margin=16)
        practice.setStretch(0, 1)
        body = column(self.mistakes, grid, panel(practice), spacing=12)
        body.setStretch(1, 1)
        content = QWidget()
        content.setLayout(body)
        content.setMaximumHeight(640)
        self.setLayout(centred(content, 1080, margin=14))
        scores.changed.connect(self._show_scores)

    def _request(self, name: str) -> None:
        self.drill_requested.emit(DRILLS[name])

    def _show_scores(self) -> None:
        for name, tile in self.tiles.items():
            tile.score.show_score(self._scores.value.of(name))
