"""The form of a trained table: two small networks whose outputs multiply.

One turns a holding into a few dozen numbers, once a street. The other turns the betting into a row of weights for each
action, once a decision. Their product is every holding's preference and value, so a whole range costs little more than
one hand, and what was learnt in one spot carries over to spots like it.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Bools, Floats
from rundown_bots.strategy.board_features import BOARD_FEATURES
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.situation import POSTFLOP_INPUTS, PREFLOP_INPUTS
from rundown_bots.strategy.starting_features import STARTING_FEATURES
from rundown_bots.strategy.texture import TEXTURE_FEATURES

RANK = 32
"""How many numbers stand for a holding. The last is always 1."""
OUTPUTS = 2 * len(Choice) * RANK
"""A preference and a value for each choice."""
PREFERENCE_SCALE = 4
TREMBLE = 0.01
_LOOSE_TEMPERATURE = 0.15
_SHAPES = (
    (STARTING_FEATURES, 128, 64, RANK - 1),
    (PREFLOP_INPUTS, 192, 192, OUTPUTS),
    (BOARD_FEATURES, 96, 64, RANK - 1),
    (POSTFLOP_INPUTS + TEXTURE_FEATURES, 256, 256, OUTPUTS),
)
WEIGHT_COUNT = sum((inputs + 1) * outputs for shape in _SHAPES for inputs, outputs in pairwise(shape))


class Layers(NamedTuple):
    weights: list[Floats]
    biases: list[Floats]

    def activations(self, inputs: Floats) -> list[Floats]:
        """The inputs, and then each layer's output. Each has a row for each case."""
        found = [inputs]
        for weights, biases in zip(self.weights, self.biases, strict=True):
            output = found[-1] @ weights
            output += biases
            found.append(output if weights is self.weights[-1] else np.maximum(output, 0, out=output))
        return found


class NetworkPair(NamedTuple):
    """The networks for before the flop, or for after it."""

    holdings: Layers
    betting: Layers


class Network:
    def __init__(self, flat: Floats) -> None:
        """The layers are views of `flat`, so training can treat all weights as one vector."""
        self.flat, start = flat, 0
        stacks = []
        for shape in _SHAPES:
            layers = Layers([], [])
            for inputs, outputs in pairwise(shape):
                block = flat[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs)
                layers.weights.append(block[:-1])
                layers.biases.append(block[-1])
                start += block.size
            stacks.append(layers)
        self.matrices = [weights for layers in stacks for weights in layers.weights]
        self.stages = (NetworkPair(*stacks[:2]), NetworkPair(*stacks[2:]))


def with_constant(embedded: Floats) -> Floats:
    """From the holding network's output to `RANK` rows with a column for each holding."""
    rows = np.ones((RANK, len(embedded)), dtype=np.float32)
    rows[:-1] = embedded.T
    return rows


def softmax(preferences: Floats, allowed: Bools) -> Floats:
    """Over the choices, which are the last axis but one."""
    shifted = preferences + np.where(allowed, np.float32(0), np.float32(-1e4))[..., None]
    shifted -= shifted.max(axis=-2, keepdims=True)
    chances: Floats = np.exp(np.maximum(shifted, -30, out=shifted), out=shifted)
    chances *= allowed[..., None]
    chances /= chances.sum(axis=-2, keepdims=True)
    return chances


def loose_play(values_in_pots: Floats, possible: Bools) -> Floats:
    """How a player errs: any action at times, and the costlier ones less often.

    With a little of this in every range no action is impossible, and a limp or an odd size still suggests something.
    """
    return softmax(values_in_pots * np.float32(1 / _LOOSE_TEMPERATURE), possible)
