"""A hand dealt from a solved spot. The opponent plays the solution, and each of the student's decisions is graded."""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from rundown_bots.coach.grading import grade_of
from rundown_bots.coach.verdicts import Advice, Grade, GradedOption
from rundown_bots.odds.arrays import BOARD_SIZE, Floats, Ints
from rundown_bots.solver.solving import Solver
from rundown_bots.solver.tree import Line, Step
from rundown_bots.study.plays import Mix, SizedAction, in_reading_order
from rundown_bots.study.preparing import places_of
from rundown_bots.study.showdowns import Showdowns
from rundown_bots.study.streets import SolvedStreet, SolveRequest
from rundown_engine.betting_state import BettingState
from rundown_engine.cards import DECK, Cards
from rundown_engine.events import Street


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
    player: int
    action: SizedAction


@dataclass(frozen=True, eq=False)
class PracticeHand:
    street: SolvedStreet
    line: Line
    student: int
    holes: tuple[Ints, Ints]
    stack_at_start: int
    actions_taken: tuple[TakenAction, ...] = ()
    verdicts: tuple[ActionGrade, ...] = ()
    final_boards: tuple[Cards, ...] = ()
    net: float | None = None
    """Once the hand is over: what the student took from the pot less what they put in since the deal, in big blinds."""

    @classmethod
    def dealt(cls, street: SolvedStreet, line: Line, student: int, rng: np.random.Generator) -> "PracticeHand":
        """Two hands, as often as they get to this point together."""
        ranges = street.solution.ranges_after(line)
        first = _drawn(street.showdowns.chances(0, ranges), rng)
        second = _drawn((ranges[1].astype(np.float64) + 1e-30) * street.showdowns.apart[first], rng)
        holes = street.spot.ranges[0].holes[first], street.spot.ranges[1].holes[second]
        deal = cls(street, (), student, holes, street.solution.state_after(line).round.stacks[student])
        for step in line:
            deal = deal._after(street.player_at(deal.line) or 0, step)
        return deal

    @property
    def state(self) -> BettingState:
        return self.street.solution.state_after(self.line)

    @property
    def boards(self) -> tuple[Cards, ...]:
        return self.final_boards or self.street.spot.boards

    @property
    def choices(self) -> dict[Step, SizedAction]:
        """Empty unless it is the student's turn."""
        return self.street.actions(self.line) if self.street.player_at(self.line) == self.student else {}

    def cards(self, player: int) -> Cards:
        return in_reading_order(self.street.spot.game, self.holes[player])

    def after(self, step: Step) -> "PracticeHand":
        """The student's action, with its verdict."""
        return replace(self._after(self.student, step), verdicts=(*self.verdicts, self._verdict(step)))

    def played_on(self, rng: np.random.Generator, request: SolveRequest) -> "PracticeHand":
        """To the student's next turn, or the end. Each new street is solved from the ranges alone."""
        deal = self
        while deal.net is None and not deal.choices:
            street, line = deal.street, deal.line
            if (player := street.player_at(line)) is not None:
                decision = street.solution.decision(line)
                deal = deal._after(player, decision.actions[_drawn(decision.strategy[:, deal._place(player)], rng)])
            elif street.has_next_street(line):
                spot = street.next_spot(line, deal._cards_to_come(rng)[0])
                # With buckets on the river, since the student is waiting.
                deal = replace(deal, street=SolvedStreet.of(Solver(spot, exact=False), request), line=())
            else:
                deal = deal._ended(rng)
        return deal

    def _place(self, player: int) -> int:
        spot = self.street.spot
        return int(places_of(spot.game, spot.ranges[player].holes, self.holes[player])[0])

    def _after(self, player: int, step: Step) -> "PracticeHand":
        taken = TakenAction(self.state.street, player, self.street.actions(self.line)[step])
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
        gone = {*sum(self.boards, ()), *np.concatenate(self.holes).tolist()}
        return tuple(DECK[card] for card in rng.permutation([card for card in DECK if card not in gone]))

    def _ended(self, rng: np.random.Generator) -> "PracticeHand":
        state, boards = self.state, self.boards
        if all(state.round.live):
            boards = (boards[0] + self._cards_to_come(rng)[: BOARD_SIZE - len(boards[0])], *boards[1:])
            showdown = Showdowns(self.street.spot.game, boards, (self.holes[0][None], self.holes[1][None]))
            share = float(showdown.equities(self.student, np.ones(1))[0])
        else:
            share = float(state.round.live[self.student])
        if returned := state.round.unmatched():
            state = state.after_event(returned)
        pot, rake = state.round.pot, state.setup.rake
        paid = pot - (rake.taken_from(pot) if rake else 0)
        net = share * paid + state.round.stacks[self.student] - self.stack_at_start
        return replace(self, final_boards=boards, net=net / self.street.big_blind)


def _drawn(weights: Floats, rng: np.random.Generator) -> int:
    chances = weights.astype(np.float64)
    return int(rng.choice(len(chances), p=chances / chances.sum()))
