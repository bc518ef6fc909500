"""A hand dealt from a solved spot. The opponents play the solution, and each of the student's decisions is graded."""

from dataclasses import dataclass, replace
from functools import partial
from typing import NamedTuple

import numpy as np

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice, Grade, GradedOption
from rundown_bots.odds.arrays import BOARD_SIZE, Floats, Ints, mask_of, masks_of
from rundown_bots.solver.solving import Solver
from rundown_bots.solver.tree import Line, Step
from rundown_bots.study.plan import StreetPlan
from rundown_bots.study.plays import Mix, SizedAction, in_reading_order
from rundown_bots.study.preparing import places_of
from rundown_bots.study.showdowns import Showdowns
from rundown_bots.study.streets import SolvedStreet, SolveRequest
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import DECK, Cards, cards_text
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Street

_TRIES = 500


class ActionGrade(NamedTuple):
    street: Street
    actions: tuple[SizedAction, ...]
    mix: Mix
    chosen: int
    grade: Grade
    loss: float
    """In big blinds, against the action that is worth most."""


class TakenAction(NamedTuple):
    street: Street
    seat: int
    action: SizedAction


@dataclass(frozen=True, eq=False)
class PracticeHand:
    street: SolvedStreet
    line: Line
    student: int
    """A seat, which is a place in the plan's names."""
    holes: dict[int, Ints]
    """By seat."""
    stack_at_start: int
    actions_taken: tuple[TakenAction, ...] = ()
    verdicts: tuple[ActionGrade, ...] = ()
    final_boards: tuple[Cards, ...] = ()
    net: float | None = None
    """Once the hand is over: what the student took from the pot less what they put in since the deal, in big blinds."""

    @classmethod
    def dealt(cls, street: SolvedStreet, line: Line, student: int, rng: np.random.Generator) -> "PracticeHand":
        """A hand for each player, as often as they get to this point together."""
        holes = dict(zip(street.solution.seats, _dealt_hands(street, line, rng), strict=True))
        deal = cls(street, (), student, holes, street.solution.state_after(line).round.stacks[student])
        for step in line:
            deal = deal._after(step)
        return deal

    @property
    def seat_to_act(self) -> int | None:
        player = self.street.player_at(self.line)
        return None if player is None else self.street.solution.seats[player]

    @property
    def state(self) -> BettingState:
        return self.street.solution.state_after(self.line)

    @property
    def boards(self) -> tuple[Cards, ...]:
        return self.final_boards or self.street.spot.boards

    @property
    def choices(self) -> dict[Step, SizedAction]:
        """Empty unless it is the student's turn."""
        return self.street.actions(self.line) if self.seat_to_act == self.student else {}

    def cards(self, seat: int) -> Cards:
        return in_reading_order(self.street.spot.game, self.holes[seat])

    def after(self, step: Step) -> "PracticeHand":
        """The student's action, with its verdict."""
        return replace(self._after(step), verdicts=(*self.verdicts, self._verdict(step)))

    def played_on(self, rng: np.random.Generator, request: SolveRequest) -> "PracticeHand":
        """To the student's next turn, or the end. Each new street is solved from the ranges alone."""
        deal = self
        while deal.net is None and not deal.choices:
            street, line = deal.street, deal.line
            if not deal.state.round.live[deal.student]:
                deal = replace(
                    deal, net=(deal.state.round.stacks[deal.student] - deal.stack_at_start) / street.big_blind
                )
            elif (seat := deal.seat_to_act) is not None:
                strategy = street.solution.strategy_after(line)[:, deal._place(seat)]
                deal = deal._after(street.solution.actions_after(line)[_drawn(strategy, rng)])
            elif street.has_next_street(line):
                planned = StreetPlan(cards_text(deal._cards_to_come(rng)[: len(deal.boards)]))
                # With buckets on the river, since the student is waiting.
                deal = replace(
                    deal, street=street.following(line, planned, partial(Solver, exact=False), request), line=()
                )
            else:
                deal = deal._ended(rng)
        return deal

    def _place(self, seat: int) -> int:
        spot, player = self.street.spot, self.street.solution.seats.index(seat)
        return int(places_of(spot.game, spot.ranges[player].holes, self.holes[seat])[0])

    def _after(self, step: Step) -> "PracticeHand":
        taken = TakenAction(self.state.street, self.seat_to_act or 0, self.street.actions(self.line)[step])
        return replace(self, line=(*self.line, step), actions_taken=(*self.actions_taken, taken))

    def _verdict(self, step: Step) -> ActionGrade:
        plays, place, state = self.street.plays(self.line), self._place(self.student), self.state
        mix, chosen = plays.mix(np.array([place])), list(self.choices).index(step)
        pot = state.round.pot / self.street.big_blind
        error = self.street.solution.exploitability * self.street.spot.start.round.pot / self.street.big_blind / 2
        options = [
            GradedOption(action.verb.value, None, value, error, frequency=frequency, gap_error_bb=2 * error)
            for action, value, frequency in zip(plays.actions, mix.values, mix.frequencies, strict=True)
        ]
        ranked = tuple(sorted(options, key=lambda option: -option.ev_bb))
        advice = Advice(state.street, "", mix.equity or 0, state.price(self.student), 0, pot, ranked, (), "")
        loss = max(mix.values) - mix.values[chosen]
        return ActionGrade(state.street, plays.actions, mix, chosen, grade_of(advice, options[chosen]), loss)

    def _cards_to_come(self, rng: np.random.Generator) -> Cards:
        gone = {*sum(self.boards, ()), *np.concatenate([*self.holes.values()]).tolist()}
        return tuple(DECK[card] for card in rng.permutation([card for card in DECK if card not in gone]))

    def _ended(self, rng: np.random.Generator) -> "PracticeHand":
        state, boards = self.state, self.boards
        if sum(state.round.live) > 1:
            cards = self._cards_to_come(rng)
            boards = tuple((board + cards[run :: len(boards)])[:BOARD_SIZE] for run, board in enumerate(boards))
        won = sum(pot.amount * self._share(pot.seats, boards) for pot in state.pots_after_rake())
        net = won + state.round.stacks[self.student] - self.stack_at_start
        return replace(self, final_boards=boards, net=net / self.street.big_blind)

    def _share(self, seats: tuple[int, ...], boards: tuple[Cards, ...]) -> float:
        """The student's, of a pot that these seats are in."""
        if self.student not in seats or len(seats) == 1:
            return float(self.student in seats)
        showdown = Showdowns(self.street.spot.game, boards, [self.holes[seat][None] for seat in seats])
        return float(showdown.equities(seats.index(self.student), [np.ones(1)] * len(seats), range(len(seats)))[0])


def _dealt_hands(street: SolvedStreet, line: Line, rng: np.random.Generator) -> list[Ints]:
    """Each player in turn, from what the earlier hands leave possible. It starts again if they leave nothing."""
    ranges, holes = street.solution.ranges_after(line), [each.holes for each in street.spot.ranges]
    for _ in range(_TRIES):
        hands = [holes[0][_drawn(street.showdowns.chances(0, ranges), rng)]]
        for own, weights in zip(holes[1:], ranges[1:], strict=True):
            is_possible = masks_of(own) & np.uint64(mask_of(np.concatenate(hands).tolist())) == 0
            if not is_possible.any():
                break
            hands.append(own[_drawn((weights.astype(np.float64) + 1e-30) * is_possible, rng)])
        else:
            return hands
    raise InvalidInputError("these ranges hardly ever meet without sharing a card")


def _drawn(weights: Floats, rng: np.random.Generator) -> int:
    chances = weights.astype(np.float64)
    return int(rng.choice(len(chances), p=chances / chances.sum()))
