"""The coach at work in the background, one stored hand at a time, and never while a table is running."""

import logging
from collections import deque
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, TypeVar

from PySide6.QtCore import QObject, QTimer, Signal

from rundown_bots.coach.verdicts import COACH_VERSION, Review
from rundown_desktop.services import review_store
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import run_job
from rundown_engine.cards import UNKNOWN
from rundown_engine.library import reviews
from rundown_engine.library.records import RecordError
from rundown_engine.library.search import Filter
from rundown_engine.library.store import Store

if TYPE_CHECKING:
    from rundown_engine.history.record import HandRecord

log = logging.getLogger(__name__)

LATEST_HANDS = 1000
"""Only this many are reviewed automatically, since a large import would keep a core busy for hours."""
_QUIET_MS = 2000
_NEWS_EVERY_MS = 700

T = TypeVar("T")


def _review(hand_id: int, record: "HandRecord | None") -> Review | None:
    from rundown_bots.coach.review import review  # numpy loads on the thread that first needs it.

    if record is None or record.hero is None or UNKNOWN in record.hand.holes[record.hero]:
        return None
    try:
        return review(record)
    except Exception:
        log.exception("The coach failed on hand %d, so it has no grade", hand_id)
        return None


def _record(hand_id: int, store: Store) -> "HandRecord | None":
    try:
        return store.hand(hand_id)
    except RecordError:
        return None


class Reviewer(QObject):
    changed = Signal()
    """More hands have grades, or the work has begun or ended."""

    def __init__(self, hand_store: HandStore, table_is_running: Callable[[], bool], parent: QObject) -> None:
        super().__init__(parent)
        self._hand_store, self._table_is_running = hand_store, table_is_running
        self._queue: deque[int] = deque()
        self._asked: Filter | None = None
        self._is_busy = self._is_stale = False
        self._wake = QTimer(self, singleShot=True, interval=_QUIET_MS)
        self._wake.timeout.connect(self._next)
        self._news = QTimer(self, singleShot=True, interval=_NEWS_EVERY_MS)
        self._news.timeout.connect(self.changed)
        self.changed.connect(hand_store.grades_changed)
        hand_store.hand_stored.connect(self._on_hands_changed)
        hand_store.hands_changed.connect(self._on_hands_changed)
        self._on_store(partial(reviews.forget_other_versions, version=COACH_VERSION), lambda _: None)
        self._on_hands_changed()

    @property
    def is_working(self) -> bool:
        return self._is_busy or self._is_stale or bool(self._queue)

    def ask_for(self, wanted: Filter | None) -> None:
        """Review all of these hands now, and then the latest ones."""
        self._asked, self._is_stale = wanted, True
        self._next()

    def stop(self) -> None:
        """Stop reviewing until there are new hands, or `ask_for` is called."""
        self._asked, self._is_stale, self._queue = None, False, deque()
        self.changed.emit()

    def _on_hands_changed(self) -> None:
        self._is_stale = True
        self._wake.start()

    def _next(self) -> None:
        if self._is_busy or not self.is_working:
            return
        if self._table_is_running():
            self._wake.start()
            return
        self._is_busy = True
        if self._is_stale:
            self._is_stale, self._queue = False, deque()
            self._on_store(partial(self._waiting, self._asked), partial(self._take, self._queue))
        else:
            hand_id = self._queue.popleft()
            self._on_store(partial(_record, hand_id), partial(self._grade, hand_id))

    @staticmethod
    def _waiting(asked: Filter | None, store: Store) -> list[int]:
        first = reviews.unreviewed(store, asked) if asked else []
        return list(dict.fromkeys(first + reviews.unreviewed(store, Filter(), LATEST_HANDS)))

    def _take(self, queue: deque[int], ids: list[int]) -> None:
        queue += ids  # `stop` replaces the queue, so that these are not reviewed.
        self._done()

    def _grade(self, hand_id: int, record: "HandRecord | None") -> None:
        def keep(review: Review | None) -> None:
            self._on_store(lambda store: review_store.keep(store, hand_id, review), lambda _: self._done())

        run_job(self, partial(_review, hand_id, record), keep)

    def _done(self) -> None:
        self._is_busy = False
        if not self.is_working:
            self._news.start(0)
        elif not self._news.isActive():
            self._news.start(_NEWS_EVERY_MS)
        self._next()

    def _on_store(self, job: Callable[[Store], T], then: Callable[[T], object]) -> None:
        """Reviews can be made again, so a library that cannot take them stops the work without a dialog."""
        self._hand_store.read(self, job, then, self._give_up)

    def _give_up(self) -> None:
        self._is_busy = False
        self.stop()
