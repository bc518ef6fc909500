from collections import Counter
from math import comb

import numpy as np
import pytest

from rundown_bots.odds.arrays import combinations_of
from rundown_bots.odds.starting_kinds import starting_kinds
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES, ONE_BOARD_GAMES


@pytest.mark.parametrize(
    ("game", "hole", "path"),
    [
        ("omaha", "AsAhKsKh", "Aces / With a second pair / Double-suited"),
        ("omaha", "AsAhJsTd", "Aces / With connected cards / Single-suited"),
        ("omaha", "AsAhAd2c", "Aces / Three of a kind / Rainbow"),
        ("omaha", "KsKh7s2s", "Kings / With loose cards / Three or more of a suit"),
        ("omaha", "9s9h3d3c", "Two pairs / Nines to sixes / Rainbow"),
        ("omaha", "QsQhJdTc", "Other pairs / Queens to tens / Rainbow"),
        ("omaha", "AsKhQsTh", "Broadways / Double-suited"),
        ("omaha", "As2h3d4c", "Rundowns / No gap / Rainbow"),
        ("omaha", "Js9h8d6c", "Rundowns / Two gaps / Rainbow"),
        ("omaha", "As9s8d7c", "Suited aces / Three connected / Single-suited"),
        ("omaha", "Ah9s8s2c", "Other hands / Unconnected / Single-suited"),
        ("omaha8", "AsAh2s3h", "A-2 with a 3 or 4 / Aces / Double-suited"),
        ("omaha8", "KsQhJd8c", "No low / Rundowns / Rainbow"),
        ("omaha5", "Ts9h8s7h2d", "Rundowns / No gap / Double-suited"),
        ("omaha6", "AsKsQhJh3d2d", "Broadways / Triple-suited"),
        ("holdem", "7s7h", "Pairs / Nines to sixes"),
        ("holdem", "9s7s", "Connectors / One gap / Suited"),
        ("holdem", "As2h", "Ace and a low card / Offsuit"),
        ("sohe", "9s8hAsAd7h6d", "Hold’em: pairs / Omaha: rundowns / Single-suited"),
    ],
)
def test_a_hand_is_filed_where_a_player_would_look(game, hole, path):
    [kind] = starting_kinds(GAMES[game], np.array([parse_cards(hole)]))
    assert " / ".join(each.name for _, each in kind.walk()) == path


@pytest.mark.parametrize("game", ONE_BOARD_GAMES.values(), ids=ONE_BOARD_GAMES)
def test_every_holding_is_of_one_kind_at_each_level(game):
    holes = np.random.default_rng(1).random((3000, 52)).argsort(axis=1)[:, : game.hole_size].astype(np.uint8)
    kinds = starting_kinds(game, holes)
    assert sorted(np.concatenate([kind.rows for kind in kinds])) == list(range(len(holes)))
    for _, kind in (each for top in kinds for each in top.walk()):
        if kind.children:
            assert sorted(np.concatenate([child.rows for child in kind.children])) == list(kind.rows)
            assert max(Counter(child.name for child in kind.children).values()) == 1


def test_the_omaha_kinds_have_the_sizes_that_counting_gives():
    kinds = {kind.name: kind for kind in starting_kinds(GAMES["omaha"], combinations_of(52, 4))}
    assert len(kinds["Aces"].rows) == comb(52, 4) - comb(48, 4) - 4 * comb(48, 3)
    assert len(kinds["Two pairs"].rows) == comb(11, 2) * 6 * 6
    assert len(kinds["Broadways"].rows) == comb(5, 4) * 4**4
    assert len(kinds["Rundowns"].children[0].rows) == 9 * 4**4  # A234 up to QJT9
