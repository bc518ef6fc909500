"""What tournament chips are worth in prizes, by the independent chip model."""

from collections.abc import Sequence

import numpy as np

from rundown_bots.prize_pool import PrizePool

_RACES = 3000


def bubble_factor(prize_pool: PrizePool, stacks: Sequence[int], seat: int, rival: int) -> float:
    """How many times more an all-in against this rival loses than it wins. 1 where chips are as good as prizes."""
    field = np.array([*stacks, *prize_pool.elsewhere], dtype=np.float64)
    prizes = np.zeros(len(field))
    prizes[: len(prize_pool.prizes)] = prize_pool.prizes[: len(field)]
    if len(field) < 3 or not prizes[1]:
        return 1
    # Players finish in the order of a race in which each runs at the speed of their stack.
    draws = np.random.default_rng(0).exponential(size=(_RACES, len(field)))

    def prize_after(won: float) -> float:
        chips = field.copy()
        chips[[seat, rival]] += won, -won
        times = draws / chips.clip(1e-9)
        return float(prizes[(times < times[:, seat, None]).sum(axis=1)].mean())

    at_risk = min(field[seat], field[rival])
    lost, now, won = prize_after(-at_risk), prize_after(0), prize_after(at_risk)
    return max(1, (now - lost) / (won - now)) if won > now else 1
