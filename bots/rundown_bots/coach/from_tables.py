"""The balanced play from the trained tables: before the flop, at a first look, and in pots of seven or more."""

from math import hypot, sqrt

import numpy as np

from rundown_bots.coach.balanced import BalancedPlay, Errors, Replies
from rundown_bots.coach.verdicts import Source
from rundown_bots.play.counting import ShowdownValues
from rundown_bots.play.options import BotOption, favouring_the_best, table_options
from rundown_bots.play.prize_risk import prize_cost, risk_premium
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.spot import WeightedHands
from rundown_bots.solver.tree import are_alike
from rundown_bots.strategy.history import History, Point
from rundown_bots.strategy.menu import Choice, menu_of
from rundown_bots.strategy.pools import pool_for
from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.view import Answer, SeatView

POOL = 1600
_BETWEEN_TRAININGS = 0.012
"""Of the chips at stake: about how far a value differs from one run of training to another."""
_NINE_IN_TEN = 1.65


def from_tables(
    view: SeatView, history: History, point: Point, played: Answer | None, prizes: PrizePool | None
) -> BalancedPlay:
    showdowns = ShowdownValues(view, history, point, POOL)
    options = showdowns.options()
    # The tables' values are poor for a play that their strategy never makes, so it is shown only if it was made.
    answers: dict[Choice, Answer] = {Choice.CALL: "call", **point.menu.amounts}
    unplayed = [answer for choice, answer in answers.items() if not point.menu.played[choice]]
    options = [each for each in options if each.answer == "call" or each.answer not in unplayed or each.is_counted]
    if isinstance(played, int) and played not in [each.answer for each in options]:
        options = _with_the_size_played(showdowns, point, options, played)
    options = [each for each in options if each.answer == played or each.answer not in unplayed]
    # Whatever the tables say, nobody need lose more than they put in now.
    options = [each._replace(chips=max(each.chips, -_added(point, each.answer))) for each in options]
    error = _disagreement(view, history, point)
    if prizes and (premium := risk_premium(prizes, point.state, view.seat)):
        options = [
            each._replace(chips=each.chips - prize_cost(each, point.state, view.seat, premium)) for each in options
        ]
        # The frequencies are those of a game for chips. Where prizes put another option ahead, that one takes them.
        options = favouring_the_best(options, options, 0.02 * point.menu.pot_once_called)
    errors = {each.answer: _errors(point, each, error) for each in options}
    replies: dict[Answer, Replies] = {
        each.answer: _replies(view, history, point, each.answer, showdowns.ranges)
        for each in options
        if isinstance(each.answer, int)
    }
    return BalancedPlay(Source.TABLES, options, errors, showdowns.ranges, replies)


def _errors(point: Point, option: BotOption, disagreement: float) -> Errors:
    raised = _added(point, option.answer) if isinstance(option.answer, int) else 0
    at_stake = point.menu.pot_once_called + 2.5 * raised + abs(option.chips)
    error = hypot(disagreement, 0 if option.is_counted else _BETWEEN_TRAININGS * at_stake)
    return Errors(0 if option.answer == "fold" else _NINE_IN_TEN * error, 2 * error)


def _added(point: Point, answer: Answer) -> int:
    if isinstance(answer, int):
        return min(answer, point.state.most_to(point.seat)) - point.state.round.bets[point.seat]
    return point.menu.turn.call if answer == "call" else 0


def _with_the_size_played(
    showdowns: ShowdownValues, point: Point, options: list[BotOption], to: int
) -> list[BotOption]:
    """It is counted from the cards if it is all-in, and else lies between its neighbours, of which a call is one."""
    current = point.menu.current_bet
    known = [each for each in options if each.answer != "fold"]
    amounts = [each.answer if isinstance(each.answer, int) else current for each in known]
    alike = [each for each in options if isinstance(each.answer, int) and are_alike(each.answer, to, current)]
    chips = float(np.interp(to, amounts, [each.chips for each in known]))
    own = showdowns.counted(BotOption(to, chips, sum([each.frequency for each in alike])))
    return [*[each for each in options if each not in alike], own]


def _disagreement(view: SeatView, history: History, point: Point) -> float:
    """What the tables' frequencies lose by their own values: over the seat's range, and with its own hand.

    The two are learnt apart, and would agree if the spot were learnt well.
    """
    pool = pool_for(history, POOL)
    play, weights = pool.play(point), pool.range_of(view.seat, history.moves, history.boards)
    played = np.array(point.menu.played)
    lost = play.values[played].max(axis=0) - (play.frequencies * play.values)[played].sum(axis=0)
    own = [each for each in table_options(view, point) if each.frequency]
    own_lost = max([each.chips for each in own]) - sum([each.frequency * each.chips for each in own])
    return hypot(sqrt(float(weights @ np.square(lost))), own_lost)


def _replies(view: SeatView, history: History, point: Point, to: int, held: dict[int, WeightedHands]) -> Replies:
    pool, staying = pool_for(history, POOL), {seat: hands.weights for seat, hands in held.items()}
    situation = point.situation.after(point.menu.turn, Raise(view.seat, to))
    while (turn := situation.state.turn) and turn.seat != view.seat:
        reply = Point(situation, menu_of(situation.state, turn), point.boards)
        staying[turn.seat] = held[turn.seat].weights * (1 - pool.likelihoods(reply)[Choice.FOLD])
        situation = situation.after(turn, Fold(turn.seat) if staying[turn.seat].sum() < 0.5 else Call(turn.seat))
    return Replies.of([WeightedHands(pool.holes, weights) for weights in staying.values()])
