"""A training run: its schedule, its checkpoint, and its work spread over processes."""

from collections.abc import Callable
from dataclasses import astuple, dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.strategy.network import WEIGHT_COUNT, Network
from rundown_bots.strategy.trained import HEADS_UP, TWO_BOARDS
from rundown_bots.training.gradient import gradient
from rundown_bots.training.self_play import Batch
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import ONE_BOARD_GAMES, game_named
from rundown_engine.processes import worker_pool

_WARM_UP_STEPS = 200
_MOMENTUM, _SMOOTHING = 0.9, 0.995
_LAST_RATE = 0.03
"""As a share of the first."""
_WEIGHT_DECAY = 0.01
_TRACE_DECAYS = 0.55, 0.85
"""At the start and at the end, when the steps are small enough for more noise."""
_AVERAGED_SHARE = 0.2
"""The result is the average of the weights over about this much of the run, which is steadier than the last ones."""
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
    steps: int = 100_000
    seed: int = 1
    workers: int = 1
    """Each takes a round of steps alone, and then their weights are averaged. The result depends on their number."""
    rate: float = 1.2e-3
    first_temperature: float = 0.05
    last_temperature: float = 0.015
    steps_a_round: int = 100
    seats: int = 0
    """0 deals tables of every size."""


class TrainingState(NamedTuple):
    steps: int
    weights: Floats
    momentum: Floats
    squares: Floats
    average: Floats


def train(
    plan: TrainingPlan, checkpoint: Path, start: Floats | None, on_round: Callable[[TrainingState], None]
) -> Floats:
    """Goes on from the checkpoint if there is one, else from `start`, else from random weights."""
    progress = _resumed(plan, checkpoint) if checkpoint.exists() else _started(plan, start)
    with worker_pool(plan.workers) as pool:
        while progress.steps < plan.steps:
            rounds = list(
                pool.map(_round, *zip(*[(plan, progress, worker) for worker in range(plan.workers)], strict=True))
            )
            progress = TrainingState(rounds[0].steps, *np.mean([each[1:] for each in rounds], axis=0))
            partial = checkpoint.with_suffix(".partial.npz")
            np.savez(partial, plan=repr(astuple(plan)), steps=progress.steps, arrays=progress[1:])
            partial.replace(checkpoint)
            on_round(progress)
    return progress.average


def _resumed(plan: TrainingPlan, checkpoint: Path) -> TrainingState:
    with np.load(checkpoint) as stored:
        if str(stored["plan"]) != repr(astuple(plan)):
            raise InvalidInputError(f"{checkpoint} is of a run with other settings: {stored['plan']}")
        return TrainingState(int(stored["steps"]), *stored["arrays"])


def _started(plan: TrainingPlan, start: Floats | None) -> TrainingState:
    if start is None:
        start, rng = np.zeros(WEIGHT_COUNT, dtype=np.float32), np.random.default_rng(plan.seed)
        for stage in Network(start).stages:
            for layers in stage:
                for weights in layers.weights:
                    weights[:] = rng.normal(0, (2 / len(weights)) ** 0.5, weights.shape)
            stage.holdings.weights[-1] *= 0.3
            stage.betting.weights[-1] *= 0.01  # So that play starts out even and values near 0.
    return TrainingState(0, start, np.zeros_like(start), np.zeros_like(start), start)


def _round(plan: TrainingPlan, progress: TrainingState, worker: int) -> TrainingState:
    """Muon for the matrices (Jordan and others, 2024) and Adam for the biases. Rate and temperature fall over time."""
    weights, momentum, squares, average = (array.copy() for array in progress[1:])
    network, game = Network(weights), game_named(plan.game)
    last = min(plan.steps, progress.steps + plan.steps_a_round)
    for step in range(progress.steps + 1, last + 1):
        done = step / plan.steps
        temperature = plan.first_temperature * (plan.last_temperature / plan.first_temperature) ** min(1, 1.5 * done)
        rate = plan.rate * min(1, step / _WARM_UP_STEPS) * (_LAST_RATE + (1 - _LAST_RATE) * (1 - done) ** 1.5)
        batch = Batch(network, game, plan.boards, (plan.seed << 40) + (worker << 32) + step, plan.seats)
        wanted = gradient(network, batch, temperature, float(np.interp(done, (0, 1), _TRACE_DECAYS)))
        # One wild batch must not undo many calm ones.
        usual = float(squares.sum()) / (1 - _SMOOTHING ** (step - 1)) if step > 1 else np.inf
        wanted *= min(1, 2 * (usual / (float(wanted @ wanted) + 1e-12)) ** 0.5)
        wanted += np.float32(1e-12)  # Unused weights' sums would else fall to numbers that are very slow.
        momentum += (1 - _MOMENTUM) * (wanted - momentum)
        squares += (1 - _SMOOTHING) * (wanted * wanted - squares)
        weights *= 1 - rate * _WEIGHT_DECAY
        move = (1 - _SMOOTHING**step) ** 0.5 * momentum / (np.sqrt(squares) + np.float32(1e-4))
        for matrix, mean in zip(Network(move).matrices, Network(momentum).matrices, strict=True):
            matrix[:] = _evened_out(mean) * (0.25 * max(mean.shape) ** 0.5)  # About as long a step as Adam's.
        weights += rate * move
        average += min(1, 1 / (_AVERAGED_SHARE * step)) * (weights - average)
    return TrainingState(last, weights, momentum, squares, average)


def _evened_out(matrix: Floats) -> Floats:
    """The matrix with all its singular values brought near 1, by Newton-Schulz steps."""
    wide = matrix.T if len(matrix) > matrix.shape[1] else matrix
    wide = wide / (np.linalg.norm(wide) + np.float32(1e-7))
    for _ in range(4):
        gram = wide @ wide.T
        wide = 3.4445 * wide + (2.0315 * gram @ gram - 4.775 * gram) @ wide
    return wide.T if len(matrix) > matrix.shape[1] else wide
