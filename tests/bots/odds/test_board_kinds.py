"""The classifier against brute force, which knows only the engine's ranking of five cards."""

import random
from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from rundown_bots.odds.board_kinds import HighHits, LowHits
from rundown_bots.odds.breakdown import breakdown
from rundown_bots.odds.notation.listing import parse_range
from rundown_bots.odds.ranges import Range
from rundown_engine.cards import DECK, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import ANY_FIVE_HIGH, GAMES, HIGH, LOW, ONE_BOARD_GAMES
from rundown_engine.kinds.blockers import BlockerKind, flush_blocker, straight_blocker
from rundown_engine.kinds.flushes import FlushDrawKind, flush_draw
from rundown_engine.kinds.made import made_hand
from rundown_engine.kinds.straights import straight_draw
from rundown_engine.ranking import Category, category_of, ranks_of

BOARDS = ["Kh9s8s", "7s7h2d", "As5s4s", "JdTh3d2h", "8c7d6h5s", "QsQh9s4s9d", "Ks9s7s4s2d", "Ah7d6c3s2h", "5s5h5dKc"]
HIGH_HALVES = [
    (game, half) for game in ONE_BOARD_GAMES.values() for half in game.halves if not half.low and game.halves[-1] != LOW
]
EACH_HIGH_HALF = pytest.mark.parametrize("game, half", HIGH_HALVES, ids=lambda each: each.name)


def dealt(game, board, count):
    rng = random.Random(str(board))
    return [tuple(rng.sample([card for card in DECK if card not in board], game.hole_size)) for _ in range(count)]


def unseen(*cards):
    return [card for card in DECK if card not in sum(cards, ())]


def straight_top(half, own, board):
    """By ranks alone, with no regard to better hands. -1 for none."""
    if half.two_and_three:
        fives = [pair + triple for pair in combinations(own, 2) for triple in combinations(board, 3)]
    else:
        fives = combinations(own + board, 5)
    tops = [-1]
    for ranks in {tuple(sorted(card.rank for card in five)) for five in fives}:
        if ranks == (0, 1, 2, 3, 12):
            tops.append(3)
        elif ranks == tuple(range(ranks[0], ranks[0] + 5)):
            tops.append(ranks[4])
    return max(tops)


@EACH_HIGH_HALF
@pytest.mark.parametrize("board", [parse_cards(text) for text in BOARDS], ids=BOARDS)
def test_a_range_is_sorted_as_its_hands_are_one_by_one(game, half, board):
    holes = dealt(game, board, 150)
    hits = HighHits(half, np.array(holes), board)
    pairs = {
        pair: (HIGH if half.two_and_three else ANY_FIVE_HIGH).best(pair, board)
        for pair in combinations(unseen(board), 2)
    }
    best_first = sorted(pairs, key=lambda pair: -pairs[pair].strength)
    strengths = hits.strengths
    for row, hole in enumerate(holes):
        own, strength = half.cards_of(hole), half.best(hole, board).strength
        made = category_of(strength)
        assert strengths[row] == strength
        assert hits.made.name_of(row) == made_hand(half, strength, board).kind.value
        assert hits.is_nuts[row] == (pairs[next(filter(set(hole).isdisjoint, best_first))].strength <= strength)
        draws = {flush_draw(half, own, board, made, suit) for suit in range(4)}
        assert hits.flush_draws.name_of(row) == next(kind.value for kind in FlushDrawKind if kind in draws)
        blocks = {
            straight_blocker(own, board, made),
            *(flush_blocker(half, own, board, made, suit) for suit in range(4)),
        }
        assert hits.blockers.name_of(row) == next(kind.value for kind in BlockerKind if kind in blocks)


@EACH_HIGH_HALF
@pytest.mark.parametrize("text", ["Kh9s8s", "JdTh3d2h", "8c7d6h5s", "As5h4d"])
def test_outs_are_the_cards_that_dealing_shows(game, half, text):
    board = parse_cards(text)
    holes = dealt(game, board, 25)
    hits = HighHits(half, np.array(holes), board)
    any_two = list(combinations(DECK[::4], 2))
    highest = {card.rank: max(straight_top(half, pair, (*board, card)) for pair in any_two) for card in DECK[::4]}
    for row, hole in enumerate(holes):
        own, made = half.cards_of(hole), category_of(half.best(hole, board).strength)
        tops = {card.rank: straight_top(half, own, (*board, card)) for card in DECK[::4]}
        floor = straight_top(half, own, board)
        outs = [
            card for card in unseen(hole, board) if tops[card.rank] > max(floor, straight_top(half, (), (*board, card)))
        ]
        assert hits.straight_outs[row] == (len(outs) if made <= Category.STRAIGHT else 0)
        assert hits.nut_straight_outs[row] == sum(tops[card.rank] == highest[card.rank] for card in outs)
        flushes = [
            card
            for card in unseen(own, board)
            for held in [sum(other.suit == card.suit for other in own)]
            if min(held, 2) + sum(other.suit == card.suit for other in board) == 4 and held >= 1 + half.two_and_three
        ]
        name = hits.flush_draws.name_of(row)
        assert ("backdoor" not in name and name != "No flush draw") == bool(flushes)
        highest_left = {max(other for other in unseen(board) if other.suit == card.suit) for card in flushes}
        assert (name == "Nut flush draw") == bool(highest_left & set(own))


@pytest.mark.parametrize("half", [HIGH, ANY_FIVE_HIGH], ids=["omaha", "holdem"])
@pytest.mark.parametrize("board", [parse_cards(text) for text in BOARDS], ids=BOARDS)
def test_made_kinds_agree_with_the_order_of_all_hands(half, board):
    by_strength = {half.best(pair, board).strength: pair for pair in combinations(unseen(board), 2)}
    on_board = Counter(card.rank for card in board)
    for strength, pair in by_strength.items():
        made, category = made_hand(half, strength, board), category_of(strength)
        name, top = made.kind.value, ranks_of(strength)[0]
        better = [other for other in by_strength if other > strength and category_of(other) is category]
        if category in (Category.STRAIGHT, Category.FULL_HOUSE) and name != "The board plays":
            # With four of a suit in Hold'em, every straight can still be made without a flush.
            assert made.place == 1 + len(better)
            assert (name in ("Nut straight", "Top full house")) == (not better)
        if category is Category.FLUSH:
            suit = half.best(pair, board).cards[0].suit
            above = [
                card for card in unseen(board) if card.suit == suit and card > max(c for c in pair if c.suit == suit)
            ]
            assert made.place == 1 + len(above)
        is_set = category is Category.THREE_OF_A_KIND and pair[0].rank == pair[1].rank == top
        assert name.endswith(" set") == is_set
        assert (name == "Top set") == (is_set and top == max(on_board))
        assert (name == "Bottom set") == (is_set and top == min(on_board))
        if category in (Category.PAIR, Category.TWO_PAIR):
            assert (name == "Overpair") == (pair[0].rank == pair[1].rank > max(on_board))
            assert (name == "Top two") == (sorted(card.rank for card in pair) == sorted(on_board)[-2:])


@pytest.mark.parametrize("game", ["omaha8", "omaha5-8"])
@pytest.mark.parametrize("text", ["8h7dKs", "As5s4s", "2d3hQc2c", "Ah7d6c3s2h", "Kd9c4s", "KdQc4s9h", "As2d3hKc"])
def test_lows_are_what_dealing_shows(game, text):
    board = parse_cards(text)
    low_cards = [card for card in DECK[::4] if card.rank <= 6 or card.rank == 12]

    def strength(own, cards):
        return made.strength if (made := LOW.best(own, cards)) else 0

    def lows_on(cards):
        return sorted({strength(pair, cards) for pair in combinations(low_cards, 2)}, reverse=True)

    holes = dealt(GAMES[game], board, 120)
    hits, now = LowHits(LOW, np.array(holes), board), lows_on(board)
    new_lows = [card for card in low_cards if card.rank not in {other.rank for other in board} and len(board) < 5]
    nuts_after = [lows_on((*board, card))[0] for card in new_lows]
    for row, hole in enumerate(holes):
        name, own = hits.lows.name_of(row), strength(hole, board)
        after = [strength(hole, (*board, card)) for card in new_lows]
        if own:
            assert name == ["Nut low", "Second-nut low", "Weak low"][min(2, now.index(own))]
        else:
            assert (name in ("Nut low draw", "Second-nut low draw", "Weak low draw")) == any(after)
        stays_nuts = bool(after) and all(after) and after == nuts_after
        assert hits.is_protected[row] == (stays_nuts and name in ("Nut low", "Nut low draw"))


@pytest.mark.parametrize("game", ONE_BOARD_GAMES.values(), ids=ONE_BOARD_GAMES)
@pytest.mark.parametrize("board", ["", "8h7d2d", "QsQh9s4s", "Ah7d6c3s2h"])
def test_the_shares_add_up(game, board):
    holdings = Range(dealt(game, (), 600), np.random.default_rng(0).random(600))
    found = breakdown(game, holdings, parse_cards(board))

    def check(shares, share, count):
        assert sum(each.share for each in shares) == pytest.approx(share)
        assert sum(each.count for each in shares) == count
        for each in shares:
            if each.children:
                check(each.children, each.share, each.count)

    assert found.sections
    for section in found.sections:
        check(section.shares, 1, found.count)


def test_a_breakdown_counts_what_counting_gives():
    omaha = GAMES["omaha"]
    found = breakdown(omaha, parse_range("*", omaha).listed(), parse_cards("Kh9s2s"))
    made, flushes, *_ = ({share.name: share for share in section.shares} for section in found.sections)
    assert (found.count, found.is_sample) == (211_876, False)
    assert made["Set"].children[0].count == 3 * 1035 + 46  # Two kings and two others, or three and one.
    assert flushes["Flush draw"].children[0].count == 17_296 - 8436  # The ace of spades, less those with no other.


def test_a_holding_with_a_board_card_is_refused():
    with pytest.raises(InvalidInputError, match="on the board"):
        HighHits(HIGH, np.array([parse_cards("AsKsQdJd")]), parse_cards("As7d2c"))


@pytest.mark.parametrize("board", ["9s8h2d", "Ks7d2c", "AsTd4c4h"])
@pytest.mark.parametrize("half", GAMES["sohe"].halves, ids=lambda half: half.label)
def test_in_sohe_a_card_of_the_other_half_is_no_out(half, board):
    board, rng = parse_cards(board), np.random.default_rng(0)
    deck = [card for card in DECK if card not in board]
    holes = np.array([rng.permutation(deck)[:6] for _ in range(400)])
    expected = []
    for hole in ([DECK[card] for card in row] for row in holes):
        made = category_of(half.best(tuple(hole), board).strength)
        expected.append(straight_draw(half, tuple(hole), board, made).outs)
    assert HighHits(half, holes, board).straight_outs.tolist() == expected


def test_two_sevens_in_the_holdem_hand_take_two_outs_from_a_wrap():
    holes = np.array([parse_cards("7c7dQsJhTd3c"), parse_cards("4c4dQsJhTd3c")])
    assert HighHits(GAMES["sohe"].halves[1], holes, parse_cards("9s8h2d")).straight_outs.tolist() == [11, 13]
