"""Many showdowns at once. The last axis of an array holds cards, and the other axes broadcast."""

from collections.abc import Sequence
from functools import cache
from itertools import combinations

import numpy as np

from rundown_bots.odds.tables import LOW_BITS, PAIR_INDEX, RANK_KEYS, Floats, Ints, tables
from rundown_engine.games import Game, Half


@cache
def subsets(cards: int, size: int) -> Ints:
    return np.array(list(combinations(range(cards), size)), dtype=np.intp).reshape(-1, size)


def strengths(half: Half, holes: Ints, boards: Ints) -> Ints:
    """What `Half.best` gives as the strength, for five-card boards; 0 where there is no low."""
    table = tables()
    own = holes[..., half.first_card : half.last_card]
    ranks, board_ranks = own >> 2, boards >> 2
    if half.low:
        lows: Ints = table.low[
            np.bitwise_or.reduce(LOW_BITS[board_ranks], axis=-1), np.bitwise_or.reduce(LOW_BITS[ranks], axis=-1)
        ]
        return lows

    row = np.searchsorted(table.board_keys, RANK_KEYS[board_ranks].sum(axis=-1))[..., None]
    first, second = subsets(own.shape[-1], 2).T
    pairs = PAIR_INDEX[ranks[..., first], ranks[..., second]]
    # If three of five cards share a suit, the middle one of the sorted suits has it.
    suit = np.sort(boards & 3, axis=-1)[..., 2:3]
    board_mask = np.where(boards & 3 == suit, 1 << board_ranks, 0).sum(axis=-1)
    in_suit = own & 3 == suit
    if half.two_and_three:
        plain = table.two_and_three[row, pairs]
        flush = table.two_and_three_flush[board_mask[..., None], pairs] * (in_suit[..., first] & in_suit[..., second])
        best: Ints = np.maximum(plain, flush).max(axis=-1)
        return best
    flush = table.any_five_flush[board_mask | np.where(in_suit, 1 << ranks, 0).sum(axis=-1)]
    best = np.maximum(table.any_five[row, pairs][..., 0], flush)
    any_five: Ints = np.maximum(table.any_five[row, pairs][..., 0], flush)
    return any_five


def half_share(own: Ints, rivals: Sequence[Ints]) -> tuple[Floats, Ints]:
    """The share of one half that a strength takes from its rivals, and the strength that wins it."""
    best = own
    for rival in rivals:
        best = np.maximum(best, rival)
    winners = sum((rival == best for rival in rivals), start=np.ones(best.shape, dtype=np.int8))
    return ((own == best) & (best > 0)) / winners, best


def pot_share(game: Game, hole: Ints, rivals: Sequence[Ints], boards: Ints) -> Floats:
    """The share of the pot in each deal. With no low, the high hand takes it all (G5)."""
    halves = [
        half_share(strengths(half, hole, boards), [strengths(half, rival, boards) for rival in rivals])
        for half in game.halves
    ]
    share: Floats = np.sum([won for won, _ in halves], axis=0) / np.sum([best > 0 for _, best in halves], axis=0)
    return share
