"""Look-up tables of the best hand for two private cards on a full board, built from the engine's own ranking.

Without a flush only ranks matter, so one read by (pair of ranks, board ranks) replaces ten five-card hands.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations, combinations_with_replacement
from threading import Lock

import numpy as np

from rundown_bots.odds.arrays import Ints
from rundown_engine import ranking
from rundown_engine.games import Half

RANK_COUNT = 13
OFF_SUIT = RANK_COUNT
"""Stands for the rank of a card that is not of the board's longest suit."""
# Up to five of these add up to a sum of their own. The seven low ranks and the six high ones each have 16 bits of a
# key, which keeps the table that turns a key into a row small enough for the processor's nearest cache.
_SMALL_KEYS = (1, 5, 22, 94, 312, 992, 2422)
_BOARD_KEYS = np.array([*_SMALL_KEYS, *(key << 16 for key in _SMALL_KEYS[:6])], dtype=np.uint32)
HIGH_PARTS = 1 << 14
_ENGINE_KEYS = np.array(ranking.RANK_KEYS, dtype=np.int64)
_PAIRS = np.array([(high, low) for high in range(OFF_SUIT + 1) for low in range(high + 1)])
_BUILDING = Lock()
_PLAIN_PAIRS = _PAIRS[_PAIRS[:, 0] != OFF_SUIT]


@dataclass(frozen=True, eq=False)
class HalfTables:
    """Strengths are in the engine's order, numbered from 1. 0 is no such hand."""

    rank_keys: Ints
    """By card."""
    row_parts: Ints
    """The two halves of a board's key each find a number here. Their sum is the row of its five ranks, of 6,175."""
    plain: Ints
    """By `pair_of` two ranks, and a board's row."""
    suited: Ints
    """By `pair_of` two ranks in the board's longest suit, and the mask of the board's ranks in it."""
    mask_bits: Ints
    by_masks: Ints | None
    """A low, by the board's and the hand's `mask_bits`."""
    most_from_board: int


def pair_of(one: Ints, other: Ints) -> Ints:
    high = np.maximum(one, other)
    pair: Ints = high * (high + 1) // 2 + np.minimum(one, other)
    return pair


def tables_of(half: Half) -> HalfTables:
    # Two threads would each build a copy, and the C code could be left pointing at the one that is dropped.
    with _BUILDING:
        return _tables(half.two_and_three, half.low)


@cache
def _tables(two_and_three: bool, low: bool) -> HalfTables:
    rank_keys, row_parts, _ = _boards()
    mask_bits = np.repeat(ranking.LOW_BITS, 4).astype(np.uint8)
    most = 3 if two_and_three else 5
    return HalfTables(rank_keys, row_parts, _plain(most), _suited(most), mask_bits, _lows() if low else None, most)


@cache
def _boards() -> tuple[Ints, Ints, Ints]:
    ranks = np.array([five for five in combinations_with_replacement(range(RANK_COUNT), 5) if five[0] != five[4]])
    keys = _BOARD_KEYS[ranks].sum(axis=1, dtype=np.uint32)
    order = np.lexsort((keys >> 16, keys & 0xFFFF))
    ranks, low, high = ranks[order], keys[order] & 0xFFFF, keys[order] >> 16
    starts = np.searchsorted(low, low)
    row_parts = np.zeros(2 * HIGH_PARTS, dtype=np.uint16)
    row_parts[low], row_parts[HIGH_PARTS + high] = starts, np.arange(len(keys)) - starts
    return np.repeat(_BOARD_KEYS, 4), row_parts, _ENGINE_KEYS[ranks]


@cache
def high_strengths() -> Ints:
    """The engine's strength for each of ours."""
    plain, suited = ranking.high_tables()
    return np.array(sorted({ranking.NO_HAND, *plain.values(), *suited.values()}))


def _look_up(strengths: dict[int, int], keys: Ints) -> Ints:
    known = np.array(sorted(strengths))
    values = np.searchsorted(high_strengths(), [strengths[key] for key in known.tolist()]).astype(np.uint16)
    places = np.searchsorted(known, keys).clip(max=len(known) - 1)
    found: Ints = values[places] * (known[places] == keys)
    return found


@cache
def _plain(most_from_board: int) -> Ints:
    strengths, boards = ranking.high_tables()[0], _boards()[2]

    def best_with(from_board: int, own_keys: Ints) -> Ints:
        parts = boards[:, list(combinations(range(5), from_board))].sum(axis=2)
        distinct, places = np.unique(parts, return_inverse=True)
        best: Ints = _look_up(strengths, distinct[:, None] + own_keys)[places.reshape(parts.shape)].max(axis=1).T
        return best

    if most_from_board == 3:
        return np.ascontiguousarray(best_with(3, _ENGINE_KEYS[_PLAIN_PAIRS].sum(axis=1)))
    with_one = best_with(4, _ENGINE_KEYS)[_PLAIN_PAIRS].max(axis=1)
    return np.ascontiguousarray(np.maximum(np.maximum(_plain(3), with_one), _look_up(strengths, boards.sum(axis=1))))


@cache
def _suited(most_from_board: int) -> Ints:
    masks = np.arange(1 << RANK_COUNT)
    fives = _look_up(ranking.high_tables()[1], (masks[:, None] >> np.arange(RANK_COUNT) & 1) @ _ENGINE_KEYS)
    usable = masks[np.isin(np.bitwise_count(masks), range(3, most_from_board + 1))]
    own = np.bitwise_or.reduce(1 << _PAIRS, axis=1) & masks[-1]
    table = np.zeros((len(masks), len(_PAIRS)), dtype=np.uint16)
    if most_from_board == 3:
        table[usable] = fives[usable[:, None] | own]
        _with_subsets(table)
    else:
        table[usable] = _with_subsets(fives)[usable[:, None] | own]
    return np.ascontiguousarray(table.T)


@cache
def _lows() -> Ints:
    masks = np.arange(256)
    low = np.zeros((256, 256), dtype=np.uint16)
    for triple in masks[np.bitwise_count(masks) == 3].tolist():
        for pair in masks[np.bitwise_count(masks) == 2].tolist():
            low[pair, triple] = ranking.low_of_mask(triple | pair)
    return _with_subsets(np.ascontiguousarray(_with_subsets(low).T))


def _with_subsets(table: Ints) -> Ints:
    """Rows are by a mask of ranks. Each becomes the best of all the masks that it contains."""
    for bit in range(len(table).bit_length() - 1):
        halves = table.reshape(len(table) >> (bit + 1), 2, -1)
        np.maximum(halves[:, 1], halves[:, 0], out=halves[:, 1])
    return table
