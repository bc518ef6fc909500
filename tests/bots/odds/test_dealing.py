import random
from fractions import Fraction
from itertools import combinations, pairwise
from math import comb

import numpy as np
import pytest

from rundown_bots.loops.dealing import RandomDealer, RunOutDealer, Seats, dealt_cards
from rundown_bots.loops.ranking import TableRanker
from rundown_bots.loops.showdown import add_up
from rundown_bots.odds.holdings import Holdings
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.ranking.plan import VARIES, Plan
from rundown_bots.odds.ranking.tables import tables_of
from rundown_bots.odds.spot import Spot
from rundown_bots.odds.spot_text import read_spot
from rundown_bots.odds.starting_hands import SPLITS, ranking_of, sensibly_arranged
from rundown_engine.cards import DECK, parse_cards
from rundown_engine.games import GAMES, HIGH, ONE_BOARD_GAMES


def deals_of(plan, dealer, most):
    return dealt_cards(dealer, len(plan.layout), most)


def test_each_open_row_gets_every_free_card_equally_often_and_none_twice():
    aces = Range([parse_cards("AsAh"), parse_cards("AdAc")])
    plan = Plan(Spot(GAMES["holdem"], (parse_cards("2cKs"), aces, None), dead=parse_cards("7d")))
    cards = deals_of(plan, plan.random_dealer(1, 100_000), 100_000)
    assert (np.diff(np.sort(cards, axis=0), axis=0) > 0).all()
    expected = np.array([0 if card in plan.gone else 0.5 if card.rank == 12 else 1 for card in DECK]) * 100_000 / 47
    for row in plan.open_rows:
        assert (abs(np.bincount(cards[row], minlength=52) - expected) <= 4.5 * np.sqrt(expected)).all()


def test_no_card_tells_anything_of_another_in_its_deal_or_the_next():
    def deviations_from_even(one, other, cells):
        counts = np.bincount(one.astype(int) * 52 + other)
        counts, expected = counts[counts > 0], len(one) / cells
        assert len(counts) == cells
        return (((counts - expected) ** 2 / expected).sum() - cells) / (2 * cells) ** 0.5

    plan = Plan(Spot(GAMES["holdem"], (None, None)))
    cards = deals_of(plan, plan.random_dealer(2, 500_000), 500_000)
    within = [deviations_from_even(cards[one], cards[other], 52 * 51) for one, other in combinations(range(9), 2)]
    # Neighbours share a random word, and a lane carries a fraction on to its next deal.
    across = [deviations_from_even(cards[row, :-gap], cards[0, gap:], 52 * 52) for row in (0, 8) for gap in (1, 4, 256)]
    assert max(map(abs, within + across)) < 4


def test_a_full_table_gets_the_whole_deck_but_one():
    plan = Plan(read_spot("omaha6", ["random"] * 7, dead="2c3c4c5c"))
    cards = np.sort(deals_of(plan, plan.random_dealer(3, 1000), 2000), axis=0)
    assert cards.shape == (47, 1000)
    assert (np.diff(cards, axis=0) > 0).all()
    assert not np.isin(cards, plan.gone).any()


@pytest.mark.parametrize("to_come", [[0], [1], [2], [5], [1, 2], [0, 1], [2, 2, 2], [1, 0, 1]])
def test_every_run_out_is_dealt_once_for_each_seating(to_come):
    gone, holdings = list(range(0, 52, 4)) + list(range(1, 52, 4)) + [2, 3], np.array([[6, 51], [7, 30]], np.uint8)
    gone += [10, 11, 14, 15, 18, 19, 22, 23, 26, 27, 34, 35]
    count = sum(to_come)
    ranges = [(0, holdings, Range(holdings).masks, None)]
    seats = Seats([VARIES] * (2 + count), gone, ranges, range(2, 2 + count))
    cards = dealt_cards(RunOutDealer(seats, to_come, np.array([[0], [1]], np.int32)), 2 + count, 100_000).T.tolist()
    starts = np.cumsum([0, 2, *to_come]).tolist()
    deals = {tuple(frozenset(deal[a:b]) for a, b in pairwise(starts)) for deal in cards}
    ways = np.prod([comb(10 - sum(to_come[:place]), size) for place, size in enumerate(to_come)])
    assert len(cards) == len(deals) == 2 * ways
    assert all(len(set(deal) - set(gone)) == 2 + count for deal in cards)


def test_six_cards_are_split_into_the_two_best_starting_hands():
    holes = np.random.default_rng(4).random((300, 52)).argsort()[:, :6].astype(np.uint8)
    orders = np.sort(holes, axis=1)[:, SPLITS].reshape(-1, 6)
    scores = ranking_of(GAMES["holdem"]).scores(Holdings.of(orders[:, :2]))
    scores += ranking_of(GAMES["omaha"]).scores(Holdings.of(orders[:, 2:]))
    best = orders.reshape(300, 15, 6)[np.arange(300), scores.reshape(300, 15).argmax(axis=1)]
    assert (sensibly_arranged(GAMES["sohe"], holes) == best).all()


def shares_in_the_engine(halves, holes, board):
    """By half and seat; None for a half in which nobody has a hand."""
    by_half = []
    for half in halves:
        strengths = [made.strength if (made := half.best(hole, board)) else 0 for hole in holes]
        best = max(strengths)
        by_half.append([Fraction(each == best, strengths.count(best)) for each in strengths] if best else None)
    return by_half


def expected_sums(shares_by_board, weight):
    """What one deal adds to the sums of `add_up`."""
    rows = []
    for seat in range(len(shares_by_board[0][0])):
        by_board = [[half[seat] for half in board if half] for board in shares_by_board]
        boards = [sum(halves) / len(halves) for halves in by_board]
        halves = [sum(half[seat] for half in each if half) / len(boards) for each in zip(*shares_by_board, strict=True)]
        pot = sum(boards) / len(boards)
        quartered = 0 < pot <= 0.25 and (len(boards) > 1 or 0 in by_board[0])
        parts = [[share, share == 1, share > 0] for share in (pot, *halves, *boards)]
        rows.append([*parts, [quartered, weight * pot, weight * pot**2]])
    return weight * np.array(rows, dtype=float)


@pytest.mark.parametrize("game", ONE_BOARD_GAMES.values(), ids=ONE_BOARD_GAMES)
@pytest.mark.parametrize("second_board", [None, ()])
def test_the_sums_are_those_of_each_deal_as_the_engine_ranks_it(game, second_board):
    rng, size = random.Random(game.name), game.hole_size
    for players, deals, is_weighted in [(2, 257, False), (game.most_players(2), 20, False), (3, 40, True)]:
        holdings = (tuple(rng.sample(DECK, size)), *[None] * (players - 1))
        plan = Plan(Spot(game, holdings, second_board=second_board))
        weights = np.array([rng.random() if is_weighted else 1.0 for _ in range(deals)])
        expected = 0
        for deal, weight in zip(deals_of(plan, plan.random_dealer(5, deals), deals).T.tolist(), weights, strict=True):
            cards = tuple(DECK[card] for card in deal)
            holes = [cards[seat * size : (seat + 1) * size] for seat in range(players)]
            boards = [cards[start : start + 5] for start in range(players * size, len(cards), 5)]
            expected += expected_sums([shares_in_the_engine(game.halves, holes, board) for board in boards], weight)
        sums = add_up(plan.random_dealer(5, deals), plan.ranker(deals), weights if is_weighted else None)
        assert sums == pytest.approx(expected)


def test_three_boards_may_each_have_a_hand_of_their_own():
    known = list(parse_cards("AsAhKsKh7c8c9dTd2h3h4s5s"))
    seats = Seats(known + [VARIES] * 39, known, [], range(12, 51))
    ranker = TableRanker(3, 12, [[(tables_of(HIGH), first, 4)] for first in (0, 4, 8)], dict(enumerate(known)))
    expected = 0
    for deal in dealt_cards(RandomDealer(seats, 6, 100), 51, 100).T.tolist():
        cards = tuple(DECK[card] for card in deal)
        holes = [[cards[12 * seat + 4 * board :][:4] for seat in range(3)] for board in range(3)]
        shares = [shares_in_the_engine([HIGH], holes[board], cards[36 + 5 * board :][:5]) for board in range(3)]
        expected += expected_sums(shares, 1)
    assert add_up(RandomDealer(seats, 6, 100), ranker) == pytest.approx(expected)


def test_ten_players_can_share_a_pot():
    plan = Plan(read_spot("holdem", ["random"] * 10, "AsKsQsJsTs"))
    assert add_up(plan.random_dealer(7, 300), plan.ranker(300))[:, 0].tolist() == [[30, 0, 300]] * 10
