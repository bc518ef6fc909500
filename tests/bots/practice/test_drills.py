import random
import re
from itertools import combinations

import pytest

from rundown_bots.coach.traps import trap_words
from rundown_bots.odds.equity import pot_shares
from rundown_bots.odds.three_boards.arrangements import Arrangements
from rundown_bots.practice.drills import arranging, equity, facing, opening, outs, pot_raise, showdown, splitting
from rundown_bots.practice.drills.catalogue import DRILLS
from rundown_bots.practice.drills.dealing import holes_and_board
from rundown_bots.practice.drills.problem import Number, Pick
from rundown_bots.practice.drills.scores import RECENT, DrillScore
from rundown_engine.cards import parse_cards
from rundown_engine.games import GAMES, HIGH, LOW
from rundown_engine.notation import deal

UTG, BTN = 2, 5


def posed(drill, game, holes, board):
    return drill.pose(GAMES[game], [parse_cards(hole) for hole in holes.split()], parse_cards(board))


def words(verdict):
    return " ".join([verdict.headline, *map(str, verdict.paragraphs)])


def arrangements_to_try(record):
    """Every pair in SOHE. Of twelve cards, the best arrangement, and its hands on the wrong boards."""
    hand, hole = record.hand, record.hand.holes[record.hero]
    if hand.setup.game.boards == 1:
        return list(combinations(hole, 2))
    best = Arrangements(hole, hand.boards).best()[0].cards
    return [best, best[4:] + best[:4]]


def every_answer(problem):
    answers = [()]
    for ask in problem.asks:
        if isinstance(ask, Pick):
            options = range(len(ask.options))
        elif isinstance(ask, Number):
            options = range(ask.most + 1) if ask.most else [problem.record.hand.turn.max_to, 1]
        else:
            options = arrangements_to_try(problem.record)
        answers = [(*given, option) for option in options for given in answers]
    return answers


@pytest.mark.parametrize(("name", "game"), [(name, game) for name, drill in DRILLS.items() for game in drill.games])
def test_every_dealt_problem_has_a_right_and_a_wrong_answer(name, game):
    problem = DRILLS[name].deal(GAMES[game], random.Random(1))
    marks = {problem.judge(*answer).right for answer in every_answer(problem)}
    assert marks == {True, False} or ("It is close" in problem.judge(0).headline and marks == {True})


@pytest.mark.parametrize(
    ("half", "hole", "board", "expected"),
    [
        (HIGH, "AhKsQd7c", "2h5h9hJh3s", "two hearts from the hand, which has only one heart"),
        (HIGH, "AhKhQh7c", "2h5h9cJd3s", "three hearts on the board, which has two"),
        (HIGH, "9cQd4s3h", "9s9hKd5c5s", "takes only one card from the hand"),
        (HIGH, "2c2dKhKs", "5s6h7d8c9s", "It looks like a straight"),
        (LOW, "As2sKdKh", "2d5c8hJsQs", "Counterfeited: the board pairs [2s]"),
        (LOW, "AsKsKdQh", "2d3c4h5sQs", "two different cards of eight or lower from the hand"),
    ],
)
def test_a_trap_is_named(half, hole, board, expected):
    assert expected in trap_words(half, parse_cards(hole), parse_cards(board))


def test_a_hand_that_is_what_it_looks_is_no_trap():
    assert trap_words(HIGH, parse_cards("AhKhQd7c"), parse_cards("2h5h9hJs3s")) == ""


def test_one_heart_makes_no_flush_and_loses_to_a_pair():
    problem = posed(showdown, "omaha", "AhKsQd7c 9c8d4sTs", "2h5h9hJh3s")
    assert [problem.judge(answer).right for answer in range(3)] == [False, True, False]
    assert "No flush" in words(problem.judge(0))


def test_both_halves_must_be_right():
    problem = posed(showdown, "omaha8", "As2sKdKh Ad2dQcJc", "3c5h8dKs9h")
    assert problem.asks[1].options[2:] == ("Split", "No low")
    assert [answer for answer in every_answer(problem) if problem.judge(*answer).right] == [(0, 2)]


def test_a_board_of_two_low_cards_has_no_low():
    verdict = posed(showdown, "omaha8", "As2sKdKh Ad3dQcJc", "4c5hTdKsTh").judge(0, 3)
    assert verdict.right
    assert verdict.headline == "You win the high. There is no low."


def test_most_dealt_showdowns_hold_a_trap():
    rng = random.Random(2)
    hands = [showdown.deal(GAMES["omaha"], rng).record.hand for _ in range(40)]
    assert sum(any(trap_words(HIGH, hole, hand.board) for hole in hand.holes) for hand in hands) > 25


@pytest.mark.parametrize(
    ("play", "most", "shortcut"),
    [("", 35, "3 × 10 + 5"), ("pot", 120, "3 × 35 + 15"), ("fold fold", 30, "3 × 10 + 0")],
)
def test_the_pot_raise_is_that_of_rule_b2(play, most, shortcut):
    problem = pot_raise.pose(deal("omaha", [1000] * 4).play(play))
    assert problem.judge(most).right
    assert not problem.judge(most - 1).right
    assert shortcut in words(problem.judge(most))


def test_raising_by_is_told_from_raising_to():
    assert "85 is what you raise by" in words(pot_raise.pose(deal("omaha", [1000] * 4).play("pot")).judge(85))


def test_no_dealt_pot_raise_is_cut_short_by_a_stack():
    rng = random.Random(3)
    for _ in range(50):
        hand = pot_raise.deal(GAMES["omaha"], rng).record.hand
        assert hand.turn.call
        assert hand.turn.max_to == hand.round.current_bet + hand.round.pot + hand.turn.call


def test_the_twenty_card_wrap():
    assert posed(outs, "omaha", "JsTh7d6c KsKhAd3c", "9c8d2h").judge(20).right


def test_a_flush_card_that_pairs_the_board_is_no_out_against_a_set():
    verdict = posed(outs, "omaha", "AsQs7d7c KhKd4c4h", "Ks9s2d3h").judge(9)
    assert verdict.headline == "You have 7 outs, not 9."
    assert "No outs: you improve, but Tess is still ahead: [3s 2s]" in words(verdict)


def test_river_outs_agree_with_the_kernel():
    rng, game = random.Random(4), GAMES["omaha"]
    hands = [hand for _ in range(12) if len((hand := outs.deal(game, rng).record.hand).board) == 4]
    assert hands
    for hand in hands:
        cards = outs.next_cards_for(game, *hand.holes, hand.board)
        assert (cards.total + len(cards.ties) / 2) / 40 == pytest.approx(pot_shares(game, hand.holes, hand.board)[0])


def test_an_equity_guess_may_be_five_points_off():
    problem = posed(equity, "holdem", "AsAh KsKh", "")  # 82.6%
    assert [guess for guess in range(101) if problem.judge(guess).right] == list(range(78, 89))


def test_aces_are_opened_and_trash_is_folded():
    aces = opening.pose(GAMES["omaha"], parse_cards("AsAhKsKh"), UTG)
    trash = opening.pose(GAMES["omaha"], parse_cards("2s2h2d7c"), BTN)
    assert [aces.judge(answer).right for answer in (0, 1)] == [False, True]
    assert [trash.judge(answer).right for answer in (0, 1)] == [True, False]


@pytest.mark.parametrize("name", ["opening", "facing-open", "facing-3-bet", "facing-4-bet"])
def test_no_one_answer_gets_through_a_drill_before_the_flop(name):
    rng = random.Random(5)
    problems = [DRILLS[name].deal(GAMES["omaha"], rng) for _ in range(30)]
    for answer in range(min(len(problem.asks[0].options) for problem in problems)):
        assert 2 <= sum(problem.judge(answer).right for problem in problems) <= 25


@pytest.mark.parametrize(
    ("raisers", "seat", "prompt", "to_call"),
    [
        ((UTG,), BTN, "UTG opens, and you are BTN", 35),
        ((UTG, BTN), UTG, "BTN 3-bets, and you are UTG", 85),
        ((UTG, BTN, UTG), BTN, "UTG 4-bets, and you are BTN", 255),
    ],
)
def test_against_any_raise_aces_go_on_and_trash_folds(raisers, seat, prompt, to_call):
    aces, trash = (facing.pose(GAMES["omaha"], parse_cards(hole), raisers, seat) for hole in ("AsAhKsKh", "Ks7h2d2c"))
    assert aces.asks[0].prompt.startswith(prompt)
    assert aces.record.hand.turn.call == to_call
    assert (aces.judge(0).right, aces.judge(2).right) == (False, True)
    assert (trash.judge(0).right, trash.judge(2).right) == (True, False)


def test_aces_play_holdem_beside_a_rundown():
    problem = splitting.pose(GAMES["sohe"], parse_cards("AsAhJdTd9c8c"), seed=1)
    assert problem.judge(parse_cards("AhAs")).headline == "That is the best split."
    wrong = problem.judge(parse_cards("As8c"))
    assert not wrong.right
    assert len(wrong.figures.rows) == 15
    assert (wrong.figures.marked, wrong.figures.rows[wrong.figures.given][0]) == (0, "[As 8c]")


def test_a_score_keeps_its_best_streak_and_the_latest_answers():
    score = DrillScore()
    for right in [True] * RECENT + [False, True]:
        score = score.after(right)
    assert (score.asked, score.right, score.streak, score.best_streak) == (RECENT + 2, RECENT + 1, 1, RECENT)
    assert score.recent == (True,) * (RECENT - 2) + (False, True)


def test_aces_against_a_rundown_are_no_favourite():
    verdict = posed(equity, "omaha", "AcAd7h2s JsTs9h8h", "").judge(50)
    assert verdict.headline.startswith("You have 50%")
    assert "It is a coin flip" in words(verdict)


def test_the_words_about_an_equity_agree_with_its_printed_figure():
    said = set()
    for seed in range(150):
        holes, board = holes_and_board(GAMES["omaha"], random.Random(seed), 2, 3)
        text = words(equity.pose(GAMES["omaha"], holes, board).judge(0))
        share, needs = int(re.search(r"You have (\d+)%", text)[1]), re.search(r"which needs (\d+)%", text)
        claims = {"You are the favourite": share > 52, "coin flip": abs(share - 50) <= 2}
        price = int(needs[1]) if needs else None
        claims |= {"is enough": price and share > price, "breaks even": share == price}
        claims |= {"too little": price and share < price}
        (true,) = [claim for claim, holds in claims.items() if holds]
        assert [claim for claim in claims if claim in text] == [true]
        said.add(true)
    assert len(said) == 5


@pytest.mark.parametrize("name", ["facing-open", "facing-3-bet", "facing-4-bet"])
def test_the_marked_row_is_a_right_play_whatever_was_answered(name):
    for seed in range(12):
        problem = DRILLS[name].deal(GAMES["omaha"], random.Random(seed))
        for answer, option in enumerate(problem.asks[0].options):
            figures = problem.judge(answer).figures
            assert figures.rows[figures.given][0] == option
            assert problem.judge(figures.marked).right


def test_arranging_is_right_near_the_best_and_shows_the_best():
    flops = tuple(map(parse_cards, ("Ad7c2s", "Kd8c3h", "Qc9d4h")))
    problem = arranging.pose(GAMES["omaha3b"], parse_cards("AsAhKsKhQsQh7s6s9h8h5c4c"), flops, seed=1)
    wrong = problem.judge(parse_cards("KsKh7s6s QsQh5c4c AsAh9h8h"))
    pictures = wrong.paragraphs[1:]
    assert (wrong.right, [picture.from_board for picture in pictures]) == (False, list(flops))
    best = problem.judge(sum((picture.cards for picture in pictures), ()))
    assert (best.right, best.headline) == (True, "That is the best arrangement.")
