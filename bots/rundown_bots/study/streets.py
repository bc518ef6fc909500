"""One solved street of a spot, with its locks, and the way on to the next."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.odds.breakdown import Sorting
from rundown_bots.solver.rounds import SolveStatus
from rundown_bots.solver.solution import Solution
from rundown_bots.solver.solving import Lock, Solver
from rundown_bots.solver.spot import Spot
from rundown_bots.solver.tree import Line, Step
from rundown_bots.study.locks import lock_rules_for, locked_strategy
from rundown_bots.study.plan import LockedPlay, LockRule
from rundown_bots.study.plays import Plays, SizedAction, board_sortings
from rundown_bots.study.preparing import matching
from rundown_bots.study.showdowns import Showdowns
from rundown_engine.cards import Card
from rundown_engine.cores import usable_cores
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street, Verb
from rundown_engine.progress import current_progress

_TRACE = 1e-6
"""Of an average holding's weight. Each holding keeps this much, so that one played off the strategy has a play too."""
_OFF_THE_STRATEGY = 1e-6
"""A hand that gets here less often than this has unreliable frequencies, and shows its best action instead."""
_WORTH_TELLING = 0.02


class SolveRequest(NamedTuple):
    """How far to solve, and whom to tell on the way. Cancelling `current_progress()` ends the solve early."""

    until: float
    on_progress: Callable[[SolveStatus], None] | None = None
    on_start: Callable[[int], None] | None = None
    """Before each solve, with the bytes that it will need."""


class Change(NamedTuple):
    """How often an action is taken, without the locks and with them."""

    line: Line
    step: Step
    before: float
    after: float


@dataclass(frozen=True, eq=False)
class SolvedStreet:
    solution: Solution
    balanced: Solution
    """Without the locks."""
    showdowns: Showdowns
    ways: tuple[list[Sorting], ...]
    """By player, the kinds of hands."""
    locks: tuple[LockedPlay, ...] = ()

    @classmethod
    def of(cls, solver: Solver, request: SolveRequest) -> "SolvedStreet":
        spot = solver.spot
        solution, holes = _solved(solver, request, []), (spot.ranges[0].holes, spot.ranges[1].holes)
        ways = tuple(board_sortings(spot.game, each, spot.boards) for each in holes)
        return cls(solution, solution, Showdowns(spot.game, spot.boards, holes), ways)

    @property
    def spot(self) -> Spot:
        return self.solution.spot

    @property
    def big_blind(self) -> int:
        return self.spot.start.setup.big_blind

    def locked(
        self, locks: tuple[LockedPlay, ...], request: SolveRequest, saved: Mapping[str, str] | None = None
    ) -> "SolvedStreet":
        """Solved again with these locks in place of the present ones. Those of one decision apply in turn."""
        strategies: dict[Line, Floats] = {}
        for lock in locks:
            strategies[lock.line] = self._strategy_with(lock, strategies.get(lock.line), saved)
        given = [Lock(line, strategy) for line, strategy in strategies.items()]
        if not given:
            return replace(self, solution=self.balanced, locks=())
        solver = Solver(self.spot, exact=self.balanced.has_exact_streets)
        return replace(self, solution=_solved(solver, request, given), locks=locks)

    def _strategy_with(self, lock: LockedPlay, so_far: Floats | None, saved: Mapping[str, str] | None) -> Floats:
        decision = self.balanced.decision(lock.line)
        decision = decision if so_far is None else decision._replace(strategy=so_far)
        if lock.habit not in lock_rules_for(decision.actions) or (lock.step and lock.step not in decision.actions):
            raise InvalidInputError(f"the lock “{lock.habit}” does not fit the actions of its decision")
        if lock.habit is not LockRule.ALWAYS:
            others = self.balanced.ranges_after(lock.line)[1 - decision.player]
            return locked_strategy(decision, lock.habit, self.showdowns.equities(decision.player, others))
        holes = self.spot.ranges[decision.player].holes
        named = matching(self.spot.game, holes, lock.hands, self.spot.boards[0], saved)
        if not named.any():
            raise InvalidInputError(f"no hand of this range fits {lock.hands}")
        return np.where(named, np.array([[step == lock.step] for step in decision.actions]), decision.strategy)

    def known_part(self, line: Line) -> Line:
        """As much of a line as the tree has."""
        for length, step in enumerate(line):
            if step not in self.actions(line[:length]):
                return line[:length]
        return line

    def player_at(self, line: Line) -> int | None:
        """None where the street's betting is over."""
        turn = self.solution.state_after(line).turn
        return turn.seat if turn and self.solution.has_decision(line) else None

    def actions(self, line: Line) -> dict[Step, SizedAction]:
        if (player := self.player_at(line)) is None:
            return {}
        chips = self.solution.state_after(line).round
        found: dict[Step, SizedAction] = {}
        for step in self.solution.tree.steps[self.solution.tree.node_after(line) or 0]:
            if isinstance(step, str):
                found[step] = SizedAction(Verb(step), chips.price(player) / self.big_blind if step == "call" else 0)
            else:
                verb = Verb.RAISE if chips.current_bet else Verb.BET
                share = (step - chips.current_bet) / (chips.pot + chips.price(player))
                is_all_in = step >= chips.stacks[player] + chips.bets[player]
                found[step] = SizedAction(verb, step / self.big_blind, share, is_all_in)
        return found

    def has_next_street(self, line: Line) -> bool:
        """Whether the line ends this street with a decision to come on the next."""
        state = self.solution.state_after(line)
        is_open = all(state.round.live) and all(state.round.stacks) and state.street is not Street.RIVER
        return is_open and self.player_at(line) is None

    def closed(self, line: Line) -> Line:
        """The line, and then checks or a call to the end of the street."""
        while steps := self.actions(line):
            line = (*line, "call" if "call" in steps else "check")
        return line

    def next_spot(self, line: Line, card: Card) -> Spot:
        spot = self.solution.next_spot(line, card)
        for each in spot.ranges:
            if not len(each.holes):
                raise InvalidInputError(f"every hand of one range holds the {card.name}")
        first, second = (each._replace(weights=each.weights + _TRACE * each.weights.mean()) for each in spot.ranges)
        return replace(spot, ranges=(first, second))

    def chance_of(self, line: Line) -> float:
        """How often the street goes this way."""
        first, second = self.solution.ranges_after(line)
        start = self.solution.ranges_after(())
        return float(first @ self.showdowns.apart @ second) / float(start[0] @ self.showdowns.apart @ start[1])

    def plays(self, line: Line) -> Plays:
        decision, ranges = self.solution.decision(line), self.solution.ranges_after(line)
        player = decision.player
        reach = ranges[player] / (self.solution.ranges_after(())[player] + 1e-30)
        most_valuable = np.arange(len(decision.actions))[:, None] == decision.values.argmax(axis=0)
        return Plays(
            self.spot.game,
            tuple(self.actions(line).values()),
            self.spot.ranges[player].holes,
            decision.weights,
            reach,
            np.where(reach < _OFF_THE_STRATEGY, most_valuable, decision.strategy),
            decision.values / self.big_blind,
            self.showdowns.equities(player, ranges[1 - player]),
            self.balanced.decision(line).strategy if self.locks else None,
        )

    def changes(self) -> list[Change]:
        """For each decision, the action that the locks moved most. Those that come up most often are first."""
        found = []
        for line in self.solution.lines() if self.locks else ():
            now, then = self.solution.decision(line), self.balanced.decision(line)
            # With the hands that get here now, so that a change is in the play and not in the range.
            before, after = then.strategy @ now.weights, now.frequencies
            row, chance = int((after - before).argmax()), self.chance_of(line)
            if after[row] - before[row] >= _WORTH_TELLING and chance >= 0.001:
                change = Change(line, now.actions[row], float(before[row]), float(after[row]))
                found.append((chance * (change.after - change.before), change))
        return [change for _, change in sorted(found, key=lambda each: -each[0])]


def _solved(solver: Solver, request: SolveRequest, locks: list[Lock]) -> Solution:
    if request.on_start:
        request.on_start(solver.bytes_needed)
    return solver.solve(
        request.until,
        locks=locks,
        threads=usable_cores(),
        on_progress=request.on_progress,
        is_cancelled=lambda: current_progress().is_cancelled,
    )
