"""Solving the street that is being played, where two players are left, with the sizes that were really bet."""

from collections import OrderedDict
from threading import Lock as Mutex
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.sampling import thinned
from rundown_bots.play.options import BotOption
from rundown_bots.solver.buckets import Detail
from rundown_bots.solver.solution import Solution
from rundown_bots.solver.solving import Lock, Solver
from rundown_bots.solver.spot import Spot, WeightedHands
from rundown_bots.solver.tree import Line, Sizes, Step
from rundown_bots.strategy.history import History, Move
from rundown_bots.strategy.pools import Pool, pool_for
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.events import Acted, Street, Verb
from rundown_engine.games import Limit
from rundown_engine.progress import current_progress

_SLIP = 0.03
"""What the opponent really did gets at least this much of the tables' frequency, so that there is a range to answer."""
_RARE = 0.03
_KEPT_SOLUTIONS = 4


class Effort(NamedTuple):
    """Counted in work and not in time, so that a seed repeats on a slow machine."""

    pool: int
    holdings: int
    rounds: int
    rivers: int
    """How many boards stand for the river cards in a solve from the turn."""
    from_the_flop: Detail
    first_street: Street = Street.TURN
    """The first that is solved."""


QUICK = Effort(1600, 320, 50, 8, Detail(4, 3))
CAREFUL = Effort(4000, 640, 110, 12, Detail(6, 4))
_solved: OrderedDict[object, Solution] = OrderedDict()
_guard = Mutex()


def can_solve(history: History, effort: Effort) -> bool:
    """Where the street began with these two alone, and nobody else is all-in."""
    state = history.situation.state
    moves = history.this_street
    start = moves[0].point.state if moves else state
    if state.street < effort.first_street or UNKNOWN in sum(history.boards, ()):
        return False
    if len(history.boards) > 1 and state.street is not Street.RIVER:
        return False
    is_in_order = all(move.point.state.turn == move.point.menu.turn for move in moves)
    return sum(start.round.live) == 2 and start.round.can_go_on and start.round.pot > 0 and is_in_order


def step_of(event: Acted) -> Step:
    return event.to if event.verb in (Verb.BET, Verb.RAISE) else event.verb.value


def solved_options(history: History, seat: int, hole: Cards, effort: Effort, also: Line = ()) -> list[BotOption] | None:
    """None where the betting broke the rules. `also` is a size that must be among the options."""
    line = tuple([step_of(move.event) for move in history.this_street])
    solution = solution_for(history, seat, (hole,), effort, also)
    if not solution.has_decision(line):
        return None
    decision = solution.decision(line)
    return [
        BotOption("call" if step == "check" else step, float(value), float(frequency))
        for step, value, frequency in zip(decision.actions, decision.values[:, 0], decision.strategy[:, 0], strict=True)
    ]


def solution_for(history: History, seat: int, own: tuple[Cards, ...], effort: Effort, also: Line = ()) -> Solution:
    """`own` are the first holdings of the seat's range: its hand, or several that a probe wants to ask about."""
    moves = history.this_street
    line = (*[step_of(move.event) for move in moves], *also)
    # The solve for the seat's last decision still serves if what followed was in its tree, and not rare there.
    earlier = [place for place, move in enumerate(moves) if move.point.seat == seat]
    if earlier:
        then = History(
            history.moves[: len(history.moves) - len(moves) + earlier[-1]],
            moves[earlier[-1]].point.situation,
            history.boards,
        )
        solution = solution_for(then, seat, own, effort)
        if _covers(solution, line, earlier[-1], len(moves)):
            return solution
    key = (history.situation, tuple([move.event for move in history.moves]), history.boards, seat, own, effort, also)
    with _guard:
        found = _solved.get(key)
    if found is None:
        found = _solve(history, seat, own, effort, line)
        with _guard:
            _solved[key] = found
            while len(_solved) > _KEPT_SOLUTIONS:
                _solved.popitem(last=False)
    return found


def _covers(solution: Solution, line: Line, own_place: int, length: int) -> bool:
    for place in range(own_place, len(line)):
        if (
            not solution.has_decision(line[:place])
            or line[place] not in (decision := solution.decision(line[:place])).actions
        ):
            return False
        row = decision.actions.index(line[place])
        if place < length and (decision.strategy[row, 0] if place == own_place else decision.frequencies[row]) < _RARE:
            return False
    return True


def sizes_for(limit: Limit, street: Street) -> tuple[Sizes, Sizes]:
    """For the street that is solved, and fewer for those after it."""
    larger = (1.75,) if limit is Limit.NO else ()
    if street is Street.RIVER:
        return Sizes((0.3, 0.6, 1, *larger), (0.5, 1, *larger), 4), Sizes()
    later = Sizes((0.5, 1), (1,), 3 if limit is Limit.FIXED else 2)
    return Sizes((0.3, 0.6, 1, *larger), (1,), 4 if limit is Limit.FIXED else 3), later


def _solve(history: History, seat: int, own: tuple[Cards, ...], effort: Effort, line: Line) -> Solution:
    progress = current_progress()
    progress.checkpoint()
    moves = history.this_street
    start = moves[0].point.state if moves else history.situation.state
    pool, before = pool_for(history, effort.pool), history.moves[: len(history.moves) - len(moves)]
    rng = np.random.default_rng([*sum(history.boards, ()), len(before)])
    # In order of strength, even steps through a range give each kind of hand its share.
    order = np.argsort(pool.described(history.boards).strengths, kind="stable")
    ranges, picked = [], {}
    for player in (each for each, is_live in enumerate(start.round.live) if is_live):
        weights = pool.range_of(player, before, history.boards)[order]
        picks, chances = thinned(weights, effort.holdings - (player == seat), rng)
        picked[player] = order[picks]
        holes, weights = pool.holes[picked[player]], weights[picks] / chances
        if player == seat:
            holes = np.vstack([np.array(own, dtype=np.uint8), holes])
            weights = np.append(np.full(len(own), weights.mean() / 4 / len(own)), weights)
        ranges.append(WeightedHands(holes, weights, is_sample=True))
    spot = Spot(start, history.boards, (ranges[0], ranges[1]), *sizes_for(start.round.limit, start.street), line)
    solver = Solver(spot, detail=effort.from_the_flop if start.street is Street.FLOP else Detail(1, effort.rivers))
    locks = []
    for place, move in enumerate(moves):
        node = solver.tree.first.node_after(line[:place])
        if node is not None and line[place] in (steps := solver.tree.first.steps[node]):
            taken = _least_often(pool, move, picked[move.point.seat], len(own) if move.point.seat == seat else 0)
            locks.append(Lock(line[:place], np.outer([step == line[place] for step in steps], taken)))
    solution = solver.solve(0, locks=locks, most_rounds=effort.rounds, is_cancelled=lambda: progress.is_cancelled)
    progress.checkpoint()  # A solve that was cut short must not be played from, or kept.
    return solution


def _least_often(pool: Pool, move: Move, picks: Ints, own_count: int) -> Floats:
    likelihoods = pool.likelihoods(move.point)[move.choice, picks]
    floors: Floats = _SLIP * likelihoods / (likelihoods.max() + 1e-9)
    # The seat's own hand did take this action, so it must have a strategy from here on.
    return np.append(np.full(own_count, 0.5), floors)
