"""The Hands screen: the list, or one hand's replay."""

from functools import cached_property

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from rundown_desktop.hands.hand_list import HandList
from rundown_desktop.hands.replayer import Replayer
from rundown_desktop.library import Library
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_engine.history.record import HandRecord
from rundown_engine.history.search import Filter, find
from rundown_engine.history.store import Store


def _neighbours(store: Store, hand_id: int) -> tuple[int | None, int | None]:
    ids = [None, *find(store, Filter(), descending=False), None]
    return ids[ids.index(hand_id) - 1], ids[ids.index(hand_id) + 1]


class HandsScreen(QStackedWidget):
    play_requested = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self._from_table = False
        self._is_stale = True
        self.list, self.total = HandList(library), label(kind="quiet")
        replay = KeyButton("Replay", "Return", self.list.open_current, kind="primary")
        replay.setMinimumWidth(120)
        content = QWidget()
        heading = row(label("Your hands", "title"), 8, self.total, STRETCH, replay)
        content.setLayout(column(heading, panel(column(self.list, margin=8)), spacing=12))
        self._list_page = QWidget()
        self._list_page.setLayout(centred(content, 1180))

        self.empty = QWidget()
        words = (
            label("No hands yet", "title"),
            label("Every hand that you play is kept here, to replay step by step.", "quiet"),
        )
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        go = KeyButton("Go and play", "P", self.play_requested.emit, kind="primary", large=True)
        go.setFixedSize(200, 58)
        self.empty.setLayout(column(STRETCH, *words, 12, row(STRETCH, go, STRETCH), STRETCH))
        for page in (self._list_page, self.empty):
            self.addWidget(page)

        self.list.opened.connect(lambda hand_id: self.replay(hand_id, from_table=False))
        library.hand_stored.connect(self._on_hand_stored)

    @cached_property
    def replayer(self) -> Replayer:
        """Made when first needed: together with the list it would hold the window too long."""
        replayer = Replayer(self._library)
        replayer.hand_requested.connect(lambda hand_id: self.replay(hand_id, from_table=self._from_table))
        replayer.closed.connect(self._close_replay)
        self.addWidget(replayer)
        return replayer

    def replay(self, hand_id: int, *, from_table: bool) -> None:
        def prepare(found: tuple[HandRecord, tuple[int | None, int | None]]) -> None:
            self._from_table = from_table
            self.replayer.close_button.setText("Back to the table" if from_table else "All hands")
            self.replayer.show_hand(hand_id, *found)
            QTimer.singleShot(1, self, show)  # Building it and first painting it are each long enough.

        def show() -> None:
            self.setCurrentWidget(self.replayer)
            self.replayer.felt.setFocus()

        self._library.read(lambda store: (store.hand(hand_id), _neighbours(store, hand_id)), prepare)

    def show_list(self) -> None:
        self.setCurrentWidget(self._list_page if self.list.hands.ids or self._is_stale else self.empty)
        self.list.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        if self._is_stale:
            self._library.read(lambda store: find(store, Filter()), self._on_loaded)
            self._library.read(lambda store: store.hand_count(), lambda count: self.total.setText(f"{count:,} stored"))

    def _on_hand_stored(self) -> None:
        self._is_stale = True

    def _on_loaded(self, ids: list[int]) -> None:
        self.list.hands.show_hands(ids, ())
        self._is_stale = False
        self.list.selectRow(0)
        if not isinstance(self.currentWidget(), Replayer):
            self.show_list()

    def _close_replay(self) -> None:
        self.show_list()
        if self._from_table:
            self.play_requested.emit()
