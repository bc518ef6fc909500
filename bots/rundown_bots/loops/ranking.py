"""The strength of hands on full boards, by reading the tables that odds/ranking/tables.py builds.

A hand is as strong as its best two cards. For two cards, one read by their ranks and the board's gives the best hand
without a flush, and one by the ranks in the board's longest suit gives the best flush.
"""

from collections.abc import Sequence
from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcpy, memset
from cython.cimports.rundown_bots.loops.blocks import BOARD, DECK, LANES, Ranker
from cython.cimports.rundown_bots.loops.pointers import (
    address,
    int32,
    lowest_bit,
    prefetch,
    uint8,
    uint8s,
    uint16,
    uint16s,
    uint32,
)
from numpy.typing import NDArray

_ROW_LENGTH = cython.declare(cython.const[cython.int], 96)  # The 91 pairs of ranks, padded.
_AHEAD = cython.declare(cython.const[cython.int], 8)  # Lanes. A row is fetched this long before it is read.
_BOARD_ROWS = cython.declare(cython.const[cython.int], 6188)
_RANK_MASKS = cython.declare(cython.const[cython.int], 8192)


@cython.final
@cython.cclass
class Tables:
    """One way to rank hands. odds/ranking/tables.py says what each array holds."""

    arrays = cython.declare(object, visibility="readonly")
    plain: cython.p_ushort
    suited: cython.p_ushort
    lows: cython.p_ushort
    low_ranks: cython.p_uchar
    most_from_board: cython.uchar

    def __init__(self, tables: Any) -> None:
        self.arrays, self.most_from_board = tables, tables.most_from_board
        self.plain, self.suited = uint16s(tables.plain), uint16s(tables.suited)
        self.lows, self.low_ranks = uint16s(tables.lows), uint8s(tables.low_ranks)


@cython.final
@cython.cclass
class TableRanker(Ranker):
    """Ranks every seat on every board. It changes nothing of its own, so threads may share it.

    `hands` has, for each board and half, the `Tables`, the first of a seat's cards that play, and how many do. A hand
    whose cards are all in `known`, by row, gets a table of its own, which pays only over many deals.
    """

    hole_size: cython.int
    arrays: object
    tables = cython.declare(address[DECK])
    first_cards = cython.declare(int32[DECK])
    card_counts = cython.declare(int32[DECK])
    own_tables = cython.declare(address[256])

    def __init__(
        self,
        seat_count: cython.int,
        hole_size: cython.int,
        hands: Sequence[Sequence[tuple[Tables, int, int]]],
        known: dict[int, int],
    ) -> None:
        self.seat_count, self.hole_size = seat_count, hole_size
        self.board_count, self.half_count = len(hands), len(hands[0])
        if seat_count > 10 or seat_count * hole_size + BOARD * len(hands) > DECK:
            raise ValueError("a deal has at most ten seats, and one deck")
        arrays: list[object] = [hands]
        self.arrays = arrays
        by_hand: dict[tuple[Tables, bytes], NDArray[np.uint16]] = {}
        tables: Tables
        for index, (tables, first_card, card_count) in enumerate([hand for board in hands for hand in board]):
            if card_count not in (2, 4, 5, 6):
                raise ValueError(f"a hand has 2, 4, 5 or 6 cards, not {card_count}")
            self.tables[index] = cython.cast(cython.p_void, tables)
            self.first_cards[index], self.card_counts[index] = first_card, card_count
            for seat in range(seat_count if known and not tables.lows else 0):
                rows = range(seat * hole_size + first_card, seat * hole_size + first_card + card_count)
                if len(hole := bytes([known[row] for row in rows if row in known])) == card_count:
                    if (tables, hole) not in by_hand:
                        by_hand[tables, hole] = _own_table(tables, hole)
                    self.own_tables[index * seat_count + seat] = uint16s(by_hand[tables, hole])
        arrays.append(by_hand)

    def strengths(self, cards: NDArray[np.uint8]) -> NDArray[np.uint16]:
        """By board, half, seat and deal, for `cards` with a column for each deal."""
        row_count: cython.int = self.seat_count * self.hole_size + self.board_count * BOARD
        hand_count: cython.int = self.board_count * self.half_count * self.seat_count
        deals: cython.Py_ssize_t = cards.reshape(row_count, -1).shape[1]
        strengths = np.empty((self.board_count, self.half_count, self.seat_count, deals), dtype=np.uint16)
        block, ranked = np.zeros((row_count, LANES), dtype=np.uint8), np.empty((hand_count, LANES), dtype=np.uint16)
        card_at, strength_at, block_at, ranked_at = uint8s(cards), uint16s(strengths), uint8s(block), uint16s(ranked)
        start: cython.Py_ssize_t = 0
        with cython.nogil:
            while start < deals:
                lanes: cython.int = min(LANES, deals - start)
                for row in range(row_count):
                    memcpy(block_at + row * LANES, card_at + row * deals + start, lanes)
                self.rank(block_at, ranked_at)
                for row in range(hand_count):
                    memcpy(strength_at + row * deals + start, ranked_at + row * LANES, 2 * lanes)
                start += lanes
        return strengths

    @cython.cfunc
    @cython.nogil
    def rank(self, cards: cython.p_uchar, strengths: cython.p_ushort) -> cython.void:
        rows = cython.declare(uint16[LANES])
        suited_ranks = cython.declare(uint16[LANES])
        suits = cython.declare(uint8[LANES])
        suit_lengths = cython.declare(uint8[LANES])
        for board in range(self.board_count):
            board_cards = cards + (self.seat_count * self.hole_size + board * BOARD) * LANES
            _read_ranks(board_cards, rows)
            _read_suits(board_cards, suits, suit_lengths, suited_ranks)
            for half in range(board * self.half_count, (board + 1) * self.half_count):
                holes, best = cards + self.first_cards[half] * LANES, strengths + half * self.seat_count * LANES
                # The compiler makes a copy for each number of cards, with its loops over cards and pairs unrolled.
                if cython.cast(Tables, self.tables[half]).lows:
                    self.rank_lows(half, holes, board_cards, best)
                elif self.card_counts[half] == 2:
                    self.rank_highs(2, half, holes, rows, suits, suit_lengths, suited_ranks, best)
                elif self.card_counts[half] == 4:
                    self.rank_highs(4, half, holes, rows, suits, suit_lengths, suited_ranks, best)
                elif self.card_counts[half] == 5:
                    self.rank_highs(5, half, holes, rows, suits, suit_lengths, suited_ranks, best)
                else:
                    self.rank_highs(6, half, holes, rows, suits, suit_lengths, suited_ranks, best)

    @cython.cfunc
    @cython.nogil
    def rank_lows(
        self, half: cython.int, holes: cython.p_uchar, board: cython.p_uchar, strengths: cython.p_ushort
    ) -> cython.void:
        board_masks = cython.declare(uint8[LANES])
        masks = cython.declare(uint8[LANES])
        places = cython.declare(uint16[LANES])
        lows = cython.cast(Tables, self.tables[half]).lows
        low_ranks = cython.cast(Tables, self.tables[half]).low_ranks
        _read_lows(low_ranks, board, BOARD, board_masks)
        for seat in range(self.seat_count):
            _read_lows(low_ranks, holes + seat * self.hole_size * LANES, self.card_counts[half], masks)
            for lane in range(LANES):
                places[lane] = board_masks[lane] << 8 | masks[lane]
            for lane in range(LANES):
                strengths[seat * LANES + lane] = lows[places[lane]]

    @cython.cfunc
    @cython.nogil
    @cython.inline
    def rank_highs(
        self,
        count: cython.int,
        half: cython.int,
        holes: cython.p_uchar,
        rows: cython.p_ushort,
        suits: cython.p_uchar,
        suit_lengths: cython.p_uchar,
        suited_ranks: cython.p_ushort,
        strengths: cython.p_ushort,
    ) -> cython.void:
        # These have a part for each of up to ten seats whose hands vary.
        seats = cython.declare(int32[10])
        pairs = cython.declare(uint8[38400])  # Up to 15 rows each.
        flushes = cython.declare(uint32[2560])
        has_more = cython.declare(uint8[2560])
        plain = cython.cast(Tables, self.tables[half]).plain
        suited = cython.cast(Tables, self.tables[half]).suited
        most_from_board = cython.cast(Tables, self.tables[half]).most_from_board
        pair_count: cython.Py_ssize_t = count * (count - 1) // 2

        varying: cython.Py_ssize_t = 0
        for seat in range(self.seat_count):
            if own_table := cython.cast(cython.p_ushort, self.own_tables[half * self.seat_count + seat]):
                _rank_known(own_table, rows, suits, suited_ranks, strengths + seat * LANES)
                continue
            hole, at = holes + seat * self.hole_size * LANES, varying * LANES
            _find_pairs(hole, count, pairs + pair_count * at)
            _find_flushes(hole, count, suits, suit_lengths, suited_ranks, most_from_board, flushes + at, has_more + at)
            seats[varying] = seat
            varying += 1

        # All seats are ranked on a board while its row of the table is in the processor's nearest cache.
        for lane in range(LANES if varying else 0):
            coming = plain + cython.cast(cython.Py_ssize_t, rows[(lane + _AHEAD) % LANES]) * _ROW_LENGTH
            for line in range(0, _ROW_LENGTH, 32):
                prefetch(coming + line)
            row = plain + cython.cast(cython.Py_ssize_t, rows[lane]) * _ROW_LENGTH
            for index in range(varying):
                strength: cython.uint = suited[flushes[index * LANES + lane]]
                for pair in range(pair_count):
                    strength = max(strength, row[pairs[(index * pair_count + pair) * LANES + lane]])
                strengths[seats[index] * LANES + lane] = strength

        # Two lower cards of the suit may make a straight flush. Few hands have any, so eight are checked at once.
        for eight in range(varying * LANES // 8 if count > 2 else 0):
            flags = cython.cast(cython.p_ulonglong, has_more)[eight]
            while flags:
                seat, lane = seats[8 * eight // LANES], 8 * eight % LANES + lowest_bit(flags) // 8
                flags &= flags - 1
                hole = holes + seat * self.hole_size * LANES + lane
                flush = _best_flush(suited + suited_ranks[lane], hole, count, suits[lane])
                strengths[seat * LANES + lane] = max(strengths[seat * LANES + lane], flush)


def read_boards(tables: Tables, boards: NDArray[np.uint8]) -> NDArray[np.uint16]:
    """For rows of five cards, three rows: the board's row in `plain`, its suit, and the mask of its ranks in that suit.

    They are padded to whole blocks.
    """
    count: cython.Py_ssize_t = len(boards)
    length = (count + LANES - 1) // LANES * LANES
    read = np.empty((3, length), dtype=np.uint16)
    board_at, read_at = uint8s(boards), uint16s(read)
    cards = cython.declare(uint8[1280])  # BOARD rows.
    suits = cython.declare(uint8[LANES])
    spare = cython.declare(uint8[LANES])
    memset(cards, 0, BOARD * LANES)
    for block in range(length // LANES):
        first = block * LANES
        for lane in range(min(LANES, count - first)):
            for place in range(BOARD):
                cards[place * LANES + lane] = board_at[(first + lane) * BOARD + place]
        _read_ranks(cards, read_at + first)
        _read_suits(cards, suits, spare, read_at + 2 * length + first)
        if tables.lows:
            _read_lows(tables.low_ranks, cards, BOARD, spare)
            for lane in range(LANES):
                read_at[first + lane] = spare[lane]
        for lane in range(LANES):
            read_at[length + first + lane] = suits[lane]
    return read


@cython.cfunc
@cython.nogil
@cython.inline
def _triangle(number: cython.uchar) -> cython.uchar:
    return cython.cast(cython.uchar, number * (number + 1)) >> 1


@cython.cfunc
@cython.nogil
@cython.inline
def _pair_of(one: cython.uchar, other: cython.uchar) -> cython.uchar:
    return max(_triangle(one), _triangle(other)) + min(one, other)


@cython.cfunc
@cython.nogil
@cython.inline
def _rank_in_suit(card: cython.uchar, suit: cython.uchar) -> cython.uchar:
    """Counted from 1. 0 for a card of another suit."""
    return (card >> 2) + 1 if card & 3 == suit else 0


@cython.cfunc
@cython.nogil
def _read_ranks(board: cython.p_uchar, rows: cython.restrict[cython.p_ushort]) -> cython.void:
    """A board's row is the number of its sorted ranks among all combinations with repetition."""
    ranks = cython.declare(uint8[1280])  # BOARD rows.
    for lane in range(LANES):
        a, b, c = board[lane], board[LANES + lane], board[2 * LANES + lane]
        d, e = board[3 * LANES + lane], board[4 * LANES + lane]
        a, b, d, e = min(a, b), max(a, b), min(d, e), max(d, e)
        c, e = min(c, e), max(c, e)
        c, d, b, e = min(c, d), max(c, d), min(b, e), max(b, e)
        a, d = min(a, d), max(a, d)
        a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
        b, c = min(b, c), max(b, c)
        ranks[lane] = (a >> 2) + _triangle(b >> 2)
        ranks[LANES + lane], ranks[2 * LANES + lane], ranks[3 * LANES + lane] = c >> 2, d >> 2, e >> 2
    for lane in range(LANES):
        third: cython.ushort = ranks[LANES + lane]
        fourth: cython.ushort = ranks[2 * LANES + lane]
        fifth: cython.ushort = ranks[3 * LANES + lane]
        rows[lane] = (
            ranks[lane]
            + cython.cast(cython.ushort, third * (third + 1) * (third + 2)) // 6
            + _four_of(fourth)
            + cython.cast(cython.ushort, _four_of(fifth) * (fifth + 4)) // 5
        )


@cython.cfunc
@cython.nogil
@cython.inline
def _four_of(ranks: cython.ushort) -> cython.ushort:
    """In how many ways four can be chosen from this many ranks, with repetition."""
    return cython.cast(cython.ushort, ranks * (ranks + 1) * (ranks + 2) * (ranks + 3)) // 24


@cython.cfunc
@cython.nogil
def _read_suits(
    board: cython.p_uchar,
    suits: cython.restrict[cython.p_uchar],
    lengths: cython.restrict[cython.p_uchar],
    suited_ranks: cython.restrict[cython.p_ushort],
) -> cython.void:
    """The suit in which a flush can be made, its length, and the mask of its ranks, which is 0 if there is none."""
    low_bytes = cython.declare(uint8[LANES])
    high_bytes = cython.declare(uint8[LANES])
    for lane in range(LANES):
        # Three of a suit among five cards hold the majority in each of the suit's two bits.
        odd: cython.uchar = 0
        high: cython.uchar = 0
        for place in range(BOARD):
            odd += board[place * LANES + lane] & 1
            high += board[place * LANES + lane] & 2
        suit: cython.uchar = (odd > 2) + 2 * (high > 4)
        length: cython.uchar = 0
        low_byte: cython.uchar = 0
        high_byte: cython.uchar = 0
        for place in range(BOARD):
            card = board[place * LANES + lane]
            is_in_suit: cython.uchar = card & 3 == suit
            bit: cython.uchar = is_in_suit << (card >> 2 & 7)
            length += is_in_suit
            low_byte |= bit if card < 32 else 0
            high_byte |= 0 if card < 32 else bit
        suits[lane], lengths[lane] = suit, length
        low_bytes[lane], high_bytes[lane] = low_byte if length > 2 else 0, high_byte if length > 2 else 0
    for lane in range(LANES):
        suited_ranks[lane] = high_bytes[lane] << 8 | low_bytes[lane]


@cython.cfunc
@cython.nogil
def _read_lows(
    low_ranks: cython.p_uchar, cards: cython.p_uchar, count: cython.int, masks: cython.restrict[cython.p_uchar]
) -> cython.void:
    memset(masks, 0, LANES)
    for place in range(count):
        for lane in range(LANES):
            rank: cython.uchar = cards[place * LANES + lane] >> 2
            mask: cython.uchar = masks[lane]
            for bit in range(8):
                mask |= cython.cast(cython.uchar, 1 << bit) if rank == low_ranks[bit] else 0
            masks[lane] = mask


@cython.cfunc
@cython.nogil
@cython.inline
def _find_pairs(hole: cython.p_uchar, count: cython.int, pairs: cython.restrict[cython.p_uchar]) -> cython.void:
    ranks = cython.declare(uint8[6])
    for lane in range(LANES):
        for one in range(count):
            ranks[one] = hole[one * LANES + lane] >> 2
        for one in range(count):
            for other in range(count):
                if other < one:
                    pairs[(one * (one - 1) // 2 + other) * LANES + lane] = _pair_of(ranks[one], ranks[other])


@cython.cfunc
@cython.nogil
@cython.inline
def _find_flushes(
    hole: cython.p_uchar,
    count: cython.int,
    suits: cython.p_uchar,
    suit_lengths: cython.p_uchar,
    suited_ranks: cython.p_ushort,
    most_from_board: cython.uchar,
    flushes: cython.restrict[cython.p_uint],
    has_more: cython.restrict[cython.p_uchar],
) -> cython.void:
    """The place in `suited` for the hand's two highest cards of the board's suit, and whether it has a third."""
    top_pairs = cython.declare(uint8[LANES])
    has_flush = cython.declare(uint8[LANES])
    for lane in range(LANES):
        top: cython.uchar = 0
        second: cython.uchar = 0
        length: cython.uchar = 0
        for place in range(count):
            rank = _rank_in_suit(hole[place * LANES + lane], suits[lane])
            top, second = max(top, rank), max(second, min(top, rank))
            length += rank > 0
        top_pairs[lane] = _triangle(top) + second
        has_flush[lane] = cython.cast(cython.uchar, length + min(suit_lengths[lane], most_from_board)) >= BOARD
        has_more[lane] = (length > 2) & (suit_lengths[lane] > 2)
    # Every hand without a flush reads the same empty entry, which stays in the processor's cache.
    for lane in range(LANES):
        flushes[lane] = (top_pairs[lane] * _RANK_MASKS + suited_ranks[lane]) & -has_flush[lane]


@cython.cfunc
@cython.nogil
@cython.inline
def _best_flush(suited: cython.p_ushort, hole: cython.p_uchar, count: cython.int, suit: cython.uchar) -> cython.ushort:
    ranks = cython.declare(uint8[8])
    length: cython.int = 0
    for place in range(count):
        ranks[length] = _rank_in_suit(hole[place * LANES], suit)
        length += ranks[length] > 0
    best: cython.ushort = 0
    for one in range(length):
        for other in range(one):
            best = max(best, suited[_pair_of(ranks[one], ranks[other]) * _RANK_MASKS])
    return best


@cython.cfunc
def _own_table(tables: Tables, hole: bytes) -> NDArray[np.uint16]:
    """The best of a known hand's pairs: for each board row, then for each suit and mask of ranks."""
    table = np.zeros(_BOARD_ROWS + 4 * _RANK_MASKS, dtype=np.uint16)
    best, plain = uint16s(table), tables.plain
    pairs = cython.declare(uint8[15])
    pair_count: cython.int = 0
    for one in range(len(hole)):
        for other in range(one):
            pairs[pair_count] = _pair_of(hole[one] >> 2, hole[other] >> 2)
            pair_count += 1
            for suit in range(4):
                first, second = _rank_in_suit(hole[one], suit), _rank_in_suit(hole[other], suit)
                if tables.most_from_board + (first > 0) + (second > 0) >= BOARD:
                    flushes = tables.suited + _pair_of(first, second) * _RANK_MASKS
                    own = best + _BOARD_ROWS + suit * _RANK_MASKS
                    for mask in range(_RANK_MASKS):
                        own[mask] = max(own[mask], flushes[mask])
    for row in range(_BOARD_ROWS):
        strength: cython.ushort = 0
        for pair in range(pair_count):
            strength = max(strength, plain[row * _ROW_LENGTH + pairs[pair]])
        best[row] = strength
    return table


@cython.cfunc
@cython.nogil
def _rank_known(
    own_table: cython.p_ushort,
    rows: cython.p_ushort,
    suits: cython.p_uchar,
    suited_ranks: cython.p_ushort,
    best: cython.restrict[cython.p_ushort],
) -> cython.void:
    for lane in range(LANES):
        best[lane] = _BOARD_ROWS + suits[lane] * _RANK_MASKS + suited_ranks[lane]
    for lane in range(LANES):
        best[lane] = max(own_table[rows[lane]], own_table[best[lane]])
