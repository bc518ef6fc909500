"""A solve's exploitability, measured again without the simplifications that it was solved with."""

from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.solver.blockers import deals_of
from rundown_bots.solver.boards import RealCards, nothing_to_come
from rundown_bots.solver.buckets import WIDE, Buckets
from rundown_bots.solver.later import Leaves, RealStreets, Threads
from rundown_bots.solver.model import Model
from rundown_bots.solver.passes import LaterStreets, Passes
from rundown_bots.solver.rounds import measured
from rundown_bots.solver.sizing import MOST_DEAL_STEPS, SolveSize
from rundown_bots.solver.streets import BorrowedStrategies, Mode, PassPlan
from rundown_engine.events import Street

_CELLS_TO_CHECK = 300_000_000
_FEWEST_TURNS, _MOST_TURNS = 2, 8
_CHECKS_IN_A_SOLVE = 8
"""One measurement can afford this many times the deals that a whole solve can."""


class Check(NamedTuple):
    exploitability: float
    how: str


def checked(model: Model, seed: int = 0) -> Check | None:
    """None where the solve simplified nothing, or nothing that can be checked in a few seconds."""
    if model.buckets:
        return _outside_the_buckets(model, model.buckets, seed) if model.spot.start.street else None
    size = SolveSize.of(model.spot, model.tree)
    if model.counts_every_blocker or not size.affords_every_blocker(None, _CHECKS_IN_A_SOLVE * MOST_DEAL_STEPS):
        return None
    first, *later = model.real_layouts(model.cards, model.holes, deals_of(model.holes, model.weights), model.strategies)
    passes = Passes(first, RealStreets(later, Threads()) if later else None, [model.weights] * len(model.holes))
    return Check(measured(passes, model.weights, 0, False).status.exploitability, "with every blocker counted")


def _outside_the_buckets(model: Model, buckets: Buckets, seed: int) -> Check:
    """Every holding plays its bucket's strategy on real cards, and the best responses know their own cards."""
    spot, placed = model.spot, [buckets.placed(each) for each in model.holes]
    width = buckets.hands[0].count
    if buckets.after_turn is None:
        cards = np.arange(len(buckets.next_cards))
        run_outs = [buckets.next_cards]
        borrowed = [BorrowedStrategies(buckets.groups // WIDE, [each.slots.T % width for each in placed])]
        how = "with real river cards"
    else:
        size = SolveSize.of(spot, model.tree)
        count = _CELLS_TO_CHECK // (buckets.after_turn.shape[1] * sum(size.actions[-1]) * max(size.holdings) + 1)
        cards = np.random.default_rng(seed).permutation(len(buckets.after_turn))
        cards = cards[: max(_FEWEST_TURNS, min(_MOST_TURNS, count // len(model.holes) ** 2))]
        rivers, lanes = buckets.after_turn[cards].ravel(), buckets.river_lanes[cards].reshape(-1, 1)
        run_outs = [buckets.next_cards[cards], buckets.run_outs[rivers]]
        borrowed = [
            BorrowedStrategies(buckets.groups[cards], [each.slots.T[cards] % width for each in placed]),
            BorrowedStrategies(
                np.repeat(buckets.groups[cards], len(rivers) // len(cards)),
                [each.rivers[rivers].astype(np.intp) * WIDE + lanes for each in placed],
            ),
        ]
        how = f"with {len(cards)} real turn cards and their rivers"
    real = RealCards.of(spot.game, spot.boards, [nothing_to_come(spot.boards), *run_outs], len(model.holes))
    first, *later = model.real_layouts(real, model.holes, model.blockers, model.strategies)
    later = [
        layout._replace(
            normalises=True,
            borrowed=BorrowedStrategies(
                boards.astype(np.int32), [np.ascontiguousarray(each, np.int32) for each in slots]
            ),
        )
        for layout, (boards, slots) in zip(later, borrowed, strict=True)
    ]
    streets: LaterStreets = RealStreets(later, Threads())
    if spot.start.street is Street.FLOP:
        in_buckets = model.passes(Threads())
        for hero in range(len(model.holes)):
            in_buckets.correct(hero)
        assert in_buckets.later
        streets = _WithRealGains(in_buckets.later, streets)
    found = measured(Passes(first, streets, model.weights_by_hero), model.weights, 0, False)
    return Check(found.status.exploitability, how)


class _WithRealGains:
    """A few turn cards say little about a holding's value, but much about what a best response gains after them."""

    is_per_weight = True

    def __init__(self, in_buckets: LaterStreets, on_real_cards: LaterStreets) -> None:
        self._in_buckets, self._on_real_cards = in_buckets, on_real_cards

    def values(self, plan: PassPlan, leaves: Leaves) -> Floats:
        following = plan._replace(mode=Mode.FOLLOW)
        found = self._in_buckets.values(following, leaves)
        if plan.mode is Mode.BEST_RESPONSE:
            found += self._on_real_cards.values(plan, leaves) - self._on_real_cards.values(following, leaves)
        return found
