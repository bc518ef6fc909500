"""What a file says of a hand, in words that belong to no one format."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import datetime
from decimal import Decimal
from typing import NamedTuple

from rundown_engine.cards import Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Forced, Street, Verb
from rundown_engine.games import Game, Limit
from rundown_engine.history.formats.limits import LARGEST_AMOUNT, MOST_DECIMALS
from rundown_engine.history.origin import Origin

ZERO = Decimal(0)


class InconsistentError(InvalidInputError):
    def __init__(self, cause: str) -> None:
        super().__init__(f"it is inconsistent: {cause}")
        self.cause = cause


class Seated(NamedTuple):
    number: int
    name: str
    stack: Decimal


class Post(NamedTuple):
    name: str
    kind: Forced
    amount: Decimal
    """The chips added. Of a big blind, any part above the table's is dead."""


class Bet(NamedTuple):
    name: str
    verb: Verb
    amount: Decimal = ZERO
    """The whole bet of the round for a raise, and otherwise the chips added.

    The amounts decide what a bet or a raise really was. So any chips added can be told as a bet, and any total as a
    raise.
    """
    timed_out: bool = False


class Deal(NamedTuple):
    street: Street
    cards: Cards
    run: int = 0


class Reveal(NamedTuple):
    name: str
    cards: Cards
    """Empty for a muck."""


class Win(NamedTuple):
    name: str
    amount: Decimal
    run: int = 0


class CashOut(NamedTuple):
    name: str
    amount: Decimal
    instead_of: Decimal | None
    """The part of their winnings that the player gave up; None for all of them."""


class SidePayment(NamedTuple):
    """Money that changes hands beside the pot."""

    name: str
    amount: Decimal
    """Negative where the player pays."""
    reason: str


Step = Bet | Deal | Reveal


@dataclass(slots=True)
class Transcript:
    id: str
    game: Game
    limit: Limit
    origin: Origin
    small_blind: Decimal
    big_blind: Decimal
    big_bet: Decimal = ZERO
    cap: Decimal = ZERO
    played_at: datetime | None = None
    chair_count: int = 0
    button: int | None = None
    hero: str | None = None
    seats: list[Seated] = field(default_factory=list)
    known_cards: list[Reveal] = field(default_factory=list)
    """Private cards that the file tells without their being shown."""
    posts: list[Post] = field(default_factory=list)
    dropped: Decimal = ZERO
    wins_hold_drop: bool = True
    """If not, the winners of the main pot get the dropped chips on top of their wins."""
    steps: list[Step] = field(default_factory=list)
    returned: list[Win] = field(default_factory=list)
    """Uncalled bets, where the file states them."""
    wins: list[Win] = field(default_factory=list)
    cash_outs: list[CashOut] = field(default_factory=list)
    side_payments: list[SidePayment] = field(default_factory=list)
    total_pot: Decimal | None = None
    rake: Decimal = ZERO
    fees: dict[str, Decimal] = field(default_factory=dict)
    remarks: list[str] = field(default_factory=list)
    board: Cards = ()
    """As a summary gives it. The streets that `steps` leaves out are dealt from it."""
    states_rake: bool = True
    """If not, the rake is what the wins leave of the pot."""
    wins_hold_uncalled: bool = False
    """Whether the site's habit is to count a bet that nobody called as won. The sums may show otherwise."""
    hides_cash_outs: bool = False
    """Whether the site may write a cash-out as if it were a win from the pot."""

    @property
    def bets(self) -> list[Bet]:
        return [step for step in self.steps if isinstance(step, Bet)]

    def unit(self) -> Decimal:
        """A cent for money and one chip otherwise, or what finer unit the amounts need."""
        places = 2 if self.origin.currency else 0
        for amount in self._amounts():
            if not (amount.is_finite() and 0 <= amount < LARGEST_AMOUNT):
                raise InvalidInputError("it has an amount that is negative or longer than 13 digits")
            if amount != amount.to_integral_value():
                places = max(places, 2, -int(amount.normalize().as_tuple().exponent))
        if places > MOST_DECIMALS:
            raise InvalidInputError(f"it has an amount with more than {MOST_DECIMALS} decimals")
        return Decimal(10) ** -places

    def _amounts(self) -> Iterator[Decimal]:
        yield from (self.small_blind, self.big_blind, self.big_bet, self.cap, self.dropped, self.rake)
        yield from (self.total_pot or ZERO, *self.fees.values(), *(seat.stack for seat in self.seats))
        yield from (step.amount for step in self.steps if isinstance(step, Bet))
        for entries in (self.posts, self.returned, self.wins, self.cash_outs):
            yield from (entry.amount for entry in entries)
        yield from (cash_out.instead_of or ZERO for cash_out in self.cash_outs)
        yield from (abs(payment.amount) for payment in self.side_payments)
