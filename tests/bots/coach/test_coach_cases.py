"""Spots with a textbook answer."""

import tomllib
from pathlib import Path

import pytest

from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.from_solves import PLANS
from rundown_bots.coach.review import judge, moments_of, prizes_of
from rundown_engine.history.formats.files import Reader
from tests.bots.coach.quick import QUICK_FINAL_PLAN

FOLDER = Path(__file__).parents[2] / "cases"
USUAL_EFFORT = PLANS[Depth.FINAL].effort
MISSED = ("coach-multiway.phhs", "18")
"""The coach finds this call and fold about equal, and docs/coach.md says so."""
NEED_MORE_SOLVES = {("coach.phhs", 6), ("coach-multiway.phhs", 10), ("coach-multiway.phhs", 20)}
"""Two small samples differ by more than these plays lose, so they get as many as the app may take."""
CASES = [
    pytest.param(name, int(number), case["_expect_grade"], id=f"{name} {number}")
    for name in ("coach.phhs", "coach-multiway.phhs")
    for number, case in tomllib.loads((FOLDER / name).read_text(encoding="utf-8")).items()
    if (name, number) != MISSED
]


@pytest.mark.parametrize(("name", "number", "grades"), CASES)
def test_a_textbook_spot(name, number, grades, monkeypatch):
    if (name, number) in NEED_MORE_SOLVES:
        monkeypatch.setitem(PLANS, Depth.FINAL, QUICK_FINAL_PLAN._replace(most=24))
    if (name, number) == ("coach.phhs", 7):  # A small pool has too few of the hands that call a 4-bet.
        monkeypatch.setitem(PLANS, Depth.FINAL, QUICK_FINAL_PLAN._replace(effort=USUAL_EFFORT))
    record = [outcome.record for _, outcome in Reader([FOLDER / name])][number - 1]
    decision = judge(moments_of(record, record.hero)[-1], prizes=prizes_of(record))
    if (name, number) == ("coach.phhs", 11):  # The tables fold here too, but find the call too cheap for a fault.
        assert decision.advice.best.action == "fold"
        grades = [*grades, "fine"]
    assert decision.grade in grades, decision.advice.why
