"""What the kernel's counts are worth.

For each seat it counts deals by two numbers, one a half: 0 for a loss, else how many players shared that half, or
`NOT_CONTESTED` where nobody had a low.
"""

from dataclasses import dataclass
from functools import cache
from math import sqrt

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_engine.games import Game

OUTCOMES = 12
NOT_CONTESTED = 11


@dataclass(frozen=True, slots=True)
class HalfOdds:
    name: str
    share: float
    """Of this half, over all deals: one with no low counts as 0 for the low."""
    win: float
    tie: float


@dataclass(frozen=True, slots=True)
class PlayerOdds:
    """Every figure is a fraction from 0 to 1."""

    equity: float
    """The share of the pot."""
    error: float
    """The standard error of the equity; 0 where it is exact."""
    win: float
    """How often the player takes the whole pot. With two halves, that is a scoop."""
    tie: float
    """How often the player takes a part of it."""
    quartered: float
    """How often the player shares one half of two and loses the other."""
    halves: tuple[HalfOdds, ...]


@dataclass(frozen=True, slots=True)
class Tally:
    deals: int
    weights: Floats
    """By seat and outcome. Deals weigh 1 each unless their ranges say otherwise."""
    squared_weights: Floats

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.deals + other.deals, self.weights + other.weights, self.squared_weights + other.squared_weights
        )

    def players(self, game: Game, *, exact: bool) -> tuple[PlayerOdds, ...]:
        worth, total = _worth(len(game.halves)), float(self.weights[0].sum())
        means = self.weights @ worth.T / total
        spreads = (self.squared_weights * (worth[0] - means[:, :1]) ** 2).sum(axis=1).tolist()
        return tuple(
            PlayerOdds(
                equity,
                0.0 if exact else sqrt(spread) / total,
                win,
                tie,
                quartered,
                tuple(
                    [HalfOdds(half.name, *rest[3 * index : 3 * index + 3]) for index, half in enumerate(game.halves)]
                ),
            )
            for (equity, win, tie, quartered, *rest), spread in zip(means.tolist(), spreads, strict=True)
        )


@cache
def _worth(half_count: int) -> Floats:
    """A row for each of a player's figures, a column for each outcome."""
    sharing = np.array(np.divmod(np.arange(OUTCOMES**2), OUTCOMES))[:half_count]
    contested = sharing != NOT_CONTESTED
    shares = (contested & (sharing > 0)) / np.maximum(1, sharing)
    equity = shares.sum(axis=0) / np.maximum(1, contested.sum(axis=0))  # G5: with no low, the high hand takes it all.
    quartered = (sharing == 0).any(axis=0) & (equity > 0) & (equity < 0.5)
    by_half = [figure for share in shares for figure in (share, share == 1, (share > 0) & (share < 1))]
    return np.array([equity, equity == 1, (equity > 0) & (equity < 1), quartered, *by_half], dtype=np.float64)
