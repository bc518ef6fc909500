import random
from dataclasses import replace

import pytest

from rundown_bots.coach.advice import advise
from rundown_bots.coach.verdicts import Source
from rundown_bots.practice.drills import fresh, puzzle
from rundown_bots.practice.drills.dealing import dealt, holes_and_board
from rundown_bots.practice.drills.problem import seated
from rundown_bots.practice.drills.rating import PuzzleRating
from rundown_bots.practice.drills.themes import THEMES, played_up_to
from rundown_engine.cards import UNKNOWN
from rundown_engine.events import Street
from rundown_engine.games import GAMES
from rundown_engine.view import view_of


@pytest.mark.parametrize("theme", THEMES.values(), ids=THEMES)
def test_a_theme_leads_to_its_kind_of_decision(theme):
    rng = random.Random(1)
    hand = next(hand for _ in range(40) if (hand := played_up_to(theme, GAMES["omaha"], rng, 200)))
    assert (hand.street in theme.streets, theme.board(hand.board), sum(hand.round.live)) == (True, True, 2)
    bets = sum(bet > 0 for bet in hand.round.bets)
    assert bets in {line.count("bet") for line in theme.lines}


@pytest.mark.parametrize("game", ["omaha", "holdem", "sohe"])
def test_a_fresh_puzzle_has_one_answer_and_hides_the_other_cards(game):
    made = fresh.deal(GAMES[game], THEMES["river-bets"], 1200, random.Random(2))
    problem, record = made.problem, made.problem.record
    assert sum(problem.judge(answer).right for answer in range(len(problem.asks[0].options))) == 1
    assert made.advice.source is Source.SOLVE
    best, *others = made.advice.options
    assert len(others) + 1 == len(problem.asks[0].options)
    assert all(best.ev_bb - other.ev_bb >= fresh.CLEAR_MARGIN * made.advice.pot_bb for other in others)
    assert [seat for seat, hole in enumerate(record.hand.holes) if UNKNOWN not in hole] == [record.hero]


def test_a_higher_rating_gets_a_harder_puzzle():
    easy, hard = (fresh.deal(GAMES["omaha"], THEMES["river-bets"], rating, random.Random(3)) for rating in (700, 2300))
    assert easy.rating + 300 < hard.rating


def test_narrow_margins_and_exceptions_are_hard():
    plain = fresh.difficulty(0.3, 1, Street.RIVER)
    assert plain < min(fresh.difficulty(0.1, 1, Street.RIVER), fresh.difficulty(0.3, 0.5, Street.RIVER))


def test_the_rating_follows_glicko():
    # By Glicko's formulas, this game has g = 0.9955 and an expected score of 0.639.
    rating = PuzzleRating(1500, 200).after(1400, True, puzzle_deviation=30)
    assert (rating.value, rating.deviation) == pytest.approx((1563.4, 175.2), abs=0.1)


def test_the_rating_finds_a_players_strength_and_settles():
    rng, rating = random.Random(4), PuzzleRating()
    assert rating.text == "about 1500"
    for _ in range(150):
        rating = rating.after(rating.value, rng.random() < 1 / (1 + 10 ** ((rating.value - 2000) / 400)))
    assert rating.value == pytest.approx(2000, abs=150)
    assert "about" not in rating.text


@pytest.mark.parametrize("seed", range(8))
def test_a_puzzle_plays_the_answer_and_marks_the_best_row(seed):
    """Checked against the engine: the action that a puzzle shows is the one that the hand would have logged."""
    rng, game = random.Random(seed), GAMES["omaha"]
    hand = dealt(game, holes_and_board(game, rng, 3, 0)[0], stack=rng.choice((80, 1000)))
    for word in rng.choice(("", "call", "pot call", "call call", "call pot call")).split():
        hand = hand.play(word)
    view = view_of(hand, hand.turn.seat)
    advice = advise(view)
    problem = puzzle.choice_among(seated(hand, view.seat), view, advice, advice.options, str, "")
    for answer, (text, action) in enumerate(zip(*problem.asks[0][1:], strict=True)):
        verdict = problem.judge(answer)
        word = text.split()[-1] if action in ("raise", "bet") else action
        assert verdict.played == hand.play(word).log[len(hand.log)]
        (given,) = [option for option in verdict.advice.options if option.played]
        assert (given.action, given.to or verdict.played.to) == (verdict.played.verb.name.lower(), verdict.played.to)
        assert replace(verdict.advice.best, played=False) == advice.best
        assert verdict.right or given != verdict.advice.best
