"""Working out a spot off the GUI thread. A new question drops the answers to the last."""

import time
from collections.abc import Callable, Sequence
from contextlib import closing
from functools import partial
from threading import Event

from PySide6.QtCore import QObject, Qt, Signal

from rundown_bots.odds.equity import is_cheap_to_count, sharpening
from rundown_bots.odds.next_cards import next_cards
from rundown_bots.odds.spot_text import read_spot
from rundown_desktop.services.worker import Worker
from rundown_engine.errors import InvalidInputError

_MOST_TRIALS = 50_000_000
_MOST_SECONDS = 10
_SECONDS_BETWEEN_UPDATES = 0.1


class Calculation(QObject):
    understood = Signal(object)
    refused = Signal(object)
    sharpened = Signal(object, float)
    """The odds so far, and how much of the work is done."""
    next_card = Signal(object, object)
    finished = Signal()
    _report = Signal(object, object)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._worker = Worker("odds", self)
        self._cancel = Event()
        self._report.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def start(self, game: str, hands: Sequence[str], board: str, dead: str) -> None:
        self.stop()
        self._cancel = Event()
        self._worker.run(partial(self._work, self._cancel, game, hands, board, dead))

    def stop(self) -> None:
        self._cancel.set()

    def shut_down(self) -> None:
        self.stop()
        self._worker.close(cancel=True)

    def _deliver(self, cancel: Event, emit: Callable[[], None]) -> None:
        if not cancel.is_set():
            emit()

    def _work(self, cancel: Event, game: str, hands: Sequence[str], board: str, dead: str) -> None:
        report = partial(self._report.emit, cancel)
        if cancel.is_set():
            return
        try:
            spot = read_spot(game, hands, board, dead)
            report(partial(self.understood.emit, spot))
            cards, began, shown = next_cards(spot), time.monotonic(), 0.0
            with closing(sharpening(spot, trials=None if is_cheap_to_count(spot) else _MOST_TRIALS)) as steps:
                for odds in steps:
                    done = max(odds.progress, (time.monotonic() - began) / _MOST_SECONDS)
                    if cancel.is_set() or done >= 1:
                        break
                    # Part of an exact count is no estimate, and has no error.
                    if time.monotonic() - shown > _SECONDS_BETWEEN_UPDATES and not is_cheap_to_count(spot):
                        report(partial(self.sharpened.emit, odds, done))
                        shown = time.monotonic()
                    if card := next(cards, None):
                        report(partial(self.next_card.emit, *card))
            report(partial(self.sharpened.emit, odds, 1.0))
            while not cancel.is_set() and (card := next(cards, None)):
                report(partial(self.next_card.emit, *card))
            report(self.finished.emit)
        except InvalidInputError as error:
            report(partial(self.refused.emit, error))
