"""What a player or the dealer can do to a hand."""

from dataclasses import dataclass
from enum import StrEnum

from rundown_engine.cards import Cards


@dataclass(frozen=True, slots=True)
class DealHole:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class DealBoard:
    """One street of one board. With several, the hand knows whose turn it is (H3, H4, X1)."""

    cards: Cards


@dataclass(frozen=True, slots=True)
class RunTwice:
    """H4: every live player has agreed that the rest of the board be dealt twice."""


@dataclass(frozen=True, slots=True)
class Fold:
    seat: int
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Call:
    """A check when that is free."""

    seat: int
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Raise:
    """A bet when nobody has bet yet. `to` is the seat's whole bet for the round."""

    seat: int
    to: int


class SplitBy(StrEnum):
    CHOICE = "choice"
    PICKED = "picked"  # S3, X4: picked, but not confirmed in time.
    DEFAULT = "default"  # S3, S4, X4: in the order dealt.


@dataclass(frozen=True, slots=True)
class Split:
    """Arranges a seat's cards: SOHE's Hold'em pair, or all twelve of Three-Board Omaha in the order of the boards."""

    seat: int
    cards: Cards
    by: SplitBy = SplitBy.CHOICE


@dataclass(frozen=True, slots=True)
class Show:
    seat: int


@dataclass(frozen=True, slots=True)
class Muck:
    """With `forfeit`, even a hand that could win is given up, as happens in hands recorded elsewhere."""

    seat: int
    forfeit: bool = False


@dataclass(frozen=True, slots=True)
class Reply:
    """A player's yes or no to `Table.offer`. It goes to `Table.act`; a hand alone asks no questions."""

    seat: int
    accepts: bool


BettingAction = Fold | Call | Raise
Action = DealHole | DealBoard | BettingAction | Split | Show | Muck | RunTwice | Reply
