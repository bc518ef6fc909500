"""The work that the career and duplicate matches leave for later: rating a hand, and master's play of one."""

import logging
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from rundown_bots.career.duplicate import masters_hand
from rundown_bots.career.matches import DuplicateHand, MatchHand
from rundown_bots.career.scoring import errors_in
from rundown_desktop.services.jobs import has_jobs, run_job
from rundown_desktop.services.profile import ProfileStore
from rundown_engine.hand import Hand
from rundown_engine.table.saved_hand import hand_text

log = logging.getLogger(__name__)


class Scorer(QObject):
    """What is still to do is stored with the hand, so after a kill it is done at the next start."""

    def __init__(self, profile: ProfileStore, parent: QObject) -> None:
        super().__init__(parent)
        self._profile = profile
        profile.changed.connect(self._next)
        self._next()

    def _next(self) -> None:
        profile = self._profile.value
        if has_jobs(self) or not profile.has_work_left:
            return
        for match in reversed(profile.matches.played):
            if hand := match.waits_for_master:
                job = partial(masters_hand, match.seed, hand.number)
                run_job(self, job, partial(self._keep_masters_hand, match.sitting, hand))
                return
        run_job(self, partial(errors_in, profile.career.unrated[0]), self._rate, self._leave_unrated, catch=Exception)

    def _keep_masters_hand(self, sitting: str, hand: MatchHand, outcome: tuple[Hand, int]) -> None:
        matches, (masters, net) = self._profile.matches, outcome
        if match := matches.of_sitting(sitting):
            match = match.with_hand(replace(hand, master=DuplicateHand(net, hand_text(masters))))
            self._profile.change(matches=matches.with_match(match))

    def _rate(self, errors: tuple[float, ...]) -> None:
        self._profile.change(career=self._profile.career.with_oldest_rated(errors))

    def _leave_unrated(self, error: BaseException) -> None:
        log.error("The coach failed on a career hand, so it is not rated", exc_info=error)
        self._rate(())
