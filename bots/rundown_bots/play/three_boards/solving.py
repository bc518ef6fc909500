"""The streets of Three-Board Omaha, each solved on hands that are dealt afresh for its boards.

Three new cards rule out two hands in three, so no sample lasts from one street to the next. A hand that was not in a
solve is taken to have played that street as the hands most like it did. The solves use no private card, so every seat
shares them.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.sampling import thinned
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_bots.odds.three_boards.flops import GAME, flops_of
from rundown_bots.odds.three_boards.starting import edges_of
from rundown_bots.play.resolving import step_of
from rundown_bots.play.three_boards.before_the_flops import edge_steps, ranges_after
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.buckets import Detail
from rundown_bots.solver.solution import Solution
from rundown_bots.solver.solving import Lock, Solver
from rundown_bots.solver.spot import Spot, StandIns, WeightedHands
from rundown_bots.solver.tree import Line, Sizes
from rundown_bots.strategy.history import Boards, Move
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import Cards
from rundown_engine.events import Street, Verb
from rundown_engine.games import FLOP_SIZE, Limit
from rundown_engine.progress import current_progress

_DEALT_FOR_EACH_HOLDING = 2
_STAND_INS_FOR_EACH_HOLDING = 2
_TURNS, _MOST_NODES = 3, 600
_RARE = 0.02
_SLIP = 0.03
"""What a player really did gets this much of the play that the solve would hardly make, so that a range is left."""
_SLIPS_READ = 0.03
"""The part of a street's play that says nothing about the cards."""
_NEIGHBOURS = 0.03
"""The share of a range that counts as alike."""


class Size(NamedTuple):
    """Of a solve."""

    holdings: int
    rounds: int


HURRIED, USUAL, LARGE = Size(64, 16), Size(144, 32), Size(288, 50)


class ThreeBoardStreet(NamedTuple):
    solution: Solution
    line: Line
    standings: list[Floats]
    """By player."""

    def likeness(self, player: int, standings: Floats) -> Floats:
        """By solved holding and other holding. Each column adds up to 1."""
        own = self.standings[player].astype(np.float32)
        distances = sum(
            np.square(np.subtract.outer(one, other))
            for one, other in zip(own.T, standings.astype(np.float32).T, strict=True)
        )
        nearest = max(2, round(_NEIGHBOURS * len(own)))
        likeness: Floats = np.exp(
            -np.minimum(30, 2 * distances / (np.partition(distances, nearest, axis=0)[nearest] + 1e-7))
        )
        likeness /= likeness.sum(axis=0)
        return likeness

    def chances(self, player: int, standings: Floats) -> Floats:
        """How likely each of some other holdings was to play the line."""
        after, before = (self.solution.ranges_after(line)[player] for line in (self.line, ()))
        likeness = self.likeness(player, standings)
        kept: Floats = (after @ likeness) / (before @ likeness) + _SLIPS_READ * after.sum() + 1e-9
        return kept


@dataclass(frozen=True, slots=True)
class ThreeBoardSolver:
    size: Size
    seed: int = 0
    prizes: PrizePool | None = None

    def street(
        self, moves: Sequence[Move], state: BettingState, boards: Boards, offered: tuple[int, ...] = ()
    ) -> ThreeBoardStreet:
        """The street of `state`, after these moves. The amounts `offered` are among the next player's options."""
        # A fold where a check was free is in no tree. Only checks came before it, so the solve starts after it.
        first = max(
            (
                place + 1
                for place, move in enumerate(moves)
                if move.point.state.street < state.street
                or (move.event.verb is Verb.FOLD and not move.point.menu.turn.call)
            ),
            default=0,
        )
        start = moves[first].point.state if moves[first:] else state
        line = tuple([step_of(move.event) for move in moves[first:]])
        before = _Before(self, tuple(moves[:first]), start, boards)
        solved = _solved(before, (), ())
        if not _covers(solved.solution, line, offered):
            solved = _solved(before, line, offered)
        return solved._replace(line=line)

    def ranges(
        self, moves: Sequence[Move], seats: Sequence[int], boards: Boards, gone: Cards = ()
    ) -> list[WeightedHands]:
        """What each seat may hold as the street begins, without the cards that are `gone`."""
        flops, rng = flops_of(boards), np.random.default_rng([self.seed, *sum(boards, gone)])
        past = [move for move in moves if Street.PREFLOP < move.point.state.street < len(boards[0]) - 2]
        arranged_with = sum(past[0].point.state.round.live) if past else len(seats) + bool(gone)
        wanted = self.size.holdings * (_STAND_INS_FOR_EACH_HOLDING if gone else 1)
        count = _DEALT_FOR_EACH_HOLDING * wanted if past else wanted
        later = tuple(card for board in boards for card in board[FLOP_SIZE:])
        holes = flops.arranger(arranged_with - 1).arranged(flops.dealt(rng, count, gone + later)[:, : GAME.hole_size])
        weights = self.likelihoods([move for move in moves if len(move.point.boards[0]) < len(boards[0])], seats, holes)
        order = np.argsort(flops.standings(holes, boards)[:, 0])  # Even steps then give each strength its share.
        picked = [(own[order], *thinned(own[order], wanted, rng)) for own in weights]
        return [
            WeightedHands(holes[order[picks]], own[picks] / chances, is_sample=True) for own, picks, chances in picked
        ]

    def likelihoods(self, moves: Sequence[Move], seats: Sequence[int], holes: Ints) -> list[Floats]:
        """By seat, in proportion to the chance that it makes its moves with each arranged holding."""
        opening, edges = ranges_after(moves), edges_of(holes)
        weights: list[Floats] = [np.interp(edges, edge_steps(), opening[seat]) for seat in seats]
        for place in {
            move.point.state.street: place for place, move in enumerate(moves) if move.point.state.street
        }.values():
            point = moves[place].point
            solved = self.street(moves[: place + 1], point.state, point.boards)
            standings = flops_of(point.boards).standings(holes, point.boards)
            for seat, own in zip(seats, weights, strict=True):
                own *= solved.chances(solved.solution.seats.index(seat), standings)
        return weights

    def stand_ins(self, solved: ThreeBoardStreet, moves: Sequence[Move], seat: int, hole: Cards) -> dict[int, StandIns]:
        """By player, the opponents' ranges as dealt from the cards that this seat does not hold."""
        boards, seats = solved.solution.spot.boards, [other for other in solved.solution.seats if other != seat]
        found = {}
        for other, hands in zip(seats, self.ranges(moves, seats, boards, hole), strict=True):
            player = solved.solution.seats.index(other)
            found[player] = StandIns(hands, solved.likeness(player, flops_of(boards).standings(hands.holes, boards)))
        return found


class _Before:
    """All that a solve starts from, as a key. The moves follow from their events."""

    def __init__(self, solver: ThreeBoardSolver, moves: tuple[Move, ...], start: BettingState, boards: Boards) -> None:
        self.solver, self.moves, self.start, self.boards = solver, moves, start, boards
        prizes = solver.prizes and tuple(map(tuple, solver.prizes))
        self._key = (solver.size, solver.seed, prizes, tuple([move.event for move in moves]), start, boards)

    def __hash__(self) -> int:
        return hash(self._key)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Before) and self._key == other._key


@lru_cache(maxsize=8)
def _solved(before: _Before, line: Line, offered: tuple[int, ...]) -> ThreeBoardStreet:
    solver, start, boards, progress = before.solver, before.start, before.boards, current_progress()
    if line or offered:
        usual = _solved(before, (), ())
        ranges, standings = usual.solution.spot.ranges, usual.standings
    else:
        ranges = tuple(
            solver.ranges(before.moves, [seat for seat, live in enumerate(start.round.live) if live], boards)
        )
        standings = [flops_of(boards).standings(each.holes, boards) for each in ranges]
    spot = Spot(start, boards, ranges, *_sizes(start), line, offered, prizes=solver.prizes)
    solving = Solver(spot, detail=Detail(_TURNS), counts_every_blocker=False, most_nodes=_MOST_NODES, seed=solver.seed)
    tree, locks = solving.tree.first, []
    for place, steps in enumerate([*[(step,) for step in line], offered]):
        node = tree.node_after(line[:place])
        if node is not None and steps:
            shares = standings[tree.players[node]][:, 0]
            floors = [_least_often(step, shares) * (step in steps) for step in tree.steps[node]]
            locks.append(Lock(line[:place], np.array(floors) / len(steps)))
    solution = solving.solve(0, locks=locks, most_rounds=solver.size.rounds, is_cancelled=lambda: progress.is_cancelled)
    progress.checkpoint()  # A solve that was cut short must not be played from, or kept.
    return ThreeBoardStreet(solution, line, standings)


mark_as_spare(_solved.cache_clear)


def _least_often(step: int | str, shares: Floats) -> Floats:
    """A bet or a call that the solve would not make is still likelier with a better hand."""
    places = (shares.argsort().argsort() + 0.5) / len(shares)
    floors: Floats = _SLIP * (
        0.2 + 3.2 * places**3 if isinstance(step, int) else 2 * places if step == "call" else np.ones(len(shares))
    )
    return floors


def _sizes(start: BettingState) -> tuple[Sizes, Sizes]:
    """For the street that is solved, and fewer for those after it."""
    if start.round.limit is Limit.FIXED:
        return Sizes((1,), (1,), 4), Sizes((1,), (1,), 2)
    bets = (0.45, 1) if start.round.live.count(True) == 2 or start.street is Street.RIVER else (0.75,)
    return Sizes(bets, (1,), 3), Sizes((0.8,), (1,), 1 if start.street is Street.FLOP else 2)


def _covers(solution: Solution, line: Line, offered: tuple[int, ...]) -> bool:
    for place, step in enumerate(line):
        if step not in solution.actions_after(line[:place]):
            return False
        player = solution.player_after(line[:place])
        after, before = (solution.ranges_after(line[:end])[player].sum() for end in (place + 1, place))
        if after < _RARE * before:
            return False
    return set(offered) <= set(solution.actions_after(line))
