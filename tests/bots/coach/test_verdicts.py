import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice, Grade, GradedOption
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


@pytest.mark.parametrize(
    ("share", "call_bb", "grade"), [(0.02, -1, Grade.INACCURACY), (0.8, -1, Grade.BLUNDER), (0.02, -12, Grade.MISTAKE)]
)
def test_a_missed_bluff_is_an_inaccuracy_at_worst_but_missed_value_and_a_bad_call_count_in_full(share, call_bb, grade):
    call = GradedOption("call", None, call_bb, 0)
    options = (GradedOption("raise", 500, 40, 0, share=share, frequency=1), GradedOption("fold", None, 0, 0), call)
    assert grade_of(Advice(Street.RIVER, "BB", 0.1, 0.25, 2, 45, options, (), ""), call) is grade
