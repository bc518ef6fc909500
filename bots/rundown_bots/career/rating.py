"""A rating from the quality of decisions. The lobby loads this, so it needs no numpy."""

from collections.abc import Iterable, Iterator, Sequence
from math import sqrt
from typing import NamedTuple

from rundown_bots.play.levels import LEVELS

# The scale's anchors. `python benchmarks/rating.py` measures them, and must be run again when bots or coach change.
LEVEL_ERRORS = {"beginner": 0.0698, "casual": 0.0364, "strong": 0.0039, "expert": 0.0027, "master": 0.0006}
"""Each level's mean `scoring.error_of` a decision."""
BEGINNER_RATING, FLAWLESS_RATING = 800, 2400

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
_SPAN = FLAWLESS_RATING - BEGINNER_RATING


class Rating(NamedTuple):
    points: int
    margin: int
    """Half the width of its 95% interval."""


def rating_for(mean_error: float, standard_error: float = 0, of_a_beginner: float = LEVEL_ERRORS["beginner"]) -> Rating:
    """The root gives the last few faults their due: on a straight line every good player would be near the top."""
    best, points, worst = (
        FLAWLESS_RATING - _SPAN * sqrt(max(0, mean_error + side * _Z_95 * standard_error) / of_a_beginner)
        for side in (-1, 0, 1)
    )
    return Rating(max(LOWEST_RATING, round(points)), round((best - worst) / 2))


def ratings(hands: Iterable[Sequence[float]]) -> Iterator[Rating]:
    """Before the first hand, and after each. A hand is the errors of its decisions, and older ones count less."""
    first_error = LEVEL_ERRORS["beginner"] * ((FLAWLESS_RATING - FIRST_RATING) / _SPAN) ** 2
    weight = squared_weight = float(_FIRST_RATING_IN_DECISIONS)
    total, squares = weight * first_error, weight * first_error * _USUAL_FAULT

    def so_far() -> Rating:
        mean = total / weight
        variance = max(0, squares / weight - mean * mean)
        return rating_for(mean, sqrt(variance * squared_weight) / weight)

    yield so_far()
    for errors in hands:
        weight = _FADING * weight + len(errors)
        squared_weight = _FADING**2 * squared_weight + len(errors)
        total = _FADING * total + sum(errors)
        squares = _FADING * squares + sum(error * error for error in errors)
        yield so_far()


def level_ratings() -> dict[str, int]:
    """Without `expert`, which leaves the balanced strategy on purpose, and so is rated below its results."""
    return {level: rating_for(error).points for level, error in LEVEL_ERRORS.items() if not LEVELS[level].learns}
