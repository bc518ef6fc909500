"""Dealing ranges that nearly always clash, such as 15% for six players.

Drawing all of them again after a clash would take too long. Instead each range in turn offers several holdings, and
takes the first that is free. The deal then weighs as much as the share of offers that were free, multiplied over the
ranges, which undoes the earlier ranges' advantage (Rosenbluth sampling).
"""

import numpy as np

from rundown_bots.odds import twin
from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.plan import Plan
from rundown_bots.odds.tally import Tally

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
        trial = twin.draw_holdings(holdings, rng.bit_generator.random_raw((len(used), _TRIAL_OFFERS)))
        chance = np.count_nonzero(holdings.masks.take(trial) & used[:, None] == 0) / max(1, trial.size)
        offers = round(_FREE_OFFERS_WANTED / max(chance, _FREE_OFFERS_WANTED / _MOST_OFFERS))
        drawn = twin.draw_holdings(holdings, rng.bit_generator.random_raw((len(used), offers)))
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


def sample(plan: Plan, stream: int, deals: int) -> Tally:
    rng = np.random.default_rng(stream)
    found: list[tuple[Ints, Floats]] = []
    while sum(len(weights) for _, weights in found) < deals:
        found.append(draw_seatings(plan, int(rng.bit_generator.random_raw()), ATTEMPTS))
    seatings, weights = (np.hstack(blocks)[..., :deals] for blocks in zip(*found, strict=True))
    cards = twin.seated(plan, seatings)
    twin.deal_open_rows(plan, stream, 0, cards)
    outcomes = twin.outcomes_of(plan, cards)
    return Tally(deals, *(twin.counted(outcomes, each, plan.board_count) for each in (weights, weights**2)))
