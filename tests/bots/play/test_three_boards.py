"""The bots and the coach in Three-Board Omaha."""

import random
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from rundown_bots.arena.blocks import Terms
from rundown_bots.arena.match import play_match
from rundown_bots.coach.advice import advise
from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.likely import likely_holes
from rundown_bots.coach.review import review
from rundown_bots.coach.verdicts import Grade, Source
from rundown_bots.odds.three_boards.arrangements import Arrangements
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_bots.odds.three_boards.starting import starting_shares
from rundown_bots.play.bot import Bot
from rundown_bots.play.levels import LEVELS
from rundown_bots.play.three_boards.before_the_flops import opening, ranges_after
from rundown_bots.play.three_boards.solving import USUAL, ThreeBoardSolver
from rundown_bots.play.three_boards.weighing import weigh
from rundown_bots.practice.drills import puzzle
from rundown_bots.practice.drills.problem import seated
from rundown_bots.practice.trainer.takeover import take_over
from rundown_bots.prize_pool import PrizePool
from rundown_bots.strategy.history import history_at
from rundown_engine.actions import Muck, Split
from rundown_engine.cards import DECK, cards_text, parse_cards
from rundown_engine.dealer import dealt_on, shuffled
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import Limit
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import standard_setup
from rundown_engine.history.formats.phh import read_hands
from rundown_engine.notation import deal
from rundown_engine.view import action_for, view_of
from tests.random_play import random_decision

HIDDEN = "??" * 12
CASES = list(read_hands((Path(__file__).parents[2] / "cases" / "three-boards.phhs").read_text(encoding="utf-8")))
FLOPS = "KhKc4h Ts7s2h 9d8c3d"
LOCKED = "KsKd3c2cAsQs9h8hJdTd7d6d"
NOTHING = "Jc6c3s2dQd5c4s3hAh6s5h2s"


def on_the_button(hole, play, other=HIDDEN):
    return deal("omaha3b", [1000, 1000], holes=f"{other} {hole}").play(f"call check {FLOPS} {other} {hole} {play}")


def values_of(hand, **options):
    view = view_of(hand, hand.turn.seat)
    found = weigh(view, *history_at(view), ThreeBoardSolver(USUAL), **options).options
    return {option.answer: option.chips for option in found}


@pytest.mark.parametrize(
    ("seed", "limit", "stacks", "options"),
    [
        (1, Limit.POT, (1000, 1000), {}),
        (2, Limit.NO, (25, 400, 1000), {"straddle": "utg"}),
        (3, Limit.FIXED, (300, 300, 300), {"raked": True}),
        (4, Limit.POT, (15, 200, 90), {"bomb_ante": 20}),
    ],
)
def test_a_bot_has_a_legal_answer_to_any_play_of_the_others(seed, limit, stacks, options):
    rng, prizes, decisions = random.Random(seed), PrizePool([70, 30], [500]) if seed == 4 else None, 0
    for _ in range(3):
        deck = shuffled(rng)
        hand = dealt_on(Hand.start(standard_setup(GAME, limit, stacks, 5, 10, **options)), deck)
        while not hand.finished:
            bot = Bot(rng.choice(["master", "beginner"]), seed, prize_pool=prizes, may_solve=False)
            if hand.turn and hand.turn.seat == 1:
                action, decisions = action_for(1, bot.act(view_of(hand, 1))), decisions + 1
                assert np.isfinite([(each.chips, each.frequency) for each in bot.weighed]).all()
            elif hand.phase is Phase.ARRANGING and 1 in hand.to_arrange:
                action = Split(1, bot.arrange(view_of(hand, 1)))
            else:
                action = Muck(hand.to_show[0]) if hand.to_show else random_decision(hand, rng)
            hand = dealt_on(hand.apply(action), deck)
    assert decisions >= 3


def test_a_bot_plays_the_same_whatever_the_others_hold():
    def weighed(other):
        bot = Bot("master", seed=1)
        bot.act(view_of(on_the_button(LOCKED, "pot", other), 1))
        return bot.weighed

    assert weighed(NOTHING) == weighed(HIDDEN)


def test_a_locked_board_never_folds_and_three_poor_hands_do():
    assert values_of(on_the_button(LOCKED, "pot"))["call"] > 20
    assert values_of(on_the_button(NOTHING, "pot"))["call"] < 0


def test_on_the_river_three_locks_are_worth_the_pot_only_once_their_blockers_count():
    """Without blockers an opponent may hold the same cards, and tie."""
    hole, flops = "KsKd2c3cTsTc2d3dQsQc2h3h", "KhKc7d ThTd5c QhQd8s"
    hand = deal("omaha3b", [30, 30], holes=f"{HIDDEN} {hole}").play(f"call check {flops} {HIDDEN} {hole}")
    hand = hand.play("check check 4s 9h 6c check check 9c 4h 2s pot")
    assert values_of(hand)["call"] == pytest.approx(40)
    assert values_of(hand, sees_blockers=False)["call"] < 39


def test_each_level_arranges_at_least_as_well_as_the_one_below():
    shares = []
    for seed in range(6):
        deck = shuffled(random.Random(seed))
        hand = deal("omaha3b", [100, 100], holes=cards_text(deck[:12]))
        view = view_of(hand.play(f"call check {' '.join(cards_text(deck[at : at + 3]) for at in (12, 15, 18))}"), 0)
        ranked = Arrangements(view.hole, view.boards, deals=1000)
        shares.append([ranked.of(Bot(level, seed).arrange(view)).share for level in list(LEVELS)[:4]])
    assert (np.diff(np.mean(shares, axis=0)) > 0).all()


def test_high_pairs_start_ahead_of_low_trips_and_raise():
    good, poor = "AsAhKsKdQhQcJdJcTs9h8d7c", "2c2d2h2s3c3d3h7s7d7h8cKc"
    assert starting_shares([parse_cards(good), parse_cards(poor)])[0] > 0.7
    raised, first_in = (deal("omaha3b", [1000] * 2, holes=f"{poor} {good}").play(play) for play in ("pot", ""))
    assert [Bot("master", 1).act(view_of(hand, hand.turn.seat)) for hand in (first_in, raised)] == [30, "fold"]


def opening_after(play, seats=2):
    hand = deal("omaha3b", [1000] * seats).play(play)
    history, point = history_at(view_of(hand, hand.turn.seat))
    return opening(history.moves, point), ranges_after(history.moves)[hand.turn.seat]


def test_before_the_flops_a_raise_foresees_the_re_raise_and_a_limp_is_defended():
    against_a_limp, anything = opening_after("call")
    assert 0.3 < against_a_limp.frequencies[-1] @ anything < 0.65 and against_a_limp.frequencies[-1][0] < 0.05
    raised, limpers = opening_after("call pot")
    assert raised.frequencies[-1] @ limpers > 0.02


def test_before_the_flops_a_raise_is_worth_what_the_answers_to_it_leave():
    first_in, anything = opening_after("")
    answer, _ = opening_after("pot")
    raisers = anything * first_in.frequencies[-1] / (anything @ first_in.frequencies[-1])
    theirs = (answer.values * answer.frequencies).sum(axis=0) @ anything
    assert first_in.values[-1] @ raisers + theirs == pytest.approx(15, abs=1)


def test_a_users_bot_arranges_or_keeps_the_order_dealt(tmp_path):
    plain, reversing = tmp_path / "plain.py", tmp_path / "reversing.py"
    plain.write_text('def act(view):\n    assert len(view.boards) == 3\n    return "call"\n')
    reversing.write_text(f"{plain.read_text()}def arrange(view):\n    return view.hole[::-1]\n")
    played = []
    terms = Terms((str(plain), str(reversing)), "omaha3b", less_luck=True)
    play_match(terms, 4, processes=1, on_hand=lambda hand, seats: played.append((hand, seats.bots)))
    assert len(played) == 4
    for hand, bots in played:
        assert hand.middle.chosen == tuple(
            hole[:: -1 if bot else 1] for hole, bot in zip(hand.holes, bots, strict=True)
        )
    reversing.write_text(f"{plain.read_text()}def arrange(view):\n    return view.hole[:11] + view.hole[:1]\n")
    with pytest.raises(InvalidInputError, match=r"reversing.py answered .* is used twice"):
        play_match(terms, 4, processes=1)


def test_the_coach_grades_the_arrangement_with_a_picture_and_then_the_betting():
    muddled = "KsAsQs9h Kd8h3c2c JdTd7d6d".replace(" ", "")
    hand = on_the_button(muddled, "check check Ac 5s 2d pot fold")
    decisions = review(seated(hand, 1), depth=Depth.FIRST_LOOK).decisions
    assert [(each.played.action, each.advice.source) for each in decisions] == [
        ("call", Source.SIMULATION),
        ("arrange", Source.SIMULATION),
        ("check", Source.SOLVE),
        ("fold", Source.SOLVE),
    ]
    arranging = decisions[1]
    assert arranging.grade is Grade.BLUNDER
    assert {"Ks", "Kd"} <= set(map(str, parse_cards(arranging.advice.reason.picture.groups[0].cards)))
    assert [each.half for each in decisions[2].advice.likely] == ["board 1", "board 2", "board 3"]

    again = puzzle.pose(seated(hand, 1), arranging, str)
    assert again.judge(parse_cards("".join(arranging.advice.best.hands))).right
    assert not again.judge(parse_cards(muddled)).right


def test_folding_a_freeroll_is_a_fault():
    advice = advise(view_of(on_the_button(LOCKED, "pot"), 1), played="fold")
    assert advice.options[-1].action == "fold"
    assert 0.6 < advice.equity < 0.85
    assert advice.why.startswith("Folding was a")


def test_a_hand_with_a_side_pot_is_reviewed_and_played_again():
    record = replace(CASES[3], hero=2)
    assert len(review(record, depth=Depth.FIRST_LOOK).decisions) == 7
    attempt = take_over(record, 2, len(record.hand.log)).ways[-1].deal(random.Random(1))
    assert (sorted(attempt.deck), attempt.record.hand.holes[2]) == (list(DECK), record.hand.holes[2])


def test_the_hands_that_fit_a_raise_are_better_than_those_that_fit_a_check():
    def mean_share(play):
        view = view_of(on_the_button(NOTHING, play), 1)
        holes = np.array([likely_holes(view, seed)[0] for seed in range(12)], dtype=np.uint8)
        return flops_of(view.boards).standings(holes, view.boards)[:, 0].mean()

    assert mean_share("check pot pot") > mean_share("check") + 0.02
