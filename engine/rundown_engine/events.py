"""What happened in a hand, one visible thing at a time. The table, the log and the replayer are drawn from these."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum, StrEnum

from rundown_engine.actions import SplitBy
from rundown_engine.cards import Cards
from rundown_engine.games import Half, Made


class Street(IntEnum):
    PREFLOP = 0
    FLOP = 1
    TURN = 2
    RIVER = 3

    @property
    def label(self) -> str:
        return ("Pre-flop", "Flop", "Turn", "River")[self]


RAKE = "Rake"
INSURANCE = "insurance"
STREET_BY_BOARD_SIZE = {0: Street.PREFLOP, 3: Street.FLOP, 4: Street.TURN, 5: Street.RIVER}
_CARDS_BEFORE = {Street.PREFLOP: 0, Street.FLOP: 0, Street.TURN: 3, Street.RIVER: 4}


class Forced(StrEnum):
    ANTE = "ante"
    DEAD_BLIND = "dead small blind"
    SMALL_BLIND = "small blind"
    BIG_BLIND = "big blind"
    STRADDLE = "straddle"

    @property
    def is_live(self) -> bool:
        """Whether it counts towards the seat's bet."""
        return self not in (Forced.ANTE, Forced.DEAD_BLIND)


class Verb(StrEnum):
    FOLD = "fold"
    CHECK = "check"
    CALL = "call"
    BET = "bet"
    RAISE = "raise"


@dataclass(frozen=True, slots=True)
class Pot:
    amount: int
    seats: tuple[int, ...]
    """Who can win it."""


@dataclass(frozen=True, slots=True)
class Posted:
    seat: int
    kind: Forced
    amount: int
    all_in: bool


@dataclass(frozen=True, slots=True)
class HoleDealt:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Arranged:
    seat: int
    cards: Cards
    """As in `Split`."""
    by: SplitBy


@dataclass(frozen=True, slots=True)
class Acted:
    seat: int
    verb: Verb
    added: int
    to: int
    all_in: bool
    timed_out: bool = False


@dataclass(frozen=True, slots=True)
class Returned:
    """B5: the part of a bet that nobody matched."""

    seat: int
    amount: int


@dataclass(frozen=True, slots=True)
class Collected:
    """The round's bets went into the pots, which now stand as given, the main pot first."""

    pots: tuple[Pot, ...]


@dataclass(frozen=True, slots=True)
class BoardDealt:
    street: Street
    cards: Cards
    run: int = 0
    """Which board it belongs to, from 0: of those dealt side by side (H3, X1), or of the runs of a hand (H4)."""
    board_count: int = 1
    """How many are dealt side by side, or 2 for the streets that are run twice."""


@dataclass(frozen=True, slots=True)
class RunTwiceAgreed:
    """H4: there is one for each live seat. The rest of the board is then dealt twice, a whole run at a time."""

    seat: int


@dataclass(frozen=True, slots=True)
class Shown:
    seat: int
    cards: Cards
    """In the order in which they were arranged, if they were."""


@dataclass(frozen=True, slots=True)
class Mucked:
    seat: int


@dataclass(frozen=True, slots=True)
class Raked:
    by_pot: tuple[int, ...]
    kind: str = RAKE
    """A site may take other fees too, such as "Jackpot"."""


@dataclass(frozen=True, slots=True)
class Dropped:
    """A site added chips of its own to the pot."""

    amount: int


@dataclass(frozen=True, slots=True)
class CashedOut:
    """A site paid an all-in player `amount`, and kept `instead_of` from what they won."""

    seat: int
    amount: int
    instead_of: int


@dataclass(frozen=True, slots=True)
class PaidBesidePot:
    """Money of a site's hand that never was in the pot. `amount` is negative where the player pays."""

    seat: int
    amount: int
    reason: str
    """`INSURANCE`, or a side bet such as "the 7-2 bounty"."""


@dataclass(frozen=True, slots=True)
class Award:
    """P6: one player's share of one half of one pot."""

    pot: int
    """0 is the main pot."""
    half: Half
    seat: int
    amount: int
    made: Made | None
    """None where the pot is won without a showdown."""
    scoop: bool = False
    """This player alone takes a contested pot that has two halves or several boards."""
    shared: bool = False
    run: int = 0
    """The board that it was won on, from 0."""
    board_count: int = 1
    """How many boards the pot was divided between."""


Event = (
    Posted
    | HoleDealt
    | Arranged
    | Acted
    | Returned
    | Collected
    | BoardDealt
    | Shown
    | Mucked
    | Raked
    | Award
    | Dropped
    | CashedOut
    | PaidBesidePot
    | RunTwiceAgreed
)


def boards_in(log: Iterable[Event], board_count: int = 1) -> tuple[Cards, ...]:
    """Each board as these events leave it. A later run starts with the cards that it shares with the first."""
    boards: list[Cards] = [()] * board_count
    for event in log:
        if type(event) is BoardDealt:
            boards += [()] * (event.run + 1 - len(boards))
            earlier = (boards[event.run] or boards[0])[: _CARDS_BEFORE[event.street]]
            boards[event.run] = earlier + event.cards
        elif type(event) is RunTwiceAgreed and len(boards) == 1:
            boards.append(boards[0])
    return tuple(boards)
