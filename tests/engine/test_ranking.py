from collections import Counter
from itertools import combinations

import pytest

from rundown_engine.cards import DECK, cards_text, parse_cards
from rundown_engine.games import HIGH, LOW
from rundown_engine.naming import made_name
from rundown_engine.ranking import Category, category_of, high_strength, low_strength


def test_all_five_card_hands_match_the_known_counts():
    strengths = Counter(map(high_strength, combinations(DECK, 5)))
    hands = Counter()
    for strength, count in strengths.items():
        hands[category_of(strength)] += count
    assert [hands[category] for category in Category] == [
        1_302_540, 1_098_240, 123_552, 54_912, 10_200, 5_108, 3_744, 624, 40,
    ]  # fmt: skip
    assert len(strengths) == 7_462


def test_g3_hands_rank_in_order_with_the_ace_high_or_in_the_wheel():
    ladder = (
        "7s5h4d3c2s QsKhAd2c3s 2s2h5d4c3s 2s2hAd4c3s AsAhKdQcJs 3s3h2d2c4s AsAh2d2c3s 2s2h2d4c3s As2h3d4c5s "
        "6s2h3d4c5s AsKhQdJcTs 7s5s4s3s2s 2s2h2dAcAs 3s3h3d2c2s 2s2h2d2c3s As2s3s4s5s AsKsQsJsTs"
    )
    strengths = [high_strength(parse_cards(hand)) for hand in ladder.split()]
    assert strengths == sorted(set(strengths))


def test_g3_suits_never_break_a_tie():
    assert high_strength(parse_cards("AsKsQsJs9s")) == high_strength(parse_cards("AcKcQcJc9c"))


@pytest.mark.parametrize(
    "hole, board, name, five",
    [
        ("AhKsQd7c", "2h5h9hJh3s", "ace high", "AhKsJh9h5h"),
        ("9cQd4s3h", "9s9hKd5c2s", "three nines", "9c9s9hKdQd"),
        ("JsTd4c3c", "AsKsQs7d2h", "ace-high straight", "AsKsQsJsTd"),
        ("KsKhKd2c", "9s7h4d3cJs", "pair of kings", "KsKhJs9s7h"),
    ],
)
def test_g4_two_and_three_traps(hole, board, name, five):
    made = HIGH.best(parse_cards(hole), parse_cards(board))
    assert (made_name(HIGH, made), cards_text(made.cards)) == (name, five)


def test_g5_lows_compare_from_the_highest_card_down():
    ladder = "8s7h6d5c4s 8s4h3d2cAs 7s6h5d4c3s 7s5h4d3c2s 6s4h3d2cAs 5s4s3s2sAs"
    strengths = [low_strength(parse_cards(hand)) for hand in ladder.split()]
    assert strengths == sorted(set(strengths))
    assert strengths[0] > 0


@pytest.mark.parametrize(
    "hole, board", [("As2d3h4c", "5s6h9dTcJs"), ("As9dThJc", "2s3h4d5c6s"), ("As2dKhKc", "Ah2s3d4cKs")]
)
def test_g5_a_low_takes_two_private_and_three_board_ranks(hole, board):
    assert LOW.best(parse_cards(hole), parse_cards(board)) is None
