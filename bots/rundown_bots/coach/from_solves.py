"""The balanced play from several solves, each with its own samples. How far they differ gives the errors."""

from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from math import sqrt
from typing import NamedTuple

import numpy as np

from rundown_bots.coach.balanced import BalancedPlay, Depth, Errors, Replies
from rundown_bots.coach.verdicts import Source
from rundown_bots.odds.arrays import Floats, mask_of, masks_of
from rundown_bots.play.effort import NEVER, QUICK, Effort
from rundown_bots.play.options import BotOption
from rundown_bots.play.range_odds import own_cards
from rundown_bots.play.resolving import Resolver, SolvedLine
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.buckets import Detail
from rundown_bots.solver.spot import WeightedHands
from rundown_bots.strategy.history import History, Point
from rundown_bots.strategy.pools import normalised
from rundown_engine.cores import usable_cores
from rundown_engine.events import Street
from rundown_engine.view import Answer, SeatView


class SolvePlan(NamedTuple):
    effort: Effort
    fewest: int
    most: int
    """Solves. More than the fewest are made while it is not clear whether the play was a fault."""


PLANS = {
    Depth.FIRST_LOOK: SolvePlan(QUICK._replace(multiway_from=NEVER), 2, 2),
    Depth.FINAL: SolvePlan(Effort(5000, 400, 64, Detail(6, 16), 1_000_000, Street.FLOP, Street.FLOP), 4, 10),
    Depth.DEEP: SolvePlan(Effort(10_000, 800, 130, Detail(12, 48), 2_000_000, Street.FLOP, Street.FLOP), 6, 14),
}
_AT_A_TIME = 2
_SOLVES_FOR_RANGES = 4
_SURE = 2.5
"""Standard errors."""


def from_solves(
    view: SeatView,
    history: History,
    point: Point,
    played: Answer | None,
    prizes: PrizePool | None,
    depth: Depth,
    seed: int,
    smallest_fault: float,
) -> BalancedPlay | None:
    """None where no solve applies. `smallest_fault` is in chips."""
    plan = PLANS[depth]
    prizes = prizes if view.board or depth else None  # Before the flop, prizes are what calls for a solve.
    seeds = [(seed % 2**64, number) for number in range(plan.most)]
    resolvers = [
        Resolver(
            view.seat,
            (own_cards(view),),
            plan.effort,
            each,
            prizes,
            seeds[number % plan.fewest] if number >= plan.fewest else None,
        )
        for number, each in enumerate(seeds)
    ]
    if not resolvers[0].can_solve(history, point):
        return None
    solves: list[SolvedLine] = []
    with ThreadPoolExecutor(min(_AT_A_TIME, usable_cores())) as pool:
        while len(solves) < plan.most:
            batch = resolvers[len(solves) :][: _AT_A_TIME if solves else plan.fewest]
            jobs = [pool.submit(copy_context().run, each.solve, history, point, played) for each in batch]
            solves += [job.result() for job in jobs]
            answers, values, frequencies = _compared(solves, history)
            best = int(values.mean(axis=0).argmax())
            gaps = values[:, best, None] - values
            mine = answers.index(played) if played in answers else None
            if mine is None or abs(gaps[:, mine].mean() - smallest_fault) >= _SURE * _errors(gaps, plan)[mine]:
                break
    options = [
        BotOption(*each) for each in zip(answers, values.mean(axis=0).tolist(), frequencies.tolist(), strict=True)
    ]
    # Student's t for nineteen times in twenty, roughly: a few solves can agree by chance.
    margins = (2 + 2.6 / len(solves)) * sqrt(2) * _errors(values, plan)
    errors = map(Errors, margins.tolist(), (2 * _errors(gaps, plan)).tolist())
    solves = solves[:_SOLVES_FOR_RANGES]
    rivals = [seat for seat, live in enumerate(view.live) if live and seat != view.seat]
    ranges = {seat: _together([_range_of(each, history, view, seat) for each in solves]) for seat in rivals}
    replies: dict[Answer, Replies] = {}
    for to in (answer for answer in answers if isinstance(answer, int)):
        staying = [_staying(each, history, view, to) for each in solves]
        replies[to] = Replies.of([_together([each[seat] for each in staying]) for seat in rivals])
    return BalancedPlay(Source.SOLVE, options, dict(zip(answers, errors, strict=True)), ranges, replies)


def _compared(solves: list[SolvedLine], history: History) -> tuple[list[Answer], Floats, Floats]:
    """The answers that all the solves have, their values by solve, and their mean frequencies."""
    options = [{option.answer: option for option in each.options(history.moves)} for each in solves]
    answers = [answer for answer in options[0] if all(answer in each for each in options)]
    values = np.array([[each[answer].chips for answer in answers] for each in options])
    frequencies = np.array([[each[answer].frequency for answer in answers] for each in options]).sum(axis=0) + 1e-9
    return answers, values, frequencies / frequencies.sum()


def _errors(by_solve: Floats, plan: SolvePlan) -> Floats:
    """Of the means. Solves beyond the fewest share the earlier streets of those, so each counts as half."""
    errors: Floats = by_solve.std(axis=0, ddof=1) / sqrt((len(by_solve) + plan.fewest) / 2)
    return errors


def _range_of(solved: SolvedLine, history: History, view: SeatView, seat: int) -> WeightedHands:
    player = solved.play.seats.index(seat)
    holes, weights = (
        solved.play.spot.ranges[player].holes,
        solved.play.ranges_after(solved.line_of(history.moves))[player],
    )
    return WeightedHands(holes, normalised(weights * (masks_of(holes) & np.uint64(mask_of(view.hole)) == 0)))


def _staying(solved: SolvedLine, history: History, view: SeatView, to: int) -> dict[int, WeightedHands]:
    """By rival, the part of their range that does not fold, where those before them have folded."""
    play, line = solved.play, (*solved.line_of(history.moves), to)
    found = {seat: _range_of(solved, history, view, seat) for seat in play.seats if seat != view.seat}
    while play.has_decision(line):
        seat = play.seats[play.player_after(line)]
        found[seat] = found[seat]._replace(weights=found[seat].weights * (1 - play.strategy_after(line)[0]))
        line = (*line, "fold")
    return found


def _together(samples: list[WeightedHands]) -> WeightedHands:
    weights = np.concatenate([each.weights for each in samples]) / len(samples)
    return WeightedHands(np.concatenate([each.holes for each in samples]), weights)
