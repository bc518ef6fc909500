"""The few kinds of step that lessons are written in, and the figures that their sentences quote."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from rundown_bots.coach.captioned_cards import CaptionedCards, captioned, five_cards
from rundown_bots.coach.explanation import Tone
from rundown_bots.odds.equity import pot_shares
from rundown_bots.practice.drills import equity
from rundown_bots.practice.drills.dealing import BLINDS, STACK
from rundown_bots.practice.drills.preflop import PLAYERS
from rundown_bots.practice.drills.problem import Act, Number, Paragraph, Pick, Problem, Verdict, seated
from rundown_engine.actions import BettingAction, Call, Fold, Raise
from rundown_engine.cards import DECK, RANK_NAMES, Card, Cards, parse_cards
from rundown_engine.games import GAMES, HIGH, Game
from rundown_engine.hand import Hand
from rundown_engine.kinds.straights import StraightDraw, rank_mask, straight_draw, straights_allowed
from rundown_engine.naming import high_name
from rundown_engine.notation import deal
from rundown_engine.ranking import Category, category_of, ranks_of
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
    def price_as_a_sum(self) -> str:
        call = self.hand.round.price(self.seat)
        return f"You pay {call:,} for a pot of {self.hand.round.pot + call:,}, your call included."

    @property
    def stack_to_pot(self) -> float:
        return self.hand.stacks[self.seat] / self.hand.round.pot

    @property
    def straight_draw(self) -> StraightDraw:
        made = HIGH.best(self.hole, self.hand.board)
        assert made
        return straight_draw(HIGH, self.hole, self.hand.board, category_of(made.strength))

    @property
    def own_hand(self) -> CaptionedCards:
        return self.hand_of("You", self.hole, Tone.PLAIN)

    def beaten_by(self, cards: str, who: str = "Would beat you") -> CaptionedCards:
        return self.hand_of(who, parse_cards(cards), Tone.BAD)

    def beats(self, cards: str, who: str = "You beat") -> CaptionedCards:
        return self.hand_of(who, parse_cards(cards), Tone.FAINT)

    def hand_of(self, who: str, hole: Cards, tone: Tone) -> CaptionedCards:
        made = HIGH.best(hole, self.hand.board)
        assert made
        name = high_name(made.strength)
        if category_of(made.strength) is Category.FLUSH:  # By the board's top card, all flushes would have one name.
            name = f"a flush with the {RANK_NAMES[max(card.rank for card in made.cards if card in hole)]}"
        return five_cards(f"{who}: {name}", made, hole, tone)

    def unseen(self, ranks: str = "", suit: str = "") -> list[Card]:
        """Those of these ranks, or of this suit."""
        seen = self.hole + self.hand.board
        return [card for card in DECK if card not in seen and (str(card)[0] in ranks or str(card)[1] == suit)]

    @property
    def straight_outs(self) -> list[CaptionedCards]:
        """The next cards that make the highest straight, and those that make a lower one."""
        highest, lower = list[Card](), list[Card]()
        for card in DECK:
            board = (*self.hand.board, card)
            made = None if card in self.hole + self.hand.board else HIGH.best(self.hole, board)
            if made and category_of(made.strength) is Category.STRAIGHT:
                is_highest = ranks_of(made.strength)[0] == max(straights_allowed(rank_mask(board)))
                (highest if is_highest else lower).append(card)
        groups = (
            captioned(f"The nut straight, {len(highest)}", highest, Tone.GOOD),
            captioned(f"A straight that a higher one can beat, {len(lower)}", lower, Tone.FAINT),
        )
        return [group for group in groups if group.cards]

    def share_against(self, *others: str) -> float:
        """Of the pot, if these hands were all-in against the player's now."""
        return pot_shares(self.hand.setup.game, [self.hole, *map(parse_cards, others)], self.hand.board)[0]

    def against(self, name: str, other: str) -> CaptionedCards:
        return holding(f"Against {name} you have {self.share_against(other):.0%}", other)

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


def holding(caption: str, cards: str, tone: Tone = Tone.PLAIN) -> CaptionedCards:
    return captioned(caption, parse_cards(cards), tone)


def choose(
    at: Scene, intro: str, prompt: str, options: Sequence[str], right: int, headline: str, *reasons: Paragraph
) -> Problem:
    def judge(answer: int) -> Verdict:
        return Verdict(answer == right, headline, reasons)

    return Problem(seated(*at), (Pick(prompt, tuple(options)),), judge, intro, names_own_hand=False)


def count(
    at: Scene, intro: str, ask: Number, right: float, headline: str, *reasons: Paragraph, within: float = 0
) -> Problem:
    def judge(answer: int) -> Verdict:
        return Verdict(abs(answer - right) <= within, headline, reasons)

    leeway = f"\nWithin {within:g} points is right." if within and ask.unit == "%" else ""
    return Problem(seated(*at), (ask,), judge, intro + leeway, names_own_hand=False)


def play(
    at: Scene,
    intro: str,
    right: str,
    headline: str,
    *reasons: Paragraph,
    then: Mapping[str, str] | None = None,
    must_be_big: bool = False,
) -> Problem:
    """`right` lists the right ones of fold, call (or check) and raise (or bet). `then` plays on after one of them."""
    assert at.hand.turn
    assert at.hand.turn.seat == at.seat

    def judge(action: BettingAction) -> Verdict:
        word = "fold" if isinstance(action, Fold) else "call" if isinstance(action, Call) else "raise"
        outcome = at.hand.apply(action).play((then or {}).get(word, ""))
        if must_be_big and isinstance(action, Raise) and action.to < view_of(*at).pot_fraction_to(_BIG_BET):
            sizing = "Press *Pot* before you bet or raise: it fills in the largest amount."
            return Verdict(False, "The right idea, but too small.", [sizing, *reasons], outcome=outcome)
        return Verdict(word in right.split(), headline, reasons, outcome=outcome)

    return Problem(seated(*at), (Act("What do you do?"),), judge, intro)


def from_drill(problem: Problem, intro: str, *moral: str) -> Problem:
    """A drill's problem, with the lesson's words before it and ahead of the drill's own explanation."""

    def judge(*answers: object) -> Verdict:
        verdict = problem.judge(*answers)
        return verdict._replace(paragraphs=[*moral, *verdict.paragraphs])

    return replace(problem, rule=intro, judge=judge)


def as_a_guess(problem: Problem) -> Problem:
    """A step that asks before it has taught, to make its answer a surprise."""

    def judge(*answers: object) -> Verdict:
        return problem.judge(*answers)._replace(is_a_guess=True)

    return replace(problem, rule=f"{problem.rule}\nJust guess: this step cannot count as a miss.", judge=judge)


def equity_guess(holes: str, board: str, intro: str, moral: str) -> Problem:
    return as_a_guess(from_drill(equity.pose(*cards_on(OMAHA, holes, board), in_brief=True), intro, moral))
