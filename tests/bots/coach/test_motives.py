import pytest

from rundown_bots.coach.motives import holding, motive
from rundown_bots.play.options import BotOption
from rundown_engine.notation import deal
from rundown_engine.view import view_of


def view_after(line):
    hand = deal("omaha", [1000] * 2, holes="AsAhKsKh QdQcJdJc").play(line)
    return view_of(hand, hand.turn.seat)


@pytest.mark.parametrize(
    ("line", "answer", "words"),
    [
        ("", 30, "Before the flop: facing no raise, it raised to 30."),
        ("30", "call", "Before the flop: facing a raise to 30, it called."),
        ("30 call 2c7d8h", "call", "): facing no bet, it checked."),
        ("30 call 2c7d8h 40", "fold", "): facing a bet of 40, it folded."),
    ],
)
def test_a_decision_is_told_with_what_the_bot_faced(line, answer, words):
    assert motive(view_after(line), answer, []).endswith(words)


@pytest.mark.parametrize(
    ("frequency", "against_them", "words"),
    [
        (0.9, 0, "called, as is usual."),
        (0.3, 0, "Balanced play does that 30% of the time."),
        (0.01, 0, "Balanced play would fold, but this bot has habits of its own."),
        (0.01, 25, "Balanced play would fold, but against these opponents it expected 2.0 bb more."),
    ],
)
def test_a_play_is_compared_with_the_balanced_one(frequency, against_them, words):
    options = [BotOption("fold", 0, 1 - frequency), BotOption("call", -5, frequency, against_them)]
    assert motive(view_after("30"), "call", options).endswith(words)


def test_the_cards_are_told_once_with_their_rank():
    assert holding([view_after("30"), view_after("30 call 2c7d8h")]).endswith("], in the top 1% of hands.")
