"""A rating from the quality of decisions. The lobby loads this, so it needs no numpy."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from rundown_bots.play.levels import LEVELS

# The scale's anchors. `python benchmarks/rating.py` measures them, and must be run again when bots or coach change.
LEVEL_ERRORS = {"beginner": 0.0765, "casual": 0.0349, "strong": 0.0021, "expert": 0.0038, "master": 0.0003}
"""Each level's mean `scoring.error_of` a decision."""
BEGINNER_RATING, FLAWLESS_RATING = 800, 2000

FIRST_RATING = 1000
LOWEST_RATING = 100
PROVISIONAL_HANDS = 100
"""With fewer rated hands, the margin is about as wide as the gap between two levels, or wider."""
HALF_LIFE_IN_HANDS = 120
_FADING = 0.5 ** (1 / HALF_LIFE_IN_HANDS)
_FIRST_RATING_IN_DECISIONS = 15
"""How much the first rating weighs. Without it, two good folds would make a master."""
_USUAL_FAULT = 0.45
"""The error of a typical fault, which gives the first rating its spread."""
_Z_95 = 1.96
_POINTS_AN_ERROR = (FLAWLESS_RATING - BEGINNER_RATING) / LEVEL_ERRORS["beginner"]


class Rating(NamedTuple):
    points: int
    margin: int
    """Half the width of its 95% interval."""


def points_for(mean_error: float) -> int:
    return max(LOWEST_RATING, round(FLAWLESS_RATING - _POINTS_AN_ERROR * mean_error))


def ratings(hands: Iterable[Sequence[float]]) -> Iterator[Rating]:
    """Before the first hand, and after each. A hand is the errors of its decisions, and older ones count less."""
    first_error = (FLAWLESS_RATING - FIRST_RATING) / _POINTS_AN_ERROR
    weight = squared_weight = float(_FIRST_RATING_IN_DECISIONS)
    total, squares = weight * first_error, weight * first_error * _USUAL_FAULT

    def so_far() -> Rating:
        mean = total / weight
        variance = max(0, squares / weight - mean * mean)
        return Rating(points_for(mean), round(_Z_95 * _POINTS_AN_ERROR * sqrt(variance * squared_weight) / weight))

    yield so_far()
    for errors in hands:
        weight = _FADING * weight + len(errors)
        squared_weight = _FADING**2 * squared_weight + len(errors)
        total = _FADING * total + sum(errors)
        squares = _FADING * squares + sum(error * error for error in errors)
        yield so_far()


def level_ratings() -> dict[str, int]:
    """Without `expert`, which leaves the balanced strategy on purpose, and so is rated below its results."""
    return {level: points_for(error) for level, error in LEVEL_ERRORS.items() if not LEVELS[level].learns}
