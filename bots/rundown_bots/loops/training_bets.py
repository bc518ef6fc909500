"""The betting of training hands, for thousands of rows at once, as rows.pxd lays them out.

The engine decides the rules, and takes ten times as long as all the rest of a training decision. So this repeats those
that legal play with whole antes meets, and a test holds it to the engine.
"""

import cython
import numpy as np
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rundown_bots.loops import rows as at
from cython.cimports.rundown_bots.loops.pointers import float32s, float64, float64s, int32s, uint8s
from cython.cimports.rundown_bots.loops.rows import is_due, seat_in, worth_of
from numpy.typing import NDArray

_RIVER = cython.declare(cython.const[cython.int], 3)
_FIXED_LIMIT_CAP = cython.declare(cython.const[cython.int], 4)
ACTOR, STREET, RAISES = int(at.ACTOR), int(at.STREET), int(at.RAISES)
CURRENT_BET, MIN_TO, MAX_TO = int(at.CURRENT_BET), int(at.MIN_TO), int(at.MAX_TO)


def act(rows: NDArray[np.float64], choices: NDArray[np.int32], amounts: NDArray[np.float64]) -> None:
    """Moves each row on to its next decision. Where the hand is over, its actor is then -1."""
    row_at, choice_at, amount_at = float64s(rows), int32s(choices), float64s(amounts)
    length: cython.Py_ssize_t = rows.shape[1]
    for place in range(len(rows)):
        _act(row_at + place * length, choice_at[place], amount_at[place])


def endings(rows: NDArray[np.float64]) -> NDArray[np.bool_]:
    """By row and choice, whether it ends the hand."""
    found, trial = np.zeros((len(rows), at.CHOICES), dtype=np.bool_), np.empty(rows.shape[1])
    row_at, found_at, trial_at = float64s(rows), uint8s(found), float64s(trial)
    length: cython.Py_ssize_t = rows.shape[1]
    for place in range(len(rows)):
        for choice in range(at.SMALL):
            memcpy(trial_at, row_at + place * length, length * cython.sizeof(cython.double))
            _act(trial_at, choice, 0)
            found_at[place * at.CHOICES + choice] = trial_at[at.ACTOR] < 0
    return found


@cython.cfunc
def _act(row: cython.p_double, choice: cython.int, to: cython.double) -> cython.void:
    seat = cython.cast(cython.int, row[at.ACTOR])
    own = seat_in(row, seat)
    if choice == at.FOLD:
        own[at.LIVE] = 0
    elif choice == at.CALL:
        _pay(row, own, row[at.TO_CALL])
    else:
        _pay(row, own, to - own[at.BET])
        is_fixed = row[at.LIMIT] == at.FIXED_LIMIT
        if (2 * (to - row[at.FULL_LEVEL]) if is_fixed else to - row[at.CURRENT_BET]) >= row[at.FULL_RAISE]:
            row[at.FULL_RAISE] = row[at.FULL_RAISE] if is_fixed else to - row[at.CURRENT_BET]
            row[at.FULL_LEVEL] = to
            row[at.FULL_BETS] += 1
        row[at.CURRENT_BET], row[at.AGGRESSOR] = to, seat
        row[at.RAISES] += 1
    own[at.ACTED_AT] = row[at.CURRENT_BET]
    if not _finds_turn(row, seat + 1) and not (_opens_next_street(row) and _finds_turn(row, 0)):
        row[at.ACTOR] = -1


@cython.cfunc
def _pay(row: cython.p_double, own: cython.p_double, chips: cython.double) -> cython.void:
    own[at.STACK] -= chips
    own[at.BET] += chips
    own[at.PUT_IN] += chips
    row[at.POT] += chips


@cython.cfunc
def _finds_turn(row: cython.p_double, first: cython.int) -> cython.bint:
    count = cython.cast(cython.int, row[at.SEATS])
    for place in range(first, first + count):
        if is_due(row, place % count):
            return _gives_turn(row, place % count)
    return False


@cython.cfunc
def _gives_turn(row: cython.p_double, seat: cython.int) -> cython.bint:
    own, current = seat_in(row, seat), row[at.CURRENT_BET]
    deepest: cython.double = 0
    largest_bet: cython.double = 0
    for other in range(cython.cast(cython.int, row[at.SEATS])):
        rival = seat_in(row, other)
        if other != seat and rival[at.LIVE]:
            largest_bet = max(largest_bet, rival[at.BET])
            deepest = max(deepest, rival[at.STACK] + rival[at.BET] if rival[at.STACK] else 0)
    if not deepest and own[at.BET] >= largest_bet:
        return False
    call, all_in = min(own[at.STACK], (current if deepest else largest_bet) - own[at.BET]), own[at.STACK] + own[at.BET]
    if row[at.LIMIT] == at.FIXED_LIMIT:
        is_capped = row[at.CAPPED] > 0 and row[at.FULL_BETS] >= _FIXED_LIMIT_CAP
        is_open = not is_capped and own[at.ACTED_AT] < row[at.FULL_LEVEL]
        smallest = largest = row[at.FULL_LEVEL] + row[at.FULL_RAISE]
    else:
        is_open = own[at.ACTED_AT] < 0 or current - own[at.ACTED_AT] >= row[at.FULL_RAISE]
        smallest = current + row[at.FULL_RAISE]
        largest = max(smallest, current + row[at.POT] + call) if row[at.LIMIT] == at.POT_LIMIT else all_in
    row[at.ACTOR], row[at.TO_CALL], row[at.MIN_TO], row[at.MAX_TO] = seat, call, 0, 0
    if is_open and call < own[at.STACK] and deepest > current:
        row[at.MIN_TO], row[at.MAX_TO] = min(smallest, all_in), min(largest, all_in)
    return True


@cython.cfunc
def _opens_next_street(row: cython.p_double) -> cython.bint:
    """Once a round is over. Either way, an unmatched bet goes back."""
    count, top = cython.cast(cython.int, row[at.SEATS]), seat_in(row, 0)
    second: cython.double = 0
    with_chips: cython.int = 0
    for seat in range(count):
        own = seat_in(row, seat)
        with_chips += own[at.LIVE] > 0 and own[at.STACK] > 0
        if seat:
            second = max(second, min(top[at.BET], own[at.BET]))
            top = own if own[at.BET] > top[at.BET] else top
    _pay(row, top, second - top[at.BET])
    if with_chips < 2 or row[at.STREET] == _RIVER:
        return False
    for seat in range(count):
        seat_in(row, seat)[at.BET], seat_in(row, seat)[at.ACTED_AT] = 0, -1
    row[at.STREET] += 1
    is_big_bet = row[at.LIMIT] == at.FIXED_LIMIT and row[at.STREET] >= 2
    row[at.FULL_RAISE] = row[at.BIG_BET] if is_big_bet else row[at.MIN_BET]
    row[at.CURRENT_BET] = row[at.FULL_LEVEL] = row[at.FULL_BETS] = row[at.RAISES] = 0
    row[at.LEADER], row[at.AGGRESSOR] = row[at.AGGRESSOR], -1
    return True


def write_payoffs(rows: NDArray[np.float64], pot_seats: NDArray[np.int32], payoffs: NDArray[np.float32]) -> None:
    """For each row whose hand is over.

    `pot_seats` gets a mask of the seats in each pot, from the main pot on, and then zeros. `payoffs` gets, by seat,
    what winning each pot adds to winning the later ones, and last what winning none is worth.
    """
    row_at, mask_at, payoff_at = float64s(rows), int32s(pot_seats), float32s(payoffs)
    length: cython.Py_ssize_t = rows.shape[1]
    seats: cython.int = pot_seats.shape[1]
    for place in range(len(rows)):
        if row_at[place * length + at.ACTOR] < 0:
            _payoffs(row_at + place * length, seats, mask_at + place * seats, payoff_at + place * seats * (seats + 1))


@cython.cfunc
def _payoffs(row: cython.p_double, most: cython.int, masks: cython.p_int, payoffs: cython.p_float) -> cython.void:
    count, amounts = cython.cast(cython.int, row[at.SEATS]), cython.declare(float64[16])
    memset(masks, 0, most * cython.sizeof(cython.int))
    pots: cython.int = 0
    below: cython.double = -1
    paid_out: cython.double = 0
    while True:
        level: cython.double = 1e300
        for seat in range(count):
            own = seat_in(row, seat)
            if own[at.LIVE] and own[at.PUT_IN] > below:
                level = min(level, own[at.PUT_IN])
                masks[pots] |= 1 << seat
        if level == 1e300:
            break
        reach = row[at.POT]
        for seat in range(count):
            reach -= max(0, seat_in(row, seat)[at.PUT_IN] - level)
        amounts[pots], paid_out, below = reach - paid_out, reach, level
        pots += 1
        if pots == count:
            break
    is_raked = row[at.STREET] > 0 or masks[0] & (masks[0] - 1) != 0
    kept: cython.double = 1 - min(row[at.RAKE_CAP] / row[at.POT], row[at.RAKE_SHARE]) if is_raked else 1
    for seat in range(count):
        own, out = seat_in(row, seat), payoffs + seat * (most + 1)
        net = -own[at.PUT_IN]
        out[most] = worth_of(own, net)
        for pot in range(pots - 1, -1, -1):
            won: cython.double = kept * amounts[pot] if masks[pot] >> seat & 1 else 0
            out[pot] = worth_of(own, net + won) - worth_of(own, net)
            net += won
