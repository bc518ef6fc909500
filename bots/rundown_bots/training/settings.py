"""The tables at which training hands are dealt, and the ways in which people start a hand that self-play would not."""

import random
from dataclasses import replace
from decimal import Decimal
from math import exp, log
from typing import NamedTuple

from rundown_bots.odds.arrays import Floats
from rundown_bots.strategy.coverage import TRAINED_STACKS
from rundown_bots.strategy.menu import Choice, row_of
from rundown_bots.strategy.prizes import aversions_for
from rundown_engine.betting_state import BettingState
from rundown_engine.forced_bets import post_forced_bets
from rundown_engine.games import Game, Limit
from rundown_engine.hand_setup import Rake, Setup, Straddler, standard_setup

_BIG_BLIND = 100
_SEATS = {2: 26, 3: 7, 4: 6, 5: 7, 6: 41, 7: 3, 8: 4, 9: 6}
_CROWDED_SEATS = {4: 3, 5: 10, 6: 50, 7: 7, 8: 10, 9: 20}
_LIMPED, _CALLED_BY_SEVERAL, _RAISED = 0.25, 0.05, 0.12
"""The shares of hands that start with limps, with a raise that two or more call, and with one to be answered."""
_TOURNAMENTS, _RAKED = 0.12, 0.4
_RAKE_PERCENTS = (3, 3, 4, 4.5, 5, 5, 5, 6, 6.5, 10)
_RAKE_CAPS = (0.5, 1, 1.5, 2, 3, 3, 3, 4, 6, 8, 10, 15, 20, 30)
"""In big blinds. Sites take the most at their lowest stakes."""


class Start(NamedTuple):
    state: BettingState
    """At its first decision."""
    aversions: list[float]
    script: list[Choice]
    """The first actions, which are not left to the strategy."""

    def row(self) -> Floats:
        assert self.state.turn
        return row_of(self.state, self.state.turn, self.aversions)


def random_start(game: Game, boards: int, rng: random.Random, seats: int = 0) -> Start:
    """At a table of any size unless `seats` is given."""
    kind = rng.random()
    is_scripted = kind < _LIMPED + _CALLED_BY_SEVERAL + _RAISED and not 0 < seats < min(_CROWDED_SEATS)
    sizes = _CROWDED_SEATS if is_scripted else _SEATS
    count = seats or min(game.most_players(boards), rng.choices(list(sizes), list(sizes.values()))[0])
    is_tournament = count > 2 and rng.random() < _TOURNAMENTS
    is_bomb_pot = not is_tournament and rng.random() < (0.04 if boards == 1 else 0.6)
    setup = _random_setup(game, boards, _random_stacks(count, is_tournament, rng), is_tournament, is_bomb_pot, rng)
    first_round = post_forced_bets(setup)[0]
    state = BettingState.start(setup)._replace(round=first_round, put_in=first_round.bets)
    if is_bomb_pot:
        return Start(state.on_next_street(), [], [])
    opening = _limps if kind < _LIMPED else _called_raise if kind < _LIMPED + _CALLED_BY_SEVERAL else _raise
    script = opening(count, rng) if is_scripted else []
    return Start(state, _random_aversions(setup.stacks, rng) if is_tournament else [], script)


def _random_limit(game: Game, rng: random.Random) -> Limit:
    """Mostly the game's usual one. Hi/Lo and Hold'em are often played fixed-limit too."""
    weights = {Limit.POT: 6, Limit.NO: 6, Limit.FIXED: 22 if game.halves[-1].low or game.hole_size == 2 else 7}
    weights[game.default_limit] = 87
    return rng.choices(list(weights), list(weights.values()))[0]


def _random_setup(
    game: Game, boards: int, stacks: tuple[int, ...], is_tournament: bool, is_bomb_pot: bool, rng: random.Random
) -> Setup:
    setup = standard_setup(
        game,
        _random_limit(game, rng),
        stacks,
        _BIG_BLIND // 2 if rng.random() < 0.9 else 2 * _BIG_BLIND // 5,
        _BIG_BLIND,
        ante=rng.choice([10, 12, 20, 25, 50]) if rng.random() < (0.5 if is_tournament else 0.08) else 0,
        button_posts_big_blind=rng.random() < 0.03,
        bomb_ante=min(rng.randint(1, 10) * _BIG_BLIND, min(stacks) // 2) if is_bomb_pot else 0,
        boards=boards,
    )
    if is_tournament:
        return setup
    if rng.random() < _RAKED:
        rake = Rake(Decimal(rng.choice(_RAKE_PERCENTS)), round(rng.choice(_RAKE_CAPS) * _BIG_BLIND))
        setup = replace(setup, rake=rake)
    straddler = rng.choices(list(Straddler), [2, 1])[0] if rng.random() < 0.08 else None
    return setup.with_straddle(straddler) if straddler and not setup.why_no_straddle(straddler) else setup


def _random_stacks(count: int, is_tournament: bool, rng: random.Random) -> tuple[int, ...]:
    shortest, deepest = TRAINED_STACKS
    if is_tournament:
        depth, spread = exp(rng.uniform(log(shortest), log(60))), rng.choice([0.2, 0.5, 0.7])
    else:
        depths = 100, rng.uniform(60, deepest + 20), exp(rng.uniform(log(shortest), log(deepest)))
        depth, spread = rng.choices(depths, [33, 30, 37])[0], rng.choice([0, 0, 0, 0.3, 0.7])
    return tuple(max(3 * _BIG_BLIND, round(depth * _BIG_BLIND * rng.lognormvariate(0, spread))) for _ in range(count))


def _random_aversions(stacks: tuple[int, ...], rng: random.Random) -> list[float]:
    """From the early levels to a satellite's bubble. The middle stacks usually have the most to lose."""
    pressure, order = exp(rng.uniform(log(0.08), log(2))), sorted(stacks)
    exposed = [0.5 if stack in (order[0], order[-1]) else 1 for stack in stacks]
    return aversions_for([1 + pressure * each * rng.lognormvariate(0, 0.35) for each in exposed], stacks)


def _limps(count: int, rng: random.Random) -> list[Choice]:
    """Four to seven players see the flop, unless the last to act are left to decide for themselves."""
    players = min(count, rng.choices([4, 5, 6, 7], [9, 6, 3, 2])[0])
    limpers = rng.sample(range(count - 1), players - 1)
    script = [Choice.CALL if place in limpers else Choice.FOLD for place in range(count - 1)] + [Choice.CALL]
    return script if rng.random() < 0.6 else script[: rng.randrange(min(limpers) + 1, count)]


def _called_raise(count: int, rng: random.Random) -> list[Choice]:
    opener, *callers = sorted(rng.sample(range(count), min(count, rng.choice([3, 3, 4, 5]))))
    script = [Choice.CALL if place in callers else Choice.FOLD for place in range(callers[-1] + 1)]
    script[opener] = rng.choice([Choice.SMALL, Choice.MEDIUM, Choice.POT])
    return script


def _raise(count: int, rng: random.Random) -> list[Choice]:
    """Of any size, and often over limps."""
    before = rng.choices([Choice.FOLD, Choice.CALL], [7, 3], k=rng.randrange(count - 2))
    return [*before, rng.choice([Choice.SMALL, Choice.MEDIUM, Choice.POT, Choice.POT])]
