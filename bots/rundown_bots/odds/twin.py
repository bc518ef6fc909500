"""kernel.c in numpy, step for step: its oracle in the tests, and its stand-in where there is no compiler.

Only this side deals a double board. Cards lie in rows, with a column for each deal.
"""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import NDArray

from rundown_bots.odds.arrays import BOARD_SIZE, Bools, Floats, Ints, combinations_of, pairs_of
from rundown_bots.odds.plan import Plan
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_bots.odds.tables import HIGH_PARTS, OFF_SUIT, HalfTables, pair_of, tables_of
from rundown_bots.odds.tally import NOT_CONTESTED, OUTCOMES, outcome_count
from rundown_engine.games import Game, Half

BLOCK = 1 << 14
"""Deals at a time: few enough to stay in the processor's cache."""
_DIGITS_A_WORD = 5
_WORDS_A_DEAL = 16
_WORD = (1 << 64) - 1

# Ranking


class Boards:
    def __init__(self, tables: HalfTables, cards: Ints) -> None:
        self.cards = cards
        key = tables.rank_keys.take(cards).sum(axis=0, dtype=np.uint32)
        self.row = (tables.row_parts.take(key & 0xFFFF) + tables.row_parts[HIGH_PARTS:].take(key >> 16)).astype(np.intp)
        # Three of a suit among five cards hold the majority in each of the suit's two bits.
        self.suit = (_count(cards & 1) > 2).view(np.uint8) + 2 * (_count(cards & 2) > 4).view(np.uint8)
        self.suit_length = _count(cards & 3 == self.suit)


def _count(rows: np.ndarray) -> Ints:
    total: Ints = rows.sum(axis=0, dtype=np.uint8)
    return total


def rank_hands(half: Half, hole: Ints, boards: Boards) -> Ints:
    """The strength in each deal. A hole of one column is the same in all."""
    tables, own = tables_of(half), hole[half.first_card : half.last_card]
    if tables.by_masks is not None:
        board_mask, own_mask = (np.bitwise_or.reduce(tables.mask_bits.take(cards)) for cards in (boards.cards, own))
        lows: Ints = tables.by_masks.take(board_mask.astype(np.intp) << 8 | own_mask)
        return lows

    first, second = np.transpose(pairs_of(len(own)))
    pairs = pair_of(own[first] >> 2, own[second] >> 2)
    if own.shape[1] == 1:
        best: Ints = tables.plain[pairs[:, 0]].max(axis=0).take(boards.row)
    else:
        best = tables.plain.take(pairs * np.intp(tables.plain.shape[1]) + boards.row).max(axis=0)

    in_suit = own & 3 == boards.suit
    picked = np.flatnonzero(np.minimum(boards.suit_length, tables.most_from_board) + _count(in_suit) >= BOARD_SIZE)
    board = boards.cards.take(picked, axis=1)
    board_ranks = ((board & 3 == boards.suit.take(picked)).astype(np.uint16) << (board >> 2)).sum(axis=0, dtype=np.intp)
    ranks = own >> 2 if own.shape[1] == 1 else own.take(picked, axis=1) >> 2
    ranks = np.where(in_suit.take(picked, axis=1), ranks, np.uint8(OFF_SUIT))
    suited = tables.suited.take(pair_of(ranks[first], ranks[second]) * np.intp(tables.suited.shape[1]) + board_ranks)
    best[picked] = np.maximum(best.take(picked), suited.max(axis=0))
    return best


def rank_grid(half: Half, holes: Ints, boards: Ints) -> Ints:
    grid = np.empty((len(boards), len(holes)), dtype=np.uint16)
    step = max(1, BLOCK // len(holes))
    for start in range(0, len(boards), step):
        some = boards[start : start + step]
        read = Boards(tables_of(half), np.repeat(some.T, len(holes), axis=1))
        grid[start : start + step] = rank_hands(half, np.tile(holes.T, len(some)), read).reshape(len(some), -1)
    return grid


def percentiles(strengths: Ints, possible: Bools) -> Floats:
    shares = np.zeros(strengths.shape, dtype=np.float32)
    for row, flags, out in zip(strengths, possible, shares, strict=True):
        counts = np.bincount(row[flags], minlength=1)
        doubled = (2 * np.cumsum(counts) - counts).astype(np.float32)
        out[flags] = doubled.take(row[flags]) * (np.float32(0.5) / np.float32(max(1, flags.sum())))
    return shares


# Counting


def outcomes_of(plan: Plan, cards: Ints) -> Ints:
    """For each seat and deal, the place in that seat's tally."""
    size, seats = plan.game.hole_size, range(plan.seat_count)
    holes = [cards[seat * size : (seat + 1) * size] for seat in seats]
    for first_row in plan.rows_to_arrange:
        holes[first_row // size] = sensibly_arranged(plan.game, holes[first_row // size].T).T
    holes = [hole[:, :1] if plan.is_known(seat) else hole for seat, hole in enumerate(holes)]
    first, *others = (
        _outcomes_on(plan.game, holes, board) for board in np.split(cards[len(seats) * size :], plan.board_count)
    )
    return first.astype(np.uint16) * OUTCOMES**2 + others[0] if others else first


def _outcomes_on(game: Game, holes: list[Ints], board: Ints) -> Ints:
    boards = Boards(tables_of(game.halves[0]), board)
    outcomes = np.zeros((len(holes), board.shape[1]), dtype=np.uint8)
    for half, step in zip(game.halves, (OUTCOMES, 1), strict=False):
        strengths = np.array([rank_hands(half, hole, boards) for hole in holes])
        best = strengths.max(axis=0)
        won = strengths == best
        outcomes += won * (np.maximum(_count(won), (best == 0) * np.uint8(NOT_CONTESTED)) * np.uint8(step))
    return outcomes


def counted(outcomes: Ints, weights: Floats | None = None, board_count: int = 1) -> NDArray[Any]:
    return np.array([np.bincount(own, weights, outcome_count(board_count)) for own in outcomes])


# Dealing


def laid_out(plan: Plan, deals: int) -> Ints:
    return np.repeat(np.array(plan.layout, dtype=np.uint8)[:, None], deals, axis=1)


def random_words(stream: int, places: Ints) -> Ints:
    """The words at these places of a SplitMix64 stream."""
    words: Ints = places * np.uint64(0x9E3779B97F4A7C15) + np.uint64(stream & _WORD)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        words ^= words >> shift
        words *= np.uint64(factor)
    words ^= words >> 31
    return words


def draw_holdings(holdings: Range, words: Ints) -> Ints:
    if holdings.cumulative is None:
        return ((words >> 24) * np.uint64(len(holdings)) >> 40).astype(np.intp)
    return np.searchsorted(holdings.cumulative, (words >> 11) / 2.0**53, side="right")


def draw_seatings(plan: Plan, stream: int, first_attempt: int, attempts: int) -> Ints:
    """A holding's number for each range, in those of the attempts in which no two share a card."""
    places = np.arange(first_attempt, first_attempt + attempts, dtype=np.uint64) * _WORDS_A_DEAL
    used: Ints = np.zeros(attempts, dtype=np.uint64)
    seatings = np.zeros((0, attempts), dtype=np.intp)
    for index, (_, holdings) in enumerate(plan.ranges):
        drawn = draw_holdings(holdings, random_words(~stream, places + index))
        masks = holdings.masks.take(drawn)
        free = np.flatnonzero(used & masks == 0)
        used, places, seatings = (used | masks).take(free), places.take(free), np.vstack([seatings, drawn])[:, free]
    return seatings


def seated(plan: Plan, seatings: Ints) -> Ints:
    cards = laid_out(plan, seatings.shape[1])
    for ranged, drawn in zip(plan.ranges, seatings, strict=True):
        cards[ranged.rows] = ranged.holdings.holes.take(drawn, axis=0).T
    return cards


def deal_open_rows(plan: Plan, stream: int, first_deal: int, cards: Ints) -> None:
    deals = np.arange(first_deal, first_deal + cards.shape[1], dtype=np.uint64) * _WORDS_A_DEAL
    places = np.empty((len(plan.open_rows), len(deals)), dtype=np.uint8)
    for row in range(len(places)):
        if row % _DIGITS_A_WORD == 0:
            words = random_words(stream, deals + row // _DIGITS_A_WORD)
        words &= _WORD >> 6
        words *= plan.cards_left - row
        places[row] = words >> 58
    for row in reversed(range(len(places))):
        places[row + 1 :] += (places[row + 1 :] >= places[row]).view(np.uint8)
    _fill_open_rows(plan, places, cards)


def _fill_open_rows(plan: Plan, places: Ints, cards: Ints) -> None:
    """Stepping over each card that left the deck before it turns a place among the rest into a card."""
    ranged = cards[[row for each in plan.ranges for row in each.rows]]
    gone = np.array(plan.gone, dtype=np.uint8)[:, None]
    for row in reversed(range(len(ranged))):
        taken = ranged[row] - _count(ranged[:row] < ranged[row]) - _count(gone < ranged[row])
        places += (places >= taken).view(np.uint8)
    for card in gone[::-1]:
        places += (places >= card[0]).view(np.uint8)
    cards[plan.open_rows] = places


def _seating_blocks(plan: Plan, stream: int) -> Iterator[Ints]:
    attempt = 0
    while True:
        blocks: list[Ints] = []
        while sum(block.shape[1] for block in blocks) < BLOCK // 4:
            blocks.append(draw_seatings(plan, stream, attempt, BLOCK))
            attempt += BLOCK
        yield np.hstack(blocks)


def sample(plan: Plan, stream: int, deals: int) -> Ints:
    counts = np.zeros((plan.seat_count, outcome_count(plan.board_count)), dtype=np.int64)
    done, blocks = 0, _seating_blocks(plan, stream)
    while done < deals:
        cards = seated(plan, next(blocks)[:, : deals - done])
        deal_open_rows(plan, stream, done, cards)
        counts += counted(outcomes_of(plan, cards), None, plan.board_count)
        done += cards.shape[1]
    return counts


def enumerate_boards(plan: Plan, seatings: Ints) -> Ints:
    """`seatings` has a row for each way to seat the ranges."""
    counts = np.zeros((plan.seat_count, outcome_count(plan.board_count)), dtype=np.int64)
    boards = _all_run_outs(plan)
    deals = len(seatings) * len(boards)
    for start in range(0, deals, BLOCK):
        seating, board = np.divmod(np.arange(start, min(deals, start + BLOCK)), len(boards))
        cards = seated(plan, seatings.take(seating, axis=0).T)
        _fill_open_rows(plan, boards.take(board, axis=0).T.copy(), cards)
        counts += counted(outcomes_of(plan, cards), None, plan.board_count)
    return counts


def _all_run_outs(plan: Plan) -> Ints:
    """A row for each way to finish the boards, as places among the cards that are left."""
    first, *others = plan.cards_to_come
    rows = combinations_of(plan.cards_left, first)
    for count in others:
        later = combinations_of(plan.cards_left - first, count)
        rows, later = np.repeat(rows, len(later), axis=0), np.tile(later, (len(rows), 1))
        for taken in rows.T:  # Lowest first, as a place steps over each card that has gone.
            later += later >= taken[:, None]
        rows = np.hstack([rows, later])
    return rows
