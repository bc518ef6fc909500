"""Ranges as Hold'em players and their programs write them."""

from itertools import combinations

import pytest

from rundown_bots.odds.equity import equity
from rundown_bots.odds.range_text import read_range
from rundown_bots.odds.spot_text import read_spot
from rundown_engine.cards import DECK, RANKS, parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES


def weights_of(text, game="holdem", board=""):
    found = read_range(GAMES[game], text, parse_cards(board))
    return {frozenset(hole): weight for hole, weight in zip(found.holes.tolist(), found.weights.tolist(), strict=True)}


def spelt_out(hands):
    """From words such as `AKs`, `AKo`, `AA` and `AhKh=0.5`, by brute force. A later word replaces an earlier."""
    weights = {}
    for name, _, weight in (word.partition("=") for word in hands.split()):
        for low, high in combinations(DECK, 2):
            ranks = RANKS[high.rank] + RANKS[low.rank]
            suited = "" if high.rank == low.rank else "s" if high.suit == low.suit else "o"
            if name in (ranks, ranks + suited, f"{high}{low}", f"{low}{high}"):
                weights[frozenset((high, low))] = float(weight or 1)
    return {hole: weight for hole, weight in weights.items() if weight}


def with_kickers(top, kickers, suffix=""):
    return " ".join(f"{top}{kicker}{suffix}" for kicker in kickers)


@pytest.mark.parametrize(
    ("text", "hands"),
    [
        ("Axs", with_kickers("A", RANKS[:-1], "s")),
        ("AXO", with_kickers("A", RANKS[:-1], "o")),
        ("A2s+", with_kickers("A", RANKS[:-1], "s")),
        ("5x", "54 53 52"),
        ("4hxh", "4h3h 4h2h"),
        ("4xhh", "4h3h 4h2h"),
        ("3hx", "3h2c 3h2d 3h2h 3h2s"),
        ("QQ+", "QQ KK AA"),
        ("KTo+", "KTo KJo KQo"),
        ("KT+", "KT KJ KQ"),
        ("TK+", "KT KJ KQ"),
        ("A10s+", "ATs AJs AQs AKs"),
        ("1010-99", "TT 99"),
        ("A5s-A2s", "A5s A4s A3s A2s"),
        ("A2s – A4s", "A4s A3s A2s"),
        ("K4o-", "K4o K3o K2o"),
        ("JTs+", "JTs QJs KQs AKs"),
        ("AKs+", "AKs"),
        ("T9s-76s", "T9s 98s 87s 76s"),
        ("AKhh,QJss", "AhKh QsJs"),
        ("AAh", "AhAs AhAd AhAc"),
        ("AxKx", "AKs"),
        ("AA KK\nAKs; QJo,", "AA KK AKs QJo"),
        ("AsKs QdJd", "AsKs QdJd"),
        ("As Ks", "AsKs"),
        ("AA:0.5,KK", "AA=0.5 KK"),
        ("AA:1.0, KK: .333, QQ:0, JJ:1e-3", "AA KK=0.333 JJ=0.001"),
        ("AA:1 AQs+:0.25 AhKd:0.125", "AA AKs=0.25 AQs=0.25 AhKd=0.125"),
        ("AA:0.0,55", "55"),
        ("AA:0,55:1", "55"),
        ("QQ+,AA:0.5", "QQ KK AA=0.5"),
        ("AsAh:0.5,AA", "AA AsAh=0.5"),
        ("QQ+:0.5,AA,KK:0", "QQ=0.5 AA"),
        ("(AA,KK):0.5,QQ", "AA=0.5 KK=0.5 QQ"),
        ("(AA:0.5,KK)@50,QQ", "AA=0.25 KK=0.5 QQ"),
        ("(" * 20 + "AA:1" + "):1" * 20, "AA"),
        ("15%:AK:$s", "AKs"),
    ],
)
def test_a_range_holds_these_hands(text, hands):
    assert weights_of(text) == pytest.approx(spelt_out(hands))


def test_kinds_of_hands_take_weights_too():
    assert weights_of("set+:0.5,KK,AA", board="Kh9s2s") == pytest.approx(
        weights_of("99@50,22@50,KK,AA", board="Kh9s2s")
    )


def test_a_solver_s_export_of_every_combination_is_read_whole():
    weights = {hole: (1 + place % 1000) / 1000 for place, hole in enumerate(combinations(DECK, 2))}
    text = ",".join(f"{high}{low}:{weight:.6f}" for (low, high), weight in weights.items())
    assert weights_of(text) == pytest.approx({frozenset(hole): weight for hole, weight in weights.items()})


def test_a_suited_ace_against_queens():
    odds = equity(read_spot("holdem", ["Axs", "QhQd"], "2c7d9h"))
    assert odds.players[0].equity == pytest.approx(0.199, abs=0.0005)


@pytest.mark.parametrize(
    ("text", "advice"),
    [
        ("AKh", r"AhKh for two cards of that suit, or A\[Kh\] for one"),
        ("KK,AAs", "a pair cannot be suited"),
        ("Kxs+", "takes no"),
        ("AA,2xs", "cannot follow a 2"),
        ("KK,AA:75", "from 0 to 1"),
        ("AA:1.5", "from 0 to 1"),
        ("KK,AA:50%", r"write :0\.5 for a weight"),
        ("KK,AA:0,5", r"write :0\.5 for a weight"),
        ("AKs-A2o", "same step"),
        ("AA:0", "empty"),
        ("AA," * 20_000, "at most 32,000 characters"),
    ],
    ids=lambda text: text[:12],
)
def test_an_unclear_range_is_refused_with_advice(text, advice):
    with pytest.raises(InvalidInputError, match=advice):
        weights_of(text)


def test_omaha_points_to_its_own_way_to_write_a_weight():
    with pytest.raises(InvalidInputError, match="AA@50"):
        weights_of("AA:0.5", "omaha")
    assert len(weights_of("AA:75", "omaha")) == 6 * 16
