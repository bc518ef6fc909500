"""The player's puzzle rating, by Glickman's Glicko system: it moves fast while it is unsure, and then settles."""

from dataclasses import dataclass, field
from math import log, pi, sqrt

from rundown_engine.documents import DocumentKind

_SCALE = log(10) / 400
_FIRST_DEVIATION, _LEAST_DEVIATION, _PROVISIONAL = 350.0, 70.0, 110.0
_PUZZLE_DEVIATION = 150.0
"""A puzzle's own rating is an estimate, so one answer says less than a game against a known player would."""


@dataclass(frozen=True, slots=True)
class PuzzleRating:
    value: float = 1500.0
    deviation: float = _FIRST_DEVIATION

    @property
    def text(self) -> str:
        return f"about {self.value:.0f}" if self.deviation > _PROVISIONAL else f"{self.value:.0f}"

    @property
    def is_untried(self) -> bool:
        return self.deviation == _FIRST_DEVIATION

    def after(self, puzzle: float, right: bool, puzzle_deviation: float = _PUZZLE_DEVIATION) -> "PuzzleRating":
        weight = 1 / sqrt(1 + 3 * (_SCALE * puzzle_deviation / pi) ** 2)
        expected = 1 / (1 + 10 ** (weight * (puzzle - self.value) / 400))
        variance = 1 / (1 / self.deviation**2 + (_SCALE * weight) ** 2 * expected * (1 - expected))
        # The floor keeps the rating moving for a player who goes on improving.
        return PuzzleRating(
            self.value + _SCALE * variance * weight * (right - expected), max(_LEAST_DEVIATION, sqrt(variance))
        )


@dataclass(frozen=True, slots=True)
class PuzzleRecord:
    rating: PuzzleRating = field(default_factory=PuzzleRating)
    theme: str = ""
    """The last one chosen."""
    offset: int = 0
    """How far above their rating the player wants puzzles."""


PUZZLE_RECORD = DocumentKind("puzzle rating", 1, PuzzleRecord)
