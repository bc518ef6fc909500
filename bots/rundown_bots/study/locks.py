"""Locks in a player's terms. Each bends the balanced strategy of one decision, and leaves the rest of it as it was."""

from collections.abc import Callable, Sequence

import numpy as np

from rundown_bots.odds.arrays import Bools, Floats
from rundown_bots.solver.street_play import SolvedDecision
from rundown_bots.solver.tree import Step
from rundown_bots.study.plan import ANY_BET, LockedPlay, LockRule

VALUE_FROM, STRONG_FROM = 0.5, 0.75
"""Equities against the others' ranges: a bet with less than the first is a bluff."""
MEANINGS = {
    LockRule.FREQUENCY: "The hands that lose least by it change their play, until the range has that frequency.",
    LockRule.NEVER_BLUFFS: "No hand with under 50% equity bets or raises.",
    LockRule.BLUFFS_TOO_MUCH: "Hands with under 50% equity bet or raise half the time that they would check or fold.",
    LockRule.NEVER_SLOWPLAYS: "Every hand with 75% equity or more bets or raises.",
    LockRule.NEVER_BETS: "No hand bets or raises.",
    LockRule.CALLS_TOO_MUCH: "The better half of the hands that should fold call instead.",
    LockRule.FOLDS_TOO_MUCH: "The worse half of the hands that should call fold instead.",
    LockRule.NEVER_FOLDS: "Every hand that should fold calls instead.",
    LockRule.ALWAYS: "The hands that you name always take one action.",
}
_MIXED_FROM = 0.05
_ABOUT_CALLING = (LockRule.CALLS_TOO_MUCH, LockRule.FOLDS_TOO_MUCH, LockRule.NEVER_FOLDS)


def lock_rules_for(steps: Sequence[Step]) -> list[LockRule]:
    """The lock rules that apply where these actions are open."""
    faces_bet, can_bet = "fold" in steps, isinstance(steps[-1], int)
    anywhere = (LockRule.ALWAYS, LockRule.FREQUENCY)
    return [each for each in LockRule if each in anywhere or (faces_bet if each in _ABOUT_CALLING else can_bet)]


def rows_of(steps: Sequence[Step], wanted: Step) -> list[int]:
    return [row for row, step in enumerate(steps) if step == wanted or (wanted == ANY_BET and isinstance(step, int))]


def locked_strategy(
    decision: SolvedDecision, lock: LockedPlay, equities: Callable[[], Floats], settled: Sequence[int] = ()
) -> Floats:
    """The decision's strategy once a lock other than `ALWAYS` is applied.

    A lock by frequency leaves the `settled` rows, which have such a lock already, as they are for as long as it can.
    """
    strategy, steps = decision.strategy.astype(np.float64), decision.actions
    bets = [row for row, step in enumerate(steps) if isinstance(step, int)]
    passive = [row for row in range(len(steps)) if row not in bets]
    everyone = np.ones(strategy.shape[1], dtype=bool)

    def move(sources: list[int], targets: list[int], part: Floats | Bools) -> None:
        """Each hand goes to whichever of the targets is worth most to it."""
        moved = strategy[sources] * part
        strategy[sources] -= moved
        best = np.array(targets)[decision.values[targets].argmax(axis=0)]
        strategy[best, np.arange(len(best))] += moved.sum(axis=0)

    def part_of(rows: list[int], keys: Floats, weight: float) -> Floats:
        return _first(weight, keys, strategy[rows].sum(axis=0) * decision.weights)

    def share_of(rows: list[int]) -> float:
        return float(strategy[rows].sum(axis=0) @ decision.weights)

    match lock.habit:
        case LockRule.FREQUENCY:
            rows = rows_of(steps, lock.step)
            others = [row for row in range(len(steps)) if row not in rows]
            for rest in filter(None, ([row for row in others if row not in settled], others)):
                missing = lock.share - share_of(rows)
                sources, targets = (rest, rows) if missing > 0 else (rows, rest)
                move(sources, targets, part_of(sources, _losses(decision, sources, targets), abs(missing)))
        case LockRule.NEVER_BLUFFS:
            move(bets, passive, equities() < VALUE_FROM)
        case LockRule.BLUFFS_TOO_MUCH:
            move(passive[:1], bets, 0.5 * (equities() < VALUE_FROM))
        case LockRule.NEVER_SLOWPLAYS:
            move(passive, bets, equities() >= STRONG_FROM)
        case LockRule.NEVER_BETS:
            move(bets, passive, everyone)
        case LockRule.CALLS_TOO_MUCH:
            move([0], [1], part_of([0], -decision.values[1], share_of([0]) / 2))
        case LockRule.FOLDS_TOO_MUCH:
            move([1], [0], part_of([1], decision.values[1], share_of([1]) / 2))
        case LockRule.NEVER_FOLDS:
            move([0], [1], everyone)
    return strategy.clip(min=0)


def _losses(decision: SolvedDecision, sources: list[int], targets: list[int]) -> Floats:
    """What each holding gives up by changing its play, which is nothing where it makes the new play already.

    The gap that a solve leaves there is noise, and is largest for the strongest hands. Going by it would take all of
    those out of a bet, and leave the bluffs.
    """
    gaps = decision.values[sources].max(axis=0) - decision.values[targets].max(axis=0)
    return np.where(decision.strategy[targets].sum(axis=0) < _MIXED_FROM, gaps.clip(min=0), 0)


def _first(weight: float, keys: Floats, weights: Floats) -> Floats:
    """For each holding, how much of it lies within the first `weight`, in order of the keys. Equal keys go together."""
    _, groups = np.unique(keys, return_inverse=True)
    totals = np.bincount(groups, weights)
    parts: Floats = ((weight - totals.cumsum() + totals) / (totals + 1e-30)).clip(0, 1)
    return parts[groups]
