"""What the kernel's counts are worth.

For each seat it counts deals by two numbers, one a half: 0 for a loss, else how many players shared that half, or
`NOT_CONTESTED` where nobody had a low. A double board has two more numbers.
"""

from dataclasses import dataclass
from functools import cache
from math import sqrt

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_engine.games import Game

OUTCOMES = 12
NOT_CONTESTED = 11
BOARD_NAMES = ("first", "second")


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
    """How often the player takes the whole pot. With two halves or boards, that is a scoop."""
    tie: float
    """How often the player takes a part of it."""
    quartered: float
    """How often the player shares one half of two and loses the other. On two boards: gets a quarter or less."""
    halves: tuple[HalfOdds, ...]
    """On a double board, each is that half of both boards together."""
    boards: tuple[HalfOdds, ...] = ()
    """Only on a double board: each board's half of the pot."""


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
        board_count = 1 if self.weights.shape[1] == outcome_count(1) else 2
        worth, total = _worth(len(game.halves), board_count), float(self.weights[0].sum())
        means = self.weights @ worth.T / total
        spreads = (self.squared_weights * (worth[0] - means[:, :1]) ** 2).sum(axis=1).tolist()
        names = [half.name for half in game.halves] + list(BOARD_NAMES if board_count > 1 else ())
        players = []
        for (equity, win, tie, quartered, *rest), spread in zip(means.tolist(), spreads, strict=True):
            parts = tuple([HalfOdds(name, *rest[3 * index : 3 * index + 3]) for index, name in enumerate(names)])
            error, halves = 0.0 if exact else sqrt(spread) / total, len(game.halves)
            players.append(PlayerOdds(equity, error, win, tie, quartered, parts[:halves], parts[halves:]))
        return tuple(players)


def outcome_count(board_count: int) -> int:
    return int(OUTCOMES ** (2 * board_count))


@cache
def _worth(half_count: int, board_count: int) -> Floats:
    """A row for each of a player's figures, a column for each outcome."""
    digits = np.indices((OUTCOMES,) * 2 * board_count).reshape(board_count, 2, -1)
    sharing = digits[:, :half_count]
    contested = sharing != NOT_CONTESTED
    shares = (contested & (sharing > 0)) / np.maximum(1, sharing)
    # G5: with no low, the high hand takes all of that board.
    by_board = shares.sum(axis=1) / np.maximum(1, contested.sum(axis=1))
    equity = by_board.mean(axis=0)
    if board_count == 1:
        quartered, parts = (sharing == 0).any(axis=(0, 1)) & (equity > 0) & (equity < 0.5), list(shares[0])
    else:
        quartered, parts = (equity > 0) & (equity <= 0.25), [*shares.mean(axis=0), *by_board]
    by_part = [figure for share in parts for figure in (share, share == 1, (share > 0) & (share < 1))]
    return np.array([equity, equity == 1, (equity > 0) & (equity < 1), quartered, *by_part], dtype=np.float64)


mark_as_spare(_worth.cache_clear)
