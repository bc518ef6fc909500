"""From a noisy gradient to a step: Muon for the matrices (Jordan and others, 2024) and Adam for the biases."""

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.strategy.network import Network

_MOMENTUM, _SMOOTHING = 0.9, 0.995
_WEIGHT_DECAY = 0.01


def move(network: Network, wanted: Floats, momentum: Floats, squares: Floats, step: int, rate: float) -> None:
    """It changes the weights and both running means in place. The first step is 1."""
    # One wild batch must not undo many calm ones.
    usual = float(squares.sum()) / (1 - _SMOOTHING ** (step - 1)) if step > 1 else np.inf
    wanted *= min(1, 2 * (usual / (float(wanted @ wanted) + 1e-12)) ** 0.5)
    wanted += np.float32(1e-12)  # Unused weights' sums would else fall to numbers that are very slow.
    momentum += (1 - _MOMENTUM) * (wanted - momentum)
    squares += (1 - _SMOOTHING) * (wanted * wanted - squares)
    direction = (1 - _SMOOTHING**step) ** 0.5 * momentum / (np.sqrt(squares) + np.float32(1e-4))
    for matrix, mean in zip(network.like(direction).matrices, network.like(momentum).matrices, strict=True):
        matrix[:] = _evened_out(mean) * (0.25 * max(mean.shape) ** 0.5)  # About as long a step as Adam's.
    network.flat *= 1 - rate * _WEIGHT_DECAY
    network.flat += rate * direction


def _evened_out(matrix: Floats) -> Floats:
    """The matrix with all its singular values brought near 1, by Newton-Schulz steps."""
    wide = matrix.T if len(matrix) > matrix.shape[1] else matrix
    wide = wide / (np.linalg.norm(wide) + np.float32(1e-7))
    for _ in range(4):
        gram = wide @ wide.T
        wide = 3.4445 * wide + (2.0315 * (gram @ gram.T) - 4.775 * gram) @ wide
    return wide.T if len(matrix) > matrix.shape[1] else wide
