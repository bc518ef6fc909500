"""One decision of Three-Board Omaha: each option's value and frequency, and the ranges behind them."""

from typing import NamedTuple

import numpy as np

from rundown_bots.odds.three_boards.flops import flops_of
from rundown_bots.odds.three_boards.starting import edges_of
from rundown_bots.play.options import BotOption, favouring_the_best
from rundown_bots.play.prize_risk import less_prize_risk, risk_premium
from rundown_bots.play.three_boards.before_the_flops import edge_steps, opening
from rundown_bots.play.three_boards.solving import ThreeBoardSolver
from rundown_bots.solver.street_play import LookedUp
from rundown_bots.strategy.history import History, Point
from rundown_engine.view import Answer, SeatView

_TEMPERATURE = 0.025
"""The share of the pot that a hand's blockers must gain for an option to be taken e times as often."""
_UNTRIED = 0.01


class Weighed(NamedTuple):
    options: list[BotOption]
    looked_up: LookedUp | None = None
    """From the flops on. Its play has the opponents' ranges as this seat knows them."""


def weigh(
    view: SeatView,
    history: History,
    point: Point,
    solver: ThreeBoardSolver,
    played: Answer | None = None,
    *,
    sees_blockers: bool = True,
) -> Weighed:
    """An amount that was `played` is among the options."""
    offered = (played,) if isinstance(played, int) else ()
    if not view.board:
        options = _before_the_flops(view, history, point, offered)
        if solver.prizes:
            # The frequencies are those of a game for chips. Where prizes put another option ahead, it takes them.
            premium = risk_premium(solver.prizes, point.state, view.seat)
            options = [less_prize_risk(each, premium, point.state, view.seat) for each in options]
            options = favouring_the_best(options, options, _TEMPERATURE * point.menu.pot_once_called)
        return Weighed(options)
    solved, own = (
        solver.street(history.moves, point.state, point.boards, offered),
        np.array([view.hole], dtype=np.uint8),
    )
    solution, line, player = solved.solution, solved.line, solved.solution.seats.index(view.seat)
    against = solver.stand_ins(solved, history.moves, view.seat, view.hole) if sees_blockers else None
    looked_up = solution.look_up(player, own, line, against)
    values = looked_up.decision().values[:, 0]
    # The mix of the hands that are most like it keeps the play balanced, and its own values then tilt that mix.
    likeness = solved.likeness(player, flops_of(point.boards).standings(own, point.boards))[:, 0]
    usual = solution.strategy_after(line) @ (likeness * (solution.ranges_after(line)[player] + 1e-12))
    frequencies = (usual / usual.sum() + _UNTRIED) * np.exp(
        (values - values.max()) / (_TEMPERATURE * point.menu.pot_once_called)
    )
    rows = zip(solution.actions_after(line), values.tolist(), (frequencies / frequencies.sum()).tolist(), strict=True)
    return Weighed([BotOption("call" if step == "check" else step, *figures) for step, *figures in rows], looked_up)


def _before_the_flops(view: SeatView, history: History, point: Point, offered: tuple[int, ...]) -> list[BotOption]:
    found = opening(history.moves, point, offered)
    edge = float(edges_of(np.array([view.hole]))[0])
    return [
        BotOption(
            answer, float(np.interp(edge, edge_steps(), values)), float(np.interp(edge, edge_steps(), frequencies))
        )
        for answer, values, frequencies in zip(found.answers, found.values, found.frequencies, strict=True)
    ]
