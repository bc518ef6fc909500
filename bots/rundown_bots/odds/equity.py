"""Monte Carlo deals against opponents' ranges."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from rundown_bots.odds.showdown import pot_share
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_bots.odds.tables import Floats, Ints
from rundown_engine.cards import Cards
from rundown_engine.games import Game

_REDRAWS = 3
_WANTED, _TAKEN = -1, 2


@dataclass(frozen=True)
class Range:
    """A weighted sample of what one opponent may hold."""

    holes: Ints
    weights: Floats

    def draw(self, count: int, rng: np.random.Generator) -> Ints:
        return self.holes[rng.choice(len(self.holes), count, p=self.weights / self.weights.sum())]


class Decks:
    """Many shuffled decks at once, less the cards that are known to be gone."""

    def __init__(self, count: int, gone: Cards, rng: np.random.Generator) -> None:
        self.rng = rng
        self.rows = np.arange(count)[:, None]
        # The cards with the smallest numbers are dealt next.
        self.order = rng.random((count, 52), dtype=np.float32)
        self.order[:, list(gone)] = _TAKEN

    def deal(self, size: int) -> Ints:
        cards = np.argpartition(self.order, size, axis=1)[:, :size]
        self.order[self.rows, cards] = _TAKEN
        return cards

    def deal_from(self, likely: Range) -> Ints:
        """A holding of the range for each deck. Where redrawing finds none that is free, random cards fill it up."""
        holes = likely.draw(len(self.rows), self.rng)
        for _ in range(_REDRAWS):
            clashes = (self.order[self.rows, holes] == _TAKEN).any(axis=1)
            holes[clashes] = likely.draw(int(clashes.sum()), self.rng)
        self.order[self.rows, holes] = np.where(self.order[self.rows, holes] == _TAKEN, _TAKEN, _WANTED)
        return self.deal(holes.shape[1])

    def complete(self, board: Cards) -> Ints:
        known = np.broadcast_to(np.array(board, dtype=np.intp), (len(self.rows), len(board)))
        return np.concatenate([known, self.deal(5 - len(board))], axis=1)


def deal_opponents(
    game: Game, hole: Cards, board: Cards, ranges: Sequence[Range | None], deals: int, rng: np.random.Generator
) -> tuple[list[Ints], Ints]:
    """Each opponent's cards and a full board for every deal. None stands for any cards."""
    decks = Decks(deals, hole + board, rng)
    dealt = [decks.deal(game.hole_size) if likely is None else decks.deal_from(likely) for likely in ranges]
    return [sensibly_arranged(game, holes) for holes in dealt], decks.complete(board)


def equity(
    game: Game, hole: Cards, board: Cards, ranges: Sequence[Range | None], deals: int, rng: np.random.Generator
) -> float:
    """The average share of the pot, were the hand checked down."""
    rivals, boards = deal_opponents(game, hole, board, ranges, deals, rng)
    return float(pot_share(game, np.array(hole, dtype=np.intp), rivals, boards).mean())
