import numpy as np
import pytest

from rundown_bots.odds.breakdown import breakdown
from rundown_bots.odds.notation.kind_words import WORDS
from rundown_bots.odds.notation.listing import parse_range
from rundown_bots.odds.notation.saved_ranges import SAVED_RANGES, SavedRanges
from rundown_bots.odds.range_text import read_range
from rundown_engine.cards import parse_cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES

OMAHA = GAMES["omaha"]
FLOP = parse_cards("Kh9s8s")


def masks(text, game="omaha", board=FLOP, **options):
    return set(read_range(GAMES[game], text, board, **options).masks.tolist())


@pytest.mark.parametrize(
    "text, same",
    [
        ("set+", "KK,99,88"),
        ("Top set, middle set", "KK,99"),
        ("nfd", "Ass"),
        ("second-nut flush draw+", "Ass,Kss"),
        ("fd!nfd", "ss!As"),
        ("top two:!fd", "K9!KK!99!88!ss"),
        ("AA:overpair-", "AA!KK!99!88!K9!K8!98"),
        ("20-card wrap", "JT76"),
        ("A:wrap", "A:(JT7,T76,QJT,765)"),
        ("nuts", "KK"),
    ],
)
def test_kinds_are_the_hands_that_a_player_would_list(text, same):
    assert masks(text) == masks(same)


@pytest.mark.parametrize("game, board", [("omaha8", "8h7d2d"), ("omaha8", "QsQh3s4s"), ("holdem", "9s8s7s6d5d")])
def test_a_kind_in_a_breakdown_can_be_typed(game, board):
    game, board = GAMES[game], parse_cards(board)
    holdings = read_range(game, "*", board, most=1000)
    for section in breakdown(game, holdings, board).sections:
        below = [child for top in section.shares for child in top.children if section.title != "Lows"]
        for share in (*section.shares, *below):
            assert parse_range(share.name, game, board).matches(holdings.holes).sum() == share.count, share.name


@pytest.mark.parametrize("game", ["omaha5-8", "holdem", "sohe"])
def test_every_word_works_in_every_game(game):
    game = GAMES[game]
    holes = np.random.default_rng(0).random((40, 52)).argsort(axis=1)[:, : game.hole_size].astype(np.uint8)
    on_board = np.isin(holes, FLOP).any(axis=1)
    text = ",".join(word for word, meaning in WORDS.items() if game.halves[-1].low or not meaning.is_low)
    for start in range(0, text.count(",") + 1, 40):
        found = parse_range(",".join(text.split(",")[start : start + 40]), game, FLOP).matches(holes)
        assert not found[on_board].any()
    assert (parse_range("pair+,no pair", game, FLOP).matches(holes) == ~on_board).all()


def test_a_narrow_range_of_six_cards_with_a_kind_is_exact():
    found = read_range(GAMES["omaha6"], "KsKdQh:nfd", FLOP)
    assert not found.is_sample
    assert set(found.masks.tolist()) == masks("KsKdQhAs**", "omaha6")


def test_sohe_rows_have_their_pair_first():
    sohe = GAMES["sohe"]
    sides = read_range(sohe, "set/AsQsJT", FLOP)
    assert (len(sides), sides.arranged, sides.is_sample) == (9 * 16, True, False)
    assert (sides.holes[:, 0] >> 2 == sides.holes[:, 1] >> 2).all()
    assert set(read_range(sohe, "(AsAh7d6d5c4c)", FLOP).holes[0, :2]) == set(parse_cards("AsAh"))


def test_a_sample_repeats_with_its_seed_and_keeps_the_weights():
    text = "AA,KK@10,*@1"
    whole, one, again, other = (
        read_range(OMAHA, text, FLOP, most=most, seed=seed) for most, seed in ((10**6, 0), (500, 1), (500, 1), (500, 2))
    )
    assert (whole.is_sample, one.is_sample, len(set(one.masks.tolist()))) == (False, True, 500)
    assert one.masks.tolist() == again.masks.tolist() != other.masks.tolist()

    def aces(found):
        return found.weights[(found.holes >> 2 == 12).sum(axis=1) >= 2].sum() / found.weights.sum()

    assert aces(one) == pytest.approx(aces(whole), abs=0.01)


def test_a_heavy_holding_is_always_sampled_and_keeps_its_share():
    found = read_range(GAMES["holdem"], "AsAh,*@1", most=100, seed=3)
    assert (len(found), found.weights.max() / found.weights.sum()) == (100, pytest.approx(100 / 1425))


def test_a_range_that_the_board_rules_out_is_refused():
    with pytest.raises(InvalidInputError, match="in use"):
        read_range(OMAHA, "KhKs**", FLOP)


def test_saved_ranges_are_called_by_name_and_may_use_each_other():
    saved = SavedRanges().with_range("Big pairs", "AA,KK").with_range("#3-bet", "#bigpairs:$ds")
    assert SAVED_RANGES.read(SAVED_RANGES.write(saved)) == saved
    assert masks("#3-BET!AA, #big pairs:set", saved=saved.texts) == masks("KK$ds!AA,(AA,KK):set")
    assert saved.with_range("BIGPAIRS", "QQ+").texts == {"3-bet": "#bigpairs:$ds", "BIGPAIRS": "QQ+"}
    assert masks("#x", "sohe", saved={"x": "AsAh/QdJdTh9h"}) == masks("AsAh/QdJdTh9h", "sohe")


@pytest.mark.parametrize(
    "saved, problem",
    [
        ({"a": "#b", "b": "AA,#a"}, "in #a, in #b, #a is made from itself"),
        ({"a": "AKQJT"}, "in #a, the pattern has 5 cards"),
        ({"a": "#b," * 99 + "A", "b": "#c," * 99 + "A", "c": "A"}, "250 patterns"),
    ],
)
def test_a_fault_in_a_saved_range_names_it(saved, problem):
    with pytest.raises(InvalidInputError, match=problem):
        masks("#a", saved=saved)


@pytest.mark.parametrize("name", ["", "a,b", "<b>", "x" * 41])
def test_a_name_that_could_not_be_typed_is_refused(name):
    with pytest.raises(InvalidInputError, match="a name has"):
        SavedRanges().with_range(name, "AA")
