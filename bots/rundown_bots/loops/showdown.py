"""Shares out the pot in every deal, and adds up what each seat gets.

The pot is cut evenly among the boards, and a board's part among its halves. A half in which nobody has a hand goes to
the first half's winners.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.rundown_bots.loops.blocks import LANES, Dealer, Ranker
from cython.cimports.rundown_bots.loops.pointers import aligned, float64s, uint8s, uint16
from numpy.typing import NDArray

_CHIPS = cython.declare(cython.const[cython.int], 2520)  # In one half of one board. Up to ten can share it evenly.


def add_up(dealer: Dealer, ranker: Ranker, weights: NDArray[np.float64] | None = None) -> NDArray[np.float64]:
    """Three sums over all deals, by seat and part. Each deal counts as its weight, or as 1.

    The parts are the whole pot, each half over all boards, and each board. Their sums are the share of that part, the
    deals in which the seat takes all of it, and those in which it takes any. A last row has the deals in which it is
    quartered, and for the standard error, with weights squared, the share of the pot and its square.
    """
    seats, halves, boards = ranker.seat_count, ranker.half_count, ranker.board_count
    parts = 1 + halves + boards
    sums = np.zeros((seats, parts + 1, 3))
    storage = np.empty(2 * LANES * (boards * halves * (seats + 3) + parts) + 64, dtype=np.uint8)
    sum_at, weight_at = float64s(sums), float64s(weights)
    strengths = cython.cast(cython.p_ushort, aligned(uint8s(storage)))
    best = strengths + boards * halves * seats * LANES
    prizes = best + boards * halves * LANES
    full_prizes = prizes + boards * halves * LANES
    chips = full_prizes + boards * halves * LANES
    pot = _CHIPS * halves * boards
    with cython.nogil:
        while lanes := dealer.deal():
            ranker.rank(dealer.cards, strengths)
            for index in range(boards * halves):
                at = index * LANES
                _find_winners(strengths + seats * at, seats, lanes, best + at, prizes + at, full_prizes + at)
                if index % halves:
                    first = (index - index % halves) * LANES
                    _pass_on_unclaimed(best + at, prizes + first, full_prizes + first)
            for seat in range(seats):
                own = sum_at + seat * (parts + 1) * 3
                for part in range(parts):
                    # A game's only half or only board is the whole pot.
                    if part and (halves if part <= halves else boards) == 1:
                        continue
                    row = chips + part * LANES
                    memset(row, 0, 2 * LANES)
                    for index in range(boards * halves):
                        at = index * LANES
                        if part == 0 or part == 1 + halves + index // halves:
                            _award(strengths + seats * at + seat * LANES, best + at, full_prizes + at, row)
                        elif part == 1 + index % halves:
                            _award(strengths + seats * at + seat * LANES, best + at, prizes + at, row)
                    size = pot if part == 0 else pot // halves if part <= halves else pot // boards
                    _add_part(row, size, weight_at, lanes, own + 3 * part)
                _add_squares(chips, weight_at, lanes, own + 3 * parts + 1)
                if pot > _CHIPS:
                    own[3 * parts] += _quartered(chips, pot, boards, weight_at, lanes)
            if weight_at:
                weight_at += lanes
    sums[:, 0, 0] /= pot
    sums[:, parts, 1:] /= (pot, pot * pot)
    for first_part, count in ((1, halves), (1 + halves, boards)):
        if count == 1:
            sums[:, first_part] = sums[:, 0]
        else:
            sums[:, first_part : first_part + count, 0] /= pot // count
    return sums


@cython.cfunc
@cython.nogil
def _find_winners(
    strengths: cython.p_ushort,
    seats: cython.int,
    lanes: cython.int,
    best: cython.restrict[cython.p_ushort],
    prizes: cython.restrict[cython.p_ushort],
    full_prizes: cython.restrict[cython.p_ushort],
) -> cython.void:
    """The best strength in one half, and the chips for each seat that has it. Spare lanes pay nothing."""
    winners = cython.declare(uint16[LANES])
    for lane in range(LANES):
        best[lane], winners[lane] = strengths[lane], 0
    for seat in range(1, seats):
        for lane in range(LANES):
            best[lane] = max(best[lane], strengths[seat * LANES + lane])
    for seat in range(seats):
        for lane in range(LANES):
            winners[lane] += strengths[seat * LANES + lane] == best[lane]
    most: cython.ushort = 0
    for lane in range(LANES):
        winners[lane] *= best[lane] > 0
        prizes[lane] = (best[lane] > 0) * _CHIPS
        most = max(most, winners[lane])
    sharing: cython.ushort
    for sharing in range(2, most + 1):
        each: cython.ushort = _CHIPS // sharing
        for lane in range(LANES):
            prizes[lane] -= (winners[lane] == sharing) * (_CHIPS - each)
    for lane in range(lanes, LANES):
        prizes[lane] = 0
    for lane in range(LANES):
        full_prizes[lane] = prizes[lane]


@cython.cfunc
@cython.nogil
def _pass_on_unclaimed(
    best: cython.p_ushort, first_prizes: cython.p_ushort, full_prizes: cython.restrict[cython.p_ushort]
) -> cython.void:
    for lane in range(LANES):
        full_prizes[lane] += (best[lane] == 0) * first_prizes[lane]


@cython.cfunc
@cython.nogil
def _award(
    strengths: cython.p_ushort, best: cython.p_ushort, prizes: cython.p_ushort, chips: cython.restrict[cython.p_ushort]
) -> cython.void:
    for lane in range(LANES):
        chips[lane] += (strengths[lane] == best[lane]) * prizes[lane]


@cython.cfunc
@cython.nogil
def _add_part(
    chips: cython.p_ushort, size: cython.ushort, weights: cython.p_double, lanes: cython.int, sums: cython.p_double
) -> cython.void:
    if weights:
        for lane in range(lanes):
            sums[0] += weights[lane] * chips[lane]
            sums[1] += weights[lane] * (chips[lane] == size)
            sums[2] += weights[lane] * (chips[lane] > 0)
        return
    total: cython.uint = 0
    took_all: cython.ushort = 0
    took_none: cython.ushort = 0
    for lane in range(LANES):
        total += chips[lane]
    for lane in range(LANES):
        took_all += chips[lane] == size
        took_none += chips[lane] == 0
    sums[0] += total
    sums[1] += took_all
    sums[2] += LANES - took_none


@cython.cfunc
@cython.nogil
def _add_squares(
    chips: cython.p_ushort, weights: cython.p_double, lanes: cython.int, sums: cython.p_double
) -> cython.void:
    if weights:
        for lane in range(lanes):
            sums[0] += weights[lane] * weights[lane] * chips[lane]
            sums[1] += weights[lane] * weights[lane] * chips[lane] * chips[lane]
        return
    # The two halves of each square are added apart, which keeps the sums within 32 bits.
    total: cython.uint = 0
    upper: cython.uint = 0
    lower: cython.uint = 0
    for lane in range(LANES):
        square: cython.uint = cython.cast(cython.uint, chips[lane]) * chips[lane]
        total += chips[lane]
        upper += square >> 16
        lower += square
    sums[0] += total
    sums[1] += 65536.0 * upper + cython.cast(cython.uint, lower - (upper << 16))


@cython.cfunc
@cython.nogil
def _quartered(
    chips: cython.p_ushort, pot: cython.ushort, boards: cython.int, weights: cython.p_double, lanes: cython.int
) -> cython.double:
    """On one board, sharing one half and losing the other. On several, getting a quarter of the pot or less."""
    is_quartered = cython.declare(uint16[LANES])
    quarter: cython.ushort = pot // 4
    for lane in range(LANES):
        is_quartered[lane] = (chips[lane] > 0) & (chips[lane] <= quarter)
    if boards == 1:
        for lane in range(LANES):
            is_quartered[lane] &= chips[lane] == max(chips[LANES + lane], chips[2 * LANES + lane])
    if weights:
        weight: cython.double = 0
        for lane in range(lanes):
            weight += weights[lane] * is_quartered[lane]
        return weight
    count: cython.ushort = 0
    for lane in range(LANES):
        count += is_quartered[lane]
    return count
