"""Spots with a textbook answer, and a guard that the coach's version follows what it says."""

import json
import re
import tomllib
import zlib
from functools import cache
from pathlib import Path

import pytest

from rundown_bots.coach.review import judge, moments_of
from rundown_bots.coach.verdicts import COACH_VERSION, Source
from rundown_bots.play.resolving import CAREFUL, QUICK, sizes_for
from rundown_bots.strategy.trained import table_path
from rundown_engine.events import Street
from rundown_engine.games import Limit
from rundown_engine.history.formats.files import Reader

CASES = Path(__file__).parents[1] / "cases" / "coach.phhs"
EXPECTED = list(tomllib.loads(CASES.read_text(encoding="utf-8")).values())
SIGNATURE = Path(__file__).parents[1] / "data" / f"coach-{COACH_VERSION}.json"


@cache
def last_decision(number):
    record = [outcome.record for _, outcome in Reader([CASES])][number]
    return judge(moments_of(record, record.hero)[-1])


def steady_words(advice):
    """Where the sampled equity lies on the price, the processor decides which reason follows the verdict."""
    words = re.sub(r"[0-9.]*[0-9]", "#", advice.why)
    return re.sub(r"bb more:.*", "bb more.", words) if abs(advice.equity - advice.price) < 0.02 else words


def signature():
    """Last digits differ between processors, and a solve's samples with them, so a solve is held only to its equity."""
    decisions = [last_decision(number) for number in range(len(EXPECTED))]
    steady = [each for each in decisions if each.advice.source is not Source.SOLVE]
    tables = sorted(table_path("omaha").parent.glob("*.npz"))
    return {
        "tables": {path.name: zlib.crc32(path.read_bytes()) for path in tables},
        "solving": repr((QUICK, CAREFUL, *(sizes_for(limit, street) for limit in Limit for street in Street))),
        "words": [f"{each.grade}: {steady_words(each.advice)}" for each in steady],
        "figures": [round(each.played.ev_bb, 2) for each in steady]
        + [round(each.advice.equity, 2) for each in decisions],
    }


@pytest.mark.parametrize("number", range(len(EXPECTED)), ids=[case["_about"] for case in EXPECTED])
def test_a_textbook_spot(number):
    decision = last_decision(number)
    assert decision.grade in EXPECTED[number]["_expect_grade"], decision.advice.why


def test_what_the_coach_says_changes_only_with_its_version():
    """Stored reviews are made again only when COACH_VERSION goes up. Raise it, then run this file as a script."""
    stored, now = json.loads(SIGNATURE.read_text(encoding="utf-8")), signature()
    assert now.pop("figures") == pytest.approx(stored.pop("figures"), rel=0.02, abs=0.05)
    assert now == stored


if __name__ == "__main__":
    with SIGNATURE.open("x", encoding="utf-8") as file:
        json.dump(signature(), file, indent=1, ensure_ascii=False)
