"""A sample of holdings that stands for the ranges that came to the flop."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from rundown_bots.arena.classic import tuning
from rundown_bots.odds.arrays import DECK_SIZE, Floats, Ints, mask_of, masks_of
from rundown_bots.odds.starting_hands import sensibly_arranged, top_fraction
from rundown_engine.cards import Cards
from rundown_engine.games import Game

_RANKED = 1 << 15
# Ranges before the flop are weights on bands of starting hands, narrowest at the top, where raises part them.
_EDGES = np.linspace(0, 1, 201) ** 2
BAND_SIZES = np.diff(_EDGES)


@cache
def ranked_holdings(game: Game) -> tuple[Ints, Ints]:
    """Many holdings, best first, and their masks."""
    rng = np.random.default_rng(0)
    holes = np.empty((_RANKED, game.hole_size), dtype=np.uint8)
    for block in np.split(holes, 16):  # In blocks, which keeps memory low.
        block[:] = sensibly_arranged(game, rng.random((len(block), DECK_SIZE)).argsort()[:, : game.hole_size])
    tops = np.concatenate([top_fraction(game, block) for block in np.split(holes, 16)])
    holes = holes[np.argsort(tops, kind="stable")]
    return holes, masks_of(holes)


def draw_pool(
    game: Game, ranges: Sequence[Floats], board: Cards, size: int, rng: np.random.Generator
) -> tuple[Ints, Floats]:
    """Holdings, best first, and a row of weights for each range of bands. The last range needs no fine sample."""
    holes, masks = ranked_holdings(game)
    shares = np.array([weights / weights.sum() for weights in ranges])
    mixture = (1 - tuning.ANY_HANDS_IN_POOL) * shares[:-1].mean(axis=0) + tuning.ANY_HANDS_IN_POOL * BAND_SIZES
    wanted = int(size / (1 - game.hole_size / DECK_SIZE) ** len(board))
    tops = np.interp((np.arange(wanted) + rng.random(wanted)) / wanted, np.append(0, mixture.cumsum()), _EDGES)
    picks = (tops * _RANKED).astype(np.intp).clip(max=_RANKED - 1)
    usable = np.flatnonzero(masks.take(picks) & np.uint64(mask_of(board)) == 0)
    if len(usable) > size:
        usable = usable[np.arange(size) * len(usable) // size]
    bands = (np.searchsorted(_EDGES, tops[usable]) - 1).clip(0, len(BAND_SIZES) - 1)
    return holes.take(picks[usable], axis=0), (shares / mixture).astype(np.float32).take(bands, axis=1)
