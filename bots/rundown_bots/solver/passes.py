"""Passes over a whole tree: the first street's loops, with the later streets at its leaves."""

from collections.abc import Sequence
from typing import NamedTuple, Protocol

import numpy as np

from rundown_bots.loops import cfr
from rundown_bots.odds.arrays import Bools, Floats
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
    def __init__(
        self,
        first: StreetLayout,
        later: LaterStreets | None,
        weights: Sequence[Sequence[Floats]],
        wanted: Bools | None = None,
    ) -> None:
        """`weights` is by hero and player. Where only some leaves are `wanted`, values above the others are wrong."""
        self._wanted = np.ones(first.forest.leaves, dtype=bool) if wanted is None else wanted
        self._first, self.later, self._weights = compiled([first], is_first=True), later, weights

    def learn(self, plan: PassPlan) -> None:
        self._run(plan, None)

    def measure(self, hero: int, mode: Mode) -> PassValues:
        rows = self._first.rows[hero]
        weights = np.zeros_like(rows)
        self._run(PassPlan(hero, mode), weights)
        return PassValues(rows.copy(), weights)

    def correct(self, hero: int, *, roughly: bool = False) -> None:
        """Brings the buckets' corrections up to the average strategies."""
        if isinstance(self.later, CorrectedBuckets):
            plan = PassPlan(hero, Mode.FOLLOW)
            if (leaves := self._down(cfr.Pass(*plan), hero)) is not None:
                self.later.correct(plan, leaves.only(self._wanted[leaves.listed[:, 0]]), roughly=roughly)

    def _down(self, step: cfr.Pass, hero: int) -> Leaves | None:
        count = self._first.loops.go_down(step, self._weights[hero])
        return Leaves(self._first.leaves[:count], self._first.rows) if count else None

    def _run(self, plan: PassPlan, weights: Floats | None) -> None:
        step = cfr.Pass(*plan)
        leaves = self._down(step, plan.hero)
        values = None
        if self.later and leaves:
            wanted = self._wanted[leaves.listed[:, 0]]
            if wanted.all():
                values = self.later.values(plan, leaves)
            else:
                values = np.zeros((len(wanted), leaves.reach[plan.hero].shape[1]), dtype=np.float32)
                values[wanted] = self.later.values(plan, leaves.only(wanted)) if wanted.any() else 0
        self._first.loops.go_up(step, values, weights, per_weight=bool(self.later and self.later.is_per_weight))
