"""The cards of training hands: a board, and a pool of holdings that stands for every player's range."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rundown_bots.loops import situations
from rundown_bots.odds.arrays import BOARD_SIZE, DECK_SIZE, Floats, Ints, masks_of
from rundown_bots.odds.ranking.comparisons import comparisons
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.odds.starting_hands import top_fraction
from rundown_bots.strategy.board_features import BOARD_FEATURES, BoardReading
from rundown_bots.strategy.history import Boards
from rundown_bots.strategy.pools import normalised
from rundown_bots.strategy.range_figures import holding_traits
from rundown_bots.strategy.starting_features import STARTING_FEATURES, starting_features
from rundown_bots.strategy.texture import TEXTURE_FEATURES, texture
from rundown_engine.cards import DECK
from rundown_engine.games import Game

_STOCK = 40_000
"""Holdings that are described once, and from which the pools are drawn."""
_DEALS_A_FLOP, _FLOPS_IN_TURN = 4, 16
"""Ranking a flop takes as long as the rest of a deal, so a few deals share one, each with other cards to come."""
# A tie among k players pays 1/k, which is the integral of t to the power k - 1. Two points get it right for up to four.
_TIE_POINTS = (0.2113249, 0.7886751)


class _Stock(NamedTuple):
    holes: Ints
    masks: Ints
    priors: Floats
    top_fractions: Floats
    features: Floats


def _stock_of(game: Game, rng: np.random.Generator) -> _Stock:
    """Good hands are drawn more often and weigh less, so that the narrow ranges of big pots have enough of them."""
    candidates = random_holes(game, np.arange(DECK_SIZE), 3 * _STOCK, rng)
    tops = top_fraction(game, candidates)
    order = np.argsort(tops, kind="stable")
    picks, chances = thinned(np.interp(tops[order], (0.05, 0.3, 1), (3, 1.2, 0.6)), _STOCK, rng)
    holes = candidates[order[picks]]
    features = np.ascontiguousarray(starting_features(game, holes).T)
    return _Stock(holes, masks_of(holes), (1 / chances).astype(np.float32), tops[order[picks]], features)


def _as_cards(boards: Ints) -> Boards:
    return tuple(tuple(DECK[card] for card in board) for board in boards.tolist())


class Deals:
    """The deals of one step, each in a slot of its own."""

    def __init__(self, game: Game, board_count: int, pool: int, slots: int, seed: int) -> None:
        self.game, self.board_count, self.pool, self._seed = game, board_count, pool, seed
        self._stock = _stock_of(game, np.random.default_rng(seed))
        self._flops = lru_cache(2 * _FLOPS_IN_TURN)(self._flop)
        parts = comparisons(game, np.zeros((len(game.halves), 1), dtype=np.uint16), 1 / board_count) * board_count
        self.shares = np.repeat([part.share / len(_TIE_POINTS) for part in parts], len(_TIE_POINTS)).astype(np.float32)
        """The part of the pot that each comparison of hands decides."""
        self.boards = np.zeros((slots, board_count, BOARD_SIZE), dtype=np.uint8)
        self.holes = np.zeros((slots, pool, game.hole_size), dtype=np.uint8)
        self.priors = np.zeros((slots, pool), dtype=np.float32)
        self.matrices = np.zeros((slots, 2 + len(self.shares), pool, pool), dtype=np.float32)
        """By a rival's holding and one's own: whether they can meet, the share of the pot won, and each comparison."""
        self.starting_features = np.zeros((slots, pool, STARTING_FEATURES), dtype=np.float32)
        self.board_features = np.zeros((slots, 3, pool, BOARD_FEATURES), dtype=np.float32)
        self.traits = np.zeros((slots, 3, pool, situations.RANGE_FIGURES), dtype=np.float32)
        self.textures = np.zeros((slots, 3, TEXTURE_FEATURES), dtype=np.float32)

    def __len__(self) -> int:
        return len(self.boards)

    def deal(self, step: int) -> None:
        for slot in range(len(self)):
            self._deal(slot, len(self) * step + slot)

    def _flop(self, number: int) -> tuple[Ints, BoardReading]:
        """The deck, with the flops' cards first."""
        deck = np.random.default_rng([self._seed, number, 1]).permutation(DECK_SIZE).astype(np.uint8)
        return deck, BoardReading(self.game, _as_cards(deck[: 3 * self.board_count].reshape(-1, 3)))

    def _deal(self, slot: int, number: int) -> None:
        rng, stock, count = np.random.default_rng([self._seed, number, 2]), self._stock, self.board_count
        lap, place = divmod(number, _FLOPS_IN_TURN)
        deck, flop_reading = self._flops(lap // _DEALS_A_FLOP * _FLOPS_IN_TURN + place)
        to_come = rng.permutation(deck[3 * count :])[: 2 * count]
        self.boards[slot] = np.hstack([deck[: 3 * count].reshape(-1, 3), to_come.reshape(-1, 2)])
        drawn = rng.integers(len(stock.holes), size=12 * self.pool)
        picks = np.resize(drawn[stock.masks[drawn] & masks_of(self.boards[slot].reshape(1, -1)) == 0], self.pool)
        holes = self.holes[slot] = stock.holes[picks]
        self.priors[slot], self.starting_features[slot] = normalised(stock.priors[picks]), stock.features[picks]
        self._compare(slot)
        for street in range(3):
            boards = _as_cards(self.boards[slot, :, : street + 3])
            reading = BoardReading(self.game, boards) if street else flop_reading
            features = reading.features(holes, stock.top_fractions[picks])
            self.board_features[slot, street], self.traits[slot, street] = features.T, holding_traits(features)
            self.textures[slot, street] = texture(boards)

    def _compare(self, slot: int) -> None:
        matrices, masks = self.matrices[slot], masks_of(self.holes[slot])
        compatible = masks[:, None] & masks == 0
        strengths, parts = strength_grid(self.game, self.holes[slot], self.boards[slot]), iter(matrices[2:])
        for place in range(self.board_count):
            for _, own, other in comparisons(self.game, strengths[:, place]):
                wins, ties = (own > other[:, None]) & compatible, (own == other[:, None]) & compatible
                for point in _TIE_POINTS:
                    np.add(wins, np.float32(point) * ties, out=next(parts))
        matrices[0], matrices[1] = compatible, np.tensordot(self.shares, matrices[2:], 1)
