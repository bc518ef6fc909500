"""Cards in numpy arrays, where a card is its number, `rank * 4 + suit`."""

from collections.abc import Iterable
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer]
Floats = NDArray[np.floating]
Bools = NDArray[np.bool_]

DECK_SIZE = 52
BOARD_SIZE = 5
CARD_BITS = np.uint64(1) << np.arange(DECK_SIZE, dtype=np.uint64)


def mask_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in set(cards))


def masks_of(holes: Ints) -> Ints:
    """A bit for each card, for each row of cards."""
    masks = np.zeros(len(holes), dtype=np.uint64)
    for cards in holes.T:
        masks |= CARD_BITS.take(cards)
    return masks


def combinations_of(count: int, size: int) -> Ints:
    """A row for each way to pick `size` numbers below `count`. A row's place is the sum of `comb(number, place + 1)`.

    >>> combinations_of(3, 2).tolist()
    [[0, 1], [0, 2], [1, 2]]
    """
    rows = np.zeros((1, 0), dtype=np.uint8)
    for picked in range(size):
        lengths = [comb(top, picked) for top in range(count)]
        tops = np.repeat(np.arange(count, dtype=np.uint8), lengths)
        rows = np.column_stack([np.concatenate([rows[:length] for length in lengths]), tops])
    return rows


@cache
def pairs_of(size: int) -> list[tuple[int, int]]:
    return [(first, second) for first, second in combinations_of(size, 2).tolist()]
