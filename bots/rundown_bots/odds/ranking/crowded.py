"""Dealing ranges that nearly always clash, such as 15% for six players.

Drawing all of them again after a clash would take too long. Instead each range in turn offers several holdings, and
takes the first that is free. The deal then weighs as much as the share of offers that were free, multiplied over the
ranges, which undoes the earlier ranges' advantage (Rosenbluth sampling).
"""

import numpy as np
from numpy.typing import NDArray

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.ranking.plan import Plan

_FREE_OFFERS_WANTED = 4
_MOST_OFFERS = 2048
_TRIAL_OFFERS = 16
ATTEMPTS = 512


def draw_seatings(plan: Plan, stream: int, attempts: int) -> tuple[Ints, Floats]:
    """Those of the attempts in which every range found a free holding, and their weights."""
    rng = np.random.default_rng(stream)
    seatings = np.zeros((len(plan.ranges), attempts), dtype=np.intp)
    used, weights = np.zeros(attempts, dtype=np.uint64), np.ones(attempts)
    for index in sorted(range(len(plan.ranges)), key=lambda index: len(plan.ranges[index].holdings)):
        holdings = plan.ranges[index].holdings
        trial = _draw_holdings(holdings, rng, (len(used), _TRIAL_OFFERS))
        chance = np.count_nonzero(holdings.masks.take(trial) & used[:, None] == 0) / max(1, trial.size)
        offers = round(_FREE_OFFERS_WANTED / max(chance, _FREE_OFFERS_WANTED / _MOST_OFFERS))
        drawn = _draw_holdings(holdings, rng, (len(used), offers))
        free = holdings.masks.take(drawn) & used[:, None] == 0
        seatings[index] = drawn[np.arange(len(used)), free.argmax(axis=1)]
        weights = weights * free.mean(axis=1)
        found = weights > 0
        used, seatings, weights = (
            (used | holdings.masks.take(seatings[index]))[found],
            seatings[:, found],
            weights[found],
        )
    return seatings, weights


def draw_enough(plan: Plan, stream: int, deals: int) -> tuple[Ints, NDArray[np.float64]]:
    rng = np.random.default_rng(stream)
    found: list[tuple[Ints, Floats]] = []
    while sum(len(weights) for _, weights in found) < deals:
        found.append(draw_seatings(plan, int(rng.bit_generator.random_raw()), ATTEMPTS))
    seatings, weights = (np.hstack(blocks)[..., :deals] for blocks in zip(*found, strict=True))
    return seatings, weights


def _draw_holdings(holdings: Range, rng: np.random.Generator, shape: tuple[int, int]) -> Ints:
    if holdings.cumulative is None:
        return rng.integers(len(holdings), size=shape, dtype=np.int32)
    return np.searchsorted(holdings.cumulative, rng.random(shape), side="right")
