"""Which part of a range folds, calls and pushes, given how often it does each."""

from functools import lru_cache

import numpy as np

from rundown_bots.arena.classic import tuning
from rundown_bots.arena.classic.reads import Tendency
from rundown_bots.odds.arrays import Floats

FOLD, CALL, PUSH = range(3)
PLACES = 256
_FROM_THE_TOP = (np.arange(PLACES) + 0.5) / PLACES
_STEPS = 200


def top(share: float | Floats, from_the_top: Floats, softness: float) -> Floats:
    """1 for the best `share` of a range and 0 for the rest, with a slope between that keeps the total."""
    edge = 2 * softness * np.minimum(share, 1 - share) + 1e-9
    ramp: Floats = ((share - from_the_top) / edge + 0.5).clip(0, 1)
    return ramp


def reply_chances(weights: Floats, tendency: Tendency, river: bool) -> Floats:
    """A row each for FOLD, CALL and PUSH. `weights` is a range in order, best first."""
    running = weights.cumsum()
    places = ((running - weights / 2) * (PLACES / running[-1])).astype(np.intp)
    chances: Floats = by_place(tendency, river).take(places, axis=1, mode="clip")
    return chances


def by_place(tendency: Tendency, river: bool) -> Floats:
    stay, push, bluffs, patience = tendency
    return _by_place(round(stay * _STEPS), round(push * _STEPS), round(bluffs * _STEPS / 5), patience, river)


@lru_cache(maxsize=4096)
def _by_place(stay_steps: int, push_steps: int, bluff_steps: int, patience: float, river: bool) -> Floats:
    stay, push, bluff_share = stay_steps / _STEPS, push_steps / _STEPS, 5 * bluff_steps / _STEPS
    # 1. The best hands push, but for a few that lie in wait.
    kept = 1 - patience * (1 - push)
    pushing = kept * top(min(1, push * (1 - bluff_share) / kept), _FROM_THE_TOP, tuning.SOFTNESS)
    # 2. Bluffs make up the rest: on the river from the hands that cannot win otherwise, before it from any.
    for shape in ([_FROM_THE_TOP**2] if river else []) + [1]:
        room = shape * (1 - pushing)
        pushing += room * np.clip((push - pushing.mean()) / max(room.mean(), 1e-9), 0, 1)
    # 3. The best of the others call.
    others = 1 - pushing
    place = (others.cumsum() - others / 2) / max(others.sum(), 1e-9)
    calling = others * top(min(1, max(0, stay - push) / max(1 - push, 1e-9)), place, tuning.SOFTNESS)
    return np.array([(others - calling).clip(0), calling, pushing], dtype=np.float32)
