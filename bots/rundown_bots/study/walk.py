"""A way through a spot's tree, street by street, and the point of it that is being looked at."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import partial

from rundown_bots.solver.solving import Solver
from rundown_bots.solver.spot import Spot
from rundown_bots.solver.tree import Line, Step
from rundown_bots.study.plan import LockedPlay, StreetPlan, StudyPlan
from rundown_bots.study.preparing import quick_solver, solver_for, spot_of, target_of
from rundown_bots.study.streets import SolvedStreet, SolveRequest
from rundown_engine.cards import Cards, cards_text
from rundown_engine.events import Street
from rundown_engine.progress import current_progress

_MOST_FINER_SOLVES, _FEW_ROUNDS = 2, 60


@dataclass(frozen=True, eq=False)
class Walk:
    """A value: each move gives a new one. Going back forgets nothing until another action or card is chosen."""

    start: StudyPlan
    streets: tuple[SolvedStreet, ...]
    lines: tuple[Line, ...]
    depth: int = 0
    """The street that is being looked at, from 0."""
    place: int = 0
    """How many of its line's actions have been taken there."""

    @classmethod
    def of(cls, plan: StudyPlan, request: SolveRequest, saved: Mapping[str, str] | None = None) -> "Walk":
        """Solves the spot, and each street of the plan's way through it with its locks."""
        walk = cls(plan, (_first_street(plan, spot_of(plan, saved), request),), ((),))
        for depth, planned in enumerate(plan.streets):
            if not depth:
                walk = walk.locked(planned.locks, request, saved, are_free=planned.are_free)
                walk = walk.along(walk.street.known_part(planned.line))
            elif walk.street.has_next_street(walk.line):
                walk = walk.onto(planned, request, saved)
            else:
                break
        if not walk.depth and plan.played[: walk.place] == walk.line:  # The rest of the real street lies ahead.
            walk = walk.along(walk.street.known_part(plan.played)).at(0, walk.place)
        # A street that is over is shown at its last decision.
        return walk if walk.street.actions(walk.line) else walk.back()

    @property
    def street(self) -> SolvedStreet:
        return self.streets[self.depth]

    @property
    def line(self) -> Line:
        return self.lines[self.depth][: self.place]

    @property
    def plan(self) -> StudyPlan:
        """A plan that, when solved, leads back to this point."""
        lines = (*self.lines[: self.depth], self.line)
        planned = tuple(
            StreetPlan(cards_text(last_cards(street)) if depth else "", line, street.locks, street.are_free)
            for depth, (street, line) in enumerate(zip(self.streets, lines, strict=False))
        )
        return replace(self.start, streets=planned)

    def at(self, depth: int, place: int) -> "Walk":
        return replace(self, depth=depth, place=place)

    def back(self) -> "Walk":
        if self.place or not self.depth:
            return self.at(self.depth, max(0, self.place - 1))
        return self.at(self.depth - 1, len(self.lines[self.depth - 1]))

    def after(self, step: Step) -> "Walk":
        return self.along((*self.line, step))

    def along(self, line: Line) -> "Walk":
        """To the end of this line of the present street."""
        if self.lines[self.depth][: len(line)] == line:
            return self.at(self.depth, len(line))
        return Walk(
            self.start, self.streets[: self.depth + 1], (*self.lines[: self.depth], line), self.depth, len(line)
        )

    def dealt(self, cards: Cards, request: SolveRequest) -> "Walk":
        """Solves the next street from the ranges that get there, with a card for each board.

        Any betting that is left is checked or called.
        """
        closed, depth = self.along(self.street.closed(self.line)), self.depth + 1
        if closed.streets[depth:] and last_cards(closed.streets[depth]) == cards:
            return closed.at(depth, 0)
        return closed.onto(StreetPlan(cards_text(cards)), request)

    def onto(self, planned: StreetPlan, request: SolveRequest, saved: Mapping[str, str] | None = None) -> "Walk":
        """From the end of a street to the next, with its locks and along its line."""
        request, depth = _aimed(request, self.start, Street(self.street.spot.start.street + 1)), self.depth + 1
        street = self.street.following(self.line, planned, partial(_solver, request, self.start), request, saved)
        line = street.known_part(planned.line)
        return Walk(self.start, (*self.streets[:depth], street), (*self.lines[:depth], line), depth, len(line))

    def locked(
        self,
        locks: tuple[LockedPlay, ...],
        request: SolveRequest,
        saved: Mapping[str, str] | None = None,
        *,
        are_free: bool = False,
    ) -> "Walk":
        """The later streets are dropped, since other ranges now get to them."""
        street = self.street.locked(
            locks, _aimed(request, self.start, self.street.spot.start.street), saved, are_free=are_free
        )
        return replace(self, streets=(*self.streets[: self.depth], street), lines=self.lines[: self.depth + 1])


def last_cards(street: SolvedStreet) -> Cards:
    """Of each board."""
    return tuple(board[-1] for board in street.spot.boards)


def _first_street(plan: StudyPlan, spot: Spot, request: SolveRequest) -> SolvedStreet:
    """A real hand may take a line that is rare in the solution. A short solve is taken further until that is sound."""
    request, solver = _aimed(request, plan, spot.start.street), _solver(request, plan, spot)
    street = SolvedStreet.of(solver, plan.names, request)
    for _ in range(0 if request.is_quick or request.stored else _MOST_FINER_SOLVES):
        if street.solution.rounds > _FEW_ROUNDS or current_progress().is_cancelled:
            break
        played = street.known_part(plan.played)
        if not any(street.is_rough_at(played[:place]) for place in range(1, len(played) + 1)):
            break
        request = request._replace(until=request.until / 4)
        finer = SolvedStreet.of(solver, plan.names, request)
        street = min(finer, street, key=lambda each: each.solution.exploitability)  # The finer one may be stopped.
    return street


def _aimed(request: SolveRequest, plan: StudyPlan, street: Street) -> SolveRequest:
    return request._replace(until=target_of(plan, street, is_quick=request.is_quick))


def _solver(request: SolveRequest, plan: StudyPlan, spot: Spot) -> Solver:
    return quick_solver(spot) if request.is_quick else solver_for(plan, spot)
