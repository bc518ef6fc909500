"""What the strategy knows of the betting, and what it may do. Changing any of it needs newly trained tables.

Nothing here names a table size or a stack. A spot is its prices and depths, and what each player has done so far, so
the same tables serve any seats, stacks, antes and straddles, and a real bet keeps its real size. Play and training
both use these loops, on rows as rows.pxd lays them out.
"""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.math import log, rint, sqrt
from cython.cimports.libc.string import memset
from cython.cimports.rundown_bots.loops import rows as at
from cython.cimports.rundown_bots.loops.pointers import float32s, float64s, int32, int32s, uint8s
from cython.cimports.rundown_bots.loops.rows import is_due, most_to, seat_in, worth_of
from numpy.typing import NDArray

# A seat's record has these for the betting before the flop,
_LIMPED = cython.declare(cython.const[cython.int], 0)
_RAISED = cython.declare(cython.const[cython.int], 1)
_CALLED = cython.declare(cython.const[cython.int], 4)
_RAISE_SIZE = cython.declare(cython.const[cython.int], 7)
_ENTERED_BEHIND = cython.declare(cython.const[cython.int], 8)
# then its place at the table,
_PLACE = cython.declare(cython.const[cython.int], 9)
_FLOP = cython.declare(cython.const[cython.int], 14)
# and then these for each later street.
_CHECKED = cython.declare(cython.const[cython.int], 0)
_BET = cython.declare(cython.const[cython.int], 1)
_BET_SIZE = cython.declare(cython.const[cython.int], 2)
_CALLED_BET = cython.declare(cython.const[cython.int], 3)
_CALLED_SIZE = cython.declare(cython.const[cython.int], 4)
_RAISED_BET = cython.declare(cython.const[cython.int], 5)
_STREET_LENGTH = cython.declare(cython.const[cython.int], 6)

_RANGE_FIGURES = cython.declare(cython.const[cython.int], 16)
_CLEARLY_SMALLER = cython.declare(cython.const[cython.double], 0.75)
_LARGEST_SHOVE = cython.declare(cython.const[cython.double], 10)  # In pots. First in, that is 25 big blinds.

PREFLOP_INPUTS = 35 + 4 * (_FLOP + 5) + 8
RANGE_FIGURES = int(_RANGE_FIGURES)
POSTFLOP_INPUTS = PREFLOP_INPUTS + 4 * 3 * _STREET_LENGTH + 3 * _RANGE_FIGURES
POT_FRACTIONS = np.array([0, 0, 0.3, 0.6, 1, 1.75])
LARGEST_FRACTIONS = np.array([0, 0, 0.43, 0.8, 1.3, 3])
"""By choice, up to which size a bet is of that kind."""
CLOSED_USE, PLAYED_USE, LIMP_BEHIND_USE = int(at.CLOSED), int(at.PLAYED), int(at.LIMP_BEHIND)
_DEPTH_KNOTS = np.log1p([0, 0.5, 1, 2, 4, 8, 16, 40, 100])
_fractions = cython.declare(cython.p_double, float64s(POT_FRACTIONS))
_largest_fractions = cython.declare(cython.p_double, float64s(LARGEST_FRACTIONS))
_depth_knots = cython.declare(cython.p_double, float64s(_DEPTH_KNOTS))


def row_length(seats: int) -> int:
    return at.HEAD_LENGTH + seats * at.SEAT_LENGTH


def seat_players(into: NDArray[np.float64], setup: Any, limit: int, aversions: Any) -> None:
    """Writes what lasts for the whole hand into a row of zeros. `limit` counts pot-limit, no-limit, fixed-limit."""
    row, blinds = float64s(into), setup.blinds
    count: cython.int = len(blinds)
    first: cython.int = setup.first_to_act
    largest: cython.double = max(blinds)
    row[at.SEATS], row[at.LIMIT], row[at.CAPPED] = count, limit, setup.house.cap_raises
    row[at.LARGEST_BLIND], row[at.BIG_BLIND] = largest, setup.big_blind
    row[at.MIN_BET], row[at.BIG_BET], row[at.HOLE_SIZE] = setup.min_bet, setup.big_bet, setup.game.hole_size
    if setup.rake:
        row[at.RAKE_SHARE], row[at.RAKE_CAP] = float(setup.rake.percent) / 100, setup.rake.cap
    for seat in range(count):
        blind: cython.double = blinds[seat]
        behind: cython.double = (first + count - 1 - seat) % count
        seat_in(row, seat)[at.AVERSION] = aversions[seat] if aversions else 0
        place = seat_in(row, seat) + at.RECORD + _PLACE
        place[0], place[1], place[2] = 0 < blind < largest, 0 < blind == largest, seat == count - 1
        place[3], place[4] = behind / 5, 2 / (1 + behind)


def write_state(into: NDArray[np.float64], state: Any, turn: Any) -> None:
    """Takes a `BettingState` and a `Turn`. The seats' records stay as they are."""
    row, chips = float64s(into), state.round
    stacks, bets, live, acted_at, put_in = chips.stacks, chips.bets, chips.live, chips.acted_at, state.put_in
    row[at.STREET], row[at.RAISES], row[at.POT] = state.street, state.raises, chips.pot
    row[at.CURRENT_BET], row[at.FULL_RAISE] = chips.current_bet, chips.full_raise
    row[at.FULL_LEVEL], row[at.FULL_BETS] = chips.full_level, chips.full_bets
    row[at.AGGRESSOR] = -1 if chips.aggressor is None else chips.aggressor
    row[at.LEADER] = -1 if state.leader is None else state.leader
    row[at.ACTOR], row[at.TO_CALL] = turn.seat, turn.call
    row[at.MIN_TO], row[at.MAX_TO] = turn.min_to or 0, turn.max_to or 0
    for seat in range(cython.cast(cython.int, row[at.SEATS])):
        own = seat_in(row, seat)
        own[at.STACK], own[at.BET], own[at.PUT_IN] = stacks[seat], bets[seat], put_in[seat]
        own[at.LIVE], own[at.ACTED_AT] = live[seat], acted_at[seat]


def record_actions(rows: NDArray[np.float64], choices: NDArray[np.int32], amounts: NDArray[np.float64]) -> None:
    """Notes in each row what its actor is about to do. An amount is what a raise goes to."""
    row_at, choice_at, amount_at = float64s(rows), int32s(choices), float64s(amounts)
    length: cython.Py_ssize_t = rows.shape[1]
    for place in range(len(rows)):
        if choice_at[place] != at.FOLD:
            _record(row_at + place * length, choice_at[place] > at.CALL, amount_at[place])


@cython.cfunc
def _record(row: cython.p_double, is_raise: cython.bint, to: cython.double) -> cython.void:
    seat, raises = cython.cast(cython.int, row[at.ACTOR]), cython.cast(cython.int, row[at.RAISES])
    record = seat_in(row, seat) + at.RECORD
    if is_raise:
        added = max(0, min(to, most_to(row, seat)) - row[at.CURRENT_BET])
        row[at.LAST_SIZE] = min(4, added / _pot_once_called(row))
    size = sqrt(row[at.LAST_SIZE])
    if row[at.STREET]:
        now = record + _FLOP + (cython.cast(cython.int, row[at.STREET]) - 1) * _STREET_LENGTH
        if is_raise:
            now[_RAISED_BET if raises else _BET] += 1
            now[_BET_SIZE] = size
        elif row[at.TO_CALL]:
            now[_CALLED_BET] += 1
            now[_CALLED_SIZE] = size
        else:
            now[_CHECKED] = 1
    elif is_raise or row[at.TO_CALL]:
        if not _has_entered(record):
            entered: cython.double = 0
            for other in range(cython.cast(cython.int, row[at.SEATS])):
                entered += _has_entered(seat_in(row, other) + at.RECORD)
            record[_ENTERED_BEHIND] = min(3, entered) / 2
        if is_raise:
            record[_RAISED + min(2, raises)], record[_RAISE_SIZE] = 1, size
        else:
            record[_CALLED + min(2, raises - 1) if raises else _LIMPED] = 1


@cython.cfunc
def _has_entered(record: cython.p_double) -> cython.bint:
    total: cython.double = 0
    for place in range(_RAISE_SIZE):
        total += record[place]
    return total > 0


@cython.cfunc
@cython.inline
def _pot_once_called(row: cython.p_double) -> cython.double:
    return max(1, row[at.POT] + row[at.TO_CALL])


def menus(rows: NDArray[np.float64]) -> tuple[NDArray[np.uint8], NDArray[np.float64]]:
    """By row and choice: what the strategy makes of it, as rows.pxd lists, and what a raise goes to."""
    uses, amounts = np.zeros((len(rows), at.CHOICES), dtype=np.uint8), np.zeros((len(rows), at.CHOICES))
    row_at, use_at, amount_at = float64s(rows), uint8s(uses), float64s(amounts)
    length: cython.Py_ssize_t = rows.shape[1]
    for place in range(len(rows)):
        _menu(row_at + place * length, use_at + place * at.CHOICES, amount_at + place * at.CHOICES)
    return uses, amounts


@cython.cfunc
def _menu(row: cython.p_double, uses: cython.p_uchar, amounts: cython.p_double) -> cython.void:
    seat, current, pot = cython.cast(cython.int, row[at.ACTOR]), row[at.CURRENT_BET], _pot_once_called(row)
    is_preflop, is_no_limit = row[at.STREET] == 0, row[at.LIMIT] == at.NO_LIMIT
    uses[at.FOLD] = at.PLAYED if row[at.TO_CALL] else at.CLOSED
    uses[at.CALL] = at.PLAYED
    if not row[at.MIN_TO]:
        return
    if is_preflop and row[at.TO_CALL] and not row[at.RAISES]:
        uses[at.CALL] = _kind_of_limp(row, seat)
    most = max(row[at.MIN_TO], min(row[at.MAX_TO], most_to(row, seat)))
    unusual: cython.int = at.UNUSUAL_RERAISE if row[at.RAISES] else at.UNUSUAL_OPEN
    choice: cython.int
    for choice in range(at.SMALL, at.ALL_IN):
        added = max(row[at.MIN_TO] - current, rint(_fractions[choice] * pot))
        if added < _CLEARLY_SMALLER * (most - current) and added <= _largest_fractions[choice] * pot:
            is_usual = not is_preflop or choice == at.POT_SIZED or (choice == at.MEDIUM and is_no_limit)
            uses[choice], amounts[choice] = at.PLAYED if is_usual else unusual, current + added
    if is_no_limit and most - current > _largest_fractions[at.POT_SIZED] * pot:
        uses[at.ALL_IN], amounts[at.ALL_IN] = at.SLIP if is_preflop and most > _LARGEST_SHOVE * pot else at.PLAYED, most
    else:
        uses[at.POT_SIZED], amounts[at.POT_SIZED] = at.PLAYED, most


@cython.cfunc
def _kind_of_limp(row: cython.p_double, seat: cython.int) -> cython.int:
    """Completing a blind first in is a call like any other. docs/strategy.md says why other seats do not limp."""
    for other in range(cython.cast(cython.int, row[at.SEATS])):
        if seat_in(row, other)[at.LIVE] and seat_in(row, other)[at.ACTED_AT] > 0:
            return at.LIMP_BEHIND
    return at.PLAYED if seat_in(row, seat)[at.BET] else at.SLIP


def stakes(rows: NDArray[np.float64]) -> NDArray[np.float32]:
    """By row: the pot once called, the chips that a value of 1 stands for, and what folding is worth to the actor.

    The second is the pot, and somewhat more where the stacks are deep.
    """
    found = np.empty((len(rows), 3), dtype=np.float32)
    row_at, found_at = float64s(rows), float32s(found)
    length: cython.Py_ssize_t = rows.shape[1]
    for place in range(len(rows)):
        row, out = row_at + place * length, found_at + 3 * place
        seat, pot = cython.cast(cython.int, row[at.ACTOR]), _pot_once_called(row)
        behind = max(0, most_to(row, seat) - row[at.CURRENT_BET])
        out[0], out[1] = pot, pot * sqrt(sqrt(1 + behind / pot))
        out[2] = worth_of(seat_in(row, seat), -seat_in(row, seat)[at.PUT_IN])
    return found


def write_inputs(rows: NDArray[np.float64], ranges: NDArray[np.float32] | None, into: NDArray[np.float32]) -> None:
    """Each row's inputs for the betting network go to the start of its row of `into`.

    After the flop, `ranges` has the figures of `strategy.range_figures` by row and seat.
    """
    row_at, range_at, into_at = float64s(rows), float32s(ranges), float32s(into)
    seats: cython.Py_ssize_t = 0 if ranges is None else ranges.shape[1]
    length: cython.Py_ssize_t = rows.shape[1]
    width: cython.Py_ssize_t = into.shape[1]
    for place in range(len(rows)):
        _write_inputs(row_at + place * length, range_at + place * seats * _RANGE_FIGURES, into_at + place * width)


@cython.cfunc
def _write_inputs(row: cython.p_double, ranges: cython.p_float, out: cython.p_float) -> cython.void:
    seat, pot = cython.cast(cython.int, row[at.ACTOR]), _pot_once_called(row)
    rivals = cython.declare(int32[16])
    count = _list_rivals(row, seat, rivals)
    _write_spot(row, seat, rivals, count, out)
    # The actor and the two who have shown the most strength are described in full, and the rest together.
    seats_at, seat_width = out + 35, _FLOP + 5 + (3 * _STREET_LENGTH if row[at.STREET] else 0)
    memset(seats_at, 0, 4 * seat_width * cython.sizeof(cython.float))
    _add_seat(row, seat, 1, seats_at)
    for place in range(count):
        _add_seat(row, rivals[place], 1 if place < 2 else 0.5, seats_at + min(3, place + 1) * seat_width)

    own, more = seat_in(row, seat), seats_at + 4 * seat_width
    more[0] = 20 * min(row[at.RAKE_CAP] / (16 * pot), row[at.RAKE_SHARE])
    more[1] = sqrt(min(4, max(0, min(row[at.MAX_TO], most_to(row, seat)) - row[at.CURRENT_BET]) / pot))
    more[2] = row[at.TO_CALL] / max(1, own[at.STACK])
    more[3] = 4 * own[at.AVERSION] * (own[at.PUT_IN] + row[at.TO_CALL])
    for place in range(2):
        rival = seat_in(row, rivals[place] if place < count else seat)
        at_stake = min(own[at.STACK] + own[at.PUT_IN], rival[at.STACK] + rival[at.PUT_IN]) if place < count else 0.0
        more[4 + place], more[6 + place] = 4 * own[at.AVERSION] * at_stake, 4 * rival[at.AVERSION] * at_stake
    for place in range(3 if row[at.STREET] else 0):
        figures = ranges + (rivals[place - 1] if 0 < place <= count else seat) * _RANGE_FIGURES
        for figure in range(_RANGE_FIGURES):
            more[8 + place * _RANGE_FIGURES + figure] = figures[figure] if place <= count else 0


@cython.cfunc
def _list_rivals(row: cython.p_double, seat: cython.int, rivals: cython.p_int) -> cython.int:
    """The strongest first. It returns their number."""
    count: cython.int = 0
    for other in range(cython.cast(cython.int, row[at.SEATS])):
        if other != seat and seat_in(row, other)[at.LIVE]:
            place = count
            while place and _shown_strength(row, rivals[place - 1]) <= _shown_strength(row, other):
                rivals[place] = rivals[place - 1]
                place -= 1
            rivals[place] = other
            count += 1
    return count


@cython.cfunc
def _shown_strength(row: cython.p_double, seat: cython.int) -> cython.double:
    rank = (2 if row[at.AGGRESSOR] == seat else 0) + (1 if row[at.LEADER] == seat else 0)
    return rank * (row[at.POT] + 1) + seat_in(row, seat)[at.PUT_IN]


@cython.cfunc
def _write_spot(
    row: cython.p_double, seat: cython.int, rivals: cython.p_int, count: cython.int, out: cython.p_float
) -> cython.void:
    pot, call, blind = _pot_once_called(row), row[at.TO_CALL], max(row[at.LARGEST_BLIND], row[at.BIG_BLIND])
    depth = log(1 + max(0, most_to(row, seat) - row[at.CURRENT_BET]) / pot)
    for knot in range(8):
        out[knot] = min(1, max(0, (depth - _depth_knots[knot]) / (_depth_knots[knot + 1] - _depth_knots[knot])))
    due: cython.double = 0
    last: cython.int = 0
    for place in range(count):
        due += is_due(row, rivals[place])
        last = max(last, rivals[place])
    dead, winnable = row[at.POT], call
    for other in range(cython.cast(cython.int, row[at.SEATS])):
        dead -= seat_in(row, other)[at.PUT_IN]
        winnable += min(seat_in(row, other)[at.PUT_IN], seat_in(row, seat)[at.PUT_IN] + call)
    price, rake = call / max(1, dead + winnable), min(row[at.RAKE_CAP] / pot, row[at.RAKE_SHARE])
    out[8], out[9], out[10], out[11], out[12] = count > 1, count > 2, count > 3, count / 5.0, due / 3
    out[13], out[14], out[15] = row[at.SEATS] == 2, row[at.SEATS] / 6, seat > last
    out[16], out[17], out[18], out[19] = 3 * price, sqrt(2 * price), call > 0, row[at.MIN_TO] > 0
    out[20], out[21], out[22] = row[at.RAISES] > 0, row[at.RAISES] > 1, row[at.RAISES] > 2
    out[23], out[24] = row[at.LEADER] == seat, row[at.LEADER] < 0
    out[25], out[26] = log(1 + pot / blind) / 3, min(1, row[at.FULL_RAISE] / pot)
    out[27], out[28] = row[at.LIMIT] == at.NO_LIMIT, row[at.LIMIT] == at.FIXED_LIMIT
    out[29], out[30] = 20 * rake, 20 * min(row[at.RAKE_CAP] / (4 * pot), rake)
    out[31], out[32], out[33] = min(2, dead / blind / 2), blind > row[at.BIG_BLIND], row[at.LARGEST_BLIND] == 0
    out[34] = sqrt(row[at.LAST_SIZE]) if row[at.RAISES] else 0


@cython.cfunc
def _add_seat(row: cython.p_double, seat: cython.int, weight: cython.double, out: cython.p_float) -> cython.void:
    own, pot, street = seat_in(row, seat), _pot_once_called(row), cython.cast(cython.int, row[at.STREET])
    for place in range(_FLOP):
        out[place] += weight * own[at.RECORD + place]
    for ago in range(street):
        then = own + at.RECORD + _FLOP + (street - 1 - ago) * _STREET_LENGTH
        for place in range(_STREET_LENGTH):
            out[_FLOP + ago * _STREET_LENGTH + place] += weight * then[place]
    now = out + _FLOP + (3 * _STREET_LENGTH if street else 0)
    now[0] += weight * (seat > row[at.ACTOR])
    now[1] += weight * is_due(row, seat)
    now[2] += weight * (own[at.STACK] == 0)
    now[3] += weight * log(1 + own[at.STACK] / pot) / 3
    now[4] += weight * 2 * min(1, own[at.BET] / pot)
