"""The trained tables, and what is read from them."""

import numpy as np
import pytest
from hypothesis import given, settings

from rundown_bots.odds.arrays import DECK_SIZE
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.prize_pool import PrizePool
from rundown_bots.strategy import trained
from rundown_bots.strategy.board_features import BoardReading
from rundown_bots.strategy.history import history_at, history_of
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.pools import Pool, pool_for
from rundown_bots.strategy.preflop import ACTIONS, PreflopSpot, table_setup
from rundown_engine.actions import Raise
from rundown_engine.cards import ACE, parse_cards
from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Limit
from rundown_engine.hand_setup import Straddler
from rundown_engine.notation import deal
from rundown_engine.view import view_of
from tests.random_play import played_hands_of_one_board_games


def rows(text):
    return np.array([parse_cards(word) for word in text.split()], dtype=np.uint8)


def overall(game, line="", seats=6, stack=100, **options):
    spot = PreflopSpot.start(table_setup(GAMES[game], seats, stack, **options)).after(*line.split())
    holes = random_holes(GAMES[game], np.arange(DECK_SIZE), 1500, np.random.default_rng(0))
    return dict(zip(ACTIONS, spot.chart(holes).overall(), strict=True))


@settings(max_examples=60)
@given(played_hands_of_one_board_games)
def test_every_choice_on_the_menu_is_legal(steps):
    for hand in (hand for hand in steps if hand.turn):
        menu = history_at(view_of(hand, hand.turn.seat))[1].menu
        assert any(menu.played)
        assert bool(menu.amounts) == hand.turn.can_raise
        for choice, to in menu.amounts.items():
            hand.apply(Raise(hand.turn.seat, to))
            assert menu.amounts[menu.choice_of_raise(to)] == menu.amounts[choice]


@pytest.mark.parametrize(("to", "choice"), [(10, Choice.SMALL), (35, Choice.MEDIUM), (60, Choice.POT)])
def test_a_real_bet_counts_as_the_nearest_size(to, choice):
    hand = deal("omaha", [1000] * 2).play(f"30 call Ks8d2c {to}")
    assert history_of(hand.setup, hand.log).moves[-1].choice is choice


@pytest.mark.parametrize("game", ONE_BOARD_GAMES)
def test_later_seats_open_more_and_nobody_limps_before_the_blinds(game):
    first, button = overall(game), overall(game, "fold fold fold")
    assert 0.05 < first["raise"] < button["raise"] - 0.05 < 0.7
    assert first["call"] == button["call"] == 0


def test_antes_widen_and_rake_narrows():
    """A pot-sized raise grows with the antes, so they widen the steal and not the defence."""
    steal, defence = "fold fold fold", "fold fold fold raise fold"
    assert overall("omaha", steal, ante=0.25)["fold"] < overall("omaha", steal)["fold"]
    assert overall("omaha", defence, raked=True)["fold"] > overall("omaha", defence)["fold"]


def test_a_short_stack_in_holdem_goes_all_in():
    assert PreflopSpot.start(table_setup(GAMES["holdem"], 2, 10)).after("raise").raise_to in (1000, None)


def test_a_straddler_acts_last():
    spot = PreflopSpot.start(table_setup(GAMES["omaha"], 6, 100, straddle=Straddler.UNDER_THE_GUN))
    assert (spot.position, spot.raise_to) == ("MP", 750)
    assert spot.after("fold", "fold", "fold", "fold", "call").actions == ("call", "raise")


def test_suits_and_connections_count_for_each_hand():
    chart = PreflopSpot.start(table_setup(GAMES["omaha"], 6, 100)).chart(
        rows("AsAhJsTh AsAh7d2c JsTh9s8h JsTh9d8c Js7h3d2c")
    )
    good_aces, bad_aces, suited, rainbow, rubbish = chart.values[ACTIONS.index("raise")]
    assert good_aces > bad_aces > 0 > rubbish
    assert suited > rainbow > rubbish


def test_a_four_bet_is_mostly_aces():
    hand = deal("omaha", [1000] * 6).play("pot fold fold pot fold fold pot")
    history = history_of(hand.setup, hand.log)
    pool = pool_for(history, 2000)
    has_aces = (pool.holes >> 2 == ACE).sum(axis=1) >= 2
    assert pool.ranges(history)[2] @ has_aces > 0.5 > 0.04 > pool.prior @ has_aces / pool.prior.sum()


@pytest.mark.parametrize("game, usual, smaller", [("omaha", 120, 100), ("omaha8", 120, 85), ("holdem", 86, 65)])
def test_a_smaller_three_bet_is_as_strong_as_a_usual_one_at_a_better_price(game, usual, smaller):
    def read(to):
        hand = deal(game, [1000] * 6).play(f"35 fold fold {to} fold fold")
        history = history_of(hand.setup, hand.log)
        pool = pool_for(history, 2000)
        ranges, play = pool.ranges(history), pool.play(history.point(hand.turn))
        folds, calls = play.frequencies[: Choice.SMALL] @ ranges[2]
        return ranges[5] @ pool.described(history.boards).strengths, folds, 1 - folds - calls

    (strength, folds, raises), (usual_strength, usual_folds, usual_raises) = read(smaller), read(usual)
    assert strength == pytest.approx(usual_strength, abs=0.03)
    assert folds < usual_folds
    assert raises < usual_raises + 0.12


@pytest.mark.parametrize("line", ["", "call", "fold fold 35", "20 60"])
def test_the_likelihoods_of_a_decision_add_up(line):
    hand = deal("omaha", [1000] * 6).play(line)
    point = history_of(hand.setup, hand.log).point(hand.turn)
    likelihoods = Pool(trained.trained_table(GAMES["omaha"]), rows("AsAhKsKh Js7h3d2c")).play(point).likelihoods(0.1)
    assert likelihoods.sum(axis=0) == pytest.approx(1, abs=1e-5)
    assert (likelihoods > 0).all(axis=1).tolist() == list(point.menu.possible)


def test_a_limper_is_taken_for_a_loose_player_and_a_raiser_is_not():
    def strength(line):
        hand = deal("omaha", [1000] * 6).play(line)
        history = history_of(hand.setup, hand.log)
        pool = pool_for(history, 2000)
        return pool.ranges(history)[2] @ pool.described(history.boards).strengths

    assert 0.5 < strength("call") < 0.75 < min(strength("20"), strength("35"))


def test_a_bubble_makes_a_middle_stack_fold_more_to_an_all_in():
    hand = deal("holdem", [150, 150, 20, 400]).play("fold 400 fold")
    holes = random_holes(GAMES["holdem"], np.arange(DECK_SIZE), 1500, np.random.default_rng(0))
    pool = Pool(trained.trained_table(GAMES["holdem"]), holes)
    for_chips, for_prizes = (
        pool.play(history_of(hand.setup, hand.log, prizes).point(hand.turn)).values[Choice.CALL].mean()
        for prizes in (None, PrizePool([40, 30, 30]))
    )
    assert for_prizes < for_chips - 10


def test_a_holdings_share_follows_the_board():
    shares = BoardReading(GAMES["omaha"], (parse_cards("Ks9s4d"),)).features(
        rows("KhKdAsQs 4h4cJd2h AsQsJh3d 7h6c3h2d")
    )[0]
    assert shares[0] > 0.85 and shares[0] > max(shares[1:3]) and min(shares[1:3]) > 0.5 > 0.3 > shares[3]


@pytest.mark.parametrize(
    ("line", "message"), [("fold shove", "not an action"), ("fold " * 6, "is over"), ("check", "cannot check")]
)
def test_a_bad_line_is_named(line, message):
    with pytest.raises(InvalidInputError, match=message):
        overall("omaha", line)


def test_other_games_borrow_the_nearest_table():
    names = {game: trained.table_name(GAMES[game]) for game in ("omaha6", "omaha5-8", "omaha6-8", "sohe", "holdem")}
    assert names == {"omaha6": "omaha5", "omaha5-8": "omaha8", "omaha6-8": "omaha8", "sohe": "sohe", "holdem": "holdem"}
    assert overall("omaha8", limit=Limit.FIXED)["raise"] > 0.05


def test_two_seats_have_a_table_of_their_own_and_more_seats_do_not_use_it(tmp_path):
    def charts(folder):
        table = trained.TrainedTable(GAMES["holdem"], folder / "holdem.npz")
        hands = (deal("holdem", [1000] * seats) for seats in (2, 3))
        points = [history_of(hand.setup, hand.log).point(hand.turn) for hand in hands]
        return [Pool(table, rows("Kh7d 5s4s")).play(point).values.tolist() for point in points]

    (tmp_path / "holdem.npz").write_bytes(trained.table_path("holdem").read_bytes())
    (own_two, own_three), (general_two, general_three) = charts(trained.table_path("holdem").parent), charts(tmp_path)
    assert (own_two != general_two, own_three == general_three) == (True, True)


def test_the_heads_up_button_in_holdem_plays_most_hands_and_limps_more_when_short():
    deep, short = overall("holdem", seats=2), overall("holdem", seats=2, stack=15)
    assert deep["raise"] > 0.45 and deep["fold"] < 0.15 and deep["call"] < short["call"]


def test_a_damaged_table_is_named(tmp_path):
    (tmp_path / "omaha.npz").write_bytes(trained.table_path("omaha").read_bytes()[:5000])
    with pytest.raises(RundownError, match="cannot be read"):
        trained.read_table(tmp_path / "omaha.npz")


def test_a_thinned_sample_stands_for_the_whole():
    odds, rng = np.append(np.arange(200.0), 9000), np.random.default_rng(0)
    totals = np.zeros(len(odds))
    for _ in range(400):
        picks, chances = thinned(odds, 40, rng)
        totals[picks] += 1 / chances / 400
        assert (len(picks), chances[-1]) == (40, 1)
    assert totals[0] == 0
    assert totals[100:] == pytest.approx(1, abs=0.35)
