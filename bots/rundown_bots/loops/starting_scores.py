"""A starting hand's score: one figure for its set of ranks, plus one for the two highest cards of each suit."""

from math import comb

import cython
import numpy as np
from cython.cimports.rundown_bots.loops.pointers import int16s, int32, int32s, lowest_bit, uint8, uint8s
from numpy.typing import NDArray

_RANK_PAIRS = cython.declare(cython.const[cython.int], 91)
_CHOOSE = np.array([[comb(rank + place, place + 1) for rank in range(13)] for place in range(6)], dtype=np.int32)


def of_holdings(
    ranks: NDArray[np.uint8],
    suits: NDArray[np.uint8],
    crossed: cython.bint,
    by_ranks: NDArray[np.int16],
    by_suited_pair: NDArray[np.int16],
) -> NDArray[np.int16]:
    """Rows are highest first. If `crossed`, each row of ranks goes with every row of suits, and else with its own.

    `by_suited_pair` has a row for a suit of two cards, and one for a longer suit.
    """
    rank_rows: cython.Py_ssize_t = len(ranks)
    suit_rows: cython.Py_ssize_t = len(suits)
    size: cython.int = ranks.shape[1]
    scores = np.empty([rank_rows, suit_rows] if crossed else [rank_rows], dtype=np.int16)
    leaders = np.empty((suit_rows, 3), dtype=np.uint8)
    rank_at, suit_at, leader_at, score_at = uint8s(ranks), uint8s(suits), uint8s(leaders), int16s(scores)
    rank_figures, pair_figures, choose = int16s(by_ranks), int16s(by_suited_pair), int32s(_CHOOSE)
    figures = cython.declare(int32[32])  # By leaders' number. The first is for none.
    with cython.nogil:
        for row in range(suit_rows):
            _find_leaders(suit_at + row * size, size, leader_at + 3 * row)
        figures[0] = 0
        for row in range(rank_rows):
            own = rank_at + row * size
            number: cython.int = 0
            for place in range(size):
                number += choose[(size - 1 - place) * 13 + own[place]]
                for higher in range(place):
                    pair = own[higher] * (own[higher] + 1) // 2 + own[place]
                    figures[_leaders_number(higher, place, 0)] = pair_figures[pair]
                    figures[_leaders_number(higher, place, 1)] = pair_figures[_RANK_PAIRS + pair]
            for other in range(suit_rows if crossed else 1):
                leads = leader_at + 3 * (other if crossed else row)
                score_at[0] = rank_figures[number] + figures[leads[0]] + figures[leads[1]] + figures[leads[2]]
                score_at += 1
    return scores


@cython.cfunc
@cython.nogil
@cython.inline
def _leaders_number(higher: cython.int, lower: cython.int, is_long: cython.int) -> cython.int:
    return 1 + lower * (lower - 1) + 2 * higher + is_long


@cython.cfunc
@cython.nogil
@cython.inline
def _find_leaders(suits: cython.p_uchar, size: cython.int, leaders: cython.p_uchar) -> cython.void:
    """The number of the two highest cards of each suit that has two. Six cards have at most three such suits."""
    found = cython.declare(uint8[4])
    found[0] = found[1] = found[2] = 0
    count: cython.int = 0
    for suit in range(4):
        places: cython.uint = 0
        for place in range(size):
            places |= (suits[place] == suit) << place
        rest = places & places - 1
        found[count] = _leaders_number(lowest_bit(places | 64), lowest_bit(rest | 64), rest & rest - 1 > 0) * (rest > 0)
        count += rest > 0
    leaders[0], leaders[1], leaders[2] = found[0], found[1], found[2]
