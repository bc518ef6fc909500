"""The Hands screen: the list, or one hand's replay."""

from collections.abc import Callable, Mapping, Sequence
from functools import cached_property, partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QStackedWidget, QWidget

from rundown_desktop.screens.review.hands.browser import HandBrowser
from rundown_desktop.screens.review.hands.replayer import Replayer
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_engine.history.record import HandRecord
from rundown_engine.library.records import RecordError
from rundown_engine.library.search import Filter, HandSummary, find, summaries
from rundown_engine.library.store import Store

_WAYS_BACK = {"play": "To the table", "progress": "To the graph"}
_Opened = tuple[HandRecord, HandSummary, Sequence[int]]


def _opened(store: Store, hand_id: int, walk: Sequence[int] | None) -> _Opened | RecordError:
    try:
        record = store.hand(hand_id)
    except RecordError as error:
        return error
    (summary,) = summaries(store, [hand_id])
    return record, summary, walk or find(store, Filter(sitting=summary.sitting), descending=False)


class HandsScreen(QStackedWidget):
    screen_requested = Signal(str)
    import_requested = Signal()
    export_requested = Signal(object, object)
    """With the ids of the chosen hands, and of all that are listed."""
    odds_requested = Signal(object)
    again_requested = Signal(object, int, int)
    study_requested = Signal(object, int, int)

    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__()
        self._preferences, self._hand_store = preferences, hand_store
        self._way_back: tuple[str, Callable[[], object]] | None = None
        """Where closing the replay leads, if not to the list."""
        self._places: Mapping[int, int] = {}
        """The hands that open at a place in their log, and not at the deal."""
        self._walk: Sequence[int] = ()
        """The hands that Previous and Next go through."""
        self._asked_for = 0
        self.browser = HandBrowser(preferences, hand_store)
        self.list = self.browser.list
        self._list_page, self.empty = QWidget(), self._empty_page()
        self._list_page.setLayout(centred(self.browser, 1400, margin=12))
        self._blank = QWidget()
        """Stands in while a replay that another screen asked for is read, where the list would flash."""
        for page in (self._list_page, self.empty, self._blank):
            self.addWidget(page)
        self.list.opened.connect(self._replay_listed)
        self.browser.searched.connect(self._on_searched)
        self.browser.back_requested.connect(partial(self.screen_requested.emit, "progress"))
        self.browser.import_requested.connect(self.import_requested)
        self.browser.export_requested.connect(self.export_requested)

    def _empty_page(self) -> QWidget:
        words = (
            label("No hands yet", "title"),
            label("Every hand that you play is kept here, to replay step by step.", "quiet"),
            label("You can also drop hand histories from most poker sites on this window.", "quiet"),
        )
        for each in words:
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        go = KeyButton("Go and play", "P", partial(self.screen_requested.emit, "play"), kind="primary", large=True)
        bring_in = KeyButton("Import hands", "I", self.import_requested.emit, large=True)
        for button in (go, bring_in):
            button.setFixedSize(200, 58)
        page = QWidget()
        page.setLayout(column(STRETCH, *words, 12, row(STRETCH, go, bring_in, STRETCH), STRETCH))
        return page

    @cached_property
    def replayer(self) -> Replayer:
        """Made when first needed: together with the list it would hold the window too long."""
        replayer = Replayer(self._preferences, self._hand_store)
        replayer.hand_requested.connect(lambda hand_id: self._open(hand_id, self._walk))
        replayer.closed.connect(self._close_replay)
        replayer.export_requested.connect(lambda hand_id: self.export_requested.emit([hand_id], [hand_id]))
        replayer.odds_requested.connect(self.odds_requested)
        replayer.again_requested.connect(self.again_requested)
        replayer.study_requested.connect(self.study_requested)
        self.addWidget(replayer)
        return replayer

    def replay(self, hand_id: int, *, came_from: str = "", walk: Sequence[int] | None = None) -> None:
        """`came_from` is the screen to go back to. Without `walk`, Previous and Next go through the hand's sitting."""
        go_back = partial(self.screen_requested.emit, came_from)
        self._way_back, self._places = (_WAYS_BACK[came_from], go_back) if came_from else None, {}
        self._open(hand_id, walk)

    def replay_decisions(
        self, hand_id: int, places: Mapping[int, int], go_back: Callable[[], object], way_back: str = "To the sitting"
    ) -> None:
        self._way_back, self._places = (way_back, go_back), places
        self._open(hand_id, list(places))

    def _replay_listed(self, hand_id: int) -> None:
        ids = self.list.hands.ids
        self._way_back, self._places = None, self.browser.places
        self._open(hand_id, ids[::-1] if self.browser.is_newest_first else ids)

    def _open(self, hand_id: int, walk: Sequence[int] | None) -> None:
        self._asked_for = hand_id
        if not self.isVisible():
            self.setCurrentWidget(self._blank)
        self._hand_store.read(
            self, partial(_opened, hand_id=hand_id, walk=walk), partial(self._prepare, hand_id), key="hand"
        )

    def _prepare(self, hand_id: int, opened: _Opened | RecordError) -> None:
        if isinstance(opened, RecordError):
            self._walk = [
                each for each in self._walk if each != hand_id
            ]  # Previous and Next then skip the damaged hand.
            if self._is_replaying:
                self.replayer.set_walk(self._walk)
            else:
                self.show_list()
            self._hand_store.notice.emit(str(opened))
            return
        record, summary, self._walk = opened
        self.replayer.close_button.setText(self._way_back[0] if self._way_back else "All hands")
        self.replayer.show_hand(summary, record)
        if place := self._places.get(hand_id):
            self.replayer.go_to(sum(len(beat.frame.story) <= place for beat in self.replayer.steps) - 1)
        self.replayer.set_walk(self._walk)
        QTimer.singleShot(1, self, self._show_replayer)  # Building and painting are slow, so they get separate turns.

    def _show_replayer(self) -> None:
        self.setCurrentWidget(self.replayer)
        self.replayer.felt.setFocus()

    @property
    def _is_replaying(self) -> bool:
        return isinstance(self.currentWidget(), Replayer)

    def show_list(self) -> None:
        is_empty = self.browser.total == 0 and not self.browser.deletions
        self.setCurrentWidget(self.empty if is_empty else self._list_page)
        self.list.setFocus()

    def showEvent(self, event: QShowEvent) -> None:
        self.browser.refresh()

    def _on_searched(self) -> None:
        if self.currentWidget() is self.empty or (self.browser.total == 0 and not self._is_replaying):
            self.show_list()

    def _close_replay(self) -> None:
        self.show_list()
        if self._way_back:
            self._way_back[1]()
        elif self._asked_for in self.list.hands.ids:
            self.list.selectRow(self.list.hands.ids.index(self._asked_for))
