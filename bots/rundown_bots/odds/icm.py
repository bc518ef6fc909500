"""What tournament chips are worth in prizes, by the independent chip model."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from rundown_bots.odds.arrays import Floats
from rundown_bots.prize_pool import PrizePool


def prize_values(pool: PrizePool, stacks: ArrayLike, before: Sequence[int]) -> Floats:
    """By row of `stacks` and seat, the prize to expect. Of those with none, who had more `before` places higher.

    Players finish in the order of a race in which each runs at the speed of their stack. That gives the usual model's
    figures, as an integral over a player's time where the usual recursion would go through every order.

    >>> prize_values(PrizePool([50, 30, 20]), [[5000, 3000, 2000]], [1, 1, 1]).round(2).tolist()
    [[38.39, 32.75, 28.86]]
    """
    chips = np.asarray(stacks, dtype=np.float64)
    seats, elsewhere = chips.shape[1], np.array([each for each in pool.elsewhere if each > 0], dtype=np.float64)
    field = seats + len(elsewhere)
    prizes = np.zeros(field + seats)
    prizes[: min(field, len(pool.prizes))] = pool.prizes[:field]
    shortest = min(chips[chips > 0].min(), elsewhere.min(initial=np.inf))
    total = chips[0].sum() + elsewhere.sum()
    times = np.exp(np.arange(np.log(1e-5 / total), np.log(25 / shortest), min(0.5, field**-0.5)))

    ahead_elsewhere = _counts([-np.expm1(-stack * times) for stack in elsewhere], times.shape)
    prize_by_count = np.array(
        [prizes[count : count + len(ahead_elsewhere)] @ ahead_elsewhere for count in range(seats)]
    )
    values = np.zeros_like(chips)
    for seat in range(seats):
        finished = [-np.expm1(-np.outer(chips[:, other], times)) for other in range(seats) if other != seat]
        expected = np.einsum("krt,kt->rt", _counts(finished, (len(chips), len(times))), prize_by_count)
        speed = np.outer(chips[:, seat], times)
        density = speed * np.exp(-speed)
        racing = (expected * density).sum(axis=1) / np.maximum(density.sum(axis=1), 1e-300)
        above = len(elsewhere) + ((chips > 0) | (np.array(before) > before[seat])).sum(axis=1)
        level = ((chips <= 0) & (np.array(before) == before[seat])).sum(axis=1).clip(min=1)
        paid = np.append(0, prizes.cumsum())
        values[:, seat] = np.where(chips[:, seat] > 0, racing, (paid[above + level] - paid[above]) / level)
    return values


def _counts(chances: Sequence[Floats], shape: tuple[int, ...]) -> Floats:
    """By number, the chance that so many of these independent things happen."""
    counts = np.zeros((len(chances) + 1, *shape))
    counts[0] = 1
    for known, chance in enumerate(chances, start=1):
        moved = counts[:known] * chance
        counts[:known] -= moved
        counts[1 : known + 1] += moved
    return counts


def bubble_factor(prize_pool: PrizePool, stacks: Sequence[int], seat: int, rival: int) -> float:
    """How many times more an all-in against this rival loses than it wins. 1 where chips are as good as prizes."""
    if len(stacks) + len(prize_pool.elsewhere) < 3 or not any(prize_pool.prizes[1:]):
        return 1
    won = np.zeros(len(stacks))
    won[[seat, rival]] = np.array([1, -1]) * min(stacks[seat], stacks[rival])
    lost, now, gained = prize_values(prize_pool, np.array(stacks) + np.outer([-1, 0, 1], won), stacks)[:, seat]
    return max(1, float((now - lost) / (gained - now))) if gained > now else 1
