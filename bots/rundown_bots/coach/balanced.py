"""The balanced play of one decision: from a solve where two players are left, and from the trained tables elsewhere."""

from enum import IntEnum
from math import log
from typing import NamedTuple

import numpy as np

from rundown_bots.coach.grading import MIXED_IN
from rundown_bots.coach.verdicts import Source
from rundown_bots.odds.arrays import mask_of, masks_of
from rundown_bots.play.counting import ShowdownValues
from rundown_bots.play.options import BotOption
from rundown_bots.play.range_odds import WeightedHands
from rundown_bots.play.resolving import CAREFUL, QUICK, can_solve, solution_for, solved_options, step_of
from rundown_bots.solver.solution import Solution
from rundown_bots.strategy.history import History, Point
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.pools import normalised, pool_for
from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.events import Street
from rundown_engine.view import Answer, SeatView

POOL = 1600
_IMPLIED_TEMPERATURE, _MOST_IMPLIED = 0.006, 0.02
_CLEARLY_BETTER = 0.04


class Depth(IntEnum):
    FIRST_LOOK = 0
    """Quick solves of turns and rivers, and the tables for the flop."""
    CHECKED = 1
    """The same, but whatever it would criticise is looked at again as in `DEEP`."""
    DEEP = 2
    """Larger solves, from the flop on."""


class RaiseReply(NamedTuple):
    """To a bet or raise."""

    all_fold: float
    staying: list[WeightedHands]
    """What each of those who are likeliest to stay would call or raise with."""


class BalancedPlay(NamedTuple):
    source: Source
    options: list[BotOption]
    ranges: dict[int, WeightedHands]
    """By rival, without the seat's own cards."""
    replies: dict[Answer, RaiseReply]


def balanced_play(view: SeatView, history: History, point: Point, played: Answer | None, depth: Depth) -> BalancedPlay:
    """The answer that was `played` is always among the options."""
    effort = CAREFUL._replace(first_street=Street.FLOP) if depth is Depth.DEEP else QUICK
    also = (played,) if isinstance(played, int) else ()
    if can_solve(history, effort) and (options := solved_options(history, view.seat, view.hole, effort, also)):
        found = _from_solution(view, history, solution_for(history, view.seat, (view.hole,), effort, also), options)
    else:
        showdowns = ShowdownValues(view, history, point, POOL)
        found = _from_tables(view, history, point, _with_played(showdowns, point, played), showdowns.ranges)
    return found._replace(options=_reconciled(found.options, point.state.winnable(view.seat), found.source))


def _with_played(showdowns: ShowdownValues, point: Point, played: Answer | None) -> list[BotOption]:
    """A size that the tables lack takes the figures of the nearest that they have. A rare all-in is counted."""
    options = showdowns.options()
    if not isinstance(played, int) or not point.menu.amounts:
        return options
    choice = point.menu.choice_of_raise(played)
    nearest = point.menu.amounts[choice]
    own = next(option for option in options if option.answer == nearest)._replace(answer=played)
    if choice < Choice.POT and not point.menu.played[choice]:
        # The others read it as a usual raise, which training did not, so its own value is too low.
        own = own._replace(chips=max([each.chips for each in options if isinstance(each.answer, int)]))
    if own.frequency < MIXED_IN and not (own.is_counted and played == nearest):
        own = _counted_beside_the_usual_size(showdowns, own, options)
    return [own if option.answer == nearest else option for option in options]


def _counted_beside_the_usual_size(showdowns: ShowdownValues, own: BotOption, options: list[BotOption]) -> BotOption:
    """Where both sizes can be counted, only their difference is, or the tables' own error would count as a loss."""
    own = showdowns.counted(own)
    usual = max((each for each in options if isinstance(each.answer, int)), key=lambda each: each.frequency)
    if own.is_counted and usual.frequency >= MIXED_IN and not usual.is_counted:
        return own._replace(chips=own.chips + usual.chips - showdowns.counted(usual).chips)
    return own


def _reconciled(options: list[BotOption], pot: int, source: Source) -> list[BotOption]:
    """Values and frequencies are estimated apart, and must not disagree. The most frequent is worth the most."""
    usual, best = max(options, key=lambda each: each.frequency), max(options, key=lambda each: each.chips)
    if source is Source.SOLVE and best.chips - usual.chips > _CLEARLY_BETTER * pot:
        # The solve has hardly ever been here with this hand, so its average has not caught up with the values.
        return [option._replace(frequency=float(option is best)) for option in options]
    if all(option.is_counted or option.answer == "fold" for option in options):
        # Counted values are surer than the tables' frequencies, so here the frequencies give way.
        swapped = {usual: best.frequency, best: usual.frequency}
        return [option._replace(frequency=swapped.get(option, option.frequency)) for option in options]

    def gap(option: BotOption) -> float:
        return pot * min(_MOST_IMPLIED, _IMPLIED_TEMPERATURE * log(usual.frequency / (option.frequency + 1e-9)))

    fold = next((option for option in options if option.answer == "fold"), None)
    top = max(usual.chips, gap(fold)) if fold and fold is not usual else usual.chips
    return [
        option
        if option is fold
        else option._replace(chips=top if option is usual else min(option.chips, top - gap(option)))
        for option in options
    ]


def _from_solution(view: SeatView, history: History, solution: Solution, options: list[BotOption]) -> BalancedPlay:
    line = tuple([step_of(move.event) for move in history.this_street])
    other = 1 - solution.decision(line).player
    holes = solution.spot.ranges[other].holes
    weights = normalised(solution.ranges_after(line)[other] * (masks_of(holes) & np.uint64(mask_of(view.hole)) == 0))
    replies: dict[Answer, RaiseReply] = {}
    for option in options:
        if isinstance(option.answer, int) and solution.has_decision((*line, option.answer)):
            folds = solution.decision((*line, option.answer)).strategy[0]
            replies[option.answer] = RaiseReply(float(folds @ weights), [WeightedHands(holes, weights * (1 - folds))])
    rival = next(seat for seat, live in enumerate(view.live) if live and seat != view.seat)
    return BalancedPlay(Source.SOLVE, options, {rival: WeightedHands(holes, weights)}, replies)


def _from_tables(
    view: SeatView, history: History, point: Point, options: list[BotOption], held: dict[int, WeightedHands]
) -> BalancedPlay:
    pool = pool_for(history, POOL)
    ranges = {seat: hands.weights for seat, hands in held.items()}
    replies: dict[Answer, RaiseReply] = {}
    for to in (option.answer for option in options if isinstance(option.answer, int)):
        situation, staying = point.situation.after(point.menu.turn, Raise(view.seat, to)), dict(ranges)
        while (turn := situation.state.turn) and turn.seat != view.seat:
            reply = Point(situation, menu_of(situation.state, turn), point.boards)
            staying[turn.seat] = ranges[turn.seat] * (1 - pool.likelihoods(reply)[Choice.FOLD])
            situation = situation.after(turn, Fold(turn.seat) if staying[turn.seat].sum() < 0.5 else Call(turn.seat))
        likeliest = sorted(staying.values(), key=lambda weights: -weights.sum())
        kept = [weights for place, weights in enumerate(likeliest) if not place or weights.sum() >= 0.5]
        all_fold = float(np.prod([max(0, 1 - weights.sum()) for weights in likeliest]))
        replies[to] = RaiseReply(all_fold, [WeightedHands(pool.holes, weights) for weights in kept])
    return BalancedPlay(Source.TABLES, options, held, replies)
