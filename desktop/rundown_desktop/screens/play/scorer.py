"""The work that the career and duplicate matches leave for later: grading a hand, and master's play of one."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import partial

from PySide6.QtCore import QObject

from rundown_bots.career.duplicate import dealt_table, masters_hand
from rundown_bots.career.matches import DuplicateHand, MatchHand
from rundown_bots.career.scoring import costs_of, errors_in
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
            if (hand := match.waits_for_coach) and hand.master:
                table = dealt_table(match.seed, hand.number)
                grade = partial(costs_of, (hand.own.text, hand.master.text), table.chairs.index(table.human_chair))
                keep = partial(self._keep_costs, match.sitting, hand)
                run_job(self, grade, keep, partial(self._leave_ungraded, keep), catch=Exception)
                return
        run_job(
            self,
            partial(errors_in, profile.career.unrated[0]),
            self._rate,
            partial(self._leave_ungraded, self._rate),
            catch=Exception,
        )

    def _keep_masters_hand(self, sitting: str, hand: MatchHand, outcome: tuple[Hand, int]) -> None:
        masters, net = outcome
        self._keep(sitting, replace(hand, master=DuplicateHand(net, hand_text(masters))))

    def _keep_costs(self, sitting: str, hand: MatchHand, costs: tuple[int, ...]) -> None:
        self._keep(sitting, replace(hand, costs=costs))

    def _keep(self, sitting: str, hand: MatchHand) -> None:
        matches = self._profile.matches
        if match := matches.of_sitting(sitting):
            self._profile.change(matches=matches.with_match(match.with_hand(hand)))

    def _rate(self, errors: tuple[float, ...]) -> None:
        self._profile.change(career=self._profile.career.with_oldest_rated(errors))

    def _leave_ungraded(self, keep: Callable[[tuple[()]], object], error: BaseException) -> None:
        log.error("The coach failed on a hand, so it does not count", exc_info=error)
        keep(())
