"""Hands of four cards on every way to complete a flop. odds/three_boards/flops.py says what the arrays are for.

Cards here are places among the 43 that three flops leave. Two of them are a pair, which may be held or be the turn and
the river. A pair's or a four's number is the sum of `comb(card, place + 1)` over its sorted cards. `ranks` has a row of
ROW bytes for each pair that is held, with one for each run-out: the larger wins, and CLASH marks a card used twice.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.rundown_bots.loops.pointers import (
    aligned,
    int32s,
    lowest_bit,
    uint8,
    uint8s,
    uint16s,
    uint64,
)
from numpy.typing import NDArray

_CARDS = cython.declare(cython.const[cython.int], 43)
_PAIRS = cython.declare(cython.const[cython.int], 903)
_ROW = cython.declare(cython.const[cython.int], 960)  # Padded with CLASH, to three thirds of whole vectors.
_THIRD = cython.declare(cython.const[cython.int], 320)
_MOST_WORTH = cython.declare(cython.const[cython.int], 85)  # Three add up within a byte.
_CLASH = cython.declare(cython.const[cython.int], 255)
_RUN_OUTS_OF_A_FOUR = cython.declare(cython.const[cython.int], 741)
_WORDS = cython.declare(cython.const[cython.int], 128)  # A bit for each strength.


def ranks_of(strengths: NDArray[np.uint16]) -> NDArray[np.uint8]:
    """From strengths by run-out and pair. On one board pairs make fewer than 255 different hands, numbered from 0."""
    ranks = np.full((_PAIRS, _ROW), _CLASH, dtype=np.uint8)
    strength_at, rank_at = uint16s(strengths), uint8s(ranks)
    is_made = cython.declare(uint64[128])
    rank_of = cython.declare(uint8[8192])
    one: cython.ulonglong = 1
    with cython.nogil:
        for run_out in range(_PAIRS):
            row = strength_at + run_out * _PAIRS
            memset(is_made, 0, 8 * _WORDS)
            for pair in range(_PAIRS):
                is_made[row[pair] >> 6] |= one << (row[pair] & 63)
            rank: cython.int = 0
            for word in range(_WORDS):
                while is_made[word]:
                    rank_of[64 * word + lowest_bit(is_made[word])] = rank
                    is_made[word] &= is_made[word] - 1
                    rank += 1
            for pair in range(_PAIRS):
                rank_at[pair * _ROW + run_out] = rank_of[row[pair]]
        for card in range(_CARDS):
            for held in range(_CARDS):
                for dealt in range(_CARDS if held != card else 0):
                    if dealt != card:
                        rank_at[_pair_of(card, held) * _ROW + _pair_of(card, dealt)] = _CLASH
    return ranks


def worth_of_fours(ranks: NDArray[np.uint8], worth: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """Each four's worth, summed over its run-outs.

    `worth` has 256 bytes for each run-out, by rank. It must not fall as the rank rises, so that a four is worth what
    its best pair is, and it must end in MOST_WORTH.
    """
    sums = np.empty(_CARDS * (_CARDS - 1) * (_CARDS - 2) * (_CARDS - 3) // 24, dtype=np.uint16)
    storage = np.full((_PAIRS + _CARDS + 1) * _ROW + 64, _MOST_WORTH, dtype=np.uint8)
    rank_at, worth_at, sum_at, by_pair = uint8s(ranks), uint8s(worth), uint16s(sums), aligned(uint8s(storage))
    of_three = by_pair + _PAIRS * _ROW
    with_either = of_three + _ROW  # By card, the better of its pairs with the two highest cards.
    with cython.nogil:
        for pair in range(_PAIRS):
            for run_out in range(_PAIRS):
                by_pair[pair * _ROW + run_out] = worth_at[256 * run_out + rank_at[pair * _ROW + run_out]]
        for top in range(3, _CARDS):
            for third in range(2, top):
                with_top, with_third = by_pair + _pair_of(top, 0) * _ROW, by_pair + _pair_of(third, 0) * _ROW
                _best_of(with_top, with_third, with_either, third * _ROW)
                for second in range(1, third):
                    _best_of(with_top + third * _ROW, with_either + second * _ROW, of_three, _ROW)
                    with_second = by_pair + _pair_of(second, 0) * _ROW
                    for lowest in range(second):
                        total = _sum_of_best(of_three, with_either + lowest * _ROW, with_second + lowest * _ROW)
                        sum_at[0] = total - _MOST_WORTH * (_ROW - _RUN_OUTS_OF_A_FOUR)  # It wraps back into range.
                        sum_at += 1
    return sums


def best_ranks(ranks: NDArray[np.uint8], fours: NDArray[np.uint8], left: NDArray[np.uint8]) -> NDArray[np.int32]:
    """How often each rank is the best, by run-out and rank: first where one hand has it, then where two do.

    For each deal, `fours` has one or two hands, and `left` the cards that can still come.
    """
    deals: cython.Py_ssize_t = fours.shape[0]
    hands: cython.int = fours.shape[1]
    left_count: cython.int = left.shape[1]
    counts = np.zeros((hands, _PAIRS, 256), dtype=np.int32)
    rank_at, four_at, left_at, count_at = uint8s(ranks), uint8s(fours), uint8s(left), int32s(counts)
    first = cython.declare(uint8[960])
    second = cython.declare(uint8[960])
    with cython.nogil:
        for deal in range(deals):
            _rank_four(rank_at, four_at + deal * hands * 4, first)
            if hands > 1:
                _rank_four(rank_at, four_at + deal * hands * 4 + 4, second)
            cards = left_at + deal * left_count
            for turn in range(left_count):
                for river in range(turn):
                    run_out = _pair_of(cards[turn], cards[river])
                    rank: cython.int = first[run_out]
                    if hands > 1:
                        rank = max(rank, second[run_out]) + (rank == second[run_out]) * _PAIRS * 256
                    count_at[run_out * 256 + rank] += 1
    return counts


@cython.cfunc
@cython.nogil
@cython.inline
def _pair_of(one: cython.int, other: cython.int) -> cython.int:
    return max(one, other) * (max(one, other) - 1) // 2 + min(one, other)


@cython.cfunc
@cython.nogil
def _best_of(
    a: cython.p_uchar, b: cython.p_uchar, best: cython.restrict[cython.p_uchar], length: cython.int
) -> cython.void:
    for at in range(length):
        best[at] = max(a[at], b[at])


@cython.cfunc
@cython.nogil
@cython.inline
def _sum_of_best(a: cython.p_uchar, b: cython.p_uchar, c: cython.p_uchar) -> cython.ushort:
    sums = cython.declare(uint8[320])
    for at in range(_THIRD):
        middle, last = at + _THIRD, at + 2 * _THIRD
        sums[at] = max(a[at], b[at], c[at]) + max(a[middle], b[middle], c[middle]) + max(a[last], b[last], c[last])
    total: cython.ushort = 0
    for at in range(_THIRD):
        total += sums[at]
    return total


@cython.cfunc
@cython.nogil
def _rank_four(ranks: cython.p_uchar, four: cython.p_uchar, best: cython.restrict[cython.p_uchar]) -> cython.void:
    memset(best, 0, _ROW)
    for one in range(4):
        for other in range(one):
            row = ranks + _pair_of(four[one], four[other]) * _ROW
            for run_out in range(_ROW):
                best[run_out] = max(best[run_out], row[run_out])
