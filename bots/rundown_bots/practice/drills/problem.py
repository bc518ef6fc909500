"""What every drill deals: a table, something to ask about it, and a judge of the answer."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from rundown_bots.coach.captioned_cards import CaptionedCards
from rundown_bots.coach.verdicts import Advice
from rundown_bots.practice.drills.opponents import names_around
from rundown_engine.events import Acted
from rundown_engine.hand import Hand
from rundown_engine.history.record import HandRecord


class Pick(NamedTuple):
    """Answered with the place of an option."""

    prompt: str
    options: tuple[str, ...]
    actions: tuple[str, ...] = ()
    """Where the options are plays: `fold`, `check`, `call`, `bet` or `raise` for each. They get the table's keys."""


class Number(NamedTuple):
    """Answered with a whole number."""

    prompt: str
    most: int | None = None
    unit: str = ""


class Arrange(NamedTuple):
    """Answered with the cards of a `Split`."""

    prompt: str


class Act(NamedTuple):
    """Answered with a fold, a call or a raise, on the table's own buttons."""

    prompt: str


Ask = Pick | Number | Arrange | Act
Paragraph = str | CaptionedCards


class AnswerFigures(NamedTuple):
    headings: tuple[str, ...]
    rows: Sequence[tuple[str, ...]]
    marked: int | None = None
    """The row that holds the answer."""
    given: int | None = None
    """Where the rows are the choices, the one that the player made."""


class Verdict(NamedTuple):
    """In its text, cards are written by `shown`, `*stars*` stress words, and `# ` starts a heading."""

    right: bool
    headline: str
    paragraphs: Sequence[Paragraph]
    figures: AnswerFigures | None = None
    footnote: str = ""
    outcome: Hand | None = None
    """The hand played on, where that shows the answer."""
    played: Acted | None = None
    """The player's answer as an action at the table, where the hand cannot be played on."""
    advice: Advice | None = None
    """With the answer marked as played. The coach's own panel then tells it, over the footnote."""
    is_a_guess: bool = False
    """Nothing has taught the answer yet, so a lesson does not hold a wrong one against the player."""

    @property
    def is_a_miss(self) -> bool:
        return not (self.right or self.is_a_guess)


@dataclass(frozen=True, slots=True)
class Problem:
    record: HandRecord
    asks: tuple[Ask, ...]
    judge: Callable[..., Verdict]
    """Takes one answer for each of `asks`."""
    rule: str
    """What to keep in mind while answering. Each line is a paragraph."""
    face_up: bool = False
    """Whether everyone's cards are part of the question."""
    names_own_hand: bool = True
    """False where the table's words for the player's hand would give the answer away."""


def seated(hand: Hand, own_seat: int) -> HandRecord:
    count = len(hand.stacks)
    return HandRecord("", hand, names_around(count, own_seat), tuple(range(count)), count, own_seat)


def counted(count: int, noun: str) -> str:
    return f"{count} {noun}" if count == 1 else f"{count} {noun}s"
