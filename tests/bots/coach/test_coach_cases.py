"""Spots with a textbook answer."""

import tomllib
from pathlib import Path

import pytest

from rundown_bots.coach.review import judge, moments_of
from rundown_engine.history.formats.files import Reader

CASES = Path(__file__).parents[2] / "cases" / "coach.phhs"
EXPECTED = list(tomllib.loads(CASES.read_text(encoding="utf-8")).values())


def last_decision(number):
    record = [outcome.record for _, outcome in Reader([CASES])][number]
    return judge(moments_of(record, record.hero)[-1])


@pytest.mark.parametrize("number", range(len(EXPECTED)), ids=[case["_about"] for case in EXPECTED])
def test_a_textbook_spot(number):
    decision = last_decision(number)
    assert decision.grade in EXPECTED[number]["_expect_grade"], decision.advice.why
