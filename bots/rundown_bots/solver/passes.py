"""Passes over a whole tree: the first street's loops, with the later streets at its leaves."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from rundown_bots.loops import cfr
from rundown_bots.odds.arrays import Floats
from rundown_bots.solver.later import CorrectedBuckets, Leaves
from rundown_bots.solver.streets import Mode, PassPlan, StreetLayout, compiled


class LaterStreets(Protocol):
    is_per_weight: bool

    def values(self, plan: PassPlan, leaves: Leaves) -> Floats: ...


class PassValues(NamedTuple):
    """By the hero's sequence and hand."""

    values: Floats
    """In starting pots, times the opponents' weight."""
    weights: Floats
    """The opponents': at the root, and in the row of each decision's first action."""

    def mean(self, own_weights: Floats) -> float:
        return float(self.values[0] @ own_weights.astype(np.float64) / (self.weights[0] @ own_weights))


class Passes:
    def __init__(self, first: StreetLayout, later: LaterStreets | None, weights: Sequence[Sequence[Floats]]) -> None:
        """`weights` is by hero and player."""
        self._first, self.later, self._weights = compiled([first], is_first=True), later, weights

    def learn(self, plan: PassPlan) -> None:
        self._run(plan, None)

    def measure(self, hero: int, mode: Mode) -> PassValues:
        rows = self._first.rows[hero]
        weights = np.zeros_like(rows)
        self._run(PassPlan(hero, mode), weights)
        return PassValues(rows.copy(), weights)

    def correct(self, hero: int) -> None:
        """Brings the buckets' corrections up to the average strategies."""
        if isinstance(self.later, CorrectedBuckets):
            plan = PassPlan(hero, Mode.FOLLOW)
            if (leaves := self._down(cfr.Pass(*plan), hero)) is not None:
                self.later.correct(plan, leaves)

    def _down(self, step: cfr.Pass, hero: int) -> Leaves | None:
        count = self._first.loops.go_down(step, self._weights[hero])
        return Leaves(self._first.leaves[:count], self._first.rows) if count else None

    def _run(self, plan: PassPlan, weights: Floats | None) -> None:
        step = cfr.Pass(*plan)
        leaves = self._down(step, plan.hero)
        values = self.later.values(plan, leaves) if self.later and leaves else None
        self._first.loops.go_up(step, values, weights, per_weight=bool(self.later and self.later.is_per_weight))
