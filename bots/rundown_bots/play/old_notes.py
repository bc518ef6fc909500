"""Reads the notes on a player that version 0.1.0 stored, as near as may be into today's `Tendencies`.

A saved game holds counts in JSON. A stored hand holds a summary: `1`, then whole numbers in tenths.
"""

import json
from collections.abc import Sequence
from math import exp, isfinite, log

from rundown_bots.play.tendencies import FOLDING, RAISING, Tendencies

# For each heading of the old notes: today's nearest figure, whether that runs the same way, and its place in a summary.
_HEADINGS = {
    "enter": ("before the flop", FOLDING, -1, 9),
    "open": ("before the flop", RAISING, 1, 12),
    "bet": ("free to bet", RAISING, 1, 4),
    "stay": ("facing a bet", FOLDING, -1, 5),
    "raise": ("facing a bet", RAISING, 1, 15),
}
_SHIFTS_IN_A_SUMMARY = 18
_CHANCES_TO_HALF_BELIEVE = 10
_CHANCES_TO_KNOW = 40
# A summary is coarser than the counts that it was made from, so it is believed less.
_SUMMARY_BELIEF = 0.65
_SUMMARY_LEAST_STRANGENESS = 0.7
_SUMMARY_BETTING = -0.2
"""In log-odds. Those who bet often still check more good hands than that suggests."""


class HabitCounts:
    """Under each heading: the chances that a player had, how many they took, and how many a stranger would have."""

    def __init__(self, text: str = "") -> None:
        """Text that cannot be read gives no counts."""
        try:
            rows = {key: (float(n), float(seen), float(usual)) for key, (n, seen, usual) in json.loads(text).items()}
        except (ValueError, TypeError, AttributeError):
            rows = {}
        self.counts = {key: row for key, row in rows.items() if row[0] > 0 and all(map(isfinite, row))}

    def shift(self, headings: Sequence[str]) -> float:
        """In log-odds. Each heading moves that of the broader one before it, the further the more it was seen."""
        shift, doubt = 0.0, _CHANCES_TO_HALF_BELIEVE
        for heading in headings:
            if row := self.counts.get(heading):
                chances, seen, usual = row
                start = log_odds(usual / chances)
                shift = log_odds((seen + doubt * chance_of(start + shift)) / (chances + doubt)) - start
        return shift

    @property
    def strangeness(self) -> float:
        """1 for a player who was never seen, falling towards 0."""
        return exp(-self.counts.get("bet", (0,))[0] / _CHANCES_TO_KNOW)


def tendencies_from_old_notes(text: str) -> Tendencies:
    """Text that cannot be read stands for a stranger."""
    shifts, strangeness = _from_counts(text) if text.startswith("{") else _from_summary(text)
    figures = {(spot, column): sign * shifts.get(heading, 0) for heading, (spot, column, sign, _) in _HEADINGS.items()}
    return Tendencies.shifted(figures, round(50 * (1 - strangeness)))


def _from_counts(text: str) -> tuple[dict[str, float], float]:
    counts = HabitCounts(text)
    shifts = {each: counts.shift((each, f"{each} 0", f"{each} first", f"{each} check")) for each in _HEADINGS}
    return shifts, counts.strangeness


def _from_summary(text: str) -> tuple[dict[str, float], float]:
    try:
        version, *words = text.split()
        strangeness, *figures = (max(-99, min(99, int(word))) / 10 for word in words)
    except ValueError:
        return {}, 1
    if version != "1" or len(figures) != _SHIFTS_IN_A_SUMMARY:
        return {}, 1
    strangeness = max(0, min(1, strangeness))
    shifts = {heading: _SUMMARY_BELIEF * figures[place] for heading, (*_, place) in _HEADINGS.items()}
    shifts["bet"] += _SUMMARY_BETTING * (1 - strangeness)
    return shifts, max(strangeness, _SUMMARY_LEAST_STRANGENESS)


def log_odds(chance: float) -> float:
    chance = min(0.998, max(0.002, chance))
    return log(chance / (1 - chance))


def chance_of(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))
