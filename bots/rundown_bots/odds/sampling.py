"""Drawing a few holdings that stand for many."""

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.starting_hands import sensibly_arranged
from rundown_engine.games import Game


def thinned(odds: Floats, size: int, rng: np.random.Generator) -> tuple[Ints, Floats]:
    """About `size` places, at even steps through the odds, and for each the chance that it had to be among them."""
    if np.count_nonzero(odds) <= size:
        picks = np.flatnonzero(odds)
        return picks, np.ones(len(picks), dtype=odds.dtype)
    # A place with more than a step's odds is certain, and the others share the remaining steps.
    ordered = np.sort(odds).astype(np.float64)
    steps = ordered.cumsum()[::-1][:size] / np.arange(size, 0, -1)
    chances = np.minimum(1, odds / steps[np.argmax(ordered[::-1][:size] <= steps)])
    picks = np.unique(
        np.searchsorted(chances.cumsum(), np.arange(size) + rng.random()).clip(max=np.flatnonzero(odds)[-1])
    )
    return picks, chances[picks].astype(odds.dtype)


def random_holes(game: Game, cards: Ints, count: int, rng: np.random.Generator) -> Ints:
    places = rng.random((count, len(cards)), dtype=np.float32).argpartition(game.hole_size)[:, : game.hole_size]
    return sensibly_arranged(game, cards[places].astype(np.uint8))
