"""What an opponent is likely to hold, judged from the betting alone."""

from dataclasses import replace

import numpy as np

from rundown_bots.classic.reading import Reading
from rundown_bots.odds.ranges import Range
from rundown_engine.cards import DECK, UNKNOWN
from rundown_engine.view import SeatView

_HOLDINGS = 4096


def likely_range(view: SeatView, seat: int, seed: int = 0) -> Range:
    """A weighted sample for another live seat, in SOHE with the pair first. No holding has a card of the board.

    The viewer's own cards may be unknown, and are not taken out: a `Spot` or a breakdown does that.
    """
    rng = np.random.default_rng(seed)
    if UNKNOWN in view.hole:
        # A reading needs a holding of its own, though that plays no part in the other seats' weights.
        spare = rng.permutation([card for card in DECK if card not in view.board])[: len(view.hole)]
        view = replace(view, hole=tuple(DECK[card] for card in spare), pair=())
    reading = Reading(view, rng, pool_size=_HOLDINGS)
    return Range(reading.holes, reading.weights[seat], arranged=True, is_sample=True)
