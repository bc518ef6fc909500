"""From a range on the pool to the few hundred holdings that a solve takes, and from their play back to the pool."""

from collections.abc import Sequence

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.sampling import thinned
from rundown_bots.strategy.history import Boards, Move, Point
from rundown_bots.strategy.pools import Pool
from rundown_engine.cards import Cards

_NEIGHBOURS = 5
_BLOCK = 1024


def sample_of(
    pool: Pool,
    weights: Floats,
    boards: Boards,
    moves: Sequence[Move],
    seen: Cards,
    count: int,
    rng: np.random.Generator,
) -> tuple[Ints, Floats]:
    """Rows of the pool and their weights. Even steps in order of strength give each kind of hand its share.

    Holdings that decide more are drawn more often and weigh less: the strongest, those likely to have made the
    player's `moves`, and those that miss the cards which the solving seat has `seen` in its own hand.
    """
    strengths, free = pool.described(boards).strengths, pool.without(seen)
    order = np.argsort(strengths, kind="stable")
    percentiles = np.empty(len(order))
    percentiles[order] = weights[order].cumsum() / weights.sum()
    fitting = np.prod([np.ones(len(order)), *[pool.likelihoods(move.point)[move.choice] for move in moves]], axis=0)
    interest = (
        (0.5 + 0.5 * np.minimum(4, fitting / (fitting @ weights + 1e-30))) * (1 + 2 * percentiles**8) * (1 + free)
    )
    order = order[np.argsort(free[order], kind="stable")]
    picks, chances = thinned((weights * interest)[order], count, rng)
    return order[picks], weights[order[picks]] / chances


def from_the_sample(pool: Pool, point: Point, picks: Ints, chances: Floats) -> Floats:
    """How often each holding of the pool makes a move: as often as the sampled ones that are most like it.

    Holdings are alike where they are as strong, and the tables give them the same values at that decision.
    """
    values = pool.play(point).values[np.array(point.menu.possible)] / point.menu.pot_once_called
    best = values.max(axis=0)
    traits = [2 * pool.described(point.boards).strengths, best, *(2 * (values - best).clip(min=-0.5))]
    points = np.array(traits, dtype=np.float32).T
    known, found = points[picks], []
    neighbours = min(_NEIGHBOURS, len(picks))
    for start in range(0, len(points), _BLOCK):
        block = points[start : start + _BLOCK]
        distances = np.square(known).sum(axis=1) - 2 * block @ known.T + np.square(block).sum(axis=1, keepdims=True)
        nearest = distances.argpartition(neighbours - 1, axis=1)[:, :neighbours]
        nearness = 1 / (np.take_along_axis(distances, nearest, axis=1).clip(min=0) + 1e-4)
        found.append((nearness * chances[nearest]).sum(axis=1) / nearness.sum(axis=1))
    spread: Floats = np.concatenate(found).astype(np.float32)
    return spread
