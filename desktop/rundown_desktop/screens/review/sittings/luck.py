"""Works out what the cards changed in each hand of a sitting, a few hands at a time."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QObject, Signal

from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import drop_jobs, run_job
from rundown_engine.history.record import HandRecord
from rundown_engine.library.records import RecordError
from rundown_engine.library.store import Store
from rundown_engine.progress import current_progress

_HANDS_A_JOB = 25
_Records = dict[int, HandRecord | None]


def _records(store: Store, ids: Sequence[int]) -> _Records:
    found: _Records = {}
    for hand_id in ids:
        try:
            found[hand_id] = store.hand(hand_id)
        except RecordError:
            found[hand_id] = None
    return found


def _lucks(records: _Records, knows_every_hand: bool) -> dict[int, float] | None:
    """None where every hand was thought to be known, and one is not."""
    from rundown_bots.coach.card_luck import card_luck, shows_every_hand  # numpy loads on the thread that needs it.

    lucks = dict.fromkeys(records, 0.0)
    for hand_id, record in records.items():
        current_progress().checkpoint()
        if record and record.hero is not None:
            if knows_every_hand and (record.as_recorded or not shows_every_hand(record.hand)):
                return None
            lucks[hand_id] = card_luck(record.hand, record.hero, knows_every_hand=knows_every_hand, seed=hand_id)
    return lucks


class SittingLuck(QObject):
    counted = Signal()

    def __init__(self, hand_store: HandStore, parent: QObject) -> None:
        super().__init__(parent)
        self._hand_store = hand_store
        self.by_hand: dict[int, float] = {}
        """In each hand's own chips."""
        self.knows_every_hand = True
        """Until one hand of the sitting hides a card. To use those that happen to be known would bias the luck."""
        self._ids: Sequence[int] = ()

    @property
    def is_done(self) -> bool:
        return all(hand_id in self.by_hand for hand_id in self._ids)

    def forget(self) -> None:
        drop_jobs(self)
        self.by_hand, self.knows_every_hand, self._ids = {}, True, ()

    def count(self, ids: Sequence[int]) -> None:
        if ids != self._ids:
            drop_jobs(self)
            self._ids = ids
            self._go_on()

    def _go_on(self) -> None:
        if ids := [each for each in self._ids if each not in self.by_hand][:_HANDS_A_JOB]:
            self._hand_store.read(self, partial(_records, ids=ids), self._work_out)

    def _work_out(self, records: _Records) -> None:
        run_job(self, partial(_lucks, records, self.knows_every_hand), self._take)

    def _take(self, lucks: dict[int, float] | None) -> None:
        if lucks is None:
            self.by_hand, self.knows_every_hand = {}, False
        else:
            self.by_hand |= lucks
        self._go_on()
        if self.is_done:
            self.counted.emit()
