"""Look-up tables of the best hand for two private cards on a full board, built from the engine's own ranking.

Without a flush only ranks matter, so one read by (board ranks, pair of ranks) replaces ten five-card hands.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement

import numpy as np
from numpy.typing import NDArray

from rundown_engine import ranking

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]

RANK_COUNT = 13
RANK_KEYS = np.array(ranking.RANK_KEYS, dtype=np.int64)
LOW_BITS = np.array(ranking.LOW_BITS, dtype=np.intp)
_PAIRS = np.array(list(combinations_with_replacement(range(RANK_COUNT), 2)))
PAIR_INDEX = np.zeros((RANK_COUNT, RANK_COUNT), dtype=np.intp)
PAIR_INDEX[_PAIRS[:, 0], _PAIRS[:, 1]] = PAIR_INDEX[_PAIRS[:, 1], _PAIRS[:, 0]] = np.arange(len(_PAIRS))


@dataclass(frozen=True)
class Tables:
    """All hold the engine's strengths. 0 is no such hand."""

    board_keys: Ints
    """The sorted key of each of the 6,175 sets of five ranks; a key's place is its row below."""
    two_and_three: Ints
    any_five: Ints
    two_and_three_flush: Ints
    """By the board's mask of ranks in one suit, and a pair of ranks in that suit."""
    any_five_flush: Ints
    """By a mask of ranks in one suit."""
    low: Ints
    """By the board's and the hand's masks of low ranks."""


@cache
def tables() -> Tables:
    plain, suited = ranking.high_tables()
    fives = combinations_with_replacement(range(RANK_COUNT), 5)
    boards = np.array([five for five in fives if five[0] != five[4]])
    boards = RANK_KEYS[boards[np.argsort(RANK_KEYS[boards].sum(axis=1))]]
    first, second = RANK_KEYS[_PAIRS].T

    two_and_three = _best_with(plain, boards, 3, first + second)
    one_card = _best_with(plain, boards, 4, RANK_KEYS)
    board_alone = _look_up(plain, boards.sum(axis=1))[:, None]
    any_five = np.maximum.reduce([two_and_three, one_card[:, _PAIRS[:, 0]], one_card[:, _PAIRS[:, 1]]])

    masks = np.arange(1 << RANK_COUNT)
    two_and_three_flush = np.zeros((len(masks), len(_PAIRS)), dtype=np.int32)
    board_masks = masks[np.bitwise_count(masks) <= 5]
    triples = np.array(list(combinations(range(RANK_COUNT), 3)))
    flushes = _look_up(suited, RANK_KEYS[triples].sum(axis=1)[:, None] + first + second)
    for mask, strengths in zip((1 << triples).sum(axis=1), flushes, strict=True):
        rows = board_masks[board_masks & mask == mask]
        two_and_three_flush[rows] = np.maximum(two_and_three_flush[rows], strengths)
    any_five_flush = _look_up(suited, (masks[:, None] >> np.arange(RANK_COUNT) & 1) @ RANK_KEYS)
    for rank in range(RANK_COUNT):  # A mask is at least as good as itself less any one rank.
        any_five_flush = np.maximum(any_five_flush, any_five_flush[masks & ~(1 << rank)])

    any_five = np.maximum(any_five, board_alone)
    return Tables(boards.sum(axis=1), two_and_three, any_five, two_and_three_flush, any_five_flush, _lows())


def _look_up(strengths: dict[int, int], keys: Ints) -> Ints:
    known = np.array(sorted(strengths))
    values = np.array([strengths[key] for key in known.tolist()], dtype=np.int32)
    places = np.searchsorted(known, keys).clip(max=len(known) - 1)
    return np.where(known[places] == keys, values[places], 0).astype(np.int32)


def _best_with(strengths: dict[int, int], boards: Ints, from_board: int, own_keys: Ints) -> Ints:
    """For each board and each key of private cards, the best hand that uses so many cards of the board."""
    parts = boards[:, list(combinations(range(5), from_board))].sum(axis=2)
    distinct, places = np.unique(parts, return_inverse=True)
    best: Ints = _look_up(strengths, distinct[:, None] + own_keys)[places.reshape(parts.shape)].max(axis=1)
    return best


def _lows() -> Ints:
    masks = np.arange(256)
    low = np.zeros((256, 256), dtype=np.int32)
    for triple in masks[np.bitwise_count(masks) == 3].tolist():
        for pair in masks[np.bitwise_count(masks) == 2].tolist():
            low[triple, pair] = ranking.low_of_mask(triple | pair)
    for bit in range(8):
        fewer = masks & ~(1 << bit)
        low = np.maximum(low, low[fewer])
        low = np.maximum(low, low[:, fewer])
    return low
