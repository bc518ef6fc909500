"""What one seat can see. Bots and the screen get nothing else, so they cannot peek."""

from dataclasses import dataclass, replace

from rundown_engine.actions import Action, Call, Fold, Raise
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import Arranged, Event, HoleDealt, Street
from rundown_engine.games import Limit
from rundown_engine.hand import Hand

Answer = str | int
"""A bot's decision: `"fold"`, `"call"` (a check when that is free) or the amount to bet or raise to."""


@dataclass(frozen=True, slots=True)
class SeatView:
    """Tuples with an item a player count from the button's left; the last player has the button."""

    game: str
    limit: Limit
    seat: int
    position: str
    hole: Cards
    """In SOHE, the Hold'em pair comes first once it is set."""
    pair: Cards
    board: Cards
    street: Street
    pot: int
    """All chips in the middle, with this round's bets."""
    to_call: int
    min_to: int | None
    max_to: int | None
    current_bet: int
    stack: int
    big_blind: int
    opponents: int
    """How many others are live."""
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    live: tuple[bool, ...]
    log: tuple[Event, ...]

    def pot_fraction_to(self, fraction: float) -> int:
        """The raise that adds this fraction of the pot after calling (B2). It may lie outside the allowed range."""
        return self.current_bet + round(fraction * (self.pot + self.to_call))


def seen_by(seat: int | None, event: Event) -> Event:
    """The event with every card hidden that this seat could not see. None is an onlooker."""
    if isinstance(event, HoleDealt) and event.seat != seat:
        return HoleDealt(event.seat, (UNKNOWN,) * len(event.cards))
    if isinstance(event, Arranged) and event.seat != seat:
        return replace(event, pair=(UNKNOWN, UNKNOWN))
    return event


def view_of(hand: Hand, seat: int) -> SeatView:
    betting = hand.round
    turn = hand.turn if hand.turn and hand.turn.seat == seat else None
    return SeatView(
        game=hand.setup.game.name,
        limit=hand.setup.limit,
        seat=seat,
        position=hand.setup.positions[seat],
        hole=hand.playing_cards(seat),
        pair=hand.middle.pairs[seat],
        board=hand.board,
        street=hand.street,
        pot=betting.pot,
        to_call=betting.price(seat) if hand.turn else 0,
        min_to=turn.min_to if turn else None,
        max_to=turn.max_to if turn else None,
        current_bet=betting.current_bet if hand.turn else 0,
        stack=betting.stacks[seat],
        big_blind=hand.setup.big_blind,
        opponents=sum(betting.live) - betting.live[seat],
        stacks=betting.stacks,
        bets=betting.bets,
        live=betting.live,
        log=tuple([seen_by(seat, event) for event in hand.log]),
    )


def action_for(seat: int, answer: object) -> Action:
    if isinstance(answer, int) and not isinstance(answer, bool):
        return Raise(seat, answer)
    if answer == "fold":
        return Fold(seat)
    if answer == "call":
        return Call(seat)
    raise InvalidInputError(f'{answer!r} is not "fold", "call" or a whole number')
