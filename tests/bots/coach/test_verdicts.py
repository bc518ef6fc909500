import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.scoring import accuracy_of
from rundown_bots.coach.verdicts import Advice, Grade, GradedDecision, GradedOption
from rundown_bots.coach.wording import figures_sentence, frequency_percents
from rundown_engine.events import Street


def raises(frequencies):
    return tuple(GradedOption("raise", 100 + size, 1, 0, frequency=each) for size, each in enumerate(frequencies))


@given(st.lists(st.integers(0, 1000), min_size=1, max_size=7).filter(any))
@example([1, 1, 1])
def test_the_percents_of_a_spot_add_up_to_100(weights):
    percents = frequency_percents(raises([weight / sum(weights) for weight in weights]))
    assert sum(percents.values()) == 100
    assert all(abs(percent - 100 * option.frequency) < 1 for option, percent in percents.items())


def test_the_sentence_gives_the_sum_of_the_rows():
    call = GradedOption("call", None, 1, 0, frequency=0.166)
    advice = Advice(Street.FLOP, "BTN", 0.8, 0.3, 6, 14, (*raises([0.377, 0.279, 0.178]), call), (), "")
    assert list(frequency_percents(advice.options).values()) == [38, 28, 18, 16]
    assert "raises 84% and calls 16% of the time" in figures_sentence(advice, call)


def graded(loss, pot_bb=100, price=0, gap_error=0, frequency=0, **advice):
    played = GradedOption(
        "call" if price else "check", None, -loss if price else 0, 0, frequency=frequency, gap_error_bb=gap_error
    )
    best = GradedOption("fold", None, 0, 0) if price else GradedOption("bet", 500, loss, 0)
    return grade_of(Advice(Street.RIVER, "BB", 0.1, price, 2, pot_bb, (best, played), (), "", **advice), played)


@pytest.mark.parametrize("frequency", [0, 0.5])
def test_a_grade_follows_the_cost_however_often_the_play_is_made(frequency):
    grades = [graded(loss, 20, frequency=frequency) for loss in (0.1, 0.5, 1, 3.5, 11.1)]
    assert grades == ["best", "fine", "inaccuracy", "mistake", "blunder"]


def test_a_loss_within_its_error_is_no_fault():
    assert (graded(4, gap_error=4.1), graded(4, gap_error=3.9)) == ("fine", "inaccuracy")


def test_a_sliver_of_a_huge_pot_is_no_fault():
    assert (graded(3.1, 100), graded(3.1, 270), graded(5.5, 270)) == ("inaccuracy", "fine", "inaccuracy")


def test_a_small_call_is_held_against_its_price_and_a_fixed_limit_bet_is_much():
    assert (graded(0.9, 99, price=0.01), graded(0.4, 99, price=0.01)) == ("inaccuracy", "best")
    assert graded(2.2, 50) == "fine"
    assert [graded(loss, 50, is_fixed_limit=True) for loss in (1.1, 2.2)] == ["inaccuracy", "mistake"]


def test_accuracy_falls_with_the_cost_of_faults_alone_and_most_in_large_pots():
    def accuracy(*decisions):
        return accuracy_of(
            GradedDecision(0, Advice(Street.RIVER, "BB", 0.1, 0, 2, pot, (), (), ""), loss, Grade(grade), None)
            for pot, loss, grade in decisions
        ).percent

    each = [(20, 0.5, "fine"), (20, 1, "inaccuracy"), (20, 3.5, "mistake"), (20, 11.1, "blunder")]
    assert list(map(accuracy, each)) == [100, 54, 11, 0]
    assert accuracy((4, 0, "best"), (36, 30, "blunder")) == 25
    assert accuracy(*[(20, 0, "best")] * 500, each[1]) == 99
    assert accuracy() is None
