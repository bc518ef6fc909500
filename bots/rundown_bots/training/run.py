"""A training run: its schedule, its checkpoint, and its work spread over processes."""

import random
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.strategy.network import Network, Widths, weight_count
from rundown_bots.strategy.trained import HEADS_UP, TWO_BOARDS
from rundown_bots.training.deals import Deals
from rundown_bots.training.gradient import Learning, gradient
from rundown_bots.training.optimiser import move
from rundown_bots.training.settings import random_start
from rundown_bots.training.trees import Trees
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import ONE_BOARD_GAMES, game_named
from rundown_engine.processes import worker_pool

_WARM_UP_STEPS = 40
_LAST_RATE = 0.1
"""As a share of the first."""
_AVERAGED_SHARE = 0.2
"""The result is the average of the weights over about this much of the run, which is steadier than the last ones."""
_STEPS_BETWEEN_USES = 7
"""Of one deal."""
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
    workers: int = 1
    """Each takes a round of steps alone, and then their weights are averaged. The result depends on their number."""
    steps_a_round: int = 100
    rate: float = 3e-4
    preflop: Learning = Learning(0.006, 0.6, 0.05, 1, 1.5)  # noqa: RUF009 - It is a tuple.
    postflop: Learning = Learning(0.014, 0.6, 0.05, 1, 0)  # noqa: RUF009
    first_heat: float = 1
    """The temperatures start this many times as high, and have fallen by two thirds of the run."""
    pool: int = 160
    """A multiple of 80."""
    new_deals: int = 16
    """In each step."""
    uses_of_a_deal: int = 1
    hands_a_deal: int = 12


class TrainingState(NamedTuple):
    steps: int
    seconds: float
    """Of processor time, over all workers."""
    weights: Floats
    momentum: Floats
    squares: Floats
    average: Floats


def train(
    plan: TrainingPlan, start: Network, checkpoint: Path, on_round: Callable[[TrainingState], None]
) -> TrainingState:
    """Goes on from the checkpoint if there is one."""
    state = _resumed(plan, start, checkpoint) if checkpoint.exists() else started(start)
    with worker_pool(plan.workers) as pool:
        while state.steps < plan.steps:
            jobs = [pool.submit(_round, plan, start.widths, state, worker) for worker in range(plan.workers)]
            rounds = [job.result() for job in jobs]
            seconds = state.seconds + sum(each.seconds for each in rounds)
            state = TrainingState(rounds[0].steps, seconds, *np.mean([each[2:] for each in rounds], axis=0))
            partial = checkpoint.with_suffix(".partial.npz")
            np.savez(partial, run=_name_of(plan, start), steps=state.steps, seconds=seconds, arrays=state[2:])
            partial.replace(checkpoint)
            on_round(state)
    return state


def widened(smaller: Network | None, widths: Widths, seed: int) -> Network:
    """A network that plays as the smaller one does, with room to learn more. With none, one that knows nothing."""
    network, rng = Network(np.zeros(weight_count(widths), dtype=np.float32), widths), np.random.default_rng(seed)
    for weights in network.matrices:
        weights[:] = rng.normal(0, (2 / len(weights)) ** 0.5, weights.shape)
    for stage in network.stages:
        stage.holdings.weights[-1] *= 0.3
        stage.betting.weights[-1] *= 0.01  # So that play starts out even and values near 0.
    if smaller is None:
        return network
    if (np.array(widths) < smaller.widths).any():
        raise InvalidInputError(f"a table cannot be made narrower than it is: {smaller.widths}")
    for new, old in zip(sum(network.stages, ()), sum(smaller.stages, ()), strict=True):
        for depth, weights in enumerate(old.weights):
            inputs, outputs = weights.shape
            new.weights[depth][:, :outputs] = 0
            new.weights[depth][:inputs, :outputs], new.biases[depth][:outputs] = weights, old.biases[depth]
    return network


def started(start: Network) -> TrainingState:
    return TrainingState(0, 0, start.flat, np.zeros_like(start.flat), np.zeros_like(start.flat), start.flat)


def _name_of(plan: TrainingPlan, start: Network) -> str:
    return f"{plan} with {start.widths}"


def _resumed(plan: TrainingPlan, start: Network, checkpoint: Path) -> TrainingState:
    with np.load(checkpoint) as stored:
        if str(stored["run"]) != _name_of(plan, start):
            raise InvalidInputError(f"{checkpoint} is of a run with other settings: {stored['run']}")
        return TrainingState(int(stored["steps"]), float(stored["seconds"]), *stored["arrays"])


def _round(plan: TrainingPlan, widths: Widths, state: TrainingState, worker: int) -> TrainingState:
    """Its `seconds` are those of this round alone."""
    began = time.process_time()
    weights, momentum, squares, average = (array.copy() for array in state[2:])
    network, last = Network(weights, widths), min(plan.steps, state.steps + plan.steps_a_round)
    for step in range(state.steps + 1, last + 1):
        done = step / plan.steps
        heat = plan.first_heat ** max(0, 1 - 1.5 * done)
        preflop, postflop = (
            each._replace(temperature=heat * each.temperature) for each in (plan.preflop, plan.postflop)
        )
        wanted = gradient(network, played_batch(plan, network, worker, step), (preflop, postflop))
        rate = plan.rate * min(1, step / _WARM_UP_STEPS) * (1 - (1 - _LAST_RATE) * done)
        move(network, wanted, momentum, squares, step, rate)
        average += min(1, 1 / (_AVERAGED_SHARE * step)) * (weights - average)
    return TrainingState(last, time.process_time() - began, weights, momentum, squares, average)


def played_batch(plan: TrainingPlan, network: Network, worker: int, step: int) -> Trees:
    trees, seed = _trees_of(plan, worker), (plan.seed << 48) + (worker << 32) + step
    firsts = [plan.new_deals * (step + use * _STEPS_BETWEEN_USES) for use in range(plan.uses_of_a_deal)]
    slots = trees.deals.slots_of([first + place for first in firsts for place in range(plan.new_deals)])
    draws, hands = random.Random(seed), len(slots) * plan.hands_a_deal
    starts = [random_start(trees.deals.game, plan.boards, draws, plan.seats) for _ in range(hands)]
    trees.play(network, slots, starts, np.random.default_rng(seed))
    return trees


@lru_cache(maxsize=1)
def _trees_of(plan: TrainingPlan, worker: int) -> Trees:
    slots = plan.new_deals * ((plan.uses_of_a_deal - 1) * _STEPS_BETWEEN_USES + 1)
    deals = Deals(game_named(plan.game), plan.boards, plan.pool, slots, (plan.seed << 16) + worker)
    deal_count = plan.new_deals * plan.uses_of_a_deal
    return Trees(deals, deal_count, deal_count * plan.hands_a_deal)
