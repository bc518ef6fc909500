from dataclasses import replace
from decimal import Decimal

import numpy as np
import pytest

from rundown_bots.prize_pool import PrizePool
from rundown_bots.strategy.history import history_of
from rundown_bots.strategy.pools import starting_pool
from rundown_bots.study.charts import ChartTable, holdings, plays_at
from rundown_bots.study.leads import ChartMoment, moment_of, plan_after, suggested_range, why_no_flop
from rundown_bots.study.plan import SAVED_SPOTS, LockedPlay, LockRule, SavedSpots, StreetPlan, StudyPlan
from rundown_bots.study.preparing import spot_of
from rundown_bots.study.streets import SolveRequest
from rundown_bots.study.walk import Walk
from rundown_engine.documents import Document
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Acted
from rundown_engine.games import GAMES, Limit
from rundown_engine.hand_setup import Rake, Straddler
from rundown_engine.notation import deal

OPEN_AND_CALL = ("fold", "fold", "fold", "raise", "fold", "call")


def holdem(line, stacks=(500, 500, 500), **options):
    return deal("holdem", stacks, holes="2c7d AsAh KsKh", **options).play(line)


def at_the_end(hand, seat=1):
    return moment_of(hand, seat, len(hand.log))


def test_a_line_of_the_charts_gives_the_pot_the_stacks_and_who_acts_first():
    plan = plan_after(ChartTable(rake=Rake(Decimal(3), 300)), OPEN_AND_CALL)
    assert (plan.names, plan.pot, plan.stacks, plan.rake_cap) == (("BB", "BTN"), 750, (9650, 9650), 300)


def test_the_raiser_carries_more_aces_to_the_flop_than_the_caller():
    spot = spot_of(replace(plan_after(ChartTable(), OPEN_AND_CALL), board="Ks9h4h2c7d"))
    caller, raiser = (
        ((holes >> 2 == 12).sum(axis=1) >= 2) @ weights / weights.sum() for holes, weights, _ in spot.ranges
    )
    assert raiser > caller


@pytest.mark.parametrize(
    ("table", "line", "reason"),
    [
        (ChartTable(), ("raise",), "until the betting"),
        (ChartTable(seats=2), ("fold",), "has folded"),
        (ChartTable(seats=7), ("raise", *["call"] * 6), "7 players"),
        (ChartTable(seats=2, stack=3), ("raise", "call"), "all-in"),
    ],
)
def test_a_line_with_no_flop_to_solve_says_why(table, line, reason):
    assert reason in why_no_flop(table, line)


def test_a_replay_opens_at_its_decision_with_the_real_sizes_and_only_the_viewers_cards():
    hand = holdem("30 fold call Ad8c4h check 20 call Js 33 99 call")
    raise_at = [place for place, event in enumerate(hand.log) if isinstance(event, Acted)][-2]
    plan = moment_of(hand, 1, raise_at)
    assert (plan.board, plan.pot, plan.stacks, plan.names) == ("Ad8c4hJs", 105, (450, 450), ("BB", "BTN"))
    assert (plan.streets[0].line, plan.played, plan.added_hands) == ((33,), (33, 99, "call"), ((0, "AsAh"),))
    assert "Ks" not in repr(plan)


@pytest.mark.parametrize("options", [{}, {"ante": 2, "straddle": "utg"}, {"bomb_ante": 20}])
def test_the_stored_betting_gives_the_same_ranges_as_the_hand_itself(options):
    before = "" if "bomb_ante" in options else "60 call call" if options else "30 call call"
    hand = holdem(f"{before} Ad8c4h check 20 call fold Js", **options)
    plan, pool = at_the_end(hand), starting_pool(hand.setup.game)
    for player, seat in enumerate(plan.lead.seats):
        found = suggested_range(plan, plan.lead, player, (hand.board,))
        expected = pool.range_of(seat, history_of(hand.setup, hand.log).moves, (hand.board,))
        assert np.sort(found.weights)[::-1] == pytest.approx(np.sort(expected)[::-1][: len(found.weights)], rel=1e-4)


def test_a_hand_that_is_over_opens_at_its_last_decision():
    assert at_the_end(holdem("30 fold call Ad8c4h 40 fold")).streets[0].line == (40,)
    assert at_the_end(holdem("30 fold call Ad8c4h 470 call show show Js 3d")).board == "Ad8c4h"


def test_each_player_has_their_real_stack():
    plan = at_the_end(holdem("30 fold call Ad8c4h 470", stacks=(500, 500, 100)))
    assert (plan.stacks, plan.played) == ((470, 70), (470,))


def test_everyone_who_began_the_street_is_in_the_spot():
    plan = at_the_end(holdem("30 call call Ad8c4h 20 call 100 fold"))
    assert (plan.pot, plan.names, plan.streets[0].line) == (90, ("SB", "BB", "BTN"), (20, "call", 100, "fold"))


def test_a_player_who_was_all_in_before_the_street_has_a_claim_on_the_main_pot_only():
    plan = at_the_end(holdem("30 100 call call Ad8c4h 20 fold", stacks=(500, 500, 40)))
    assert (plan.stacks, plan.pot, plan.claims) == ((400, 400, 0), 240, (240, 240, 120))
    assert [pot.amount for pot in spot_of(plan).start.pots_after_rake()] == [120, 120]


def test_of_seven_players_the_first_to_fold_is_left_out():
    hand = deal("holdem", [500] * 7).play("call call call call call call check Ad8c4h 20")
    with pytest.raises(InvalidInputError, match="7 players stay in"):
        at_the_end(hand, 0)
    plan = at_the_end(hand.play("fold call fold"), 0)
    assert (len(plan.names), plan.left_out, plan.played) == (6, ("BB",), (20, "call", "fold"))


def test_a_player_who_folds_with_no_bet_to_call_is_left_out():
    plan = at_the_end(holdem("30 call call Ad8c4h fold 20 call"))
    assert (plan.names, plan.left_out, plan.pot, plan.played) == (("BB", "BTN"), ("SB",), 90, (20, "call"))


def test_a_tournament_hand_brings_its_prizes_and_the_other_stacks():
    hand = holdem("30 fold call Ad8c4h")
    plan = moment_of(hand, 1, len(hand.log), PrizePool((70, 30), (900,)))
    assert (plan.prizes, plan.other_stacks) == ((70, 30), (495, 900))


def test_before_the_flop_a_replay_opens_the_chart():
    moment = at_the_end(holdem("fold 60", straddle="utg"))
    assert moment == ChartMoment(
        ChartTable("holdem", "no", 3, 50, 0, Straddler.UNDER_THE_GUN, open_to=3), ("fold", "raise"), "AsAh"
    )


def test_carried_ranges_need_the_board_that_they_were_judged_on():
    plan = at_the_end(holdem("30 fold call Ad8c4h check check Js check check 3d"))
    with pytest.raises(InvalidInputError, match="those of the river"):
        spot_of(replace(plan, board="Ad8c4h"))


def test_a_saved_spot_reads_back_whole():
    plan = at_the_end(holdem("30 fold call Ad8c4h check 20", raked=True))
    lock = LockedPlay(("check", 20), LockRule.ALWAYS, "call", "set+")
    saved = SavedSpots().with_plan(
        " <b>one ", replace(plan, streets=(StreetPlan("", (20,), (lock,)), StreetPlan("2c")))
    )
    assert SAVED_SPOTS.read(SAVED_SPOTS.write(saved)) == saved
    assert list(saved.plans) == ["<b>one"]


def test_version_1_of_the_document_opens():
    body = """{"plans": {"a": {"game": "holdem", "limit": "no", "board": "Ks9h4h", "ranges": ["AA", "KK"],
        "streets": [{"card": "", "line": ["check", 375], "locks": [{"line": [], "habit": "never bluffs"}]}]}}}"""
    [street] = SAVED_SPOTS.read(Document("study spots", 1, body)).plans["a"].streets
    assert street == StreetPlan("", ("check", 375), (LockedPlay((), LockRule.NEVER_BLUFFS),), are_free=True)


def test_a_change_drops_the_locks_that_it_outdates():
    old = StudyPlan(
        played=(5,), streets=(StreetPlan("", (5,), (LockedPlay((), LockRule.NEVER_BETS),)), StreetPlan("2c"))
    )
    assert replace(old, is_fine=True).following(old).streets == old.streets
    assert replace(old, board="2s3s4s").following(old).streets == (StreetPlan("", (5,)),)
    assert replace(old, pot=1).following(old) == StudyPlan(pot=1)


def test_the_players_own_open_size_and_stacks_are_carried_to_the_flop():
    plan = plan_after(ChartTable(open_to=2.5, stacks=(100, 60, 100, 100, 100, 150)), OPEN_AND_CALL)
    assert (plan.pot, plan.stacks) == (550, (5750, 14750))
    assert plan_after(ChartTable(open_to=9), OPEN_AND_CALL).pot == 750
    straddled = ChartTable(seats=3, straddle=Straddler.UNDER_THE_GUN, open_to=2.5)
    assert plan_after(straddled, ("raise", "fold", "call")).pot == 1100


def test_the_big_blind_defends_more_against_a_smaller_open():
    def folds(table):
        return plays_at(table, OPEN_AND_CALL[:-1], holdings(GAMES["holdem"])).mix().frequencies[0]

    table = ChartTable("holdem", Limit.NO)
    assert folds(table._replace(open_to=2)) < folds(table._replace(open_to=4)) - 0.1


def test_a_real_line_that_is_rare_in_the_solution_is_solved_until_its_play_fits_its_values(monkeypatch):
    hand = deal("omaha", (950, 2048, 1460, 1111, 1703, 728), holes="???????? " * 5 + "KcJs2h2c")
    hand = hand.play("fold fold call call call check 6h3dJh check 10 call call 60 fold 240 call fold 8c check")
    plan = at_the_end(hand, 5)
    assert not Walk.of(plan, SolveRequest(0)).street.is_rough_at(("check",))
    monkeypatch.setattr("rundown_bots.study.walk._MOST_FINER_SOLVES", 0)
    assert Walk.of(plan, SolveRequest(0)).street.is_rough_at(("check",))
