"""The balanced play of one decision, whether it comes from solves or from the trained tables."""

from collections.abc import Mapping
from enum import IntEnum
from typing import NamedTuple

from rundown_bots.coach.verdicts import Source
from rundown_bots.play.options import BotOption
from rundown_bots.solver.spot import WeightedHands
from rundown_engine.view import Answer


class Depth(IntEnum):
    FIRST_LOOK = 0
    """Quick solves of heads-up turns and rivers, and the tables elsewhere."""
    FINAL = 1
    """Solves from the flop on, for up to six players."""
    DEEP = 2
    """The same with more holdings, rounds and samples."""


class Replies(NamedTuple):
    """How the opponents answer a bet or raise."""

    all_fold: float
    staying: list[WeightedHands]
    """The range that calls or raises, for each opponent who is likely to stay."""

    @classmethod
    def of(cls, staying: list[WeightedHands]) -> "Replies":
        """From each opponent's holdings, weighted by the chance that they have one and stay with it."""
        likeliest, all_fold = sorted(staying, key=lambda hands: -hands.weights.sum()), 1.0
        for hands in likeliest:
            all_fold *= max(0, 1 - float(hands.weights.sum()))
        return cls(
            all_fold, [hands for place, hands in enumerate(likeliest) if not place or hands.weights.sum() >= 0.5]
        )


class Errors(NamedTuple):
    """In chips."""

    of_value: float
    """Another estimate of the value is within this about nine times in ten."""
    of_gap: float
    """A smaller gap to the best option may be noise."""


class BalancedPlay(NamedTuple):
    source: Source
    options: list[BotOption]
    errors: Mapping[Answer, Errors]
    ranges: dict[int, WeightedHands]
    """By rival, without the seat's own cards."""
    replies: dict[Answer, Replies]
