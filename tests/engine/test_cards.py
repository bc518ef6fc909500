import random
from collections import Counter

import pytest

from rundown_engine.cards import DECK, cards_text, parse_cards
from rundown_engine.dealer import randomness, shuffled
from rundown_engine.errors import InvalidInputError


@pytest.mark.parametrize("text", ["AsTd", "as td", "AS,10D", " A♠, 10♦\ufe0f ", "a♤t♢"])
def test_cards_are_read_as_people_type_them(text):
    assert cards_text(parse_cards(text)) == "AsTd"


@pytest.mark.parametrize("text, culprit", [("AsZz", "Zz"), ("AsK", "K"), ("1s", "1s")])
def test_a_bad_card_is_named(text, culprit):
    with pytest.raises(InvalidInputError, match=repr(culprit)):
        parse_cards(text)


def test_the_lowest_card_prints_and_counts_like_any_other():
    assert DECK[0]
    assert (str(DECK[0]), f"{DECK[0]:>3}", DECK[0].name) == ("2c", " 2c", "two of clubs")


def test_g6_a_live_game_uses_the_systems_randomness_and_a_seed_repeats():
    assert isinstance(randomness(None, "deck"), random.SystemRandom)
    assert shuffled(randomness(0, "deck 1")) == shuffled(randomness(0, "deck 1")) != shuffled(randomness(0, "deck 2"))


def test_g6_every_card_is_as_likely_to_come_first():
    rng = random.Random(1)
    firsts = Counter(shuffled(rng)[0] for _ in range(10_400))
    chi_squared = sum((firsts[card] - 200) ** 2 / 200 for card in DECK)
    assert chi_squared < 88  # One in a thousand, at 51 degrees of freedom.
