"""Spots with a textbook answer, and a guard that the coach's version follows what it says."""

import json
import re
import tomllib
import zlib
from functools import cache
from pathlib import Path

import pytest

from rundown_bots.coach.review import judge, moments_of
from rundown_bots.coach.verdicts import COACH_VERSION
from rundown_bots.strategy.trained import table_path
from rundown_engine.history.formats.files import Reader

CASES = Path(__file__).parents[1] / "cases" / "coach.phhs"
EXPECTED = list(tomllib.loads(CASES.read_text(encoding="utf-8")).values())
SIGNATURE = Path(__file__).parents[1] / "data" / f"coach-{COACH_VERSION}.json"


@cache
def last_decision(number):
    record = [outcome.record for _, outcome in Reader([CASES])][number]
    return judge(moments_of(record, record.hero)[-1])


def signature():
    """Figures differ in their last digits between machines, so they are kept apart from the words."""
    decisions = [last_decision(number) for number in range(len(EXPECTED))]
    return {
        "tables": {
            path.name: zlib.crc32(path.read_bytes()) for path in sorted(table_path("omaha").parent.glob("*.npz"))
        },
        "words": [f"{each.grade}: {re.sub(r'[0-9.]*[0-9]', '#', each.advice.why)}" for each in decisions],
        "figures": [round(figure, 2) for each in decisions for figure in (10 * each.advice.equity, each.played.ev_bb)],
    }


NOT_YET = pytest.mark.xfail(strict=True, reason="the tables have seen too few spots like it")


@pytest.mark.parametrize(
    "number",
    [pytest.param(each, marks=NOT_YET) if each in (5, 6, 7) else each for each in range(len(EXPECTED))],
    ids=[case["_about"] for case in EXPECTED],
)
def test_a_textbook_spot(number):
    decision = last_decision(number)
    assert decision.grade in EXPECTED[number]["_expect_grade"], decision.advice.why


def test_what_the_coach_says_changes_only_with_its_version():
    """Stored reviews are made again only when COACH_VERSION goes up. Raise it, then run this file as a script."""
    stored, now = json.loads(SIGNATURE.read_text(encoding="utf-8")), signature()
    assert (now["tables"], now["words"]) == (stored["tables"], stored["words"])
    assert now["figures"] == pytest.approx(stored["figures"], rel=0.02, abs=0.1)


if __name__ == "__main__":
    with SIGNATURE.open("x", encoding="utf-8") as file:
        json.dump(signature(), file, indent=1, ensure_ascii=False)
