import pytest

from rundown_bots.coach.kinds import kinds_held
from rundown_bots.odds.ranges import Range
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES


def test_a_rare_set_is_shown_and_each_kind_means_only_itself():
    weights = {"KsKd3c3d": 1, "AsAh7c3d": 20, "KdJc4c3d": 30, "KdQsJsTd": 9, "7c6c4d3h": 40}
    holdings = Range([parse_cards(hole) for hole in weights], list(weights.values()))
    [likely] = kinds_held(GAMES["omaha"], holdings, parse_cards("Kh9s2s"), seat=1)
    expected = {"Set": 0.01, "Pair + draw": 0.09, "Overpair": 0.2, "Top pair": 0.3, "Nothing": 0.4}
    assert dict(likely.kinds) == pytest.approx(expected)
