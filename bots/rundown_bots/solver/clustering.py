"""k-means, for putting like cards and like holdings together."""

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints

_ROUNDS = 6


def clustered(points: Floats, count: int, rng: np.random.Generator) -> Ints:
    """A group's number for each point, with no number left out."""
    if count >= len(points):
        return np.arange(len(points))
    return np.unique(nearest(points, centres_of(points, count, rng)), return_inverse=True)[1]


def centres_of(points: Floats, count: int, rng: np.random.Generator) -> Floats:
    """Started from points that lie far apart."""
    centres = np.empty((count, points.shape[1]), dtype=np.float32)
    distances = np.full(len(points), 1e9)
    for place in range(count):
        drawn = int(np.searchsorted(distances.cumsum(), rng.random() * distances.sum()))
        centres[place] = points[min(len(points) - 1, drawn)]
        distances = np.minimum(distances, np.square(points - centres[place]).sum(axis=1))
    for _ in range(_ROUNDS):
        members = (nearest(points, centres) == np.arange(count)[:, None]).astype(np.float32)
        sizes = members.sum(axis=1, keepdims=True)
        centres = np.where(sizes > 0, members @ points / sizes.clip(min=1), centres)
    return centres


def nearest(points: Floats, centres: Floats) -> Ints:
    places: Ints = (points @ (-2 * centres.T) + np.square(centres).sum(axis=1)).argmin(axis=1)
    return places
