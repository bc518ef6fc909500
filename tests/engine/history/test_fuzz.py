"""Seeded mutations of every format: a hand or a reason, and a hand that is let in works everywhere."""

import os
import random
import re
from contextlib import suppress

import pytest

from rundown_bots.odds.all_in import expected_nets
from rundown_desktop.screens.review.hands.steps import replay_steps
from rundown_engine.events import CashedOut, Dropped, PaidBesidePot
from rundown_engine.history.decisions import decisions
from rundown_engine.history.formats import phh
from rundown_engine.history.formats.reading import FAULT, Refused
from rundown_engine.history.formats.settlement import CannotHoldError
from rundown_engine.history.formats.writing import EXPORT_FORMATS, without_unseen_cards
from rundown_engine.library import hand_rows
from rundown_engine.library.luck import luck_in
from tests.engine.history.samples import BY_SITE, CASES, OPEN, PHH, SITES, outcomes, record_of, results

ROUNDS = int(os.environ.get("RUNDOWN_FUZZ_ROUNDS", 160))
HANDS = SITES.split("\n\n")
SEEDS = {
    "site": HANDS,
    "ohh": [OPEN, *(EXPORT_FORMATS["ohh"].write(record_of(hand)).replace("},", "},\n") for hand in HANDS)],
    "phh": [PHH, *(phh.write_hand(record_of(hand)) for hand in HANDS)],
    "habits": [path.read_text(encoding="utf-8") for path in sorted((CASES / "import").glob("*.txt"))],
    **{site: text.split("\n\n") for site, text in BY_SITE.items()},
}
JUNK = ["", "0", "-1", "1", "2", "0.001", "1e9", "9" * 40, "nan", "inf", "null", "true", "[]", "??", "Hero", "٣", "\0"]


def mutated(text, rng):
    for _ in range(rng.choice([1, 1, 1, 2, 3])):
        by_line = rng.random() < 0.4
        parts = text.splitlines(keepends=True) if by_line else re.split(r"([\w.]+)", text)
        here, there = (rng.randrange(len(parts)) for _ in range(2))
        change = rng.randrange(4)
        if change == 0:
            parts[here], parts[there] = parts[there], parts[here]
        elif change == 1:
            parts.insert(here, parts[there])
        else:
            parts[here] = "" if by_line else rng.choice([*JUNK, parts[there]])
        text = "".join(parts) or text
    return text[: rng.randrange(len(text))] if rng.random() < 0.05 else text


def use(found):
    record, hand = found.record, found.record.hand
    if not record.finished:
        return
    hand_rows.file(record, found.format, found.text)
    list(decisions(hand))
    luck_in(hand, expected_nets, quickly=True)
    frame = replay_steps(record)[-1].frame
    assert tuple(frame.seats[chair].stack for chair in record.chairs) == hand.stacks
    if record.as_recorded:
        from_house = sum(event.amount for event in hand.log if isinstance(event, Dropped | CashedOut | PaidBesidePot))
        kept = sum(event.instead_of for event in hand.log if isinstance(event, CashedOut))
        assert sum(hand.nets) + hand.rake == from_house - kept
    for each in EXPORT_FORMATS.values():
        with suppress(CannotHoldError):
            each.write(without_unseen_cards(record))
    assert results(record_of(phh.write_hand(record))) == results(record)


@pytest.mark.parametrize("kind", SEEDS)
def test_a_mutated_hand_gives_a_sound_hand_or_a_reason(kind):
    rng, refused, read = random.Random(kind), 0, 0
    for _ in range(ROUNDS):
        text = mutated(rng.choice(SEEDS[kind]), rng)
        try:
            for outcome in outcomes(text):
                if isinstance(outcome, Refused):
                    assert outcome.reason and FAULT not in outcome.reason
                    refused += 1
                else:
                    read += 1
                    use(outcome)
        except Exception as error:
            error.add_note(text)
            raise
    assert min(refused, read) > ROUNDS // 20
