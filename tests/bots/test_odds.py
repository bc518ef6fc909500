import numpy as np
import poker_equity
import pytest

from rundown_bots.odds.equity import Decks, Range, deal_opponents, equity
from rundown_bots.odds.showdown import strengths
from rundown_bots.odds.starting_hands import top_fraction
from rundown_engine.cards import DECK, parse_cards
from rundown_engine.games import GAMES


def only(text):
    return Range(np.array([parse_cards(text)]), np.ones(1))


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
@pytest.mark.parametrize("gone", [(), DECK[::2], DECK[24:48]], ids=["whole deck", "two suits", "low cards"])
def test_the_tables_rank_as_the_engine_does(game, gone):
    decks = Decks(600, gone, np.random.default_rng(1))
    holes, boards = decks.deal(game.hole_size), decks.complete(())
    for half in game.halves:
        made = [half.best(*(tuple(DECK[n] for n in row) for row in deal)) for deal in zip(holes, boards, strict=True)]
        assert strengths(half, holes, boards).tolist() == [each.strength if each else 0 for each in made]


@pytest.mark.parametrize("game, variant", [("omaha", "omaha"), ("omaha8", "omaha_hi_lo")])
def test_equity_agrees_with_poker_equity(game, variant):
    hands, board = ["As2s3dKd", "JhTh9c8c", "QsQdAh4c"], "7h4s9s"
    exact = poker_equity.chunk_from_text(variant, hands, board, samples=100_000, seed=1, threads=1)
    ranges = [only(hand) for hand in hands[1:]]
    ours = equity(GAMES[game], parse_cards(hands[0]), parse_cards(board), ranges, 40_000, np.random.default_rng(1))
    assert ours == pytest.approx(exact["players"][0]["equity"], abs=0.01)


def test_no_card_is_dealt_twice_even_at_a_full_table_of_clashing_ranges():
    hole, board = parse_cards("2c3c4c5c"), parse_cards("7d8d9d")
    rivals, boards = deal_opponents(GAMES["omaha"], hole, board, [only("AsAhKsKh")] * 9, 200, np.random.default_rng(1))
    for row in np.concatenate([*rivals, boards], axis=1).tolist():
        assert len({*row, *hole}) == 45


@pytest.mark.parametrize(
    "game, good, bad",
    [("omaha", "AsAhKsKh", "2s2h2d7c"), ("omaha8", "AsAh2s3h", "9s9h9dKc"), ("holdem", "AsAh", "7s2h")],
)
def test_starting_hands_rank_as_players_know_them(game, good, bad):
    best, worst = top_fraction(GAMES[game], np.array([parse_cards(good), parse_cards(bad)]))
    assert best < 0.01
    assert worst > 0.95
