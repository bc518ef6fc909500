"""The trained tables that ship with the app: which serves a game, and asking it about a spot."""

import os
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.starting_hands import top_fraction
from rundown_bots.strategy.board_features import board_reading
from rundown_bots.strategy.history import Boards
from rundown_bots.strategy.menu import Choice, Menu
from rundown_bots.strategy.network import (
    PREFERENCE_SCALE,
    RANK,
    TREMBLE,
    WEIGHT_COUNT,
    Network,
    loose_play,
    softmax,
    with_constant,
)
from rundown_bots.strategy.situation import Situation
from rundown_bots.strategy.starting_features import starting_features
from rundown_bots.strategy.texture import texture
from rundown_engine.errors import RundownError
from rundown_engine.games import GAMES, Game
from rundown_resources import FOLDER

TABLE_FORMAT = 1
TWO_BOARDS = "omaha-two-boards"
HEADS_UP = "-heads-up"
"""Ends the name of a table that was trained for two seats alone, and takes over from its game's there."""
_BLOCK = 1024
_UNUSUAL_SIZE = 0.05
"""The part of a player's raises that is expected at each size that the strategy never makes."""


class DescribedHoldings(NamedTuple):
    rows: tuple[Floats, ...]
    """For each of the table's networks."""
    strengths: Floats
    """From 0 to 1: about the share of the pot against any cards. Before the flop, the share of hands ranked lower."""


class Play(NamedTuple):
    """A decision, for many holdings. Each array has a row for each `Choice` and a column for each holding."""

    menu: Menu
    frequencies: Floats
    values: Floats
    """In chips from this moment on, so a fold is 0. They mean nothing for a choice that is not possible."""

    def loosely(self) -> Floats:
        return loose_play(self.values / self.menu.pot_once_called, np.array(self.menu.possible))

    def likelihoods(self, slips: float = TREMBLE) -> Floats:
        """The frequencies of a balanced player who now and then slips. None that is possible is 0.

        A raise of a size that the strategy never makes says as much about a hand as one of its own sizes.
        """
        found = (1 - slips) * self.frequencies + slips * self.loosely()
        unusual = [choice for choice in self.menu.amounts if choice < Choice.ALL_IN and not self.menu.played[choice]]
        if unusual:
            raises = found[Choice.SMALL :].sum(axis=0)
            found[unusual] = 0
            found[Choice.SMALL :] *= (
                (1 - _UNUSUAL_SIZE * len(unusual)) * raises / (found[Choice.SMALL :].sum(axis=0) + 1e-30)
            )
            found[unusual] = _UNUSUAL_SIZE * raises
        return found


class TrainedTable:
    def __init__(self, game: Game, path: Path) -> None:
        heads_up = path.with_stem(path.stem + HEADS_UP)
        self.game, self._paths = game, (path, heads_up) if heads_up.exists() else (path,)

    def describe(self, holes: Ints, boards: Boards = ((),)) -> DescribedHoldings:
        """The holdings as `play` takes them. It is the slow part, and serves every decision of the street."""
        networks = [_network_in(path).stages[len(boards[0]) > 0].holdings for path in self._paths]
        rows, strengths = [], []
        for start in range(0, len(holes), _BLOCK):
            block = holes[start : start + _BLOCK]
            features = (
                board_reading(self.game, boards).features(block) if boards[0] else starting_features(self.game, block)
            )
            rows.append([with_constant(layers.activations(features.T)[-1]) for layers in networks])
            strengths.append(features[0] if boards[0] else 1 - top_fraction(self.game, block))
        return DescribedHoldings(
            tuple(map(np.hstack, zip(*rows, strict=True))), np.concatenate(strengths, dtype=np.float32)
        )

    def play(self, situation: Situation, menu: Menu, described: DescribedHoldings, boards: Boards = ((),)) -> Play:
        inputs = np.array(situation.with_usual_raises().inputs(menu), dtype=np.float32)
        if boards[0]:
            inputs = np.concatenate([inputs, texture(boards)])
        which = -1 if len(situation.records) == 2 else 0
        rows = _network_in(self._paths[which]).stages[len(boards[0]) > 0].betting.activations(inputs)[-1]
        preferences, values = (rows.reshape(-1, RANK) @ described.rows[which]).reshape(2, len(Choice), -1)
        values *= situation.value_unit(menu)
        values[Choice.FOLD] = 0
        frequencies = softmax(preferences * PREFERENCE_SCALE, np.array(menu.played))
        if not boards[0]:
            # A losing hand would still be played one time in six. Mixing calls and raises hides a hand's strength.
            frequencies = squared_odds(frequencies, as_one_from=Choice.CALL)
        return Play(menu, frequencies, values)


def squared_odds(frequencies: Floats, as_one_from: int) -> Floats:
    """Training holds every action in the mix a little, and this takes most of that out. Each row is an action.

    The rows from `as_one_from` on count as one action, and keep their mix.
    """
    firmer: Floats = np.square(frequencies)
    firmer[as_one_from:] = frequencies[as_one_from:] * frequencies[as_one_from:].sum(axis=0)
    firmer /= firmer.sum(axis=0)
    return firmer


def table_path(name: str) -> Path:
    """RUNDOWN_TABLES may name another folder, to try newly trained tables."""
    return Path(os.environ.get("RUNDOWN_TABLES") or FOLDER / "tables", f"{name}.npz")


def table_name(game: Game, board_count: int = 1) -> str:
    """A game with no table of its own borrows that of the nearest game with the same halves."""
    if board_count > 1:
        return TWO_BOARDS
    alike = [other for other in GAMES.values() if other.halves == game.halves and table_path(other.name).exists()]
    return min(alike, key=lambda other: abs(other.hole_size - game.hole_size), default=GAMES["omaha"]).name


@cache
def trained_table(game: Game, board_count: int = 1) -> TrainedTable:
    return TrainedTable(game, table_path(table_name(game, board_count)))


@lru_cache(maxsize=4)
def _network_in(path: Path) -> Network:
    return Network(read_weights(path))


def read_weights(path: Path) -> Floats:
    try:
        with np.load(path) as stored:
            version, weights = stored["format"], stored["weights"].astype(np.float32)
    except Exception as error:  # A damaged file can fail in numpy, zipfile or zlib.
        raise RundownError(f"The trained table {path} cannot be read: {error}") from error
    if version != TABLE_FORMAT or weights.shape != (WEIGHT_COUNT,):
        raise RundownError(f"The trained table {path} is of another version of Rundown")
    return weights  # type: ignore[no-any-return]


def write_weights(path: Path, weights: Floats, made_by: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    np.savez_compressed(path, format=TABLE_FORMAT, weights=weights.astype(np.float16), made_by=made_by)
