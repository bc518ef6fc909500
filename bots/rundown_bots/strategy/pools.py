"""Samples of holdings that stand for all of them, and each player's range as weights on such a sample."""

from collections.abc import Iterable, Mapping
from functools import cache, lru_cache
from typing import Protocol

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Bools, Floats, Ints, combinations_of, mask_of, masks_of
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_bots.odds.starting_hands import sensibly_arranged, top_fraction
from rundown_bots.strategy.history import Boards, History, Move, Point, action_point, cut_to
from rundown_bots.strategy.range_figures import range_figures
from rundown_bots.strategy.situation import EarlierActions
from rundown_bots.strategy.trained import DescribedHoldings, Play, TrainedTable, trained_table
from rundown_engine.cards import Cards
from rundown_engine.events import Street
from rundown_engine.games import Game

_STARTING_POOL, _CANDIDATES = 12_000, 48_000
_SMALL_POOL = 1500
"""It only has to show the tables roughly how each range meets the board."""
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
            self._described[boards] = DescribedHoldings(self.table.game, self.holes, boards)
        return self._described[boards]

    def play(self, point: Point) -> Play:
        ranges = _opening_figures(self.table, point) if point.boards[0] else None
        return self.table.play(point, self.described(point.boards), ranges)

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
    return _sampled_pool(trained_table(game, board_count), _STARTING_POOL, _CANDIDATES)


def _sampled_pool(table: TrainedTable, size: int, candidates: int) -> Pool:
    game, rng = table.game, np.random.default_rng(0)
    if game.hole_size == 2:
        holes = combinations_of(DECK_SIZE, 2)
        return Pool(table, holes[np.argsort(top_fraction(game, holes), kind="stable")])
    blocks = [random_holes(game, np.arange(DECK_SIZE), candidates // 8, rng) for _ in range(8)]  # Keeps memory low.
    holes, tops = np.concatenate(blocks), np.concatenate([top_fraction(game, block) for block in blocks])
    order = np.argsort(tops, kind="stable")
    picks, chances = thinned(np.interp(tops[order], (0.05, 0.3, 1), (6, 1.5, 0.7)), size, rng)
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


def _opening_figures(table: TrainedTable, point: Point) -> Floats:
    earlier, state = point.situation.earlier, point.state
    while earlier and earlier.after.street == state.street:
        earlier = earlier.before.earlier
    return _figures_after(table, earlier, point.boards, len(state.put_in))


@lru_cache(maxsize=64)
def _figures_after(table: TrainedTable, earlier: EarlierActions | None, boards: Boards, seats: int) -> Floats:
    """By seat. They depend on the public actions alone, so every holding and every caller gets the same."""
    pool = _small_pool(table, cut_to(boards, Street.FLOP))
    ranges = np.tile(pool.prior * pool.without(sum(boards, ())), (seats, 1))
    while earlier:
        ranges[earlier.seat] *= _likelihoods_of(table, earlier, cut_to(boards, earlier.after.street))
        earlier = earlier.before.earlier
    return range_figures(normalised(ranges), pool.described(boards).traits)


@lru_cache(maxsize=128)
def _likelihoods_of(table: TrainedTable, action: EarlierActions, boards: Boards) -> Floats:
    point, choice = action_point(action, boards)
    row = _small_pool(table, cut_to(boards, Street.FLOP)).likelihoods(point)[choice]
    scaled: Floats = row / (row.max() + np.float32(1e-30)) + np.float32(1e-6)
    return scaled


@lru_cache(maxsize=4)
def _small_pool(table: TrainedTable, flops: Boards) -> Pool:
    """The same holdings for each flop. What a pool knows of its boards goes when it does."""
    whole = _small_starting_pool(table)
    return Pool(table, whole.holes, whole.prior) if flops[0] else whole


@cache
def _small_starting_pool(table: TrainedTable) -> Pool:
    return _sampled_pool(table, _SMALL_POOL, 8 * _SMALL_POOL)


mark_as_spare(one_hand.cache_clear, _small_pool.cache_clear, _pool_for.cache_clear)
