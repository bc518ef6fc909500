import json
import random
import re
from dataclasses import replace
from pathlib import Path

import pytest

from rundown_bots.coach.advice import advise
from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.from_solves import PLANS, SolvePlan, from_solves
from rundown_bots.coach.moments import moments
from rundown_bots.coach.review import judge, moments_of, review
from rundown_bots.coach.verdicts import Fault, Grade
from rundown_bots.play.learning import learn_from, summaries
from rundown_bots.play.resolving import Resolver
from rundown_bots.play.tendencies import Tendencies
from rundown_bots.strategy.history import history_at
from rundown_desktop.cli.commands import run_command
from rundown_engine.actions import Fold, Muck, Split, SplitBy
from rundown_engine.betting_state import BettingState
from rundown_engine.dealer import dealt_on, shuffled
from rundown_engine.events import Acted
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Limit
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import HouseRules, standard_setup
from rundown_engine.history.formats.files import Reader
from rundown_engine.history.formats.phh import read_hand, write_hand
from rundown_engine.history.record import HandRecord
from rundown_engine.notation import deal
from rundown_engine.view import action_for, as_seen, view_of

CHECKED_TO_THE_RIVER = "30 call Qs9s4d check check 2h check check 7s"
SITE_HANDS = Path(__file__).parents[4] / "shared" / "hands"


def record_of(hand, hero=1):
    seats = tuple(range(len(hand.stacks)))
    return HandRecord("1", hand, tuple(f"p{seat + 1}" for seat in seats), seats, len(seats), hero)


def last_decision(hole, line, game="omaha", other=None):
    other = other or "??" * GAMES[game].hole_size
    return review(record_of(deal(game, [1000, 1000], holes=f"{other} {hole}").play(line))).decisions[-1]


def test_folding_the_nuts_on_the_river_is_a_blunder():
    decision = last_decision("AsKs8d3c", f"{CHECKED_TO_THE_RIVER} pot fold")
    assert (decision.grade, decision.fault, decision.advice.equity) == (Grade.BLUNDER, Fault.FOLDED, 1)
    assert "the nut flush" in decision.advice.why


def test_checking_the_nuts_back_last_to_act_is_flagged():
    decision = last_decision("AsKs8d3c", f"{CHECKED_TO_THE_RIVER} check check")
    assert (decision.grade.is_fault, decision.fault) == (True, Fault.PASSIVE)
    assert decision.played.ev_bb == pytest.approx(6)


def test_calling_a_pot_bet_with_no_pair_is_a_mistake():
    decision = last_decision("KdJc6d3c", f"{CHECKED_TO_THE_RIVER} pot call")
    assert (decision.grade, decision.fault) == (Grade.MISTAKE, Fault.CALLED)
    assert decision.advice.price == pytest.approx(1 / 3)


@pytest.mark.parametrize("hole", ["QsJsJc2c", "Td8d7c6c", "AdKd5h2c", "KhTh8c3c"])
def test_a_short_stacks_last_call_is_worth_what_its_equity_and_price_say(hole):
    hand = deal("omaha", [3000, 3000, 150], holes=f"???????? ???????? {hole}")
    last = review(record_of(hand.play("30 call 120 call call 5c4s9h 360 call call"), 2)).decisions[-1]
    advice = last.advice
    assert advice.best.frequency == max(option.frequency for option in advice.options)
    assert last.played.ev_bb == pytest.approx(3 * (advice.equity / advice.price - 1), abs=1.5)


@pytest.mark.parametrize("seat", [2, 5])
def test_raising_double_suited_aces_is_fine(seat):
    hand = deal("omaha", [1000] * 6, holes="???????? " * seat + "AsAhKsQh").play("fold " * (seat - 2) + "pot")
    assert not review(record_of(hand, seat)).decisions[0].grade.is_fault


@pytest.mark.parametrize("hole, is_fault", [("AsKsQhJh", False), ("Kc8d4h2s", True)])
def test_a_three_bet_below_the_pot_is_graded_by_its_hand(hole, is_fault):
    hand = deal("omaha", [1000] * 6, holes="???????? " * 5 + hole).play("fold fold 35 95")
    assert review(record_of(hand, 5)).decisions[0].grade.is_fault == is_fault


def test_raising_top_set_with_the_nut_flush_draw_is_fine():
    hand = deal("omaha", [1000] * 6, holes="???????? " * 5 + "AsKsKdJc")
    hand = hand.play("fold call pot call fold fold call Kh9s2s check 80 pot")
    assert not review(record_of(hand, 5)).decisions[-1].grade.is_fault


def six_handed(seat, hole, line):
    return judge(list(moments(deal("omaha", [1000] * 6, holes="???????? " * seat + hole).play(line), seat))[-1])


def test_a_play_that_the_hand_never_makes_is_valued_with_good_play_after_it():
    """Top set always bets its last 20 bb into 180. Had it checked, it would have called a bet, and lost little."""
    decision = six_handed(
        2, "Qd9s9dTs", "call 45 fold call fold fold call 7c9c4d check 150 call 750 call fold 8d check"
    )
    assert decision.played.frequency < 0.05
    assert decision.played.ev_bb > 0.9 * decision.advice.best.ev_bb


def test_an_all_in_is_worth_about_as_much_as_a_raise_that_leaves_next_to_nothing():
    line = "35 fold call call call fold KsKc8s 90 call fold 215 call call 6s check check 240 "
    all_in, nearly = (six_handed(0, "6hJcKh9s", f"{line}{to}").loss_bb for to in (750, 700))
    assert all_in == pytest.approx(nearly, abs=8)


@pytest.mark.parametrize("hole", ["AsAd6s6d4s", "AsAh9s8h2c"])
def test_an_all_in_that_is_counted_is_not_faulted_for_a_call_that_is_only_estimated(hole):
    hand = deal("omaha5", [4000, 500, 1000, 1000], holes=hole).play("call call pot pot fold fold pot")
    assert not review(record_of(hand, 0)).decisions[-1].grade.is_fault


def test_opening_rubbish_first_to_act_is_not():
    hand = deal("omaha", [1000] * 6, holes="???????? " * 2 + "Ks7d2h2c").play("pot")
    assert review(record_of(hand, 2)).decisions[0].fault is Fault.OVERPLAYED


def test_folding_where_a_check_was_free_is_graded():
    decision = last_decision("AsKs8d3c", f"{CHECKED_TO_THE_RIVER} check fold")
    assert (decision.played.action, decision.grade) == ("fold", Grade.BLUNDER)


def figures_of(review):
    return [(each.grade, each.advice.equity, each.advice.options) for each in review.decisions]


def test_renaming_the_suits_or_reordering_the_cards_changes_nothing_and_another_seed_a_little():
    def reviewed(hole, flop, turn, seed=1):
        hand = deal("omaha", [1000] * 3, holes=f"???????? ???????? {hole}")
        return review(record_of(hand.play(f"35 call call {flop} check 60 call fold {turn} check 100"), 2), seed=seed)

    first, renamed = reviewed("AsJs9d8c", "Ts7s2h", "Kd"), reviewed("8d9cJhAh", "2sTh7h", "Kc")
    assert [each.advice.source for each in first.decisions] == ["tables", "solve", "solve"]
    assert figures_of(first) == figures_of(renamed)
    values = [reviewed("AsJs9d8c", "Ts7s2h", "Kd", seed).decisions[1].played.ev_bb for seed in (1, 2)]
    assert values[0] != values[1] and values[0] == pytest.approx(values[1], abs=4)


def with_suits_swapped(text):
    return re.sub(r"(?<=[2-9TJQKA])[shdc]", lambda suit: "hdcs"["shdc".index(suit[0])], text)


@pytest.mark.parametrize(
    ("game", "hole", "line"),
    [
        ("sohe", "AsAhKsKh7d2c", "???? AsKs 30 call Qs9s4d check 40"),
        (
            "omaha3b",
            "AsAhKsKh7d2c9c9dTs5h4h3c",
            f"30 call Qs9s4d Jh8h2d 6c6dKc {'?' * 24} AsKs9c9dAhTs5h4hKh7d2c3c check 40",
        ),
    ],
)
def test_suits_change_no_split_or_arrangement_nor_the_betting_after_it(game, hole, line):
    def figures(hole, line):
        hand = deal(game, [1000] * 2, holes=f"{'?' * len(hole)} {hole}").play(line)
        decisions = review(record_of(hand), depth=Depth.FIRST_LOOK).decisions
        assert any(each.played.sets_hands for each in decisions) and decisions[-1].played.to
        return [[(each.ev_bb, each.error_bb, each.played) for each in one.advice.options] for one in decisions]

    assert figures(hole, line) == figures(with_suits_swapped(hole), with_suits_swapped(line))


@pytest.mark.parametrize(("hole", "is_close"), [("AsKs8d3c", False), ("KdJc6d3c", True)])
def test_a_play_is_solved_again_only_while_its_grade_is_in_doubt(hole, is_close, monkeypatch):
    """The doubt is made here: a call is a fault from just what this one loses."""
    view = view_of(deal("omaha", [1000] * 2, holes=f"???????? {hole}").play(f"{CHECKED_TO_THE_RIVER} pot"), 1)
    monkeypatch.setitem(PLANS, Depth.FINAL, PLANS[Depth.FINAL]._replace(fewest=3, most=7))
    solved, solve = [], Resolver.solve
    monkeypatch.setattr(Resolver, "solve", lambda self, *spot: solved.append(self.seed) or solve(self, *spot))

    def call_after(is_a_fault):
        solved.clear()
        return from_solves(view, *history_at(view), "call", None, Depth.FINAL, 1, is_a_fault, 1).options[1].chips

    worth = call_after(lambda options, answer: False)
    call_after(lambda options, answer: options[0].chips - options[1].chips >= (-worth if is_close else 3))
    assert (len(set(solved)) > 3) == is_close


def test_the_share_shown_rests_on_all_the_solves_that_the_value_does(monkeypatch):
    view = view_of(deal("omaha", [1000] * 2, holes="???????? QdJc9h3c").play(f"{CHECKED_TO_THE_RIVER} pot"), 1)
    plan = PLANS[Depth.FINAL]
    monkeypatch.setitem(PLANS, Depth.FINAL, SolvePlan(plan.effort._replace(holdings=32), 16, 16))
    monkeypatch.setattr("rundown_bots.play.range_odds._DEALS", 200_000)
    advice = advise(view, played="call", depth=Depth.FINAL)
    call = next(option for option in advice.options if option.played)
    assert call.ev_bb == pytest.approx(18 * advice.equity - 6, abs=0.1)


def test_a_call_with_no_equity_is_a_fault_at_any_price():
    decision = last_decision("3c2d", "30 90 270 call KsQs9d check check Jh check check 7c 10 call", "holdem")
    assert (decision.played.ev_bb, decision.grade.is_fault) == (pytest.approx(-1, abs=0.2), True)


def test_a_pot_of_seven_is_marked_as_not_solved():
    hand = deal("omaha", [1000] * 7, holes="AsJs9d8c").play("call call call call call call check Ts7s2h check")
    advice = review(record_of(hand, 0)).decisions[-1].advice
    assert (advice.source, "seven or more" in advice.left_out[0]) == ("tables", True)


def test_a_sites_hand_gets_its_rake_from_the_hand():
    records = [outcome.record for _, outcome in Reader([Path(__file__).parents[2] / "cases" / "sites.txt"])]
    record = next(each for each in records if each.hand.rake and each.hero is not None)
    rake, pot = (
        moments_of(record, record.hero)[0].view.setup.rake,
        BettingState.after_events(record.hand.setup, record.hand.log).round.pot,
    )
    assert rake.taken_from(pot) == pytest.approx(record.hand.rake, abs=1)


def test_hidden_cards_and_the_run_out_change_nothing():
    line = "30 call Qs9s4d 40 call {} 100 pot call {}"
    first, second = (
        review(record_of(deal("omaha", [1000, 440], holes=f"{other} AsKsJdTc").play(line.format("2h", river))), seed=7)
        for other, river in (("QhQd3c3d", "7s"), ("5c6c7d8d", "9d"))
    )
    assert first == second
    assert len(first.decisions) == 3


@pytest.mark.parametrize(
    "game, hole, line, words",
    [
        ("omaha", "JsTd8c7h", "30 call 9s6d2c 40 call", "wrap"),
        ("omaha", "As5s8d3c", "30 call Ks9s2d 40 call", "outs to a straight or flush"),
        ("omaha", "AsKd8d3c", "30 call Qs9s4s check check 2s 40 call", "only one spade"),
        ("omaha", "AsKd8d3c", "30 call Qs9s4s check 60", "blocks the nut flush"),
        ("omaha8", "As2dKdQc", "30 call 5s7d8c check check 2c 40 call", "counterfeited your low, and leaves you only"),
        ("omaha8", "As2dKdQc", "30 call 5s7dJc check check 2c 40 call", "counterfeited your low draw"),
    ],
)
def test_the_why_is_in_a_players_words(game, hole, line, words):
    assert words in last_decision(hole, line, game).advice.why


def test_a_low_that_is_often_shared_is_called_out():
    hand = deal("omaha8", [1000] * 3, holes="???????? ???????? As2dJcTc")
    hand = hand.play("pot call call 4h7hKs check check check 8h pot call call Kd pot call call")
    assert "quarter" in review(record_of(hand, 2)).decisions[-1].advice.why


def test_the_coach_knows_whom_earlier_hands_showed_to_be_wild():
    line = f"{CHECKED_TO_THE_RIVER} pot call"
    record = record_of(deal("omaha", [1000, 1000], holes="2c3c5d6h QdJc8d3h").play(f"{line} show show"))
    players = [Tendencies(), Tendencies()]
    for _ in range(30):
        learn_from(as_seen(record.hand), dict(enumerate(players)))
    habits = summaries(players)
    stranger, known = (
        review(each).decisions[-1] for each in (record, read_hand(write_hand(replace(record, habits=habits))))
    )
    assert (stranger.played.against_them_bb, known.played.ev_bb) == (None, stranger.played.ev_bb)
    assert known.played.against_them_bb > known.played.ev_bb + 3
    assert not known.grade.is_fault
    assert review(replace(record, habits=("2 5", "1 x"))) == review(record)


def test_a_split_is_ranked_among_all_15_with_both_halves():
    hand = deal("sohe", [1000, 1000], holes="2c3c4c5c6c7c 8hAd5hKc7h8s").play("2c3c 8h8s")
    (decision,) = review(record_of(hand)).decisions
    best = decision.advice.best
    assert (len(decision.advice.options), best.holdem, decision.fault) == (15, "AdKc", Fault.SPLIT)
    assert best.share == pytest.approx((best.holdem_share + best.omaha_share) / 2)


def test_unknown_cards_get_a_message_and_no_grade():
    result = review(record_of(deal("omaha", [1000, 1000]).play("pot fold")))
    assert (result.decisions, "not known" in result.message) == ((), True)


@pytest.mark.parametrize("depth", [Depth.FIRST_LOOK, Depth.FINAL])
@pytest.mark.parametrize("limit", Limit)
@pytest.mark.parametrize("game", ONE_BOARD_GAMES.values(), ids=ONE_BOARD_GAMES)
def test_any_hand_is_reviewed_from_what_the_table_showed(game, limit, depth):
    rng = random.Random(f"{game.name} {limit}")
    stacks = (600, *(rng.choice([8, 70, 2000]) for _ in range(rng.randint(1, 2 if depth else game.max_players - 1))))
    setup = standard_setup(game, limit, stacks, 5, 10, ante=1, house=HouseRules(bet_before_arranging=limit is Limit.NO))
    deck, views = shuffled(rng), []
    hand = dealt_on(Hand.start(setup), deck)
    while not hand.finished:
        if turn := hand.turn:
            views += [view_of(hand, 0)] * (turn.seat == 0)
            action = action_for(
                turn.seat, rng.choice(["call"] * 4 + [turn.min_to or "call"] + ["fold"] * bool(turn.seat))
            )
        elif hand.phase is Phase.ARRANGING:
            action = Split(hand.to_arrange[0], hand.holes[hand.to_arrange[0]][:2])
        else:
            action = Muck(hand.to_show[0])
        hand = dealt_on(hand.apply(action), deck)
    assert [moment.view for moment in moments(hand, 0) if hasattr(moment.event, "verb")] == views
    for decision in review(record_of(hand, 0), depth=depth).decisions:
        advice, played = decision.advice, decision.played
        assert 0 <= advice.equity <= 1
        assert decision.loss_bb == max(option.ev_bb for option in advice.options) - played.ev_bb
        assert not decision.grade.is_fault or decision.loss_bb > played.gap_error_bb
        for option in (each for each in advice.options if each.action in ("check", "call")):
            assert option.ev_bb >= -advice.price * advice.pot_bb / (1 - advice.price) - 1e-3 or advice.is_first_in


@pytest.mark.parametrize(
    "stacks, hole, line",
    [
        ([1000] * 6, "Kc8s3d2h", "pot pot pot"),
        ([945, 572, 1483, 1030, 985, 985], "Js8s8d8c", "35 fold 120 fold fold call 485 850 call 1483"),
        ([1000] * 3, "AhKhJd8c", "call call check 4hTcTs check check check Qc check check check 8d 30 120 call"),
        ([130] * 3, "AhKhJd8c", "call call check 4hTcTs check check check Qc check check check 8d 30 119 call"),
    ],
)
def test_a_hopeless_play_in_a_rare_spot_is_a_fault_at_first_look(stacks, hole, line):
    hand = deal("omaha", stacks).play(line)
    seat = next(event.seat for event in reversed(hand.log) if isinstance(event, Acted))
    holes = " ".join(hole if each == seat else "????????" for each in range(len(stacks)))
    last = moments_of(record_of(deal("omaha", stacks, holes=holes).play(line), seat), seat)[-1]
    assert judge(last, depth=Depth.FIRST_LOOK).grade.is_fault


def cut_offs_all_in(hole, stack, before):
    holes = " ".join(["????"] * 7 + [hole])
    hand = deal("holdem", [1000] * 7 + [stack, 1000], holes=holes).play(f"fold fold fold fold {before} {stack}")
    return review(record_of(hand, 7), depth=Depth.FIRST_LOOK).decisions[-1]


@pytest.mark.parametrize(("hole", "is_fault"), [("5h4h", False), ("8s6s", False), ("2h2c", False), ("Jd3c", True)])
def test_a_limp_on_the_button_behind_three_others_is_graded_by_its_hand(hole, is_fault):
    hand = deal("holdem", [1000] * 6, holes=f"{'???? ' * 5}{hole}").play("call call call call")
    assert review(record_of(hand, 5)).decisions[-1].grade.is_fault == is_fault


def test_a_gap_between_two_values_of_the_tables_has_the_errors_of_both():
    best, *others = cut_offs_all_in("9s9d", 150, "fold").advice.options
    assert all(each.gap_error_bb >= best.gap_error_bb > 0 for each in others)


@pytest.mark.parametrize("hole, stack, before", [("5d5s", 67, "call"), ("KsQs", 120, 25), ("9s9d", 150, 25)])
def test_a_short_stacks_all_in_is_as_good_as_a_raise_that_commits_it(hole, stack, before):
    assert cut_offs_all_in(hole, stack, before).grade is Grade.BEST
    assert cut_offs_all_in("7s2d", stack, before).grade.is_fault


def test_what_the_table_did_for_an_absent_player_gets_no_grade():
    hand = deal("omaha", [1000, 1000], holes="???????? AsKs8d3c").play("30 call Qs9s4d 40")
    graded = [review(record_of(hand.apply(Fold(1, timed_out))), depth=Depth.FIRST_LOOK) for timed_out in (False, True)]
    assert [len(each.decisions) for each in graded] == [2, 1]
    dealt = deal("sohe", [1000, 1000], holes="???????????? 2c7dAsAhKsKh")
    split = [dealt.apply(Split(1, dealt.holes[1][:2], by)) for by in (SplitBy.PICKED, SplitBy.DEFAULT)]
    assert [len(review(record_of(each)).decisions) for each in split] == [1, 0]


@pytest.fixture
def hand_file(tmp_path):
    hand = deal("omaha", [1000, 1000], holes="???????? AsKs8d3c").play("30 call Qs9s4d 40 fold")
    (tmp_path / "hand.phh").write_text(write_hand(record_of(hand)))
    return str(tmp_path / "hand.phh")


def test_the_command_prints_json(hand_file, capsys):
    assert run_command(["review", hand_file, "--json", "--seed", "-3"]) == 0
    opened, folded = json.loads(capsys.readouterr().out)["decisions"]
    assert (opened["street"], opened["action"], folded["street"], folded["action"]) == (
        "preflop",
        "raise",
        "flop",
        "fold",
    )
    assert {(option["action"], option["to"]) for option in folded["options"]} >= {("call", None), ("raise", 180)}
    assert [option["ev_bb"] for option in folded["options"] if option["action"] == "fold"] == [0]
    assert folded["loss_bb"] > 0
    assert folded["grade"] in ("mistake", "blunder")


def test_the_command_says_what_it_cannot_grade(hand_file, capsys):
    assert run_command(["review", hand_file, "--player", "p1"]) == 0
    assert "not known" in capsys.readouterr().out
    assert run_command(["review", hand_file, "--player", "Zed"]) == 2
    assert "no hand has a player named Zed" in capsys.readouterr().err


@pytest.mark.skipif(not SITE_HANDS.is_dir(), reason="the real hands are not here")
@pytest.mark.parametrize("name", ["ggpoker/plo5-50-202104-straddle.txt", "ggpoker/plo-202104-stp.txt"])
def test_a_sites_hand_is_reviewed(name, capsys):
    assert run_command(["review", str(SITE_HANDS / name), "--json"]) == 0
    assert json.loads(capsys.readouterr().out.splitlines()[0])["decisions"]
