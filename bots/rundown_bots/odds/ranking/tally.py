"""The sums that a simulation keeps, and the odds that they come to."""

from dataclasses import dataclass
from math import sqrt

from rundown_bots.odds.arrays import Floats
from rundown_engine.games import Game

BOARD_NAMES = ("first", "second", "third")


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
    """Only with several boards: each board's part of the pot."""


@dataclass(frozen=True, slots=True)
class Tally:
    deals: int
    weight: float
    """Of all the deals. Each weighs 1 unless its ranges say otherwise."""
    squared_weight: float
    sums: Floats
    """As `loops.showdown.add_up` gives them."""

    def __add__(self, other: "Tally") -> "Tally":
        return Tally(
            self.deals + other.deals,
            self.weight + other.weight,
            self.squared_weight + other.squared_weight,
            self.sums + other.sums,
        )

    def players(self, game: Game, *, exact: bool) -> tuple[PlayerOdds, ...]:
        return tuple([self._player(game, sums, exact) for sums in self.sums.tolist()])

    def _player(self, game: Game, sums: list[list[float]], exact: bool) -> PlayerOdds:
        *by_part, (quartered, shares, squares) = sums
        names = ["pot", *[half.name for half in game.halves], *BOARD_NAMES]
        pot, *parts = [
            HalfOdds(name, share / self.weight, took_all / self.weight, (took_any - took_all) / self.weight)
            for name, (share, took_all, took_any) in zip(names, by_part, strict=False)
        ]
        spread = squares - 2 * pot.share * shares + pot.share**2 * self.squared_weight
        error = 0.0 if exact else sqrt(max(0, spread)) / self.weight
        halves, boards = tuple(parts[: len(game.halves)]), tuple(parts[len(game.halves) :])
        return PlayerOdds(
            pot.share, error, pot.win, pot.tie, quartered / self.weight, halves, boards if len(boards) > 1 else ()
        )
