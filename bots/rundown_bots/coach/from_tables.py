"""The balanced play from the trained tables: before the flop, at a first look, and in pots of seven or more."""

from math import hypot, pi, sqrt
from typing import NamedTuple

import numpy as np

from rundown_bots.coach.balanced import BalancedPlay, Errors, Replies
from rundown_bots.coach.verdicts import Source
from rundown_bots.odds.arrays import Floats
from rundown_bots.play.counting import ShowdownValues
from rundown_bots.play.options import BotOption, table_options
from rundown_bots.play.resolving import LITTLE_BEHIND
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.spot import WeightedHands
from rundown_bots.solver.tree import are_alike
from rundown_bots.strategy.history import History, Point
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.pools import pool_for
from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.games import Limit
from rundown_engine.view import Answer, SeatView

POOL = 1600
_NINE_IN_TEN = 1.65 * sqrt(2)
"""Standard errors between two estimates."""
_BLURS = np.geomspace(0.001, 0.1, 16)
_LOGISTIC_DEVIATION = pi / sqrt(3)


class _Disagreement(NamedTuple):
    """Between the tables' values and their frequencies, which are learnt apart, or what is counted from the cards."""

    lost: float
    """What the frequencies lose by the values, in chips: over the seat's range, and with its own hand."""
    overlooked: float
    """As a share of the chips at stake. The tables cannot tell plays apart that are closer than this."""
    missed: float
    """In chips, how far their values are from those that could be counted. The others may be off by as much."""


def from_tables(
    view: SeatView, history: History, point: Point, played: Answer | None, prizes: PrizePool | None
) -> BalancedPlay:
    showdowns = ShowdownValues(view, history, point, POOL, prizes)
    options = showdowns.options()
    # The tables' values are poor for a play that their strategy never makes, so it is shown only if it was made.
    answers: dict[Choice, Answer] = {Choice.CALL: "call", **point.menu.amounts}
    unplayed = [answer for choice, answer in answers.items() if not point.menu.played[choice]]
    options = [each for each in options if each.answer == "call" or each.answer not in unplayed or each.is_counted]
    if isinstance(played, int) and played not in [each.answer for each in options]:
        options = _with_the_size_played(showdowns, point, options, played)
    options = [each for each in options if each.answer == played or each.answer not in unplayed]
    if not view.board and point.state.round.limit is Limit.NO:
        options = _with_one_way_to_commit(point, options, played)
    # Whatever the tables say, nobody need lose more than they put in now.
    options = [each._replace(chips=max(each.chips, -_added(point, each.answer))) for each in options]
    error = _disagreement(view, history, point, [each for each in options if each.is_counted])
    spreads = {each.answer: _standard_error(showdowns, point, each, error) for each in options}
    best = max(options, key=lambda each: each.chips).answer
    errors = {
        answer: Errors(_NINE_IN_TEN * spread, _NINE_IN_TEN * hypot(spread, spreads[best] * (answer != best)))
        for answer, spread in spreads.items()
    }
    replies: dict[Answer, Replies] = {
        each.answer: _replies(view, history, point, each.answer, showdowns.ranges)
        for each in options
        if isinstance(each.answer, int)
    }
    return BalancedPlay(Source.TABLES, options, errors, showdowns.ranges, replies)


def _standard_error(showdowns: ShowdownValues, point: Point, option: BotOption, disagreement: _Disagreement) -> float:
    if option.answer == "fold":
        return 0
    if option.is_counted:
        return showdowns.error_of(option)
    at_stake = _at_stake(point, option.answer) + abs(option.chips)
    return hypot(disagreement.lost, disagreement.overlooked * at_stake, disagreement.missed / 2)


def _at_stake(point: Point, answer: Answer) -> float:
    """A raise is put in by the seat and by a caller, and sometimes by a second."""
    return point.menu.pot_once_called + (2.5 * _added(point, answer) if isinstance(answer, int) else 0)


def _added(point: Point, answer: Answer) -> int:
    if isinstance(answer, int):
        return min(answer, point.state.most_to(point.seat)) - point.state.round.bets[point.seat]
    return point.menu.turn.call if answer == "call" else 0


def _with_the_size_played(
    showdowns: ShowdownValues, point: Point, options: list[BotOption], to: int
) -> list[BotOption]:
    """It is counted from the cards if it is all-in, and else lies between its neighbours, of which a call is one."""
    current = point.menu.current_bet
    alike = [each for each in options if isinstance(each.answer, int) and are_alike(each.answer, to, current)]
    own = showdowns.counted(BotOption(to, _value_among(point, options, to), sum([each.frequency for each in alike])))
    return [*[each for each in options if each not in alike], own]


def _with_one_way_to_commit(point: Point, options: list[BotOption], played: Answer | None) -> list[BotOption]:
    """A raise that leaves too little to fold is the same play as all-in.

    The tables settle on one of those sizes, and answer the others as if they were made with other hands. So the gap
    between their values is an accident of training.
    """
    most, menu = point.state.most_to(point.seat), point.menu
    committing = {
        to: each
        for each in options
        if isinstance(to := each.answer, int)
        and most - to <= LITTLE_BEHIND * (menu.pot_once_called + 2 * (to - menu.current_bet))
    }
    if len(committing) < 2 or any(each.is_counted for each in options if each.answer == "call"):
        return options
    as_one = max(committing.values(), key=lambda each: each.chips)._replace(
        answer=played if played in committing else max(committing),
        frequency=sum([each.frequency for each in committing.values()]),
    )
    return [*[each for each in options if each.answer not in committing], as_one]


def _value_among(point: Point, options: list[BotOption], answer: Answer) -> float:
    """Of a call or a raise, on the line through these options' values."""
    known = [each for each in options if each.answer != "fold"]
    wanted, *amounts = (
        each if isinstance(each, int) else point.menu.current_bet for each in (answer, *(one.answer for one in known))
    )
    return float(np.interp(wanted, amounts, [each.chips for each in known]))


def _disagreement(view: SeatView, history: History, point: Point, counted: list[BotOption]) -> _Disagreement:
    pool = pool_for(history, POOL)
    play, weights = pool.play(point), pool.range_of(view.seat, history.moves, history.boards)
    played = [choice for choice in Choice if point.menu.played[choice]]
    values, frequencies = play.values[played], play.frequencies[played]
    behind = values.max(axis=0) - values
    stakes = np.array([_at_stake(point, point.menu.amounts.get(choice, "call")) for choice in played])
    shares = behind / (np.maximum(stakes[:, None], stakes[values.argmax(axis=0)]) + np.abs(values))
    lost = (frequencies * behind).sum(axis=0)
    estimates = table_options(view, point)
    missed = max([abs(each.chips - _value_among(point, estimates, each.answer)) for each in counted], default=0)
    own = [each for each in estimates if each.frequency]
    own_lost = max([each.chips for each in own]) - sum([each.frequency * each.chips for each in own])
    overlooked = _blur(shares, frequencies, weights)
    return _Disagreement(hypot(sqrt(float(weights @ np.square(lost))), own_lost), overlooked, missed)


def _blur(behind: Floats, frequencies: Floats, weights: Floats) -> float:
    """The standard deviation of a noise that would make the values miss the best play as often as the frequencies do.

    It goes by how often they miss and not by how much: where a range folds nearly everything, a few stray hands would
    else make every play look close. The first two arrays are by play and holding.
    """
    missed = float((frequencies * (behind > 0)).sum(axis=0) @ weights)
    chances = np.exp(-behind / _BLURS[:, None, None])
    misses = ((chances * (behind > 0)).sum(axis=1) / chances.sum(axis=1)) @ weights
    return _LOGISTIC_DEVIATION * float(np.interp(missed, misses, _BLURS))


def _replies(view: SeatView, history: History, point: Point, to: int, held: dict[int, WeightedHands]) -> Replies:
    pool, staying = pool_for(history, POOL), {seat: hands.weights for seat, hands in held.items()}
    situation = point.situation.after(point.menu.turn, Raise(view.seat, to))
    while (turn := situation.state.turn) and turn.seat != view.seat:
        reply = Point(situation, menu_of(situation.state, turn), point.boards)
        staying[turn.seat] = held[turn.seat].weights * (1 - pool.likelihoods(reply)[Choice.FOLD])
        situation = situation.after(turn, Fold(turn.seat) if staying[turn.seat].sum() < 0.5 else Call(turn.seat))
    return Replies.of([WeightedHands(pool.holes, weights) for weights in staying.values()])
