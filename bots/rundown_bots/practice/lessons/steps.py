"""The few kinds of step that lessons are written in, and the figures that their sentences quote."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rundown_bots.odds.equity import pot_shares
from rundown_bots.practice.drills.dealing import BLINDS, STACK
from rundown_bots.practice.drills.preflop import PLAYERS
from rundown_bots.practice.drills.problem import Act, Number, Pick, Problem, Verdict, seated
from rundown_engine.actions import BettingAction, Call, Fold, Raise
from rundown_engine.cards import Cards, parse_cards
from rundown_engine.games import GAMES, HIGH, Game
from rundown_engine.hand import Hand
from rundown_engine.kinds.straights import StraightDraw, straight_draw
from rundown_engine.notation import deal
from rundown_engine.ranking import category_of
from rundown_engine.view import view_of

OMAHA = GAMES["omaha"]
BUTTON_OPENS = "fold fold fold pot fold"
BUTTON_AGAINST_BLIND = f"{BUTTON_OPENS} call"
_BIG_BET = 0.7
"""Of the pot."""


class Scene(NamedTuple):
    """A six-handed table, at some moment of a hand."""

    hand: Hand
    seat: int

    @property
    def hole(self) -> Cards:
        return self.hand.holes[self.seat]

    @property
    def price(self) -> float:
        """The equity that a call needs."""
        call = self.hand.round.price(self.seat)
        return call / (self.hand.round.pot + call)

    @property
    def stack_to_pot(self) -> float:
        return self.hand.stacks[self.seat] / self.hand.round.pot

    @property
    def straight_draw(self) -> StraightDraw:
        made = HIGH.best(self.hole, self.hand.board)
        assert made
        return straight_draw(HIGH, self.hole, self.hand.board, category_of(made.strength))

    def share_against(self, *others: str) -> float:
        """Of the pot, if these hands were all-in against the player's now."""
        return pot_shares(self.hand.setup.game, [self.hole, *map(parse_cards, others)], self.hand.board)[0]

    def after(self, play: str) -> "Scene":
        return Scene(self.hand.play(play), self.seat)


def scene(
    position: str, hole: str, play: str = "", *, game: str = "omaha", others: Mapping[str, str] | None = None
) -> Scene:
    """`play` is in the notation of `Hand.play`. The cards of `others`, by position, stay face down until shown."""
    positions = deal(game, [STACK] * PLAYERS).setup.positions
    known = {position: hole, **(others or {})}
    holes = " ".join(known.get(each, "??" * GAMES[game].hole_size) for each in positions)
    return Scene(deal(game, [STACK] * PLAYERS, blinds=BLINDS, holes=holes).play(play), positions.index(position))


def cards_on(game: Game, holes: str, board: str) -> tuple[Game, list[Cards], Cards]:
    """The arguments of a drill's `pose`."""
    return game, [parse_cards(hole) for hole in holes.split()], parse_cards(board)


def choose(at: Scene, intro: str, prompt: str, options: Sequence[str], right: int, *lesson: str) -> Problem:
    """In each kind of step, the first sentence of the `lesson` is its headline."""

    def judge(answer: int) -> Verdict:
        return Verdict(answer == right, lesson[0], lesson[1:])

    return Problem(seated(*at), (Pick(prompt, tuple(options)),), judge, intro, names_own_hand=False)


def count(at: Scene, intro: str, ask: Number, right: float, *lesson: str, within: float = 0) -> Problem:
    def judge(answer: int) -> Verdict:
        return Verdict(abs(answer - right) <= within, lesson[0], lesson[1:])

    return Problem(seated(*at), (ask,), judge, intro, names_own_hand=False)


def play(
    at: Scene, intro: str, right: str, *lesson: str, then: Mapping[str, str] | None = None, must_be_big: bool = False
) -> Problem:
    """`right` lists the right ones of fold, call (or check) and raise (or bet). `then` plays on after one of them."""
    assert at.hand.turn
    assert at.hand.turn.seat == at.seat

    def judge(action: BettingAction) -> Verdict:
        word = "fold" if isinstance(action, Fold) else "call" if isinstance(action, Call) else "raise"
        outcome = at.hand.apply(action).play((then or {}).get(word, ""))
        if must_be_big and isinstance(action, Raise) and action.to < view_of(*at).pot_fraction_to(_BIG_BET):
            return Verdict(False, "The right idea, but too small.", lesson, outcome=outcome)
        return Verdict(word in right.split(), lesson[0], lesson[1:], outcome=outcome)

    return Problem(seated(*at), (Act("Your turn"),), judge, intro)


def from_drill(problem: Problem, intro: str, *moral: str) -> Problem:
    """A drill's problem, with the lesson's words before it and ahead of the drill's own explanation."""

    def judge(*answers: object) -> Verdict:
        verdict = problem.judge(*answers)
        return verdict._replace(paragraphs=[*moral, *verdict.paragraphs])

    return replace(problem, rule=intro, judge=judge)
