"""Dealers for the equity kernel: one that deals at random, and one that goes through every run-out.

A card is first chosen as its position among the cards that are still in the deck. Stepping over each card that left
before it, the last one first, turns the position into the card. That takes no branch and no table, so it is done for
many deals at once.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rundown_bots.loops.blocks import BLOCK, DECK, LANES, Dealer
from cython.cimports.rundown_bots.loops.pointers import (
    address,
    aligned,
    float64s,
    int8,
    int32,
    int32s,
    uint8,
    uint8s,
    uint16,
    uint64,
    uint64s,
)
from numpy.typing import NDArray

_STREAMS = cython.declare(cython.const[cython.int], 64)  # A word of each is 16 bits for each lane.
_LONGEST_RUN = cython.declare(cython.const[cython.int], 64)


@cython.final
@cython.cclass
class Seats:
    """What stays the same from deal to deal. Several dealers may share it.

    `layout` has each row's card, where it is known. `gone` are the known and the dead cards. Each of `ranges` is its
    first row, its holdings, their masks, and the running share of their weight or None if all weigh the same.
    `open_rows` are dealt from what is left.
    """

    row_count: cython.int
    gone_count: cython.int
    range_count: cython.int
    ranged_count: cython.int
    open_count: cython.int
    cards_left: cython.int
    layout = cython.declare(uint8[DECK])
    gone = cython.declare(uint8[DECK])
    ranged_rows = cython.declare(uint8[DECK])
    open_rows = cython.declare(uint8[DECK])
    arrays: object
    first_rows = cython.declare(int32[DECK])
    sizes = cython.declare(int32[DECK])
    counts = cython.declare(int32[DECK])
    holdings = cython.declare(address[DECK])
    masks = cython.declare(address[DECK])
    cumulative = cython.declare(address[DECK])

    def __init__(
        self, layout: Sequence[int], gone: Sequence[int], ranges: Sequence[tuple[Any, ...]], open_rows: Sequence[int]
    ) -> None:
        self.arrays = ranges
        self.row_count, self.gone_count = len(layout), len(gone)
        self.range_count, self.open_count = len(ranges), len(open_rows)
        for index, card in enumerate(layout):
            self.layout[index] = card % DECK
        # Highest first, so that each one's position as it leaves is the card itself.
        for index, card in enumerate(sorted(gone, reverse=True)):
            self.gone[index] = card
        for index, row in enumerate(open_rows):
            self.open_rows[index] = row
        for index, (first_row, holdings, masks, cumulative) in enumerate(ranges):
            self.first_rows[index] = first_row
            self.counts[index], self.sizes[index] = holdings.shape
            self.holdings[index], self.masks[index] = uint8s(holdings), uint64s(masks)
            self.cumulative[index] = float64s(cumulative)
            for row in range(first_row, first_row + holdings.shape[1]):
                self.ranged_rows[self.ranged_count] = row
                self.ranged_count += 1
        self.cards_left = DECK - self.gone_count - self.ranged_count

    def successes(self, attempts: cython.int) -> int:
        """In how many of a fixed series of attempts no two ranges' holdings share a card."""
        state: cython.ulonglong = 0
        drawn = cython.declare(int32[BLOCK])
        total: cython.int = 0
        for _ in range(attempts):
            total += self.try_to_seat(cython.address(state), drawn)
        return total

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def try_to_seat(self, state: cython.p_ulonglong, drawn: cython.p_int) -> cython.bint:
        """Draws a holding's number for each range, into one lane of `drawn`."""
        used: cython.ulonglong = 0
        clashes: cython.ulonglong = 0
        for index in range(self.range_count):
            cumulative = cython.cast(cython.p_double, self.cumulative[index])
            holding = _draw_holding(self.counts[index], cumulative, _split_mix(state))
            mask = cython.cast(cython.p_ulonglong, self.masks[index])[holding]
            clashes |= used & mask
            used |= mask
            drawn[index * LANES] = holding
            if index > 1 and clashes:  # With two ranges, a branch would cost more than it saves.
                break
        return not clashes


@cython.cclass
class _SeatDealer(Dealer):
    """What both dealers do once they have chosen the ranges' holdings and the open rows' positions."""

    seats: Seats
    storage: object
    # A row for each card that has left the deck: its position at that time, less one, which saves a step in comparing.
    taken: cython.p_schar
    drawn: cython.p_int  # A row for each range: the holding's number.

    def __init__(self, seats: Seats) -> None:
        self.seats = seats
        self.storage = storage = np.empty(2 * BLOCK + 4 * LANES * seats.range_count + 64, dtype=np.uint8)
        self.cards = aligned(uint8s(storage))
        self.taken = cython.cast(cython.p_schar, self.cards + BLOCK)
        self.drawn = cython.cast(cython.p_int, self.cards + 2 * BLOCK)
        for row in range(seats.row_count):
            memset(self.cards + row * LANES, seats.layout[row], LANES)
        for index in range(seats.gone_count):
            memset(self.taken + index * LANES, seats.gone[index] - 1, LANES)

    @cython.cfunc
    @cython.nogil
    def open_positions(self) -> cython.p_schar:
        return self.taken + (DECK - self.seats.cards_left) * LANES

    @cython.cfunc
    @cython.nogil
    def lay_cards(self, lanes: cython.int) -> cython.void:
        """The ranges' holdings, then the open rows."""
        for index in range(self.seats.range_count):
            drawn = self.drawn + index * LANES
            for lane in range(lanes, LANES):
                drawn[lane] = drawn[0]
            holdings = cython.cast(cython.p_uchar, self.seats.holdings[index])
            rows = self.cards + self.seats.first_rows[index] * LANES
            for place in range(self.seats.sizes[index]):
                _copy_column(holdings + place, self.seats.sizes[index], drawn, rows + place * LANES)
        for index in range(self.seats.ranged_count):
            _find_position(self.seats, self.cards, index, self.taken + (self.seats.gone_count + index) * LANES)
        for index in range(self.seats.open_count):
            card_row = cython.cast(cython.p_schar, self.cards + self.seats.open_rows[index] * LANES)
            _step_over(self.taken, DECK - self.seats.cards_left + index, card_row)


@cython.final
@cython.cclass
class RandomDealer(_SeatDealer):
    """Independent deals. `seatings`, a holding's number by range and deal, takes the place of drawing from ranges."""

    deal_count: cython.Py_ssize_t
    done: cython.Py_ssize_t
    seatings: cython.p_int
    seating_array: object
    range_state: cython.ulonglong
    counter: cython.ulonglong
    states = cython.declare(uint64[192])
    fractions = cython.declare(uint16[LANES])

    def __init__(
        self, seats: Seats, seed: cython.ulonglong, deals: cython.Py_ssize_t, seatings: NDArray[np.int32] | None = None
    ) -> None:
        super().__init__(seats)
        self.deal_count, self.seating_array, self.seatings = deals, seatings, int32s(seatings)
        self.range_state = seed
        self.range_state = _split_mix(cython.address(self.range_state))
        for index in range(3 * _STREAMS):
            self.states[index] = _split_mix(cython.address(self.range_state))
        for lane in range(LANES):
            self.fractions[lane] = _split_mix(cython.address(self.range_state))

    @cython.cfunc
    @cython.nogil
    def deal(self) -> cython.int:
        lanes: cython.int = min(self.deal_count - self.done, LANES)
        if not lanes:
            return 0
        if self.seatings:
            for index in range(self.seats.range_count):
                memcpy(self.drawn + index * LANES, self.seatings + index * self.deal_count + self.done, 4 * lanes)
        elif self.seats.range_count:
            # Where two holdings share a card all are drawn again. Redrawing only the later would favour the earlier.
            state: cython.ulonglong = self.range_state
            lane: cython.int = 0
            while lane < lanes:
                lane += self.seats.try_to_seat(cython.address(state), self.drawn + lane)
            self.range_state = state
        words = cython.declare(uint64[64])
        # In two rows, it lets the compiler take the upper and the lower 16 bits of a product in a quick step each.
        cards_left = cython.declare(uint16[512])
        for lane in range(2 * LANES):
            cards_left[lane] = self.seats.cards_left
        for index in range(self.seats.open_count):
            self.counter += 1
            _next_words(self.states, self.counter, words)
            positions = self.open_positions() + index * LANES
            _draw_positions(cython.cast(cython.p_ushort, words), cards_left, self.fractions, positions)
        self.lay_cards(lanes)
        self.done += lanes
        return lanes


@cython.final
@cython.cclass
class RunOutDealer(_SeatDealer):
    """Every way to finish the boards, for each row of `seatings`, which has a holding's number for each range.

    The open rows must be the boards' own. Order within a board does not matter, so its positions only ever fall.
    """

    seatings: cython.p_int
    seating_array: object
    seatings_left: cython.Py_ssize_t
    positions = cython.declare(int32[DECK])
    lowest = cython.declare(int32[DECK])
    starts_board = cython.declare(uint8[DECK])

    def __init__(self, seats: Seats, cards_to_come: Sequence[int], seatings: NDArray[np.int32]) -> None:
        super().__init__(seats)
        self.seating_array, self.seatings, self.seatings_left = seatings, int32s(seatings), len(seatings)
        index: cython.int = 0
        for count in cards_to_come:
            for later in reversed(range(count)):
                self.positions[index] = self.lowest[index] = later
                self.starts_board[index] = later == count - 1
                index += 1

    @cython.cfunc
    @cython.nogil
    def deal(self) -> cython.int:
        # Runs are written at full length, which is quicker than at their own, and the next overwrites the excess.
        runs = cython.declare(int8[16640])  # DECK rows of `width`.
        width = LANES + _LONGEST_RUN
        last = self.seats.open_count - 1
        lanes: cython.int = 0
        while lanes < LANES and self.seatings_left:
            # A run is the deals that differ only in their last card.
            length: cython.int = 1
            if last >= 0:
                length = min(self.limit(last) - self.positions[last], LANES - lanes)
                for index in range(last):
                    memset(runs + index * width + lanes, self.positions[index] - 1, _LONGEST_RUN)
                first: cython.schar = self.positions[last] - 1
                for step in range(_LONGEST_RUN):
                    runs[last * width + lanes + step] = first + step
                self.positions[last] += length
            for index in range(self.seats.range_count):
                for lane in range(lanes, lanes + length):
                    self.drawn[index * LANES + lane] = self.seatings[index]
            lanes += length
            if not self.carry(last):
                self.seatings += self.seats.range_count
                self.seatings_left -= 1
        if lanes:
            for index in range(last + 1):
                memset(runs + index * width + lanes, runs[index * width], LANES - lanes)
                memcpy(self.open_positions() + index * LANES, runs + index * width, LANES)
            self.lay_cards(lanes)
        return lanes

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def limit(self, index: cython.int) -> cython.int:
        return self.seats.cards_left - index if self.starts_board[index] else self.positions[index - 1]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def carry(self, index: cython.int) -> cython.bint:
        """Turns the positions on as an odometer does. False once they are back at the first run-out."""
        while index >= 0 and self.positions[index] == self.limit(index):
            self.positions[index] = self.lowest[index]
            index -= 1
            if index >= 0:
                self.positions[index] += 1
        return index >= 0


def dealt_cards(dealer: Dealer, row_count: cython.int, deals: cython.Py_ssize_t) -> NDArray[np.uint8]:
    """The first rows of a dealer's next deals, with a column for each deal."""
    cards = np.zeros((row_count, deals), dtype=np.uint8)
    card_at = uint8s(cards)
    done: cython.Py_ssize_t = 0
    with cython.nogil:
        while done < deals and (lanes := min(dealer.deal(), deals - done)):
            for row in range(row_count):
                memcpy(card_at + row * deals + done, dealer.cards + row * LANES, lanes)
            done += lanes
    return cards[:, :done]


@cython.cfunc
@cython.nogil
@cython.inline
def _split_mix(state: cython.p_ulonglong) -> cython.ulonglong:
    """The next word of a SplitMix64 stream."""
    state[0] += cython.cast(cython.ulonglong, 0x9E3779B97F4A7C15)
    word: cython.ulonglong = state[0]
    word = (word ^ word >> 30) * cython.cast(cython.ulonglong, 0xBF58476D1CE4E5B9)
    word = (word ^ word >> 27) * cython.cast(cython.ulonglong, 0x94D049BB133111EB)
    return word ^ word >> 31


@cython.cfunc
@cython.nogil
@cython.inline
def _draw_holding(count: cython.int, cumulative: cython.p_double, word: cython.ulonglong) -> cython.int:
    if not cumulative:
        return (word >> 24) * count >> 40
    point: cython.double = cython.cast(cython.longlong, word >> 11) / 9007199254740992.0
    first: cython.int = 0
    while count > 1:
        first += (cumulative[first + count // 2 - 1] <= point) * (count // 2)
        count -= count // 2
    return first


@cython.cfunc
@cython.nogil
def _next_words(
    states: cython.restrict[cython.p_ulonglong], counter: cython.ulonglong, words: cython.restrict[cython.p_ulonglong]
) -> cython.void:
    """A word from each of several SFC64 generators, which need no multiplication and so run side by side."""
    for stream in range(_STREAMS):
        a, b, c = states[stream], states[_STREAMS + stream], states[2 * _STREAMS + stream]
        word: cython.ulonglong = a + b + counter
        states[stream] = b ^ b >> 11
        states[_STREAMS + stream] = c + (c << 3)
        states[2 * _STREAMS + stream] = (c << 24 | c >> 40) + word
        words[stream] = word


@cython.cfunc
@cython.nogil
def _draw_positions(
    random: cython.restrict[cython.p_ushort],
    cards_left: cython.restrict[cython.p_ushort],
    fractions: cython.restrict[cython.p_ushort],
    positions: cython.restrict[cython.p_schar],
) -> cython.void:
    """A position is the whole part of a random fraction times the cards left.

    With 16 bits some would come up 0.08% too often. So the fraction has 32: the new bits go below what the lane's last
    product left over. Like all positions, it is kept less one.
    """
    for lane in range(LANES):
        carried: cython.ushort = cython.cast(cython.uint, random[lane]) * cards_left[lane] >> 16
        whole: cython.ushort = cython.cast(cython.uint, fractions[lane]) * cards_left[lane] >> 16
        part: cython.ushort = fractions[lane] * cards_left[LANES + lane]
        rest: cython.ushort = part + carried
        fractions[lane] = rest
        positions[lane] = whole + (rest < part) - 1
        cards_left[lane] -= 1
        cards_left[LANES + lane] -= 1


@cython.cfunc
@cython.nogil
def _copy_column(
    column: cython.p_uchar, size: cython.Py_ssize_t, drawn: cython.p_int, row: cython.restrict[cython.p_uchar]
) -> cython.void:
    for lane in range(LANES):
        row[lane] = column[drawn[lane] * size]


@cython.cfunc
@cython.nogil
def _find_position(
    seats: Seats, cards: cython.p_uchar, index: cython.int, taken: cython.restrict[cython.p_schar]
) -> cython.void:
    """Where a card of a range lay in the deck as it left."""
    own = cython.cast(cython.p_schar, cards + seats.ranged_rows[index] * LANES)
    for lane in range(LANES):
        taken[lane] = own[lane] - 1
    for earlier in range(seats.gone_count):
        gone: cython.schar = seats.gone[earlier]
        for lane in range(LANES):
            taken[lane] -= gone < own[lane]
    for earlier in range(index):
        other = cython.cast(cython.p_schar, cards + seats.ranged_rows[earlier] * LANES)
        for lane in range(LANES):
            taken[lane] -= other[lane] < own[lane]


@cython.cfunc
@cython.nogil
def _step_over(taken: cython.p_schar, index: cython.int, cards: cython.restrict[cython.p_schar]) -> cython.void:
    position = cython.declare(int8[LANES])
    for lane in range(LANES):
        position[lane] = taken[index * LANES + lane] + 1
    for earlier in range(index - 1, -1, -1):
        row = taken + earlier * LANES
        for lane in range(LANES):
            position[lane] += position[lane] > row[lane]
    memcpy(cards, position, LANES)
