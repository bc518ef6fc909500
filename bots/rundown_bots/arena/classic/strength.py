"""How good many holdings are over a set of run-outs."""

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, DECK_SIZE, Floats, Ints, masks_of
from rundown_bots.odds.ranking.grid import percentiles, strength_grid
from rundown_engine.cards import Cards
from rundown_engine.games import Game


def run_outs(board: Cards, hole: Cards, rounds: int, rng: np.random.Generator) -> Ints:
    """Full boards in which every unseen card comes equally often, which is worth many more random ones.

    Each round has a board for each unseen card as the next to come, in the same order. A turn has only one round.
    """
    if len(board) == BOARD_SIZE:
        return np.array([board], dtype=np.uint8)
    unseen = np.delete(np.arange(DECK_SIZE, dtype=np.uint8), board + hole)
    count, missing = len(unseen), BOARD_SIZE - len(board)
    boards = np.empty((rounds if missing > 1 else 1, count, BOARD_SIZE), dtype=np.uint8)
    boards[:, :, : len(board)] = board
    for dealt in boards:
        ring = rng.permutation(count)
        for step in range(missing):
            dealt[ring, len(board) + step] = unseen[np.concatenate([ring[step:], ring[:step]])]
    return boards.reshape(-1, BOARD_SIZE)


class Grid:
    """Holdings against boards. Arrays are by board, then holding."""

    def __init__(self, game: Game, holes: Ints, boards: Ints) -> None:
        self.game, self.boards = game, boards
        self.strengths = strength_grid(game, holes, boards)
        self.possible = masks_of(boards)[:, None] & masks_of(holes) == 0

    def worth(self, rivals: int) -> Floats:
        """Each holding's share against this many of the others. The more they are, the more the nuts count."""
        beats = [percentiles(strengths, self.possible) for strengths in self.strengths]
        if self.game.halves[-1].low:
            # Without a low, its half is won by the best high hand where no rival has one either.
            beats[1] = np.where(self.strengths[1] > 0, beats[1], 2 * beats[1] * beats[0])
        total = sum([(half**rivals).sum(axis=0) for half in beats], start=np.float32(0))
        shares: Floats = total / (len(beats) * self.possible.sum(axis=0, dtype=np.float32).clip(1))
        return shares

    def results_of_first(self) -> Floats:
        """By half, board and holding: what the first holding takes of that half against each. 0 if impossible."""
        own = self.strengths[:, :, :1]
        doubled = (self.strengths < own).view(np.uint8) + (self.strengths <= own).view(np.uint8)
        if self.game.halves[-1].low:
            doubled[1] = np.where(own[1] > 0, doubled[1], doubled[0] * doubled[1])
        results: Floats = (doubled * self.possible).astype(np.float32) / 2
        return results
