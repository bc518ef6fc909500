"""All 34,650 ways to arrange twelve cards, by their share of the pot.

The share of a board depends only on the four cards that go there, so 495 fours are valued on each board, and an
arrangement is the mean of three. Opponents are dealt twelve cards each and arrange them, and then every turn and river
is counted.
"""

from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.three_boards.flops import FOURS, GAME, Flops, flops_of, ways_to_go_on
from rundown_engine.cards import DECK, UNKNOWN, Cards, sorted_for_reading
from rundown_engine.errors import InvalidInputError, check_whole_number
from rundown_engine.games import FLOP_SIZE
from rundown_engine.progress import current_progress

ARRANGEMENT_COUNT = 34_650
USUAL_DEALS = 4000
MOST_DEALS = 10_000_000
_DEALS_AT_ONCE = 10_000


class Arrangement(NamedTuple):
    hands: tuple[Cards, ...]
    shares: tuple[float, ...]
    """Of each board."""

    @property
    def share(self) -> float:
        """Of the whole pot."""
        return sum(self.shares) / len(self.shares)

    @property
    def cards(self) -> Cards:
        return sum(self.hands, ())


class Arrangements:
    """With no more betting, against opponents who hold any twelve cards and arrange them well."""

    def __init__(
        self, hole: Cards, flops: tuple[Cards, ...], opponents: int = 1, seed: int = 0, deals: int = USUAL_DEALS
    ) -> None:
        _check(hole, flops)
        check_whole_number("the number of opponents", opponents, 1, GAME.max_players - 1)
        check_whole_number("the number of deals", deals, 1, MOST_DEALS)
        self.deals, self._hole = deals, sorted_for_reading(hole)
        self._shares = _shares_of_fours(flops_of(flops), self._hole, opponents, seed, deals)
        first, second, third = self._shares
        self._totals = (first[:, None] + second[ways_to_go_on()] + third[ways_to_go_on()[:, ::-1]]).ravel()

    def best(self, count: int = 1) -> list[Arrangement]:
        ways = ways_to_go_on()
        count = min(count, ARRANGEMENT_COUNT)
        contenders = np.flatnonzero(self._totals >= np.partition(self._totals, -count)[-count])
        order = contenders[np.argsort(-self._totals[contenders], kind="stable")[:count]]
        firsts, places = np.divmod(order, ways.shape[1])
        numbers = zip(firsts.tolist(), ways[firsts, places].tolist(), ways[firsts, -1 - places].tolist(), strict=True)
        hands, shares = [tuple([self._hole[place] for place in four]) for four in FOURS.tolist()], self._shares.tolist()
        return [
            Arrangement(
                tuple([hands[four] for four in each]), tuple([shares[board][four] for board, four in enumerate(each)])
            )
            for each in numbers
        ]

    def of(self, cards: Cards) -> Arrangement:
        """For the twelve cards in the order of the boards."""
        hands = tuple(map(sorted_for_reading, GAME.hands_of(cards)))
        numbers = [FOURS.tolist().index([self._hole.index(card) for card in hand]) for hand in hands]
        return Arrangement(hands, tuple([float(self._shares[board, four]) for board, four in enumerate(numbers)]))

    def place_of(self, arrangement: Arrangement) -> int:
        """Among all, from 1."""
        return 1 + int(np.count_nonzero(self._totals > sum(arrangement.shares) + 1e-9))


def _check(hole: Cards, flops: tuple[Cards, ...]) -> None:
    if len(hole) != GAME.hole_size:
        raise InvalidInputError(f"a hand of {GAME.label} has {GAME.hole_size} cards, not {len(hole)}")
    if len(flops) != GAME.boards:
        raise InvalidInputError(f"there are {GAME.boards} flops, not {len(flops)}")
    for number, flop in enumerate(flops, 1):
        if len(flop) != FLOP_SIZE:
            raise InvalidInputError(f"flop {number} needs {FLOP_SIZE} cards, not {len(flop)}")
    cards = sum(flops, hole)
    if UNKNOWN in cards:
        raise InvalidInputError("every card must be known")
    for card in cards:
        if cards.count(card) > 1:
            raise InvalidInputError(f"{DECK[card]} is used twice")


def _shares_of_fours(flops: Flops, hole: Cards, opponents: int, seed: int, deals: int) -> Floats:
    """By board, for each of `FOURS`."""
    rng, arranger, held = np.random.default_rng(seed % 2**64), flops.arranger(opponents), opponents * GAME.hole_size
    counts: list[Ints] = []
    for done in range(0, deals, _DEALS_AT_ONCE):
        current_progress().checkpoint(done / deals if deals > _DEALS_AT_ONCE else None)
        dealt = flops.dealt(rng, min(_DEALS_AT_ONCE, deals - done), hole)
        dealt[:, :held] = arranger.arranged(dealt[:, :held].reshape(-1, GAME.hole_size)).reshape(-1, held)
        more = [flops.best_ranks(board, dealt, opponents) for board in range(GAME.boards)]
        counts = list(map(np.add, counts, more)) if counts else more
    pairs = flops.pairs_in(np.array(hole)[FOURS])
    return np.array([_shares(ranks[pairs].max(axis=1), each) for ranks, each in zip(flops.ranks, counts, strict=True)])


def _shares(own_ranks: Ints, counts: Ints) -> Floats:
    """Every run-out is as likely as any other, so each counts the same, however often it happened to be possible."""
    run_outs = np.flatnonzero(counts.any(axis=(0, 2)))
    by_holders = counts[:, run_outs].astype(np.float32)
    at_rank = by_holders.sum(axis=0)
    up_to = at_rank.cumsum(axis=1)
    tied = sum([each / holders for holders, each in enumerate(by_holders, 2)])
    won = (up_to - at_rank + tied) / up_to[:, -1:]
    shares: Floats = won[np.arange(len(run_outs)), own_ranks[:, run_outs]].mean(axis=1, dtype=np.float64)
    return shares
