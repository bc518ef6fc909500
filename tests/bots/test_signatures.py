"""Seeded signatures of `master` and the coach, so that no change to either goes unnoticed.

After a change that is meant, renew both with `python tests/bots/test_signatures.py`.
"""

import json
import re
import sys
import zlib
from pathlib import Path

import pytest

from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.from_solves import PLANS
from rundown_bots.coach.review import judge, moments_of
from rundown_bots.coach.verdicts import COACH_VERSION, Source
from rundown_bots.play.bot import Bot
from rundown_bots.play.effort import CAREFUL, QUICK
from rundown_bots.strategy.history import history_at
from rundown_bots.strategy.trained import table_path
from rundown_engine.history.formats.files import Reader
from rundown_engine.notation import deal
from rundown_engine.view import view_of

TESTS = Path(__file__).parents[1]
MASTER_FILE, COACH_FILE = TESTS / "data" / "master.json", TESTS / "data" / f"coach-{COACH_VERSION}.json"
RELEASED_COACH_VERSION = 2

# The game, the number of seats, the cards of the seat to act, and the hand so far.
FROM_THE_TABLES = [
    ("omaha", 6, "KsQd9s7c", "fold"),
    ("omaha", 6, "JsTs9d8d", "pot fold fold"),
    ("omaha", 2, "AsAd7c2h", "30 90"),
    ("omaha", 2, "Kd9c8d3s", "30 call Qs9s4d check"),
    ("omaha", 2, "JsTd8c6s", "30 call Qs9s4d 40"),
    ("omaha", 3, "AhQd5c4h", "35 call call Qs9s4d check check"),
    ("omaha8", 2, "As2d9cKh", "30 call 7s5dKc check"),
    ("omaha5", 2, "AsKdJc8s4h", "30 call Qs9s4d 40"),
    ("holdem", 2, "Ts8s", "25 call Qs9s4d check"),
    ("holdem", 6, "AdJc", "25 fold"),
]
SOLVED = [
    ("omaha", 2, "AsKs7d7c", "30 90 270 call Qs9s4d 540"),
    ("omaha", 3, "KsJs6d6c", "35 call call Qs9s4d check check check 2h 70"),
    ("omaha", 2, "KsJs6d6c", "30 call Qs9s4d check check 2h 40"),
    ("omaha", 2, "QdQc8d3h", "30 call Qs9s4d check check 2h check check 7c check"),
    ("omaha", 2, "Kd9c7d3s", "30 call Qs9s4d check check 2h check check 7c 60"),
]


def masters_decision(game, seats, hole, line):
    unknown = deal(game, [1000] * seats).play(line)
    holes = [hole if seat == unknown.turn.seat else "?" * len(hole) for seat in range(seats)]
    view = view_of(deal(game, [1000] * seats, holes=" ".join(holes)).play(line), unknown.turn.seat)
    bot = Bot("master", seed=1)
    answer = bot.act(view)
    chances = zip(bot.weighed, bot.chances(view, history_at(view)[1], bot.weighed), strict=True)
    return {
        "answer": answer,
        "chances": {str(each.answer): round(float(chance), 3) for each, chance in chances},
        "pots": {str(each.answer): round(float(each.chips) / view.pot, 3) for each in bot.weighed},
    }


def name_of(spot):
    return " ".join(map(str, spot))


@pytest.mark.parametrize("spot", FROM_THE_TABLES + SOLVED, ids=name_of)
def test_master_plays_as_its_signature_says(spot):
    """Last digits differ between processors, and a solve's samples with them, so a solve is held more loosely."""
    stored, now = json.loads(MASTER_FILE.read_text(encoding="utf-8"))[name_of(spot)], masters_decision(*spot)
    tolerance = 0.1 if spot in SOLVED else 0.005
    assert now["chances"] == pytest.approx(stored["chances"], abs=tolerance)
    assert now["pots"] == pytest.approx(stored["pots"], abs=tolerance)
    assert now["answer"] == stored["answer"] or spot in SOLVED


def steady_words(advice):
    """Where the sampled equity lies on the price, the processor decides which reason follows the verdict."""
    words = advice.reason.verdict if abs(advice.equity - advice.price) < 0.02 else advice.why
    return re.sub(r"[0-9.]*[0-9]", "#", words)


def coach_signature():
    """A solve is held only to its equity."""
    records = [outcome.record for _, outcome in Reader([TESTS / "cases" / "coach.phhs"])]
    decisions = [judge(moments_of(record, record.hero)[-1], depth=Depth.FIRST_LOOK) for record in records]
    steady = [each for each in decisions if each.advice.source is not Source.SOLVE]
    tables = sorted(table_path("omaha").parent.glob("*.npz"))
    return {
        "tables": {path.name: zlib.crc32(path.read_bytes()) for path in tables},
        "solving": repr((QUICK, CAREFUL, PLANS[Depth.FIRST_LOOK], PLANS[Depth.DEEP])),
        "words": [f"{each.grade}: {steady_words(each.advice)}" for each in steady],
        "figures": [round(each.played.ev_bb, 2) for each in steady]
        + [round(each.advice.equity, 2) for each in decisions],
    }


def stored_coach_signature():
    stored = json.loads(COACH_FILE.read_text(encoding="utf-8"))
    return stored | {"figures": pytest.approx(stored["figures"], rel=0.02, abs=0.05)}


def test_what_the_coach_says_changes_only_with_its_version():
    assert coach_signature() == stored_coach_signature()


def write(path, signature):
    path.write_text(json.dumps(signature, indent=1, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    write(MASTER_FILE, {name_of(spot): masters_decision(*spot) for spot in FROM_THE_TABLES + SOLVED})
    if COACH_VERSION > RELEASED_COACH_VERSION:
        write(COACH_FILE, coach_signature())
    elif coach_signature() != stored_coach_signature():
        sys.exit("The coach has changed. Raise COACH_VERSION, so that stored reviews are made again, and retry.")
