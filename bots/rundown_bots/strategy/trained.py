"""The trained tables that ship with the app: which serves a game, and asking it about a spot."""

import json
import os
from functools import cache, cached_property, lru_cache, partial
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rundown_bots.loops import likelihoods as likelihood_loops
from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.starting_hands import top_fraction
from rundown_bots.strategy.board_features import board_reading
from rundown_bots.strategy.history import Boards, Point
from rundown_bots.strategy.menu import Choice, Menu
from rundown_bots.strategy.network import PREFERENCE_SCALE, RANK, SLIPS, Network, softmax, weight_count, with_constant
from rundown_bots.strategy.range_figures import holding_traits
from rundown_bots.strategy.starting_features import starting_features
from rundown_bots.strategy.texture import texture
from rundown_engine.errors import RundownError
from rundown_engine.games import GAMES, Game
from rundown_resources import FOLDER

TABLE_FORMAT = 2
TWO_BOARDS = "omaha-two-boards"
HEADS_UP = "-heads-up"
"""Ends the name of a table that was trained for two seats alone, and takes over from its game's there."""
_BLOCK = 1024


class DescribedHoldings:
    """Holdings as a table takes them. It is the slow part, and serves every decision of the street."""

    def __init__(self, game: Game, holes: Ints, boards: Boards) -> None:
        self._stage = int(len(boards[0]) > 0)
        self._numbers: dict[Path, Floats] = {}
        self._game, self._blocks = game, [holes[start : start + _BLOCK] for start in range(0, len(holes), _BLOCK)]
        if boards[0]:
            self._board_features = [board_reading(game, boards).features(block) for block in self._blocks]
            strengths = [features[0] for features in self._board_features]
        else:
            strengths = [1 - top_fraction(game, block) for block in self._blocks]
        self.strengths: Floats = np.concatenate(strengths, dtype=np.float32)
        """From 0 to 1: about the share of the pot against any cards. Before the flop, the share ranked lower."""

    @cached_property
    def traits(self) -> Floats:
        """For `range_figures`, after the flop."""
        return np.vstack([holding_traits(features) for features in self._board_features])

    def numbers(self, table_file: Path) -> Floats:
        """What that table makes of each holding, a column for each."""
        if table_file not in self._numbers:
            layers = _network_in(table_file).stages[self._stage].holdings
            # The starting features are not kept: their pool is large, lasts the whole game, and needs them once.
            blocks = self._board_features if self._stage else map(partial(starting_features, self._game), self._blocks)
            self._numbers[table_file] = np.hstack(
                [with_constant(layers.activations(features.T)[-1]) for features in blocks]
            )
        return self._numbers[table_file]


class Play(NamedTuple):
    """A decision, for many holdings. Each array has a row for each `Choice` and a column for each holding."""

    menu: Menu
    frequencies: Floats
    values: Floats
    """In chips from this moment on, so a fold is 0. They mean nothing for a choice that is not possible."""
    usual_slips: float = SLIPS[0]

    def likelihoods(self, slips: float | None = None) -> Floats:
        """What each action says about a hand. Training reads actions in the same way. None that is possible is 0.

        They are the frequencies of a balanced player, mixed with those of the people who stray from them. Those slip
        into any action, and into the costlier ones less often, and most of all into a limp. Some open by a size that
        the strategy never makes, with the hands for which that is worth more than folding or calling. Some re-raise by
        such a size, with their best.
        """
        uses = np.frombuffer(self.menu.uses, dtype=np.uint8)
        frequencies, values = (np.ascontiguousarray(rows, np.float32) for rows in (self.frequencies, self.values))
        pot = self.menu.pot_once_called
        return likelihood_loops.likelihoods(uses, frequencies, values, pot, slips or self.usual_slips)


class TrainedTable:
    def __init__(self, game: Game, path: Path) -> None:
        heads_up = path.with_stem(path.stem + HEADS_UP)
        self.game, self._path, self._heads_up_path = game, path, heads_up if heads_up.exists() else path

    def file_for(self, seats: int) -> Path:
        return self._heads_up_path if seats == 2 else self._path

    def play(self, point: Point, described: DescribedHoldings, ranges: Floats | None) -> Play:
        """After the flop it needs `range_figures` by seat, as the street opened."""
        situation, menu, boards = point
        inputs = situation.inputs(menu, ranges)
        if boards[0]:
            inputs = np.concatenate([inputs, texture(boards)])
        file = self.file_for(len(situation.state.put_in))
        rows = _network_in(file).stages[len(boards[0]) > 0].betting.activations(inputs)[-1]
        preferences, values = (rows.reshape(-1, RANK) @ described.numbers(file)).reshape(2, len(Choice), -1)
        values *= situation.value_unit(menu)
        values[Choice.FOLD] = 0
        return Play(
            menu, softmax(preferences * PREFERENCE_SCALE, np.array(menu.played)), values, SLIPS[len(boards[0]) > 0]
        )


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


class StoredTable(NamedTuple):
    network: Network
    made_by: tuple[str, ...]
    """A line for each training run that it has had."""


@lru_cache(maxsize=4)
def _network_in(path: Path) -> Network:
    return read_table(path).network


def read_table(path: Path) -> StoredTable:
    try:
        with np.load(path) as file:
            stored = dict(file)
    except Exception as error:  # A damaged file can fail in numpy, zipfile or zlib.
        raise RundownError(f"The trained table {path} cannot be read: {error}") from error
    if stored.get("format") == TABLE_FORMAT:
        widths = tuple(map(tuple, json.loads(str(stored["widths"]))))
        if stored["weights"].shape == (weight_count(widths),):
            return StoredTable(Network(stored["weights"].astype(np.float32), widths), tuple(stored["made_by"].tolist()))
    raise RundownError(f"The trained table {path} is of another version of Rundown")


def write_table(path: Path, table: StoredTable) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    weights, widths = table.network.flat.astype(np.float16), json.dumps(table.network.widths)
    np.savez_compressed(path, format=TABLE_FORMAT, weights=weights, widths=widths, made_by=table.made_by)
