"""The tables at which training hands are dealt: seats, stacks, limits, antes, straddles and rake."""

import random
from dataclasses import replace
from decimal import Decimal
from math import exp, log

from rundown_bots.strategy.coverage import TRAINED_STACKS
from rundown_engine.betting_state import BettingState
from rundown_engine.forced_bets import post_forced_bets
from rundown_engine.games import Game, Limit
from rundown_engine.hand_setup import Rake, Straddler, standard_setup

_BIG_BLIND = 100
_SEATS = {2: 24, 3: 7, 4: 6, 5: 7, 6: 40, 7: 4, 8: 5, 9: 7}


def random_limit(game: Game, rng: random.Random) -> Limit:
    """Mostly the game's usual one. Hi/Lo and Hold'em are often played fixed-limit too."""
    weights = {Limit.POT: 6, Limit.NO: 6, Limit.FIXED: 15 if game.halves[-1].low or game.hole_size == 2 else 6}
    weights[game.default_limit] = 88
    return rng.choices(list(weights), list(weights.values()))[0]


def random_start(game: Game, limit: Limit, boards: int, rng: random.Random, seats: int = 0) -> BettingState:
    """A hand at its first decision, at a table of any size unless `seats` is given."""
    count = seats or min(game.most_players(boards), rng.choices(list(_SEATS), list(_SEATS.values()))[0])
    stacks = _random_stacks(count, rng)
    is_bomb_pot = rng.random() < (0.04 if boards == 1 else 0.6)
    setup = standard_setup(
        game,
        limit,
        stacks,
        _BIG_BLIND // 2,
        _BIG_BLIND,
        ante=rng.choice([10, 12, 20, 25, 50]) if rng.random() < 0.12 else 0,
        button_posts_big_blind=rng.random() < 0.03,
        bomb_ante=min(rng.randint(1, 10) * _BIG_BLIND, min(stacks) // 2) if is_bomb_pot else 0,
        boards=boards,
    )
    if rng.random() < 0.3:
        setup = replace(setup, rake=Rake(Decimal(rng.choice([3, 3, 5])), rng.choice([1, 2, 3, 3, 6]) * _BIG_BLIND))
    straddler = rng.choices(list(Straddler), [2, 1])[0]
    if rng.random() < 0.08 and not setup.why_no_straddle(straddler):
        setup = setup.with_straddle(straddler)
    state = BettingState.after_events(setup, post_forced_bets(setup)[2])
    return state.on_next_street() if is_bomb_pot else state


def _random_stacks(count: int, rng: random.Random) -> tuple[int, ...]:
    depth = rng.choices([100, rng.uniform(60, 220), exp(rng.uniform(*map(log, TRAINED_STACKS)))], [35, 30, 35])[0]
    spread = rng.choice([0, 0, 0, 0.3, 0.7])
    return tuple(max(3 * _BIG_BLIND, round(depth * _BIG_BLIND * rng.lognormvariate(0, spread))) for _ in range(count))
