"""What each character learns of the player from a hand that they sat in."""

from collections.abc import Mapping
from typing import NamedTuple

from rundown_bots.play.learning import learn_from, tendencies_in
from rundown_bots.play.tendencies import FOLDING, RAISING, SPOTS, Tendencies
from rundown_engine.view import SeenHand

_FEWEST_DECISIONS = 25
_PLAIN_SHIFT = 0.6
# A figure of `Tendencies`, and what it says of a player when it is below and above the balanced strategy's.
_IMPRESSIONS = (
    ("before the flop", FOLDING, "you play too many hands", "you play too few hands"),
    ("before the flop", RAISING, "you seldom raise before the flop", "you raise a lot before the flop"),
    ("free to bet", RAISING, "you check too much", "you bet too often"),
    ("facing a bet", FOLDING, "you hate to fold", "you fold too much to a bet"),
    ("facing a bet", RAISING, "you seldom raise a bet", "you raise bets too often"),
)


class Memory(NamedTuple):
    text: str
    impression: str


def remember(hand: SeenHand, seat: int, memories: Mapping[str, str]) -> dict[str, Memory]:
    """Each character's memory of the player in `seat`, with this hand added."""
    after = {}
    for before in set(memories.values()):  # Characters with the same memory share one update.
        tendencies = tendencies_in(before)
        learn_from(hand, {seat: tendencies})
        after[before] = Memory(tendencies.text(), _impression(tendencies))
    return {name: after[before] for name, before in memories.items()}


def _impression(tendencies: Tendencies) -> str:
    shifts = (
        (float(tendencies.shifts[list(SPOTS).index(spot), column]), below, above)
        for spot, column, below, above in _IMPRESSIONS
    )
    shift, below, above = max(shifts, key=lambda each: abs(each[0]))
    if tendencies.decisions < _FEWEST_DECISIONS or abs(shift) < _PLAIN_SHIFT:
        return ""
    return above if shift > 0 else below
