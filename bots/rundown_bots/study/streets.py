"""One solved street of a spot, with its locks, and the way on to the next."""

import hashlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from typing import NamedTuple

import msgspec
import numpy as np

from rundown_bots.odds.arrays import Floats, Ints
from rundown_bots.odds.breakdown import Sorting
from rundown_bots.solver.later import Threads
from rundown_bots.solver.passes import PassValues
from rundown_bots.solver.rounds import SolveStatus
from rundown_bots.solver.solution import Arrays, Solution
from rundown_bots.solver.solving import HeldPlayers, Lock, Solver
from rundown_bots.solver.spot import Spot, WeightedHands
from rundown_bots.solver.street_play import SolvedDecision
from rundown_bots.solver.streets import Mode
from rundown_bots.solver.tree import Line, Step
from rundown_bots.study.locks import lock_rules_for, locked_strategy, rows_of
from rundown_bots.study.plan import LockedPlay, LockRule, StreetPlan
from rundown_bots.study.plays import Plays, SizedAction, board_sortings
from rundown_bots.study.preparing import matching, quick_solver
from rundown_bots.study.showdowns import Showdowns
from rundown_engine.cards import Cards, cards_text, parse_cards
from rundown_engine.cores import usable_cores
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street, Verb
from rundown_engine.progress import current_progress

_TRACE = 1e-6
"""Of an average holding's weight. Each holding keeps this much, so that one played off the strategy has a play too."""
_OFF_THE_STRATEGY = 1e-6
"""A hand that gets here less often than this has unreliable frequencies, and shows its best action instead."""
_ROUGH = 0.025
"""What the play at one decision may lose against its best actions, as a share of the pot there."""
_WORTH_TELLING = 0.02
_MOST_TRIES, _NEAR_ENOUGH = 3, 0.005


class SolveRequest(NamedTuple):
    """How far to solve, and whom to tell on the way. Cancelling `current_progress()` ends the solve early."""

    until: float
    on_progress: Callable[[SolveStatus], None] | None = None
    on_start: Callable[[int], None] | None = None
    """Before each solve, with the bytes that it will need."""
    stored: Mapping[str, Arrays] = {}
    """Saved solutions, by the keys of `SolvedStreet.by_key`. One that fits takes the place of a solve."""
    is_quick: bool = False
    """For hands that are played from the solution: coarser later streets, a looser target and one thread."""


class Change(NamedTuple):
    """How often an action is taken, without the locks and with them."""

    line: Line
    step: Step
    before: float
    after: float


class Inherited(NamedTuple):
    """What the locks of earlier streets leave to this one."""

    spot: Spot
    """With the ranges that get here under those locks."""
    held_seats: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class SolvedStreet:
    solution: Solution
    balanced: Solution
    """Without the locks."""
    showdowns: Showdowns
    ways: tuple[list[Sorting], ...]
    """By player, the kinds of hands."""
    seat_names: tuple[str, ...]
    """Of all who began the spot. The street's players are those of them who are still in."""
    locks: tuple[LockedPlay, ...] = ()
    are_free: bool = False
    """Whether players with a lock on this street adjust at their other decisions."""
    inherited: Inherited | None = None

    @classmethod
    def of(cls, solver: Solver, seat_names: tuple[str, ...], request: SolveRequest) -> "SolvedStreet":
        spot = solver.spot
        solution, holes = _solved(solver, request, _key(spot)), [each.holes for each in spot.ranges]
        ways = tuple(board_sortings(spot.game, each, spot.boards) for each in holes)
        return cls(solution, solution, Showdowns(spot.game, spot.boards, holes), ways, seat_names)

    @property
    def names(self) -> tuple[str, ...]:
        """By player."""
        return tuple(self.seat_names[seat] for seat in self.solution.seats)

    @property
    def is_changed(self) -> bool:
        """By a lock on this street or an earlier one."""
        return self.solution is not self.balanced

    @property
    def held(self) -> set[int]:
        """The players who play as they did without locks, wherever they have none."""
        seats = self.solution.seats
        earlier = (
            {seats.index(seat) for seat in self.inherited.held_seats if seat in seats} if self.inherited else set()
        )
        return earlier if self.are_free else earlier | {self.balanced.player_after(lock.line) for lock in self.locks}

    @property
    def spot(self) -> Spot:
        return self.solution.spot

    @property
    def big_blind(self) -> int:
        return self.spot.start.setup.big_blind

    def locked(
        self,
        locks: tuple[LockedPlay, ...],
        request: SolveRequest,
        saved: Mapping[str, str] | None = None,
        *,
        are_free: bool = False,
    ) -> "SolvedStreet":
        """Solved again with these locks in place of the present ones. Those of one decision apply in turn."""
        street, balanced = replace(self, locks=locks, are_free=are_free), self.balanced
        if not (locks or self.inherited):
            return replace(street, solution=balanced)
        spot, held = self.inherited.spot if self.inherited else balanced.spot, street.held
        key, solution = _key(spot, locks, held), balanced
        solver = quick_solver(spot) if request.is_quick else Solver(spot, exact=balanced.has_exact_streets)
        # The others' new ranges block other cards, which moves a locked frequency. So the lock is set again for them.
        for _ in range(_MOST_TRIES):
            given = street._strategies(spot, solution, saved)
            solution = _solved(solver, request, key, given, HeldPlayers(balanced, held))
            if key in request.stored or current_progress().is_cancelled or _keeps_to(solution, locks):
                break
        return replace(street, solution=solution)

    def _strategies(self, spot: Spot, latest: Solution, saved: Mapping[str, str] | None) -> list[Lock]:
        balanced, held = self.balanced, self.held
        lines = [line for line in balanced.lines() if balanced.player_after(line) in held]
        strategies = {line: balanced.strategy_after(line) for line in lines}
        # Earlier decisions come first, since they change the range of which a later lock names a share.
        in_order = sorted(self.locks, key=lambda lock: len(lock.line))
        for place, lock in enumerate(in_order):
            strategies[lock.line] = self._strategy_with(lock, in_order[:place], spot, latest, strategies, saved)
        return [Lock(line, strategy) for line, strategy in strategies.items()]

    def by_key(self) -> dict[str, Solution]:
        locked = {_key(self.spot, self.locks, self.held): self.solution} if self.is_changed else {}
        return {_key(self.balanced.spot): self.balanced, **locked}

    def _strategy_with(
        self,
        lock: LockedPlay,
        earlier: Sequence[LockedPlay],
        spot: Spot,
        latest: Solution,
        strategies: Mapping[Line, Floats],
        saved: Mapping[str, str] | None,
    ) -> Floats:
        balanced = self.balanced
        decision, ranges = balanced.decision(lock.line), balanced.ranges_after(lock.line)
        steps, player = decision.actions, decision.player
        if lock.habit not in lock_rules_for(steps) or (lock.step and not rows_of(steps, lock.step)):
            raise InvalidInputError(f"the lock “{lock.habit}” does not fit the actions of its decision")
        # A player who is free has got here as in the latest solve.
        met = latest.ranges_after(lock.line)
        met[player] = spot.ranges[player].weights
        for length, step in enumerate(lock.line):
            if balanced.player_after(before := lock.line[:length]) == player:
                strategy = strategies.get(before, latest.strategy_after(before))
                met[player] = met[player] * strategy[balanced.actions_after(before).index(step)]
        decision = decision._replace(
            strategy=strategies.get(lock.line, decision.strategy), weights=self.showdowns.chances(player, met)
        )
        if lock.habit is not LockRule.ALWAYS:
            settled = [each.step for each in earlier if (each.line, each.habit) == (lock.line, LockRule.FREQUENCY)]
            equities = partial(self.showdowns.equities, player, ranges, self.live_at(lock.line))
            return locked_strategy(decision, lock, equities, [row for step in settled for row in rows_of(steps, step)])
        named = matching(spot.game, spot.ranges[player].holes, lock.hands, spot.boards[0], saved)
        if not named.any():
            raise InvalidInputError(f"no hand of this range fits {lock.hands}")
        return np.where(named, np.array([[step == lock.step] for step in steps]), decision.strategy)

    def known_part(self, line: Line) -> Line:
        """As much of a line as the tree has."""
        for length, step in enumerate(line):
            if step not in self.actions(line[:length]):
                return line[:length]
        return line

    def player_at(self, line: Line) -> int | None:
        """None where the street's betting is over."""
        return self.solution.player_after(line) if self.solution.has_decision(line) else None

    def live_at(self, line: Line) -> list[int]:
        """The players who have not folded."""
        live = self.solution.state_after(line).round.live
        return [player for player, seat in enumerate(self.solution.seats) if live[seat]]

    def actions(self, line: Line) -> dict[Step, SizedAction]:
        if (player := self.player_at(line)) is None:
            return {}
        chips, seat = self.solution.state_after(line).round, self.solution.seats[player]
        found: dict[Step, SizedAction] = {}
        for step in self.solution.actions_after(line):
            if isinstance(step, str):
                found[step] = SizedAction(Verb(step), chips.price(seat) / self.big_blind if step == "call" else 0)
            else:
                verb = Verb.RAISE if chips.current_bet else Verb.BET
                share = (step - chips.current_bet) / (chips.pot + chips.price(seat))
                is_all_in = step >= chips.stacks[seat] + chips.bets[seat]
                found[step] = SizedAction(verb, step / self.big_blind, share, is_all_in)
        return found

    def has_next_street(self, line: Line) -> bool:
        """Whether the line ends this street with a decision to come on the next."""
        state = self.solution.state_after(line)
        return state.round.can_go_on and state.street is not Street.RIVER and self.player_at(line) is None

    def closed(self, line: Line) -> Line:
        """The line, and then checks or a call to the end of the street."""
        while steps := self.actions(line):
            line = (*line, "call" if "call" in steps else "check")
        return line

    def following(
        self,
        line: Line,
        planned: StreetPlan,
        solver_for: Callable[[Spot], Solver],
        request: SolveRequest,
        saved: Mapping[str, str] | None = None,
    ) -> "SolvedStreet":
        """The next street. After locks it is solved twice, since a held player keeps the balanced ranges' play."""
        cards = parse_cards(planned.card)
        street = SolvedStreet.of(solver_for(_next_spot(self.balanced, line, cards)), self.seat_names, request)
        if self.is_changed:
            held = tuple(self.solution.seats[player] for player in sorted(self.held))
            street = replace(street, inherited=Inherited(_next_spot(self.solution, line, cards), held))
        return street.locked(planned.locks, request, saved, are_free=planned.are_free)

    def chance_of(self, line: Line) -> float:
        """How often the street goes this way."""
        here, start = (self.showdowns.weights_met(0, self.solution.ranges_after(each)).sum() for each in (line, ()))
        return float(here / start)

    def is_rough_at(self, line: Line) -> bool:
        """Whether the play there is far from its own values. Exploitability hardly counts a line that is rare."""
        if self.is_changed or not self.actions(line):
            return False
        decision = self.solution.decision(line)
        return decision.loss_of(decision.strategy) > _ROUGH * self.solution.state_after(line).round.pot

    def plays(self, line: Line) -> Plays:
        decision, ranges = self.solution.decision(line), self.solution.ranges_after(line)
        player = decision.player
        before = self.balanced.decision(line) if self.is_changed else None
        return Plays(
            self.spot.game,
            tuple(self.actions(line).values()),
            self.spot.ranges[player].holes,
            decision.weights,
            _reach(self.solution, line),
            as_shown(self.solution, decision),
            self._values(decision) / self.big_blind,
            self.showdowns.equities(player, ranges, self.live_at(line)),
            as_shown(self.balanced, before) if before else None,
            before.weights if before else None,
        )

    def _values(self, decision: SolvedDecision) -> Floats:
        """A held player's count their held play afterwards. Their best play would exploit those who exploit them."""
        if decision.player not in self._held_values:
            return decision.values
        return self.solution.values_at(decision.line, self._held_values[decision.player], len(decision.weights))[0]

    @cached_property
    def _held_values(self) -> dict[int, PassValues]:
        found = {}
        for player in self.held:
            passes = self.solution.model.passes(Threads())
            passes.correct(player)
            found[player] = passes.measure(player, Mode.FOLLOW)
        return found

    def range_taking(self, line: Line, action: int | None) -> WeightedHands:
        """The holdings of the player to act that take the action at this place, or with None all that get here."""
        player, after = self.solution.player_after(line), line
        if action is not None:
            after = (*line, self.solution.actions_after(line)[action])
        hands = self.spot.ranges[player]
        return hands._replace(
            weights=self.solution.ranges_after(after)[player] / self.solution.ranges_after(())[player].max()
        )

    def looked_up(self, line: Line, hand: Ints) -> Plays:
        """A hand that need not be in the range, by its best reply to the others' solved play."""
        player, holes, one = self.solution.player_after(line), hand[None], np.ones(1)
        decision, ranges = self.solution.look_up(player, holes, line).decision(), self.solution.ranges_after(line)
        ranges[player] = one
        equities = self.showdowns.with_holdings(player, holes).equities(player, ranges, self.live_at(line))
        actions, values = tuple(self.actions(line).values()), decision.values / self.big_blind
        return Plays(self.spot.game, actions, holes, one, one, decision.strategy, values, equities)

    def changes(self) -> list[Change]:
        """For each decision, the action that the locks moved most. Those that come up most often are first.

        Against a player who never adjusts, hands that were mixed go all one way for a gain that is only the solve's
        error. Such changes are left out.
        """
        found, locked = [], {lock.line for lock in self.locks}
        error = max(self.solution.exploitability, self.balanced.exploitability) * self.spot.start.round.pot
        for line in self.solution.lines() if self.is_changed else ():
            if (chance := self.chance_of(line)) < 0.001 and line not in locked:
                continue
            now, then = self.solution.decision(line), self.balanced.decision(line)
            before, after = as_shown(self.balanced, then) @ then.weights, as_shown(self.solution, now) @ now.weights
            gain = ((now.strategy - then.strategy) * now.values).sum(axis=0) @ now.weights
            row = int((after - before).argmax())
            if after[row] - before[row] >= _WORTH_TELLING and (line in locked or chance * gain > error):
                change = Change(line, now.actions[row], float(before[row]), float(after[row]))
                found.append((chance * (change.after - change.before), change))
        return [change for _, change in sorted(found, key=lambda each: -each[0])]


def _keeps_to(solution: Solution, locks: Sequence[LockedPlay]) -> bool:
    """Whether each decision whose last lock names a frequency has it."""
    for lock in {lock.line: lock for lock in locks}.values():
        if lock.habit is LockRule.FREQUENCY:
            decision = solution.decision(lock.line)
            if abs(decision.frequencies[rows_of(decision.actions, lock.step)].sum() - lock.share) > _NEAR_ENOUGH:
                return False
    return True


def _reach(solution: Solution, line: Line) -> Floats:
    """By holding of the player to act, how often they get here with it."""
    player = solution.player_after(line)
    reach: Floats = solution.ranges_after(line)[player] / (solution.ranges_after(())[player] + 1e-30)
    return reach


def as_shown(solution: Solution, decision: SolvedDecision) -> Floats:
    most_valuable = np.arange(len(decision.actions))[:, None] == decision.values.argmax(axis=0)
    return np.where(_reach(solution, decision.line) < _OFF_THE_STRATEGY, most_valuable, decision.strategy)


def _next_spot(solution: Solution, line: Line, cards: Cards) -> Spot:
    spot = solution.next_spot(line, cards)
    ranges = (each._replace(weights=each.weights + _TRACE * each.weights.mean()) for each in spot.ranges)
    return replace(spot, ranges=tuple(ranges))


def _key(spot: Spot, locks: Sequence[LockedPlay] = (), held: set[int] | None = None) -> str:
    """It has the ranges themselves, so a saved solution is not used once a named range or a trained table changes."""
    start, players = spot.start, range(len(spot.ranges))
    sizes = [spot.sizes_for(street, player) for street in Street for player in players]
    betting = start.round, start.put_in, start.setup.rake, start.setup.big_blind, sizes, spot.line, spot.prizes
    given = [(lock.line, lock.habit, lock.step, lock.hands, float(lock.share)) for lock in locks]
    boards = [cards_text(board) for board in spot.boards]
    digest = hashlib.sha256(
        msgspec.json.encode((spot.game.name, boards, betting, given, None if held is None else sorted(held)))
    )
    for holes, weights, _ in spot.ranges:
        digest.update(holes.astype(np.uint8).tobytes() + (weights / weights.max()).astype(np.float16).tobytes())
    return digest.hexdigest()[:32]


def _solved(
    solver: Solver, request: SolveRequest, key: str, locks: Sequence[Lock] = (), held: HeldPlayers | None = None
) -> Solution:
    if key in request.stored and (solution := solver.restored(request.stored[key], held)):
        return solution
    if request.on_start:
        request.on_start(solver.bytes_needed)
    return solver.solve(
        request.until,
        locks=locks,
        held=held,
        threads=1 if request.is_quick else usable_cores(),
        on_progress=request.on_progress,
        is_cancelled=lambda: current_progress().is_cancelled,
    )
