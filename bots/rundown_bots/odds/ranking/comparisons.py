"""Any showdown as a weighted sum of plain comparisons, so split pots and second boards need no code of their own."""

from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Ints
from rundown_engine.games import Game

NEVER_WINS, NEVER_BEATEN = -1, 1 << 14


class Comparison(NamedTuple):
    """A holding wins this share of the pot where its `own` rank is above every opponent's `other` rank."""

    share: float
    own: Ints
    other: Ints


def comparisons(game: Game, strengths: Ints, share: float = 1) -> list[Comparison]:
    """`strengths` is by half first, as `strength_grid` gives it. `share` is this board's part of the pot."""
    ranks = strengths.astype(np.int16)
    each = share / len(game.halves)
    if not game.halves[-1].low:
        return [Comparison(each, half, half) for half in ranks]
    high, low = ranks
    has_low = low > 0
    return [
        Comparison(each, high, high),
        Comparison(each, np.where(has_low, low, np.int16(NEVER_WINS)), low),
        # G5: where nobody has a low, the high hand takes the low half too.
        Comparison(
            each, np.where(has_low, np.int16(NEVER_WINS), high), np.where(has_low, np.int16(NEVER_BEATEN), high)
        ),
    ]
