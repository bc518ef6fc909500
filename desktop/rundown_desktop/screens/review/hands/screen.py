"""The Hands screen: the list, or one hand's replay."""

from collections.abc import Mapping, Sequence
from functools import cached_property, partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop.screens.review.hands.browser import HandBrowser
from rundown_desktop.screens.review.hands.replayer import Replayer
from rundown_desktop.screens.review.hands.steps import step_before
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import row
from rundown_desktop.widgets.buttons import gold_button, large_button
from rundown_desktop.widgets.destinations import ToImport, ToPage, ToReplay
from rundown_desktop.widgets.navigation import Pages, go, go_back
from rundown_desktop.widgets.page import EmptyPage
from rundown_engine.history.record import HandRecord
from rundown_engine.library.records import RecordError
from rundown_engine.library.search import Filter, HandSummary, find, summaries
from rundown_engine.library.store import Store

_Opened = tuple[HandRecord, HandSummary, Sequence[int]]


def _opened(store: Store, hand_id: int, walk: Sequence[int] | None) -> _Opened | RecordError:
    try:
        record = store.hand(hand_id)
    except RecordError as error:
        return error
    (summary,) = summaries(store, [hand_id])
    return record, summary, walk or find(store, Filter(sitting=summary.sitting), descending=False)


class HandsScreen(Pages):
    export_requested = Signal(object, object)
    """With the ids of the chosen hands, and of all that are listed."""

    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__()
        self._preferences, self._hand_store = preferences, hand_store
        self._places: Mapping[int, int] = {}
        """The hands that open at a place in their log, and not at the deal."""
        self._walk: Sequence[int] = ()
        """The hands that Previous and Next go through."""
        self._asked_for = 0
        self._asks_first = False
        self.browser = HandBrowser(preferences, hand_store)
        self.list = self.browser.list
        self.empty = EmptyPage(
            "cards",
            "No hands yet",
            "Every hand that you play is kept here, to replay step by step. "
            "You can also drop hand histories from most poker sites on this window.",
            gold_button("Go and play", lambda: go(self, ToPage("play"))),
            large_button("Import hands", "I", lambda: go(self, ToImport())),
        )
        self.empty.hide()
        self._list_page = QWidget()
        self._list_page.setLayout(row(self.browser, self.empty, margin=12))
        self._list_page.setFocusProxy(self.list)
        self.addWidget(self._list_page)
        self._blank = QWidget()
        """Stands in for the replayer while its hand is read."""
        self.list.opened.connect(self._replay_listed)
        self.browser.searched.connect(self._on_searched)
        self.browser.import_requested.connect(lambda: go(self, ToImport()))
        self.browser.export_requested.connect(self.export_requested)

    @cached_property
    def replayer(self) -> Replayer:
        """Made when first needed: together with the list it would hold the window too long."""
        replayer = Replayer(self._preferences, self._hand_store)
        replayer.heading.hand_requested.connect(lambda hand_id: self._open(hand_id, self._walk))
        replayer.export_requested.connect(lambda hand_id: self.export_requested.emit([hand_id], [hand_id]))
        replayer.setWindowTitle("Replay")
        replayer.setFocusProxy(replayer.felt)
        self.addWidget(replayer)
        return replayer

    def replay(self, wanted: ToReplay) -> None:
        self._places, self._asks_first = wanted.places or {}, wanted.asks_first
        self.turn_to(self._blank)
        self._open(wanted.hand_id, wanted.walk)

    def _replay_listed(self, hand_id: int) -> None:
        ids = self.list.hands.ids
        go(self, ToReplay(hand_id, ids[::-1] if self.browser.is_newest_first else ids, self.browser.places))

    def _open(self, hand_id: int, walk: Sequence[int] | None) -> None:
        self._asked_for = hand_id
        self._hand_store.read(
            self, partial(_opened, hand_id=hand_id, walk=walk), partial(self._prepare, hand_id), key="hand"
        )

    def _prepare(self, hand_id: int, opened: _Opened | RecordError) -> None:
        if isinstance(opened, RecordError):
            self._walk = [
                each for each in self._walk if each != hand_id
            ]  # Previous and Next then skip the damaged hand.
            if self._is_replaying:
                self.replayer.heading.set_walk(self._walk)
            else:
                go_back(self)
            self._hand_store.notice.emit(str(opened))
            return
        record, summary, self._walk = opened
        self.replayer.show_hand(summary, record, self._walk, asks_first=self._asks_first)
        if place := self._places.get(hand_id):
            self.replayer.go_to(step_before(self.replayer.steps, place))
        QTimer.singleShot(1, self, self._show_replayer)  # Building and painting are slow, so they get separate turns.

    def _show_replayer(self) -> None:
        if self.currentWidget() is not self._list_page:
            if not self._is_replaying:
                self.replayer.paint_the_table_later()
            self.turn_to(self.replayer)
            self.replayer.felt.setFocus()
            if self._asked_for in self.list.hands.ids:
                self.list.selectRow(self.list.hands.ids.index(self._asked_for))

    @property
    def _is_replaying(self) -> bool:
        return isinstance(self.currentWidget(), Replayer)

    def show_list(self) -> None:
        self.turn_to(self._list_page)
        self.list.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.browser.refresh()

    def _on_searched(self) -> None:
        is_empty = self.browser.total == 0 and not self.browser.deletions
        was_empty = self.browser.isHidden()
        if is_empty and self.browser.isVisible():
            self.setFocus()
        self.browser.setVisible(not is_empty)
        self.empty.setVisible(is_empty)
        if was_empty and self.list.isVisible():
            self.list.setFocus()
