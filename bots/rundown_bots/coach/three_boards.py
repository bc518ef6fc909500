"""Advice in Three-Board Omaha: the arrangement, and the betting by the bots' own values."""

from dataclasses import replace
from math import sqrt
from typing import NamedTuple, TypeVar

import numpy as np

from rundown_bots.coach.balanced import Depth, Errors, averaged, errors_of
from rundown_bots.coach.explaining.reasons import explained
from rundown_bots.coach.kinds import kinds_held
from rundown_bots.coach.options import betting_spot, option_of, with_options, with_showdown
from rundown_bots.coach.suits import StandardSuits
from rundown_bots.coach.verdicts import Advice, GradedOption, LikelyKinds, Source
from rundown_bots.odds.arrays import Floats
from rundown_bots.odds.ranges import Range
from rundown_bots.odds.three_boards.arrangements import USUAL_DEALS, Arrangement, Arrangements
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_bots.odds.three_boards.starting import edges_of
from rundown_bots.play.three_boards.before_the_flops import mean_edge, opening, ranges_after
from rundown_bots.play.three_boards.solving import LARGE, USUAL, ThreeBoardSolver
from rundown_bots.play.three_boards.weighing import weigh
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.street_play import LookedUp
from rundown_bots.strategy.history import History, Point, history_at
from rundown_engine.cards import Cards, cards_text
from rundown_engine.games import GAMES
from rundown_engine.view import Answer, SeatView

_SOLVES = {Depth.FIRST_LOOK: (USUAL, 3), Depth.FINAL: (LARGE, 4), Depth.DEEP: (LARGE, 8)}
_OPENING_ERROR = 0.04
"""The standard error of the formula, as a share of the pot once called and of what a raise adds to it."""
_ARRANGEMENTS_LISTED = 5
_TRIAL_RUNS, _TRIAL_DEALS = 4, 250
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
    hands = GAME.hands_of(played) if played else ()
    suits, pot = StandardSuits(view, hands), max(view.pot / view.big_blind, _USUAL_POT)
    ranked = Arrangements(suits.view.hole, suits.view.boards, view.opponents, seed)
    listed, own = ranked.best(_ARRANGEMENTS_LISTED), ranked.of(sum(map(suits.renamed, hands), ())) if played else None
    listed += [own] if own and own not in listed else []
    options = tuple(
        GradedOption(
            "arrange",
            None,
            each.share * pot,
            errors.of_value * pot,
            each == own,
            share=each.share,
            gap_error_bb=errors.of_gap * pot,
            hands=tuple([cards_text(suits.restored(hand)) for hand in each.hands]),
            shares=each.shares,
        )
        for each, errors in zip(listed, _errors_of_shares(suits.view, listed, seed), strict=True)
    )
    advice = Advice(
        view.street, view.position, (own or listed[0]).share, 0, view.stack / max(1, view.pot), pot, options, (), ""
    )
    return explained(advice, view)


def _errors_of_shares(view: SeatView, listed: list[Arrangement], seed: int) -> list[Errors]:
    """From how far a few short runs differ. The real run has more deals than all of them, and so a smaller error."""
    runs = [
        Arrangements(view.hole, view.boards, view.opponents, seed + number, _TRIAL_DEALS)
        for number in range(1, 1 + _TRIAL_RUNS)
    ]
    shares = np.array([[run.of(each.cards).share for each in listed] for run in runs])
    means = np.array([each.share for each in listed])
    return errors_of(means + (shares - shares.mean(axis=0)) * sqrt(_TRIAL_RUNS * _TRIAL_DEALS / USUAL_DEALS))


def advise_betting(
    view: SeatView, seed: int, played: Answer | None, prizes: PrizePool | None, depth: Depth, left_out: tuple[str, ...]
) -> Advice:
    """Without its words, which need the real suits."""
    history, point = history_at(view)
    size, count = _SOLVES[depth]
    solvers = [
        ThreeBoardSolver(size, seed % 2**32 * 8 + number, prizes) for number in range(count if view.board else 1)
    ]
    found = [weigh(view, history, point, solver, played) for solver in solvers]
    options, values = averaged([each.options for each in found])
    answers, likely = [each.answer for each in options], list[LikelyKinds]()
    if looked_up := found[0].looked_up:
        showdowns, likely = _on_the_boards(view, looked_up, answers), _likely(view, looked_up)
        errors = errors_of(values)
        left_out = (*left_out, _TWO_MAY_SHARE) if view.opponents > 1 else left_out
    else:
        showdowns, errors = _before_the_flops(view, history, point, answers), _opening_errors(view, answers)
        left_out = (*left_out, _OPENING_IS_ROUGH)
    graded = [
        with_showdown(option_of(view, each, played), view, error, *showdowns[each.answer])
        for each, error in zip(options, errors, strict=True)
    ]
    advice = replace(
        betting_spot(view, point.state, prizes, left_out),
        equity=showdowns["call"].share,
        likely=tuple(likely),
        source=Source.SOLVE if view.board else Source.SIMULATION,
    )
    return with_options(advice, view, graded, played)


def _opening_errors(view: SeatView, answers: list[Answer]) -> list[Errors]:
    raised = [answer - view.current_bet if isinstance(answer, int) else 0 for answer in answers]
    margins = [
        0 if answer == "fold" else 2 * _OPENING_ERROR * (view.pot + view.to_call + each)
        for answer, each in zip(answers, raised, strict=True)
    ]
    return [Errors(margin, margin) for margin in margins]


def _before_the_flops(view: SeatView, history: History, point: Point, answers: list[Answer]) -> dict[Answer, _Showdown]:
    ranges, edge = ranges_after(history.moves), float(edges_of(np.array([view.hole]))[0])

    def share(rivals: list[Floats]) -> float:
        return 1 / (len(rivals) + 1) + edge - float(np.mean([mean_edge(each) for each in rivals]))

    rivals = [ranges[seat] for seat, live in enumerate(view.live) if live and seat != view.seat]
    found: dict[Answer, _Showdown] = {"fold": _Showdown(0), "call": _Showdown(share(rivals))}
    raises = [answer for answer in answers if isinstance(answer, int)]
    for to, by_seat in opening(history.moves, point, raises).staying.items():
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
