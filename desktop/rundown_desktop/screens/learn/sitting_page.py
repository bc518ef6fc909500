"""After a sitting: what the coach found, the costliest decision first."""

from collections import Counter
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.coach.verdicts import CAVEAT
from rundown_desktop.figures import NOTHING, counted
from rundown_desktop.screens.learn.mistake_list import MistakeList, MistakeRow, rows_of
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.reviewer import Reviewer
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.hand_filters import sitting_label
from rundown_desktop.widgets.review_bar import ReviewBar
from rundown_engine.library import reviews
from rundown_engine.library.search import Filter, Sitting

_TILES = {"HANDS GRADED": 2, "MISTAKES": 2, "LOSS, BB/100": 2, "COSTLIEST KIND": 4}


class SittingPage(QWidget):
    closed = Signal()
    replay_requested = Signal(int, object)
    """With the chosen hand, and each hand of the list with the place of a mistake in its log."""
    puzzles_requested = Signal(object)

    def __init__(self, preferences: Preferences, hand_store: HandStore, reviewer: Reviewer) -> None:
        super().__init__()
        self._hand_store, self._reviewer = hand_store, reviewer
        self.sitting = Dropdown("sitting", {"": ""}, self._on_chosen)
        self.bar, self.list = ReviewBar(reviewer), MistakeList(preferences)
        self.tiles = [label(kind="title") for _ in _TILES]
        self.nothing = label(kind="quiet", wrap=True)
        self.back = KeyButton("Back", "Esc", self.closed.emit, large=True)
        self.replay = KeyButton("Replay", "Return", self._replay, large=True)
        self.solve = KeyButton("No puzzles", "P", self._solve, kind="primary", large=True)
        self._lay_out()
        self.list.doubleClicked.connect(self._replay)
        reviewer.changed.connect(self._refresh)

    def _lay_out(self) -> None:
        self.sitting.setFixedWidth(400)
        self.sitting.setMinimumHeight(40)
        tiles = row(margin=16)
        for (name, share), value in zip(_TILES.items(), self.tiles, strict=True):
            tiles.addLayout(column(label(name, "section"), value, spacing=0), share)
        self.nothing.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.list.viewport().setLayout(column(self.nothing, margin=40))
        for button, width in ((self.back, 110), (self.replay, 140), (self.solve, 230)):
            button.setFixedSize(width, 58)
        footer = row(self.back, 8, label(CAVEAT, "quiet", wrap=True), self.replay, self.solve)
        footer.setStretch(2, 1)
        heading = row(label("Your sitting", "title"), STRETCH, self.bar, 8, self.sitting)
        content = QWidget()
        content.setLayout(column(heading, panel(tiles), panel(column(self.list, margin=8)), footer, spacing=10))
        self.setLayout(centred(content, 1080, margin=14))

    @property
    def _wanted(self) -> Filter:
        return Filter(sitting=self.sitting.value)

    def open(self, sitting: str = "") -> None:
        """The latest sitting, unless one is named."""
        self._hand_store.read(self, reviews.own_sittings, partial(self._offer, sitting))

    def _offer(self, chosen: str, sittings: list[Sitting]) -> None:
        options = {each.id: sitting_label(each) for each in sittings}
        if chosen not in options and (chosen or not options):
            options = {chosen: "No hands played"} | options
        self.sitting.offer(options)
        self.sitting.choose(chosen)
        self._on_chosen()

    def _on_chosen(self) -> None:
        self._reviewer.ask_for(self._wanted)
        self._refresh()
        self.list.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()
        self.list.setFocus()

    def _refresh(self) -> None:
        if self.isVisible():
            wanted = self._wanted
            self._hand_store.read(
                self,
                lambda store: (reviews.totals(store, wanted), rows_of(store, wanted)),
                lambda found: self._show(*found),
                key="mistakes",
            )

    def _show(self, totals: reviews.ReviewTotals, rows: list[MistakeRow]) -> None:
        self.bar.show_totals(self._wanted, totals)
        self.list.show_rows(rows)
        by_kind = Counter[str]()
        for each in rows:
            by_kind[each.mistake.kind] += round(100 * each.mistake.loss)
        rate = f"{100 * totals.loss / totals.graded:,.1f}" if totals.graded else NOTHING
        texts = f"{totals.graded:,}", f"{len(rows):,}", rate, by_kind.most_common(1)[0][0] if rows else NOTHING
        for tile, text in zip(self.tiles, texts, strict=True):
            tile.setText(text)
        self.nothing.setVisible(not rows)
        if totals.waiting:
            self.nothing.setText("Mistakes appear here as the coach finds them.")
        else:
            self.nothing.setText("The coach found no mistake." if totals.graded else "There is no hand to grade.")
        self.solve.setText(f"Solve {counted(len(rows), 'puzzle')}" if rows else "No puzzles")
        for button in (self.replay, self.solve):
            button.setEnabled(bool(rows))

    def _replay(self) -> None:
        if chosen := self.list.chosen:
            places: dict[int, int] = {}
            for each in self.list.rows:
                places.setdefault(each.mistake.hand_id, each.mistake.place)
            places[chosen.mistake.hand_id] = chosen.mistake.place
            self.replay_requested.emit(chosen.mistake.hand_id, list(places.items()))

    def _solve(self) -> None:
        self.puzzles_requested.emit([each.mistake for each in self.list.rows])
