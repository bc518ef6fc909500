"""Samples of holdings that stand for all of them, and each player's range as weights on such a sample."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import Protocol

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Bools, Floats, Ints, combinations_of, mask_of, masks_of
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_bots.odds.starting_hands import sensibly_arranged, top_fraction
from rundown_bots.strategy.history import Boards, History, Move, Point
from rundown_bots.strategy.trained import DescribedHoldings, Play, TrainedTable, trained_table
from rundown_engine.cards import Cards
from rundown_engine.games import Game

_STARTING_POOL, _CANDIDATES = 12_000, 48_000
_ANY_HANDS = 0.15
"""The part of a pool that is drawn without regard to the ranges, in case a player is not as the tables think."""


class PlayerModel(Protocol):
    def likelihoods(self, point: Point, play: Play, strengths: Floats) -> Floats:
        """By choice and holding, how likely this player is to do that."""


class Pool:
    def __init__(self, table: TrainedTable, holes: Ints, prior: Floats | None = None) -> None:
        self.table, self.holes, self.masks = table, holes, masks_of(holes)
        self.prior = np.ones(len(holes), dtype=np.float32) if prior is None else prior.astype(np.float32)
        """How many holdings each stands for."""
        self._described: dict[Boards, DescribedHoldings] = {}

    def described(self, boards: Boards) -> DescribedHoldings:
        if boards not in self._described:
            self._described[boards] = self.table.describe(self.holes, boards)
        return self._described[boards]

    def play(self, point: Point) -> Play:
        return self.table.play(point.situation, point.menu, self.described(point.boards), point.boards)

    def likelihoods(self, point: Point, tendencies: PlayerModel | None = None) -> Floats:
        play = self.play(point)
        return (
            tendencies.likelihoods(point, play, self.described(point.boards).strengths)
            if tendencies
            else play.likelihoods()
        )

    def without(self, cards: Iterable[int]) -> Bools:
        free: Bools = self.masks & np.uint64(mask_of(cards)) == 0
        return free

    def range_of(
        self, seat: int, moves: Iterable[Move], boards: Boards, tendencies: PlayerModel | None = None
    ) -> Floats:
        """Weights that add up to 1, for what the seat may hold after these moves."""
        weights = self.prior * self.without(sum(boards, ()))
        for move in moves:
            if move.point.seat == seat:
                weights = normalised(
                    weights * (self.likelihoods(move.point, tendencies)[move.choice] + np.float32(1e-9))
                )
        return normalised(weights)

    def ranges(self, history: History, tendencies: Mapping[int, PlayerModel] | None = None) -> dict[int, Floats]:
        """By live seat."""
        live = [seat for seat, is_live in enumerate(history.situation.state.round.live) if is_live]
        return {seat: self.range_of(seat, history.moves, history.boards, (tendencies or {}).get(seat)) for seat in live}


def normalised(weights: Floats) -> Floats:
    shares: Floats = weights / (weights.sum(axis=-1, keepdims=True) + np.float32(1e-30))
    return shares * (shares > 1e-12)  # Smaller numbers than a float holds are very slow.


@lru_cache(maxsize=16)  # A hand is described once a street, for all of its decisions and biases.
def one_hand(game: Game, board_count: int, hole: Cards, is_arranged: bool = True) -> Pool:
    """In SOHE, six cards that are not split yet are taken as a good player would split them."""
    holes = np.array([hole], dtype=np.uint8)
    return Pool(trained_table(game, board_count), holes if is_arranged else sensibly_arranged(game, holes))


@lru_cache(maxsize=2)
def starting_pool(game: Game, board_count: int = 1) -> Pool:
    """Best first. It has every Hold'em hand. In other games it is densest at the top, where the narrow ranges are."""
    table, rng = trained_table(game, board_count), np.random.default_rng(0)
    if game.hole_size == 2:
        holes = combinations_of(DECK_SIZE, 2)
        return Pool(table, holes[np.argsort(top_fraction(game, holes), kind="stable")])
    blocks = [random_holes(game, np.arange(DECK_SIZE), _CANDIDATES // 8, rng) for _ in range(8)]  # Keeps memory low.
    holes, tops = np.concatenate(blocks), np.concatenate([top_fraction(game, block) for block in blocks])
    order = np.argsort(tops, kind="stable")
    picks, chances = thinned(np.interp(tops[order], (0.05, 0.3, 1), (6, 1.5, 0.7)), _STARTING_POOL, rng)
    return Pool(table, holes[order[picks]], 1 / chances)


def pool_for(history: History, size: int) -> Pool:
    """A sample that suits the ranges of those who saw the flop, or are still in before it. It uses no private card."""
    preflop = tuple([move for move in history.moves if not move.point.state.street])
    live = list(history.situation.state.round.live)
    for move in history.moves[len(preflop) :]:
        live[move.point.seat] = True
    actions = tuple([(_Same(move.point), move.choice) for move in preflop if live[move.point.seat]])
    return _pool_for(history.setup.game, actions, tuple([board[:3] for board in history.boards]), size)


class _Same:
    """A point as a key. Its menu follows from its situation."""

    def __init__(self, point: Point) -> None:
        self.point, self._key = point, (point.situation, point.menu.turn, len(point.boards))

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Same) and self._key == other._key


@lru_cache(maxsize=4)
def _pool_for(game: Game, actions: tuple[tuple[_Same, int], ...], flops: Boards, size: int) -> Pool:
    whole = starting_pool(game, len(flops))
    possible = whole.prior * whole.without(sum(flops, ()))
    ranges: dict[int, Floats] = {}
    for key, choice in actions:
        seat = key.point.seat
        ranges[seat] = normalised(ranges.get(seat, possible) * _starting_likelihoods(key, choice))
    odds = _ANY_HANDS * normalised(possible) + (1 - _ANY_HANDS) * sum(ranges.values()) / max(1, len(ranges))
    picks, chances = thinned(odds, size, np.random.default_rng([*sum(flops, ()), len(actions)]))
    return Pool(whole.table, whole.holes[picks], whole.prior[picks] / chances)


@lru_cache(maxsize=32)
def _starting_likelihoods(key: _Same, choice: int) -> Floats:
    whole = starting_pool(key.point.state.setup.game, len(key.point.boards))
    row: Floats = whole.likelihoods(key.point)[choice] + np.float32(1e-9)
    return row


mark_as_spare(one_hand.cache_clear, _pool_for.cache_clear)
