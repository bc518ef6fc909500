"""Advice in Three-Board Omaha: the arrangement, and the betting by the bots' own values."""

from dataclasses import replace
from math import sqrt
from typing import NamedTuple, TypeVar

import numpy as np

from rundown_bots.coach.balanced import Depth
from rundown_bots.coach.explaining.reasons import explained
from rundown_bots.coach.kinds import kinds_held
from rundown_bots.coach.verdicts import Advice, GradedOption, LikelyKinds, Source
from rundown_bots.odds.arrays import Floats
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.three_boards.arrangements import Arrangements
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_bots.odds.three_boards.starting import edges_of
from rundown_bots.play.options import BotOption
from rundown_bots.play.prize_risk import prize_cost, risk_premium
from rundown_bots.play.three_boards.before_the_flops import mean_edge, opening, ranges_after
from rundown_bots.play.three_boards.solving import LARGE, ThreeBoardSolver
from rundown_bots.play.three_boards.weighing import weigh
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.street_play import LookedUp
from rundown_bots.strategy.history import History, Point, history_at
from rundown_engine.cards import Cards, cards_text
from rundown_engine.games import GAMES, Limit
from rundown_engine.view import Answer, SeatView

_SOLVES = {Depth.FIRST_LOOK: 1, Depth.FINAL: 3, Depth.DEEP: 6}
_SOLVE_ERROR, _OPENING_ERROR = 0.065, 0.04
"""The standard error of a value, as a share of the pot once called and of what a raise adds to it."""
_ARRANGEMENTS_LISTED = 5
_ARRANGING_ERROR = 0.003
_USUAL_POT = 10
_TWO_MAY_SHARE = "The two opponents are allowed to hold the same cards, which adds about 3 points to your share."
_OPENING_IS_ROUGH = (
    "Before the flops a hand is judged by a formula for its share of the pot, so only a wide gap is sure."
)

T = TypeVar("T")


class _Showdown(NamedTuple):
    """After one of the seat's answers."""

    share: float
    all_fold: float = 0


def advise_arrangement(view: SeatView, seed: int = 0, played: Cards = ()) -> Advice:
    """The best few, and the one that was `played`. A share is turned into big blinds at the size of a usual pot."""
    ranked, pot = Arrangements(view.hole, view.boards, view.opponents, seed), max(view.pot / view.big_blind, _USUAL_POT)
    listed, own = ranked.best(_ARRANGEMENTS_LISTED), ranked.of(played) if played else None
    options = tuple(
        GradedOption(
            "arrange",
            None,
            each.share * pot,
            2 * _ARRANGING_ERROR * pot,
            each == own,
            share=each.share,
            gap_error_bb=_ARRANGING_ERROR * pot,
            hands=tuple(map(cards_text, each.hands)),
            shares=each.shares,
        )
        for each in (listed if own in (None, *listed) else [*listed, own])
        if each
    )
    advice = Advice(
        view.street, view.position, (own or listed[0]).share, 0, view.stack / max(1, view.pot), pot, options, (), ""
    )
    return explained(advice, view)


def advise_betting(
    view: SeatView, seed: int, played: Answer | None, prizes: PrizePool | None, depth: Depth, left_out: tuple[str, ...]
) -> Advice:
    history, point = history_at(view)
    solvers = [
        ThreeBoardSolver(LARGE, seed % 2**32 * 8 + number, prizes)
        for number in range(_SOLVES[depth] if view.board else 1)
    ]
    found = [weigh(view, history, point, solver, played) for solver in solvers]
    # A solve of a rare line has the same options as any other, so the answers line up.
    options = [
        BotOption(same[0].answer, *np.mean([(each.chips, each.frequency) for each in same], axis=0).tolist())
        for same in zip(*(each.options for each in found), strict=True)
    ]
    answers, likely = [each.answer for each in options], list[LikelyKinds]()
    if looked_up := found[0].looked_up:
        showdowns, likely = _on_the_boards(view, looked_up, answers), _likely(view, looked_up)
        error = _SOLVE_ERROR / sqrt(len(found))
        left_out = (*left_out, _TWO_MAY_SHARE) if view.opponents > 1 else left_out
    else:
        showdowns, error = _before_the_flops(view, history, point, answers), _OPENING_ERROR
        premium = risk_premium(prizes, point.state, view.seat) if prizes else 0
        options = [
            each._replace(chips=each.chips - prize_cost(each, point.state, view.seat, premium)) for each in options
        ]
        left_out = (*left_out, _OPENING_IS_ROUGH)
    graded = [_graded(view, each, showdowns[each.answer], error, played) for each in options]
    if played == "fold" and not view.to_call:
        graded.append(GradedOption("fold", None, 0, 0, played=True))
    state = point.state
    advice = Advice(
        view.street,
        view.position,
        showdowns["call"].share,
        state.price(view.seat),
        max(0, state.most_to(view.seat) - view.bets[view.seat]) / max(1, view.pot),
        view.pot / view.big_blind,
        tuple(sorted(graded, key=lambda option: (-option.ev_bb, -option.frequency))),
        tuple(likely),
        "",
        Source.SOLVE if view.board else Source.SIMULATION,
        left_out=left_out,
        counts_prizes=prizes is not None,
        is_fixed_limit=view.limit is Limit.FIXED,
    )
    return explained(advice, view)


def _graded(
    view: SeatView, option: BotOption, showdown: _Showdown, error: float, played: Answer | None
) -> GradedOption:
    answer = option.answer
    to = answer if isinstance(answer, int) else None
    margin = 2 * error * (view.pot + view.to_call + (to - view.current_bet if to else 0)) / view.big_blind
    passive = "fold" if answer == "fold" else "call" if view.to_call else "check"
    return GradedOption(
        passive if to is None else "raise" if view.current_bet else "bet",
        to,
        option.chips / view.big_blind,
        0 if answer == "fold" else margin,
        played == answer,
        showdown.all_fold,
        showdown.share,
        frequency=option.frequency,
        gap_error_bb=0 if answer == "fold" else margin,
    )


def _before_the_flops(view: SeatView, history: History, point: Point, answers: list[Answer]) -> dict[Answer, _Showdown]:
    ranges, edge = ranges_after(history.moves, len(view.live)), float(edges_of(np.array([view.hole]))[0])

    def share(rivals: list[Floats]) -> float:
        return 1 / (len(rivals) + 1) + edge - float(np.mean([mean_edge(each) for each in rivals]))

    rivals = [ranges[seat] for seat, live in enumerate(view.live) if live and seat != view.seat]
    found: dict[Answer, _Showdown] = {"fold": _Showdown(0), "call": _Showdown(share(rivals))}
    raises = [answer for answer in answers if isinstance(answer, int)]
    for to, by_seat in opening(point.state, point.menu.turn, ranges, raises).staying.items():
        staying = list(by_seat.values())
        found[to] = _Showdown(
            share(_likely_to_stay(staying, staying)), float(np.prod([max(0, 1 - each.sum()) for each in staying]))
        )
    return found


def _on_the_boards(view: SeatView, looked_up: LookedUp, answers: list[Answer]) -> dict[Answer, _Showdown]:
    play, flops = looked_up.play, flops_of(view.boards)
    holes, now = [each.holes for each in play.spot.ranges], _rivals_weights(view, looked_up)
    against_all = flops.share_against(view.hole, view.boards, [(holes[player], each) for player, each in now.items()])
    found: dict[Answer, _Showdown] = {"fold": _Showdown(0), "call": _Showdown(against_all)}
    for to in (answer for answer in answers if isinstance(answer, int)):
        staying, line = dict(now), (*looked_up.line, to)
        while play.has_decision(line) and (player := play.player_after(line)) != looked_up.player:
            staying[player] = now[player] * (1 - play.strategy_after(line)[0])
            line = (*line, "fold")
        players = _likely_to_stay(list(staying), list(staying.values()))
        share = flops.share_against(
            view.hole, view.boards, [(holes[player], staying[player] + 1e-12) for player in players]
        )
        found[to] = _Showdown(share, float(np.prod([max(0, 1 - each.sum()) for each in staying.values()])))
    return found


def _rivals_weights(view: SeatView, looked_up: LookedUp) -> dict[int, Floats]:
    """By player who is still in. Each adds up to 1."""
    weights = zip(looked_up.play.seats, looked_up.play.ranges_after(looked_up.line), strict=True)
    return {
        player: each.astype(np.float64) / each.sum(dtype=np.float64)
        for player, (seat, each) in enumerate(weights)
        if view.live[seat] and seat != view.seat
    }


def _likely_to_stay(rivals: list[T], staying: list[Floats]) -> list[T]:
    """Those who stay more often than not, or else the likeliest."""
    least = min(0.5, max(float(each.sum()) for each in staying))
    return [rival for rival, each in zip(rivals, staying, strict=True) if float(each.sum()) >= least]


def _likely(view: SeatView, looked_up: LookedUp) -> list[LikelyKinds]:
    found = []
    for player, weights in _rivals_weights(view, looked_up).items():
        by_board = np.hsplit(looked_up.play.spot.ranges[player].holes, GAME.boards)
        for number, (fours, board) in enumerate(zip(by_board, view.boards, strict=True), 1):
            (kinds,) = kinds_held(GAMES["omaha"], Range(fours, weights), board, looked_up.play.seats[player])
            found.append(replace(kinds, half=f"board {number}"))
    return found
