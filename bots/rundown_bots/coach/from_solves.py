"""The balanced play from several solves, each with its own samples. How far they differ gives the errors."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextvars import copy_context
from typing import NamedTuple

import numpy as np

from rundown_bots.coach.balanced import BalancedPlay, Depth, Replies, averaged, errors_of, standard_errors
from rundown_bots.coach.solved_ranges import rivals_after, staying_after
from rundown_bots.coach.verdicts import Source
from rundown_bots.odds.arrays import Floats
from rundown_bots.play.effort import NEVER, QUICK, Effort
from rundown_bots.play.options import BotOption
from rundown_bots.play.range_odds import own_cards
from rundown_bots.play.resolving import Resolver, SolvedLine
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.buckets import Detail
from rundown_bots.solver.spot import WeightedHands
from rundown_bots.strategy.history import History, Point
from rundown_engine.cores import usable_cores
from rundown_engine.events import Street
from rundown_engine.view import Answer, SeatView


class SolvePlan(NamedTuple):
    effort: Effort
    fewest: int
    most: int
    """Solves. More than the fewest are made while it is not clear whether the play was a fault."""

    def for_a_flop_of(self, players: int) -> "SolvePlan":
        """Each solve starts at the flop, and with four players takes several times as long as with two."""
        fewest = self.fewest if players < 4 else max(2, self.fewest - _AT_A_TIME)
        return SolvePlan(self.effort, fewest, max(fewest, round(self.most * (2 / players) ** 1.5)))


PLANS = {
    Depth.FIRST_LOOK: SolvePlan(QUICK._replace(multiway_from=NEVER), 2, 2),
    Depth.FINAL: SolvePlan(Effort(5000, 520, 72, Detail(6, 16), 1_000_000, Street.FLOP, Street.FLOP), 4, 24),
    Depth.DEEP: SolvePlan(Effort(10_000, 900, 130, Detail(12, 48), 1_800_000, Street.FLOP, Street.FLOP), 6, 24),
}
_AT_A_TIME = 2


def from_solves(
    view: SeatView,
    history: History,
    point: Point,
    played: Answer | None,
    prizes: PrizePool | None,
    depth: Depth,
    seed: int,
    is_a_fault: Callable[[list[BotOption], Answer], bool],
    threads: int,
) -> BalancedPlay | None:
    """None where no solve applies. Each solve has its own samples on the earlier streets too, since the ranges that
    those leave are most of what differs on a later one."""
    flop = next((move.point for move in history.moves if move.point.state.street), point)
    plan = PLANS[depth].for_a_flop_of(sum(flop.state.round.live))
    prizes = prizes if view.board or depth else None  # Before the flop, prizes are what calls for a solve.
    resolvers = [
        Resolver(view.seat, (own_cards(view),), plan.effort, (seed % 2**64, number), prizes)
        for number in range(plan.most)
    ]
    if not resolvers[0].can_solve(history, point):
        return None
    solves: list[SolvedLine] = []
    with ThreadPoolExecutor(min(threads, usable_cores())) as pool:
        while True:
            batch = resolvers[len(solves) :][: _AT_A_TIME if solves else plan.fewest]
            jobs = [pool.submit(copy_context().run, each.solve, history, point, played) for each in batch]
            solves += [job.result() for job in jobs]
            options, values = averaged([each.options(history.moves) for each in solves])
            if len(solves) == len(resolvers) or not _is_in_doubt(options, values, played, is_a_fault):
                break
    lines = [(each.play, each.line_of(history.moves)) for each in solves]
    rivals = [rivals_after(play, line, view.hole) for play, line in lines]
    ranges = {solves[0].play.seats[player]: hands for player, hands in _together(rivals).items()}
    replies: dict[Answer, Replies] = {}
    for to in (each.answer for each in options if isinstance(each.answer, int)):
        staying = [staying_after(play, (*line, to), own) for (play, line), own in zip(lines, rivals, strict=True)]
        replies[to] = Replies.of(list(_together(staying).values()))
    errors = {each.answer: error for each, error in zip(options, errors_of(values), strict=True)}
    return BalancedPlay(Source.SOLVE, options, errors, ranges, replies)


def _is_in_doubt(
    options: list[BotOption],
    values: Floats,
    played: Answer | None,
    is_a_fault: Callable[[list[BotOption], Answer], bool],
) -> bool:
    """Whether more solves might change the verdict: on the play, or with none on the option that seems best."""
    answers = [each.answer for each in options]
    mine = answers.index(played) if played in answers else int(values.mean(axis=0).argmax())
    # Student's t for 99 times in 100, roughly: a few solves can agree by chance.
    doubts = (2.3 + 6.5 / (len(values) - 1)) * standard_errors(values - values[:, mine, None])
    verdicts = {
        is_a_fault(
            [each._replace(chips=each.chips + shift) for each, shift in zip(options, shifts.tolist(), strict=True)],
            answers[mine],
        )
        for shifts in (doubts, -doubts)
    }
    return len(verdicts) > 1


def _together(by_solve: list[dict[int, WeightedHands]]) -> dict[int, WeightedHands]:
    """By player, the samples of all the solves as one range."""
    return {
        player: WeightedHands(
            np.concatenate([each[player].holes for each in by_solve]),
            np.concatenate([each[player].weights for each in by_solve]) / len(by_solve),
        )
        for player in by_solve[0]
    }
