"""The work that the career and duplicate matches leave for later: rating a hand, and master's play of one."""

import logging
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from rundown_bots.career.duplicate import masters_hand
from rundown_bots.career.matches import DuplicateHand, MatchHand
from rundown_bots.career.scoring import errors_in
from rundown_desktop.services.library import Library
from rundown_desktop.services.worker import Worker
from rundown_engine.hand import Hand
from rundown_engine.table.saved_hand import hand_text

log = logging.getLogger(__name__)


class Scorer(QObject):
    """What is still to do is stored with the hand, so after a kill it is done at the next start."""

    def __init__(self, library: Library, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self._library, self._worker = library, worker
        self._is_busy = False
        library.past_changed.connect(self._next)
        self._next()

    def _next(self) -> None:
        past = self._library.past
        if self._is_busy or not past.has_work_left:
            return
        self._is_busy = True
        for match in reversed(past.matches.played):
            if hand := match.waits_for_master:
                job = partial(masters_hand, match.seed, hand.number)
                self._worker.run(job, partial(self._keep_masters_hand, match.sitting, hand))
                return
        self._worker.run(partial(errors_in, past.career.unrated[0]), self._rate, self._leave_unrated)

    def _keep_masters_hand(self, sitting: str, hand: MatchHand, outcome: tuple[Hand, int]) -> None:
        self._is_busy = False
        matches, (masters, net) = self._library.past.matches, outcome
        if match := matches.of_sitting(sitting):
            match = match.with_hand(replace(hand, master=DuplicateHand(net, hand_text(masters))))
            self._library.change_past(matches=matches.with_match(match))

    def _rate(self, errors: tuple[float, ...]) -> None:
        self._is_busy = False
        self._library.change_past(career=self._library.past.career.with_oldest_rated(errors))

    def _leave_unrated(self, error: BaseException) -> None:
        log.error("The coach failed on a career hand, so it is not rated", exc_info=error)
        self._rate(())
