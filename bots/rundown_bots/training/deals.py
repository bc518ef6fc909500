"""The cards of a training hand: a board, and a pool of holdings that stands for every player's range."""

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, DECK_SIZE, Floats, masks_of
from rundown_bots.odds.ranking.comparisons import comparisons
from rundown_bots.odds.ranking.grid import strength_grid
from rundown_bots.odds.sampling import random_holes, thinned
from rundown_bots.odds.starting_hands import top_fraction
from rundown_bots.strategy.board_features import BoardReading
from rundown_bots.strategy.pools import normalised
from rundown_bots.strategy.starting_features import starting_features
from rundown_engine.cards import DECK, Cards
from rundown_engine.games import Game

POOL = 160
_CANDIDATES = 3 * POOL
# A tie among k players pays 1/k, which is the integral of t to the power k - 1. Two points get it right for up to four.
_TIE_POINTS = (0.2113249, 0.7886751)


class TrainingDeal:
    def __init__(self, game: Game, board_count: int, rng: np.random.Generator) -> None:
        self._game = game
        deck = rng.permutation(DECK_SIZE).astype(np.uint8)
        full, rest = deck[: board_count * BOARD_SIZE].reshape(-1, BOARD_SIZE), deck[board_count * BOARD_SIZE :]
        self._boards = [tuple(DECK[card] for card in board) for board in full.tolist()]
        # Good hands are drawn more often and weigh less, so that the narrow ranges of big pots have enough of them.
        candidates = random_holes(game, rest, _CANDIDATES, rng)
        picks, chances = thinned(np.interp(top_fraction(game, candidates), (0.05, 0.3, 1), (3, 1.2, 0.6)), POOL, rng)
        self.holes, self.prior = (
            candidates[np.resize(picks, POOL)],
            normalised(np.resize(1 / chances, POOL).astype(np.float32)),
        )
        masks = masks_of(self.holes)
        self.compatible = (masks[:, None] & masks == 0).astype(np.float32)

        strengths = strength_grid(game, self.holes, full)
        shares, beaten = [], []
        for place in range(board_count):
            for share, own, other in comparisons(game, strengths[:, place], 1 / board_count):
                wins, ties = (own > other[:, None]) * self.compatible, (own == other[:, None]) * self.compatible
                shares += [share / len(_TIE_POINTS)] * len(_TIE_POINTS)
                beaten += [wins + np.float32(point) * ties for point in _TIE_POINTS]
        self.shares = np.array(shares, dtype=np.float32)
        self._beaten = np.hstack(beaten)

    def boards(self, street: int) -> tuple[Cards, ...]:
        return tuple(board[: street + 2] for board in self._boards)

    def features(self, street: int) -> Floats:
        if not street:
            return starting_features(self._game, self.holes)
        return BoardReading(self._game, self.boards(street)).features(self.holes)

    def beats(self, ranges: Floats) -> Floats:
        """By range, by item of `shares` and by holding: the chance of beating a hand of that range."""
        met = ranges @ self.compatible + 1e-12
        chances: Floats = (ranges @ self._beaten).reshape(len(ranges), -1, POOL) / met[:, None]
        return chances
