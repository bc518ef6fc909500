"""A training run: its schedule, and its checkpoint."""

import random
import time
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain, repeat
from operator import ge
from pathlib import Path

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.strategy.network import Network, Widths, weight_count
from rundown_bots.strategy.trained import HEADS_UP, TWO_BOARDS
from rundown_bots.training.deals import Deals
from rundown_bots.training.gradient import Learning, gradient
from rundown_bots.training.optimiser import Optimiser
from rundown_bots.training.settings import random_start
from rundown_bots.training.trees import Trees
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import ONE_BOARD_GAMES, game_named

_WARM_UP_STEPS = 40
TABLES = (*ONE_BOARD_GAMES, *(game + HEADS_UP for game in ONE_BOARD_GAMES), TWO_BOARDS)


def played_by(table: str) -> tuple[str, int, int]:
    """The game, boards and seats of a `TrainingPlan` for the table of this name."""
    if table == TWO_BOARDS:
        return "omaha", 2, 0
    return table.removesuffix(HEADS_UP), 1, 2 if table.endswith(HEADS_UP) else 0


@dataclass(frozen=True)
class TrainingPlan:
    game: str
    boards: int = 1
    seats: int = 0
    """0 deals tables of every size."""
    steps: int = 10_000
    seed: int = 1
    rate: float = 8e-4
    """The size of the first steps. It falls to nothing by the last."""
    preflop: Learning = Learning(0.008, 0.6, 0.05, 1, 1.5)  # noqa: RUF009 - It is a tuple.
    postflop: Learning = Learning(0.007, 0.7, 0.05, 0.6, 0)  # noqa: RUF009
    first_heat: float = 1
    """The temperatures start this many times as high, and have fallen by two thirds of the run."""
    pool: int = 160
    """A multiple of 32."""
    new_deals: int = 16
    """In each step."""
    hands_a_deal: int = 12


class Run:
    def __init__(self, plan: TrainingPlan, start: Network) -> None:
        self.plan, self.steps = plan, 0
        self.seconds = 0.0
        """Of processor time."""
        self._widths, self._weights, self._average = start.widths, start.flat.copy(), start.flat.copy()
        self._optimiser = Optimiser(start)

    @property
    def result(self) -> Network:
        return Network(self._average, self._widths)

    def go_on(self, steps: int) -> None:
        """For so many steps, or to the end of the plan."""
        began, plan, network = time.process_time(), self.plan, Network(self._weights, self._widths)
        for step in range(self.steps + 1, min(plan.steps, self.steps + steps) + 1):
            done = step / plan.steps
            heat = plan.first_heat ** max(0, 1 - 1.5 * done)
            preflop, postflop = (
                each._replace(temperature=heat * each.temperature) for each in (plan.preflop, plan.postflop)
            )
            wanted = gradient(network, played_batch(plan, network, step), (preflop, postflop))
            self._optimiser.move(network, wanted, step, plan.rate * min(1, step / _WARM_UP_STEPS) * (1 - done))
            self._average += (1 - _counted(done - 1 / plan.steps) / _counted(done)) * (self._weights - self._average)
            self.steps = step
        self.seconds += time.process_time() - began

    def save(self, checkpoint: Path) -> None:
        partial = checkpoint.with_suffix(".partial.npz")
        np.savez(partial, *self._arrays, run=self._name, steps=self.steps, seconds=self.seconds)
        partial.replace(checkpoint)

    def restore(self, checkpoint: Path) -> None:
        with np.load(checkpoint) as stored:
            if str(stored["run"]) != self._name:
                raise InvalidInputError(f"{checkpoint} is of a run with other settings: {stored['run']}")
            self.steps, self.seconds = int(stored["steps"]), float(stored["seconds"])
            for place, array in enumerate(self._arrays):
                array[...] = stored[f"arr_{place}"]

    @property
    def _name(self) -> str:
        return f"{self.plan} with {self._widths}"

    @property
    def _arrays(self) -> list[Floats]:
        return [self._weights, self._average, *self._optimiser.arrays]


def _counted(done: float) -> float:
    """In the result, an average of the weights, a step counts as `done**2 * (1 - done)`. This is the sum so far.

    Close decisions swing slowly back and forth, and the small last steps freeze one swing. So those count for little.
    """
    return done**3 / 3 - done**4 / 4


def widened(smaller: Network | None, widths: Widths, seed: int) -> Network:
    """A network that plays as the smaller one does, with room to learn more. With none, one that knows nothing."""
    network, rng = Network(np.zeros(weight_count(widths), dtype=np.float32), widths), np.random.default_rng(seed)
    for weights in (block[:-1] for block in network.blocks):
        weights[:] = rng.normal(0, (2 / len(weights)) ** 0.5, weights.shape)
    for stage in network.stages:
        stage.holdings.weights[-1] *= 0.3
        stage.betting.weights[-1] *= 0.01  # So that play starts out even and values near 0.
    if smaller is None:
        return network
    if not all(map(_has_room_for, widths, smaller.widths)):
        raise InvalidInputError(f"a table cannot be made smaller than it is: {smaller.widths}")
    for new, old in zip(sum(network.stages, ()), sum(smaller.stages, ()), strict=True):
        # A further layer hands on what it is given, which is never negative.
        *hidden, last = zip(old.weights, old.biases, strict=True)
        passing = np.eye(len(last[0]), dtype=np.float32), np.zeros(len(last[0]), dtype=np.float32)
        for depth, (weights, biases) in enumerate([*hidden, *[passing] * (len(new.weights) - len(old.weights)), last]):
            inputs, outputs = weights.shape
            new.weights[depth][:, :outputs] = 0
            new.weights[depth][:inputs, :outputs], new.biases[depth][:outputs] = weights, biases
    return network


def _has_room_for(new: tuple[int, ...], old: tuple[int, ...]) -> bool:
    return len(new) >= len(old) and all(map(ge, new, chain(old, repeat(old[-1]))))


def played_batch(plan: TrainingPlan, network: Network, step: int) -> Trees:
    trees, seed = _trees_of(plan), (plan.seed << 32) + step
    trees.deals.deal(step)
    draws, hands = random.Random(seed), plan.new_deals * plan.hands_a_deal
    starts = [random_start(trees.deals.game, plan.boards, draws, plan.seats) for _ in range(hands)]
    trees.play(network, starts, np.random.default_rng(seed))
    return trees


@lru_cache(maxsize=1)
def _trees_of(plan: TrainingPlan) -> Trees:
    deals = Deals(game_named(plan.game), plan.boards, plan.pool, plan.new_deals, plan.seed)
    return Trees(deals, plan.new_deals * plan.hands_a_deal)
