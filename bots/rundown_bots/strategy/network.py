"""The form of a trained table: two small networks whose outputs multiply.

One turns a holding into a few dozen numbers, once a street. The other turns the betting into a row of weights for each
action, once a decision. Their product is every holding's preference and value, so a whole range costs little more than
one hand, and what was learnt in one spot carries over to spots like it.
"""

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from rundown_bots.loops import self_play, situations
from rundown_bots.odds.arrays import Bools, Floats
from rundown_bots.strategy.board_features import BOARD_FEATURES
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.starting_features import STARTING_FEATURES
from rundown_bots.strategy.texture import TEXTURE_FEATURES

RANK = self_play.RANK
"""How many numbers stand for a holding. The last is always 1."""
OUTPUTS = 2 * len(Choice) * RANK
"""A preference and a value for each choice."""
PREFERENCE_SCALE = self_play.PREFERENCE_SCALE
SLIPS = (0.01, 0.04)
"""Before the flop and after it, how often a player is taken to stray. With fewer after it, the answer to a rare bet
trusts the few holdings that make it too much, and is easy to exploit."""
Widths = tuple[tuple[int, ...], ...]
"""Of the hidden layers: for holdings and for betting before the flop, and then for both after it."""
USUAL_WIDTHS: Widths = ((192, 96), (256, 256, 256), (160, 96), (384, 320, 320))
_ENDS = (
    (STARTING_FEATURES, RANK - 1),
    (situations.PREFLOP_INPUTS, OUTPUTS),
    (BOARD_FEATURES, RANK - 1),
    (situations.POSTFLOP_INPUTS + TEXTURE_FEATURES, OUTPUTS),
)


def weight_count(widths: Widths) -> int:
    return sum((inputs + 1) * outputs for shape in _shapes(widths) for inputs, outputs in pairwise(shape))


def _shapes(widths: Widths) -> list[tuple[int, ...]]:
    return [(inputs, *hidden, outputs) for (inputs, outputs), hidden in zip(_ENDS, widths, strict=True)]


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
    def __init__(self, flat: Floats, widths: Widths) -> None:
        """The layers are views of `flat`, so training can treat all weights as one vector."""
        self.flat, self.widths, start = flat, widths, 0
        self.blocks: list[Floats] = []
        """Each layer's weights, with its biases as the last row."""
        stacks = []
        for shape in _shapes(widths):
            layers = Layers([], [])
            for inputs, outputs in pairwise(shape):
                block = flat[start : start + (inputs + 1) * outputs].reshape(inputs + 1, outputs)
                self.blocks.append(block)
                layers.weights.append(block[:-1])
                layers.biases.append(block[-1])
                start += block.size
            stacks.append(layers)
        self.stages = (NetworkPair(*stacks[:2]), NetworkPair(*stacks[2:]))

    def like(self, flat: Floats) -> "Network":
        return Network(flat, self.widths)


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
