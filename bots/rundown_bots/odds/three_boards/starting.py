"""How good twelve cards are before the flops, by the weights that resources/scripts/twelve_cards.py fits.

A hand's edge is what it adds to an equal share of the pot against any cards, once everyone has arranged well.
"""

import json
from collections.abc import Sequence
from functools import cache

import numpy as np

from rundown_bots.odds.arrays import DECK_SIZE, Floats, Ints
from rundown_engine.cards import RANKS, SUITS, Cards
from rundown_resources import FOLDER

WEIGHTS_FILE = FOLDER / "twelve_cards.json"
WEIGHTS_FORMAT = 1
_STRAIGHTS = np.array([[(low + step) % len(RANKS) for step in range(5)] for low in range(-1, 9)])
_FLUSH_TOPS = (12, 11, 10, 8)
"""A suit counts by the first of these ranks that its highest card reaches."""


def features_of(holes: Ints) -> Floats:
    """By holding: its cards and pairs of each rank, its trips, its suits, and how much of each straight it has."""
    held = np.zeros((len(holes), DECK_SIZE), dtype=bool)
    np.put_along_axis(held, holes.astype(np.intp), True, axis=1)
    by_suit = held.reshape(-1, len(RANKS), len(SUITS))
    of_rank, lengths = by_suit.sum(axis=2), by_suit.sum(axis=1)
    tops = len(RANKS) - 1 - by_suit[:, ::-1].argmax(axis=1)
    in_straights = (of_rank > 0)[:, _STRAIGHTS].sum(axis=2)
    counted = [
        *(of_rank >= count for count in (3, 4)),
        *(lengths >= length for length in (2, 3, 4, 6)),
        *((lengths >= 2) & (tops >= rank) for rank in _FLUSH_TOPS),
        *(in_straights >= count for count in (2, 3, 4, 5)),
    ]
    return np.column_stack([of_rank >= 1, of_rank >= 2, *(each.sum(axis=1) for each in counted)]).astype(np.float32)


@cache
def _weights() -> tuple[Floats, float]:
    stored = json.loads(WEIGHTS_FILE.read_text(encoding="utf-8"))
    return np.array(stored["weights"]), stored["mean"]


def edges_of(holes: Ints) -> Floats:
    weights, mean = _weights()
    edges: Floats = features_of(holes) @ weights - mean
    return edges


def starting_shares(holes: Sequence[Cards]) -> tuple[float, ...]:
    """Each hand's share of the pot. An empty one is any cards."""
    edges = [float(edges_of(np.array([hole]))[0]) if hole else 0.0 for hole in holes]
    return tuple([1 / len(holes) + edge - (sum(edges) - edge) / (len(holes) - 1) for edge in edges])
