"""Hands written for these tests, and short ways to read them."""

from pathlib import Path

from rundown_engine.history.formats.files import Pasted, Reader
from rundown_engine.history.formats.reading import Found

CASES = Path(__file__).parents[2] / "cases"
SITES = (CASES / "sites.txt").read_text(encoding="utf-8")
OPEN = (CASES / "open.ohh").read_text(encoding="utf-8")
PHH = (CASES.parents[1] / "docs" / "examples" / "side-pot.phh").read_text(encoding="utf-8")
SIDE_POT, CASH_OUT, TOURNAMENT, CAP, CONVERTED, THRICE, RISK = SITES.split("\n\n")


def outcomes(source):
    return [outcome for _, outcome in Reader([Pasted(source) if isinstance(source, str) else source])]


def record_of(text):
    (outcome,) = outcomes(text)
    assert isinstance(outcome, Found), outcome
    return outcome.record


def results(record):
    return {name: net for name, net in zip(record.names, record.nets, strict=True) if net}


BY_SITE = {path.stem: path.read_text(encoding="utf-8") for path in sorted((CASES / "sites").iterdir())}
"""Three hands in each site's own form."""


def site_hand(site, number):
    """The text of one of them, counted from 1. A PokerNow log has no blank lines to cut it at."""
    return BY_SITE[site].split("\n\n")[number - 1]
