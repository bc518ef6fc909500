"""Every hand of one list against every hand of another, over many boards."""

from typing import Any

import cython
import numpy as np
from cython.cimports.rundown_bots.loops.pointers import int16s
from numpy.typing import NDArray


def count_wins(own: NDArray[Any], other: NDArray[Any]) -> NDArray[np.int16]:
    """From ranks by board and hand. For each two hands: 2 for each board that the first wins, and 1 for each tie."""
    counts = np.zeros((own.shape[1], other.shape[1]), np.int16)
    boards: cython.Py_ssize_t = own.shape[0]
    hands: cython.Py_ssize_t = own.shape[1]
    others: cython.Py_ssize_t = other.shape[1]
    own_at, other_at, count_at = int16s(own), int16s(other), int16s(counts)
    with cython.nogil:
        for hand in range(hands):
            row = count_at + hand * others
            for board in range(boards):
                rank, theirs = own_at[board * hands + hand], other_at + board * others
                for place in range(others):
                    row[place] += (rank > theirs[place]) + (rank >= theirs[place])
    return counts
