import random
import statistics
from decimal import Decimal

import pytest

from rundown_bots.odds.all_in import expected_nets
from rundown_desktop.screens.review.progress.curves import curves
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand_setup import standard_setup
from rundown_engine.history.formats.files import Pasted
from rundown_engine.history.record import HandRecord
from rundown_engine.library import luck, tournaments
from rundown_engine.library.habits import HABITS, SHARES
from rundown_engine.library.importing import import_hands
from rundown_engine.library.search import Filter
from rundown_engine.library.stats import Scope, stats_by_purse, table_tallies
from rundown_engine.notation import deal
from tests.engine.history.samples import SIDE_POT, SITES, THRICE
from tests.random_play import random_steps


def add(store, hand, sitting="s"):
    count = len(hand.stacks)
    names = hand.setup.positions
    store.add_hand(sitting, HandRecord(str(store.hand_count()), hand, names, tuple(range(count)), count, hero=0), 0)


def rates(tally):
    return {habit.key: tuple(tally.rate(habit)) for habit in (*HABITS, *SHARES) if tally.rate(habit).could}


def test_each_habit_counts_its_chances(store):
    hand = deal("holdem", [1000] * 4, holes="AsAh KsKh 2c7d 9c9d")
    add(store, hand.play("fold 30 90 fold call Ad8c4h 100 call Js check check 3d check 50 call show show"))
    tallies = table_tallies(store, "s")
    assert rates(tallies["CO"]) == {"vpip": (0, 1), "pfr": (0, 1), "steal": (0, 1)}
    assert rates(tallies["BB"]) == {"vpip": (0, 1), "pfr": (0, 1)}
    both = {"vpip": (1, 1), "pfr": (1, 1), "aggression": (1, 2), "went_to_showdown": (1, 1)}
    stayed = dict.fromkeys(("fold_to_three_bet", "four_bet", "fold_to_continuation_bet", "won_at_showdown"), (0, 1))
    assert rates(tallies["BTN"]) == both | stayed | {"steal": (1, 1)}
    fought = dict.fromkeys(("three_bet", "continuation_bet", "won_at_showdown"), (1, 1))
    assert rates(tallies["SB"]) == both | fought | {"fold_to_steal": (0, 1), "check_raise": (0, 1)}


def test_a_walk_is_no_chance_and_a_checked_big_blind_is_not_voluntary(store):
    add(store, deal("holdem", [1000] * 2).play("fold"))
    add(store, deal("holdem", [1000] * 2, holes="AsAh KsKh").play("call check 2c3d4h 10 fold"))
    assert rates(table_tallies(store, "s")["BB"])["vpip"] == (0, 1)


def test_a_lost_60_percent_all_in_parts_the_two_lines(store):
    # On the turn, 18 of the 44 cards beat the jacks: nine hearts, and three each of aces, kings and fives.
    hand = deal("holdem", [1000] * 2, holes="JsJc AhKh").play("call check 2h3h4c check check 9d 990 call show show Ad")
    add(store, hand)
    luck.settle_all_ins(store, luck.unsettled(store, Scope()), expected_nets)
    assert luck.unsettled(store, Scope()) == []
    tally, lines = stats_by_purse(store, Scope())["chips"].overall, curves(store, Scope()).big_blinds
    fair = 200 * 26 / 44 - 100
    assert (tally.net_bb, tally.adjusted_bb) == (-100, pytest.approx(fair))
    assert [line[-1] for line in lines] == pytest.approx([-100, fair, -100, 0], abs=0.001)
    assert stats_by_purse(store, Scope(player="BTN"))["chips"].overall.adjusted_bb == pytest.approx(-fair)


def test_luck_adds_up_to_nothing_over_three_boards_with_fees_and_a_cash_drop(store):
    import_hands(store, [Pasted(THRICE)])
    lucks = luck.luck_in(store.hand(1).hand, expected_nets)
    assert sum(lucks) == pytest.approx(0, abs=1e-6) and lucks[:2] == [0, 0] and 0 < abs(lucks[3]) < 2300
    assert luck.luck_in(store.hand(1).hand, expected_nets, quickly=True) == pytest.approx(lucks, abs=0.01 * 6900)


def test_the_win_rate_and_its_interval_agree_with_the_hands(store):
    rng, setup = random.Random(3), standard_setup(GAMES["omaha"], Limit.POT, (1000,) * 3, 5, 10)
    hands = [random_steps(setup, rng)[-1] for _ in range(60)]
    for hand in hands:
        add(store, hand)
    add(store, hands[0], "arena match")
    won, tally = [hand.nets[0] / 10 for hand in hands], stats_by_purse(store, Scope())["chips"].overall
    assert (tally.hands, tally.per_100(tally.net_bb)) == (60, pytest.approx(100 * statistics.mean(won)))
    assert tally.interval == pytest.approx(196 * statistics.stdev(won) / 60**0.5)
    lines = curves(store, Scope()).amounts
    assert lines.winnings[1] == hands[0].nets[0] and lines.winnings == pytest.approx(lines.showdown + lines.no_showdown)


def test_currencies_and_chips_stay_apart_and_exact(store):
    import_hands(store, [Pasted(SITES)])
    add(store, deal("holdem", [1000] * 2).play("fold"))
    nets = {purse: each.overall.net for purse, each in stats_by_purse(store, Scope()).items()}
    assert nets == {"USD": Decimal("82.51"), "EUR": Decimal("-3.25"), "tournament": -160, "chips": 5}
    assert list(stats_by_purse(store, Scope(Filter(purse="USD")))["USD"].by_position) == ["BTN", "BB"]


def test_scoops_and_halves(store):
    import_hands(store, [Pasted(SIDE_POT)])
    add(store, deal("omaha8", [10] * 2, holes="As2sKdKh QsQhJdJh").play("call show show 3c4d5h 9s Tc"))
    scoops, halves, *_ = SHARES
    assert stats_by_purse(store, Scope())["chips"].overall.rate(scoops) == (1, 1)
    zoe = stats_by_purse(store, Scope(player="Zoë"))["EUR"].overall
    assert (zoe.rate(scoops), zoe.rate(halves)) == ((0, 1), (1, 1))


def test_a_tournaments_result_is_told_only_where_the_hands_tell_it(store):
    import_hands(store, [Pasted(SITES)])
    (own,) = tournaments.entries(store, Scope())
    assert (own.purse, own.place, own.net) == ("INR", 3, Decimal("60.50"))
    (other,) = tournaments.entries(store, Scope(player="Otto"))
    assert (other.won, other.net) == (45, None)
