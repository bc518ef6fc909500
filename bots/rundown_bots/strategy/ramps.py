"""Turning one number into several inputs, from which a small network can build any curve."""

from collections.abc import Sequence

import numpy as np

from rundown_bots.odds.arrays import Floats


def ramps(values: Floats, knots: Sequence[float]) -> Floats:
    """A row for each stretch between two knots, which rises from 0 to 1 along that stretch.

    >>> ramps(np.array([1.5]), [0, 1, 2, 3]).ravel().tolist()
    [1.0, 0.5, 0.0]
    """
    edges = np.array(knots, dtype=np.float32)[:, None]
    return ((values - edges[:-1]) / (edges[1:] - edges[:-1])).clip(0, 1).astype(np.float32)
