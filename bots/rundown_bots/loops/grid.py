"""Every hand on every board.

Sixteen boards are taken at a time. Each two cards that some hand holds are ranked once on all sixteen, and a hand is
then the best of its pairs' rows.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.rundown_bots.loops.blocks import DECK
from cython.cimports.rundown_bots.loops.pointers import aligned, uint8, uint8s, uint16, uint16s
from numpy.typing import NDArray

_WIDTH = cython.declare(cython.const[cython.int], 16)
_RANK_PAIRS = cython.declare(cython.const[cython.int], 91)
_SUITED_PAIRS = cython.declare(cython.const[cython.int], 105)
_CARD_PAIRS = cython.declare(cython.const[cython.int], 1326)
_HANDS_A_TILE = cython.declare(cython.const[cython.int], 64)


def fill(
    strengths: NDArray[np.uint16],
    holes: NDArray[np.uint8],
    boards: NDArray[np.uint16],
    plain: NDArray[np.uint16],
    suited: NDArray[np.uint16] | None,
) -> None:
    """`strengths` is by board and hand, `holes` has a row for each hand, and `boards` is from `ranking.read_boards`."""
    hand_count: cython.Py_ssize_t = holes.shape[0]
    size: cython.int = holes.shape[1]
    board_count: cython.Py_ssize_t = strengths.shape[0]
    row_length: cython.int = plain.shape[1]
    mask_count: cython.int = 0 if suited is None else suited.shape[1]
    pair_count = size * (size - 1) // 2
    pairs = np.empty((hand_count, pair_count), dtype=np.uint16)
    storage = np.empty(2 * _WIDTH * _CARD_PAIRS + 64, dtype=np.uint8)
    strength_at, hole_at, pair_at = uint16s(strengths), uint8s(holes), uint16s(pairs)
    rows, suits, suited_ranks = uint16s(boards[0]), uint16s(boards[1]), uint16s(boards[2])
    plain_at, suited_at = uint16s(plain), uint16s(suited)
    by_pair = cython.cast(cython.p_ushort, aligned(uint8s(storage)))
    by_ranks = cython.declare(uint16[1456])  # A row of sixteen for each pair of ranks.
    flushes = cython.declare(uint16[1680])  # And for each pair of ranks in the board's suit.
    is_held = cython.declare(uint8[1326])
    with cython.nogil:
        memset(is_held, 0, _CARD_PAIRS)
        for hand in range(hand_count):
            _number_pairs(hole_at + hand * size, size, pair_at + hand * pair_count, is_held)
        first: cython.Py_ssize_t = 0
        while first < board_count:
            width: cython.int = min(_WIDTH, board_count - first)
            memset(flushes, 0, 2 * _WIDTH * _SUITED_PAIRS)
            for lane in range(width):
                for pair in range(_RANK_PAIRS):
                    by_ranks[pair * _WIDTH + lane] = plain_at[rows[first + lane] * row_length + pair]
                for pair in range(_SUITED_PAIRS if suited_at and suited_ranks[first + lane] else 0):
                    flushes[pair * _WIDTH + lane] = suited_at[pair * mask_count + suited_ranks[first + lane]]
            _rank_pairs(by_ranks, flushes, suits + first, is_held, by_pair)
            _rank_hands(by_pair, pair_at, pair_count, hand_count, width, strength_at + first * hand_count)
            first += _WIDTH


@cython.cfunc
@cython.nogil
@cython.inline
def _pair_of(high: cython.int, low: cython.int) -> cython.int:
    return high * (high + 1) // 2 + low


@cython.cfunc
@cython.nogil
@cython.inline
def _number_pairs(
    hole: cython.p_uchar, size: cython.int, pairs: cython.p_ushort, is_held: cython.p_uchar
) -> cython.void:
    for one in range(size):
        for other in range(one):
            pair = _pair_of(max(hole[one], hole[other]) - 1, min(hole[one], hole[other]))
            pairs[_pair_of(one - 1, other)], is_held[pair] = pair * _WIDTH, 1


@cython.cfunc
@cython.nogil
def _rank_pairs(
    by_ranks: cython.p_ushort,
    flushes: cython.p_ushort,
    suits: cython.p_ushort,
    is_held: cython.p_uchar,
    by_pair: cython.restrict[cython.p_ushort],
) -> cython.void:
    for high in range(DECK):
        for low in range(high):
            pair = _pair_of(high - 1, low)
            if not is_held[pair]:
                continue
            high_suit: cython.ushort = high & 3
            low_suit: cython.ushort = low & 3
            plain = by_ranks + _pair_of(high >> 2, low >> 2) * _WIDTH
            with_low = flushes + _pair_of((low >> 2) + 1, 0) * _WIDTH
            with_high = flushes + _pair_of((high >> 2) + 1, ((low >> 2) + 1) * (high_suit == low_suit)) * _WIDTH
            for lane in range(_WIDTH):
                by_low: cython.ushort = (suits[lane] == low_suit) * with_low[lane]
                by_high: cython.ushort = (suits[lane] == high_suit) * with_high[lane]
                by_pair[pair * _WIDTH + lane] = max(max(plain[lane], flushes[lane]), max(by_low, by_high))


@cython.cfunc
@cython.nogil
def _rank_hands(
    by_pair: cython.p_ushort,
    pairs: cython.p_ushort,
    pair_count: cython.int,
    hand_count: cython.Py_ssize_t,
    width: cython.int,
    strengths: cython.restrict[cython.p_ushort],
) -> cython.void:
    tile = cython.declare(uint16[1024])  # By hand and board, to be written out by board and hand.
    best = cython.declare(uint16[16])
    first: cython.Py_ssize_t = 0
    while first < hand_count:
        count: cython.int = min(_HANDS_A_TILE, hand_count - first)
        for hand in range(count):
            memset(best, 0, 2 * _WIDTH)
            for pair in range(pair_count):
                row = by_pair + pairs[(first + hand) * pair_count + pair]
                for lane in range(_WIDTH):
                    best[lane] = max(best[lane], row[lane])
            for lane in range(_WIDTH):
                tile[hand * _WIDTH + lane] = best[lane]
        for lane in range(width):
            for hand in range(count):
                strengths[lane * hand_count + first + hand] = tile[hand * _WIDTH + lane]
        first += count
