"""What the coach says of a decision, in the order in which a screen shows it. Plain data, which is stored."""

from dataclasses import dataclass
from enum import StrEnum


class Cause(StrEnum):
    """What makes the right play worth more than the one that it is compared with."""

    PRICE_MET = "price met"
    LATER_WINNINGS = "later winnings"
    FREE_CHECK = "free check"
    PRICE_MISSED = "price missed"
    LATER_LOSSES = "later losses"
    PRIZES = "prizes"
    RAKE = "rake"
    WORSE_HANDS_PAY = "worse hands pay"
    THEY_FOLD = "they fold"
    BETTER_HANDS_STAY = "better hands stay"
    WORSE_HANDS_FOLD = "worse hands fold"
    TOO_THIN = "too thin"
    LARGER_WINS_MORE = "larger wins more"
    LARGER_FOLDS_MORE = "larger folds more"
    SMALLER_RISKS_LESS = "smaller risks less"
    SMALLER_IS_CALLED = "smaller is called"
    THESE_OPPONENTS = "these opponents"
    CLOSE = "close"
    UNSURE = "unsure"
    """The play may well be a fault, but the values are too rough to say so."""
    UNCLEAR = "unclear"
    """The values differ, and none of the figures beside them says why."""
    SPLIT = "split"


class Tone(StrEnum):
    GOOD = "good"
    BAD = "bad"
    PLAIN = "plain"
    FAINT = "faint"
    """Cards that only seem to help."""


@dataclass(frozen=True, slots=True)
class CardGroup:
    label: str
    cards: str
    """Such as `AsKd`."""
    tone: Tone = Tone.PLAIN


@dataclass(frozen=True, slots=True)
class Meter:
    """A share beside the mark that it has to reach. Both are from 0 to 1."""

    label: str
    value: float
    mark_label: str = ""
    mark: float | None = None


@dataclass(frozen=True, slots=True)
class Picture:
    """Groups of cards, or else a meter."""

    title: str = ""
    groups: tuple[CardGroup, ...] = ()
    meter: Meter | None = None


@dataclass(frozen=True, slots=True)
class Reason:
    verdict: str = ""
    """Such as `Calling was a mistake`."""
    better: str = ""
    """Such as `Best was to fold`."""
    sentence: str = ""
    picture: Picture = Picture()
    details: str = ""
    cause: Cause = Cause.UNCLEAR
    holding: str = ""
    """Such as `top set and a flush draw`."""
    caveat: str = ""
    """Why the grade is less sure than most."""

    @property
    def paragraph(self) -> str:
        headings = [f"{heading}." for heading in (self.verdict, self.better) if heading]
        return " ".join(filter(None, [*headings, self.sentence, self.details]))
