"""Solving the street that is being played, with the sizes that were really bet.

The ranges are those that the solve of the street before left, or the tables' reading of a street that is not solved.
"""

from collections import OrderedDict
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from threading import Lock as Mutex
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_bots.play.effort import CROWD, Effort, SolveSizes, sizes_for
from rundown_bots.play.options import BotOption
from rundown_bots.play.range_samples import from_the_sample, sample_of
from rundown_bots.prize_pool import PrizePool
from rundown_bots.solver.buckets import row_widths
from rundown_bots.solver.solving import Lock, Solver
from rundown_bots.solver.spot import Spot, WeightedHands
from rundown_bots.solver.street_play import LookedUp, StreetPlay
from rundown_bots.solver.tree import MOST_PLAYERS, Line, Step, amounts_for
from rundown_bots.strategy.history import Boards, History, Move, Point
from rundown_bots.strategy.menu import Choice
from rundown_bots.strategy.pools import Pool, normalised, pool_for
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.events import Acted, Street, Verb
from rundown_engine.progress import current_progress
from rundown_engine.view import Answer

_AS_THE_TABLES = 0.2, 0.35
"""Heads-up and multiway. What a player really did keeps this part of the tables' frequency with every holding.

A solve alone may never make a play with the very hands that people make it with, such as a call with the nut low.
"""
_SLIP = 0.03
"""The holdings that are likeliest to make it do so at least this often, so that there is a range to answer."""
_TRIED = 0.02
"""Likewise each option that is asked about, so that the others have an answer to it."""
_TINY_BET, _TINY_BETS_SHARE = 0.2, 0.3
"""Of the pot, and of all the tables' bets. Opponents take such a bet for any bet that the seat might make."""
_SHORT_STACK, LITTLE_BEHIND = 25, 0.5
"""In big blinds, and in pots once a raise is called."""
_KEPT_SOLVES, _KEPT_NODES = 64, 80_000
"""A node takes about a kilobyte."""


class Question(NamedTuple):
    """A hand up to a decision of the solving seat."""

    moves: tuple[Move, ...]
    point: Point

    def state_at(self, place: int) -> BettingState:
        return self.moves[place].point.state if place < len(self.moves) else self.point.state


class SolvedLine(NamedTuple):
    play: StreetPlay
    first: int
    """Which of the hand's moves the solve starts with."""
    picks: dict[int, Ints]
    """By seat, its holdings' rows in the pool. The solving seat's own holdings come before those."""
    looked_up: LookedUp

    def line_of(self, moves: Sequence[Move]) -> Line:
        return tuple([step_of(move.event) for move in moves[self.first :]])

    def options(self, moves: Sequence[Move], holding: int = 0) -> list[BotOption]:
        line = self.line_of(moves)
        decision, strategy = self.looked_up.decision(line), self.play.strategy_after(line)
        return [
            BotOption("call" if step == "check" else step, float(values[holding]), float(frequencies[holding]))
            for step, values, frequencies in zip(decision.actions, decision.values, strategy, strict=True)
        ]


_solved: OrderedDict[object, SolvedLine] = OrderedDict()
_guard = Mutex()
mark_as_spare(_solved.clear)


def _kept_nodes() -> int:
    return sum([len(each.play.tree.states) for each in _solved.values()])


def step_of(event: Acted) -> Step:
    return event.to if event.verb in (Verb.BET, Verb.RAISE) else event.verb.value


@dataclass(frozen=True, slots=True)
class Resolver:
    seat: int
    own: tuple[Cards, ...]
    """The seat's hand, or several that are asked about. They join its range with hardly any weight."""
    effort: Effort
    seed: tuple[int, ...] = ()
    prizes: PrizePool | None = None

    def can_solve(self, history: History, point: Point) -> bool:
        return self._first_move(Question(history.moves, point)) is not None

    def solve(self, history: History, point: Point, played: Answer | None = None) -> SolvedLine:
        """The seat's decision, where `can_solve`. An amount that was `played` is among its options."""
        return self._solved(pool_for(history, self.effort.pool), Question(history.moves, point), played)

    def _first_move(self, question: Question) -> int | None:
        """Where a solve can start: after what the rules would not allow, once few enough are left."""
        moves, point = question
        state = point.state
        if UNKNOWN in sum(point.boards, ()) or state.setup.game.boards > 1 or not _is_in_turn(point):
            return None
        first = sum([move.point.state.street < state.street for move in moves])
        for place, move in enumerate(moves[first:], first):
            # The first folds before the flop, and the first checks in a crowd, say little and make a tree much larger.
            live = sum(move.point.state.round.live)
            is_passive = move.event.verb is (Verb.CHECK if state.street else Verb.FOLD)
            is_passed_over = place == first and is_passive and (not state.street or live >= CROWD)
            if is_passed_over or not _is_regular(move) or live > MOST_PLAYERS:
                first = place + 1
        players = sum(question.state_at(first).round.live)
        if not 2 <= players <= MOST_PLAYERS or not question.state_at(first).round.pot:
            return None
        if state.street is Street.PREFLOP:
            return first if self.prizes and _is_all_in_or_fold(moves, point) else None
        solved_from = self.effort.heads_up_from if players == 2 else self.effort.multiway_from
        return first if state.street >= solved_from else None

    def _solved(self, pool: Pool, question: Question, played: Answer | None) -> SolvedLine:
        first, point = self._first_move(question), question.point
        assert first is not None
        sizes = sizes_for(point.state, sum(question.state_at(first).round.live), self.seat)
        offered = tuple(amounts_for(point.state, point.state.turn or point.menu.turn, sizes.own, (played or "",)))
        events, prizes = tuple([move.event for move in question.moves]), self.prizes and tuple(map(tuple, self.prizes))
        key = (replace(self, prizes=None), prizes, events, point.state, point.boards, offered)
        with _guard:
            if found := _solved.get(key):
                _solved.move_to_end(key)
        if found is None:
            found = self._solve(pool, question, first, sizes, offered)
            with _guard:
                _solved[key] = found
                while len(_solved) > _KEPT_SOLVES or (len(_solved) > 1 and _kept_nodes() > _KEPT_NODES):
                    _solved.popitem(last=False)
        return found

    def _solve(
        self, pool: Pool, question: Question, first: int, sizes: SolveSizes, offered: tuple[int, ...]
    ) -> SolvedLine:
        progress = current_progress()
        progress.checkpoint()
        start, boards, moves = question.state_at(first), question.point.boards, question.moves[first:]
        seats = [seat for seat, is_live in enumerate(start.round.live) if is_live]
        rng = np.random.default_rng([*self.seed, *sum(boards, ()), first])
        ranges, picks = [], {}
        for seat, weights in self._ranges_after(pool, question.moves[:first], seats, boards).items():
            own = self.own if seat == self.seat else ()
            count = self.effort.holdings_for(start.street, len(seats)) - (len(own) == 1)
            seen = self.own[0] if len(self.own) == 1 and not own else ()
            own_moves = [move for move in moves if move.point.seat == seat]
            picks[seat], weights = sample_of(pool, weights, boards, own_moves, seen, count, rng)
            holes = np.vstack([*own, pool.holes[picks[seat]]]).astype(np.uint8)
            light = np.full(len(own), np.median(weights) / 4 / max(1, len(own)))
            ranges.append(WeightedHands(holes, np.append(light, weights), is_sample=True))

        line = tuple([step_of(move.event) for move in moves])
        spot = Spot(start, boards, tuple(ranges), sizes.others, sizes.later, line, offered, prizes=self.prizes)
        spot = replace(
            spot, special_sizes={(start.street, seats.index(self.seat)): sizes.others._replace(raises_only=None)}
        )
        solver = Solver(
            spot,
            detail=self.effort.detail_for(len(seats)),
            counts_every_blocker=False,
            most_nodes=self.effort.nodes_for(len(seats), row_widths(spot.game, boards)[1]),
            seed=int(rng.integers(1 << 62)),
        )
        locks = []
        for place, point in enumerate([*[move.point for move in moves], question.point]):
            steps = solver.tree.first.steps[solver.tree.first.node_after(line[:place]) or 0]
            own_count = len(self.own) * (point.seat == self.seat)
            floors = _floors(pool, point, steps, line[place : place + 1], picks[point.seat], own_count)
            locks.append(Lock(line[:place], floors))
        rounds = self.effort.rounds_for(start)
        solution = solver.solve(0, locks=locks, most_rounds=rounds, is_cancelled=lambda: progress.is_cancelled)
        progress.checkpoint()  # A solve that was cut short must not be played from, or kept.
        looked_up = solution.look_up(seats.index(self.seat), self.own, line, deals=True)
        return SolvedLine(solution.first_street(), first, picks, looked_up)

    def _ranges_after(
        self, pool: Pool, moves: tuple[Move, ...], seats: Sequence[int], boards: Boards
    ) -> dict[int, Floats]:
        """By seat, on the pool. A street is read from the solve for the seat's last decision on it, if it had one."""
        ranges = dict.fromkeys(seats, pool.prior * pool.without(sum(boards, ())))
        for street, numbered in groupby(enumerate(moves), lambda each: each[1].point.state.street):
            places = [place for place, _ in numbered]
            last = max([place for place in places if moves[place].point.seat == self.seat], default=0)
            question, solved = Question(moves[:last], moves[last].point), None
            is_over = street and len(moves[places[0]].point.boards[0]) < len(boards[0])
            if is_over and last in places and self._first_move(question) is not None:
                solved = self._solved(pool, question, step_of(moves[last].event))
            for seat in seats:
                own = [place for place in places if moves[place].point.seat == seat]
                ranges[seat] = normalised(ranges[seat] * _likelihoods(pool, moves, own, solved))
        return {seat: normalised(weights) for seat, weights in ranges.items()}


def _likelihoods(pool: Pool, moves: Sequence[Move], places: Sequence[int], solved: SolvedLine | None) -> Floats:
    """How often each holding of the pool makes these moves, which are one player's."""
    found = np.ones(len(pool.holes), dtype=np.float32)
    for place in places:
        move, step = moves[place], step_of(moves[place].event)
        chances = pool.likelihoods(move.point)[move.choice] + np.float32(1e-9)
        line = solved.line_of(moves[:place]) if solved else ()
        if (
            solved
            and place >= solved.first
            and solved.play.has_decision(line)
            and step in solved.play.actions_after(line)
        ):
            picks = solved.picks[move.point.seat]
            taken = solved.play.strategy_after(line)[solved.play.actions_after(line).index(step), -len(picks) :]
            chances = np.maximum(from_the_sample(pool, move.point, picks, taken), _least_often(move.point, chances))
        found *= chances / chances.max()
    return found


def _least_often(point: Point, likelihoods: Floats) -> Floats:
    """For a move that was really made."""
    share = _AS_THE_TABLES[sum(point.state.round.live) > 2]
    least: Floats = likelihoods * max(share, _SLIP / (likelihoods.max() + 1e-9))
    return least


def _is_in_turn(point: Point) -> bool:
    turn = point.state.turn
    return turn is not None and (turn.seat, turn.call) == (point.seat, point.menu.turn.call)


def _is_regular(move: Move) -> bool:
    """Sites let players act out of turn, call short, and fold where a check is free."""
    verb, call = move.event.verb, move.point.menu.turn.call
    if verb in (Verb.BET, Verb.RAISE):
        fits = move.event.to > move.point.menu.current_bet
    else:
        fits = (verb is Verb.CHECK) == (not call) and (verb is Verb.FOLD or move.event.added == call)
    return fits and _is_in_turn(move.point)


def _is_all_in_or_fold(made: Sequence[Move], point: Point) -> bool:
    """Before the flop a solve has no later betting, so it serves where every way on leaves little behind."""
    state, turn = point.state, point.menu.turn
    chips, most = state.round, state.most_to(point.seat)
    if state.raises:
        raiser = chips.aggressor or 0
        behind = min(most, chips.stacks[raiser] + chips.bets[raiser]) - chips.current_bet
        return behind <= LITTLE_BEHIND * (chips.pot + turn.call)
    to = min(most, turn.max_to or most)
    is_short = most <= _SHORT_STACK * state.setup.big_blind and most - to <= LITTLE_BEHIND * (chips.pot + 2 * to)
    return is_short and all(move.event.verb is Verb.FOLD for move in made)


def _floors(pool: Pool, point: Point, steps: Line, taken: Line, picks: Ints, own_count: int) -> Floats:
    """By step and holding. With no step `taken`, this is the decision that is asked about."""
    likelihoods, floors = pool.likelihoods(point)[:, picks], np.zeros((len(steps), own_count + len(picks)))
    for row, step in enumerate(steps):
        passive = Choice.FOLD if step == "fold" else Choice.CALL
        chances = likelihoods[point.menu.choice_of_raise(step) if isinstance(step, int) else passive]
        if step in taken:
            floors[row, own_count:] = _least_often(point, chances)
            floors[row, :own_count] = 0.5  # The seat's own hand did this, so it needs a play from here on.
        elif not taken and isinstance(step, int) and point.menu.pot_fraction(step) < _TINY_BET and step != steps[-1]:
            # Were it made with weak hands only, the others would raise it so often that it paid with the nuts.
            floors[row, own_count:] = _TINY_BETS_SHARE * likelihoods[Choice.SMALL :].sum(axis=0)
        elif not taken:
            floors[row, own_count:] = _TRIED * chances / (chances.max() + 1e-9)
    return floors
