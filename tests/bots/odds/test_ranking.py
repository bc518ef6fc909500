import itertools
import random
import subprocess
import sys

import numpy as np
import pytest

from rundown_bots.loops.ranking import TableRanker
from rundown_bots.odds.holdings import Holdings, all_holdings
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.ranking.grid import percentiles, strength_grid
from rundown_bots.odds.ranking.tables import high_strengths, tables_of
from rundown_bots.odds.spot import Halves, Spot
from rundown_bots.odds.starting_hands import WHOLE_POT, ranking_of
from rundown_engine.cards import DECK, UNKNOWN
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES, HIGH, ONE_BOARD_GAMES

each_game = pytest.mark.parametrize("game", ONE_BOARD_GAMES.values(), ids=ONE_BOARD_GAMES)
DECKS = {
    "all": DECK,
    "two suits": DECK[::2],
    "low cards": DECK[:28] + DECK[48:],
    "straight flushes": DECK[::4] + DECK[1:20:4],
}
each_deck = pytest.mark.parametrize("deck", DECKS.values(), ids=DECKS)


def in_the_engine(half, hole, board):
    made = half.best(hole, board)
    return made.strength if made else 0


def as_in_the_engine(half, strengths):
    return (strengths if half.low else high_strengths()[strengths]).ravel().tolist()


@each_game
@each_deck
@pytest.mark.parametrize("hands, board_count", [(1, 1), (3, 37), (70, 3)])
def test_a_grid_ranks_as_the_engine_does(game, deck, hands, board_count):
    rng = random.Random(1)
    for _ in range(2):
        cards = rng.sample(deck, len(deck))
        boards = [tuple(rng.sample(cards[:8], 5)) for _ in range(board_count)]
        holes = [tuple(rng.sample(cards[8:], game.hole_size)) for _ in range(hands)]
        for half, grid in zip(game.halves, strength_grid(game, holes, boards), strict=True):
            expected = [in_the_engine(half, hole, board) for board in boards for hole in holes]
            assert as_in_the_engine(half, grid) == expected


@each_game
@each_deck
def test_deals_rank_as_in_the_engine_whether_or_not_a_hand_has_tables_of_its_own(game, deck):
    rng, size = random.Random(2), game.hole_size
    known = rng.sample(deck, size)
    deals = [known + rng.sample([card for card in deck if card not in known], size + 5) for _ in range(260)]
    hands = [(tables_of(half), half.first_card, len(half.cards_of(known))) for half in game.halves]
    cards = np.array(deals, dtype=np.uint8).T.copy()
    strengths = TableRanker(2, size, [hands], {}).strengths(cards)
    assert (strengths == TableRanker(2, size, [hands], dict(enumerate(known))).strengths(cards)).all()
    for half, by_seat in zip(game.halves, strengths[0], strict=True):
        expected = [
            in_the_engine(half, tuple(deal[first : first + size]), tuple(deal[-5:]))
            for first in (0, size)
            for deal in deals[::3]
        ]
        assert as_in_the_engine(half, by_seat[:, ::3]) == expected


def test_every_set_of_board_ranks_finds_its_row():
    rng, hole = random.Random(3), (DECK[51], DECK[22])
    fives = [five for five in itertools.combinations_with_replacement(range(13), 5) if five[0] != five[4]]
    boards = [tuple(rng.sample([DECK[4 * rank + place % 4] for place, rank in enumerate(five)], 5)) for five in fives]
    boards = [board for board in boards if not set(board) & set(hole)]
    game = GAMES["holdem"]
    expected = [in_the_engine(game.halves[0], hole, board) for board in boards]
    assert as_in_the_engine(HIGH, strength_grid(game, [hole], boards)) == expected


@pytest.mark.parametrize(
    "build",
    [
        lambda: strength_grid(GAMES["holdem"], [[0, 52]], [[1, 2, 3, 4, 5]]),
        lambda: strength_grid(GAMES["holdem"], [[0, -1]], [[1, 2, 3, 4, 5]]),
        lambda: strength_grid(GAMES["omaha"], [[0, 9]], [[1, 2, 3, 4, 5]]),
        lambda: strength_grid(GAMES["holdem"], [[0, 9]], [[1, 2, 3]]),
        lambda: strength_grid(GAMES["holdem"], [[0.5, 9]], [[1, 2, 3, 4, 5]]),
        lambda: strength_grid(GAMES["holdem"], [[0, 9]], [[51] * 5]),
        lambda: Range([[0, 0]]),
        lambda: Range([[0, 256]]),
        lambda: Range([]),
        lambda: Range([[0, 1]], [0]),
        lambda: Range([[0, 1]], [-1]),
        lambda: Range([[0, 1]], [float("nan")]),
        lambda: Range([[0, 1]], [1, 1]),
        lambda: Spot(GAMES["holdem"], ((0, UNKNOWN), None)),
        lambda: Spot(GAMES["holdem"], (Range([[0, 1, 2]]), None)),
        lambda: Spot(GAMES["holdem"], ([0, 1], None)),
        lambda: Spot(GAMES["omaha"], (Halves(None, None), None)),
    ],
)
def test_nothing_invalid_reaches_the_compiled_loops(build):
    with pytest.raises(InvalidInputError):
        build()


@each_game
def test_percentiles_count_only_possible_hands_and_a_tie_as_half(game):
    rng = np.random.default_rng(1)
    holes, boards = (rng.random((count, 52)).argsort()[:, :size] for count, size in ((300, game.hole_size), (9, 5)))
    possible = rng.random((9, 300)) < np.linspace(0, 1, 9)[:, None]
    for strengths in strength_grid(game, holes, boards):
        for row, flags, shares in zip(strengths, possible, percentiles(strengths, possible), strict=True):
            beaten = (row[:, None] > row[flags]).sum(axis=1) + (row[:, None] == row[flags]).sum(axis=1) / 2
            assert shares == pytest.approx(flags * beaten / max(1, flags.sum()))


@pytest.mark.parametrize("strengths", [[[9000, 1]], [[1, 2, 3]], [1, 2]])
def test_percentiles_refuse_what_is_no_grid(strengths):
    with pytest.raises(InvalidInputError):
        percentiles(np.array(strengths, dtype=np.uint16), np.ones((1, 2), dtype=bool))


@each_game
def test_starting_scores_come_to_the_counts_that_were_stored_with_them(game):
    ranking, blocks = ranking_of(game), all_holdings(game.hole_size)
    counts = sum(np.bincount(ranking.scores(block).ravel(), minlength=WHOLE_POT) for block in blocks)
    assert (counts.sum() - counts.cumsum() == ranking.better).all()
    scores = ranking.scores(blocks[1]).ravel()
    some = np.arange(0, len(scores), 1 + len(scores) // 1000)
    assert (ranking.scores(Holdings.of(blocks[1].cards(some))) == scores[some]).all()


def test_threads_that_start_together_share_one_set_of_tables():
    program = """
import sys
from concurrent.futures import ThreadPoolExecutor
from rundown_bots.odds.ranking.tables import tables_of
from rundown_engine.games import HIGH
sys.setswitchinterval(1e-5)
print(len(set(ThreadPoolExecutor(4).map(tables_of, [HIGH] * 4))))
"""
    assert subprocess.check_output([sys.executable, "-c", program], text=True).strip() == "1"
