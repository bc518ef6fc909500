"""Working out a spot off the GUI thread. A new question drops the answers to the last."""

import time
from collections.abc import Callable, Mapping, Sequence
from contextlib import closing
from dataclasses import replace
from functools import lru_cache, partial
from threading import Event

from PySide6.QtCore import QObject, Qt, Signal

from rundown_bots.coach.likely import likely_range
from rundown_bots.odds.equity import is_cheap_to_count, sharpening
from rundown_bots.odds.next_cards import next_cards
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.spot_text import FieldError, read_spot
from rundown_desktop.screens.tools.odds.from_replay import LIKELY, Question
from rundown_desktop.services.worker import Worker
from rundown_engine.errors import InvalidInputError

_MOST_TRIALS = 50_000_000
_MOST_SECONDS = 10
_SECONDS_BETWEEN_UPDATES = 0.1
_likely_range = lru_cache(maxsize=10)(likely_range)


def spot_of(question: Question, saved: Mapping[str, str]) -> Spot:
    is_likely = [text.strip().lower() == LIKELY for _, text in question.hands]
    texts = [text.rstrip() if not likely else "" for (_, text), likely in zip(question.hands, is_likely, strict=True)]
    hands = [text or "random" for text in texts]
    spot = read_spot(question.game, hands, question.board, question.dead, saved, question.second_board)
    holdings = list(spot.holdings)
    for place in (place for place, likely in enumerate(is_likely) if likely):
        unseen = question.unseen[place] if question.unseen else None
        if unseen is None or unseen.view.game != question.game:
            cause = InvalidInputError(f"“{LIKELY}” is only for an unseen player of a replay, in that hand’s game")
            raise FieldError(f"hand {place + 1}", place, cause)
        holdings[place] = _likely_range(*unseen)
    return replace(spot, holdings=tuple(holdings))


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
        self.ask(Question(game, [("", text) for text in hands], board, dead), {})

    def ask(self, question: Question, saved: Mapping[str, str]) -> None:
        self.stop()
        self._cancel = Event()
        self._worker.run(partial(self._work, self._cancel, question, saved))

    def stop(self) -> None:
        self._cancel.set()

    def shut_down(self) -> None:
        self.stop()
        self._worker.close(cancel=True)

    def _deliver(self, cancel: Event, emit: Callable[[], None]) -> None:
        if not cancel.is_set():
            emit()

    def _work(self, cancel: Event, question: Question, saved: Mapping[str, str]) -> None:
        report = partial(self._report.emit, cancel)
        if cancel.is_set():
            return
        try:
            spot = spot_of(question, saved)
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
