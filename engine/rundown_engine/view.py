"""What one seat can see. It is all that a bot is given to decide from."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from rundown_engine.actions import Call, Fold, Raise
from rundown_engine.betting import Round, Turn
from rundown_engine.cards import UNKNOWN, Cards
from rundown_engine.errors import InvalidInputError
from rundown_engine.events import (
    STREET_BY_BOARD_SIZE,
    Acted,
    Arranged,
    Event,
    HoleDealt,
    Posted,
    Returned,
    Street,
    boards_in,
)
from rundown_engine.games import GAMES, Limit, with_chosen_first
from rundown_engine.hand import Hand
from rundown_engine.hand_setup import Setup, standard_setup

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
    """Once arranged: in SOHE with the Hold'em pair first, and in Three-Board Omaha in the order of the boards."""
    pair: Cards
    """The Hold'em pair in SOHE, once it is set."""
    board: Cards
    """The first of `boards`."""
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
    setup: Setup | None = None
    """The stacks, blinds and house rules that the hand began with."""
    other_boards: tuple[Cards, ...] = ()

    @property
    def boards(self) -> tuple[Cards, ...]:
        """One, two on a double board (H3) or three in Three-Board Omaha. All are empty before the flop."""
        return (self.board, *self.other_boards)

    @property
    def has_arranged(self) -> bool:
        return any(type(event) is Arranged and event.seat == self.seat for event in self.log)

    def pot_fraction_to(self, fraction: float) -> int:
        """The raise that adds this fraction of the pot after calling (B2). It may lie outside the allowed range."""
        return self.current_bet + round(fraction * (self.pot + self.to_call))


def seen_by(seat: int | None, event: Event) -> Event:
    """The event with every card hidden that this seat could not see. None is an onlooker."""
    if isinstance(event, HoleDealt) and event.seat != seat:
        return HoleDealt(event.seat, (UNKNOWN,) * len(event.cards))
    if isinstance(event, Arranged) and event.seat != seat:
        return replace(event, cards=(UNKNOWN,) * len(event.cards))
    return event


def view_of(hand: Hand, seat: int) -> SeatView:
    if not 0 <= seat < len(hand.stacks):
        raise InvalidInputError(f"the seats of this hand are 0 to {len(hand.stacks) - 1}")
    if hand.turn is None:
        return view_at(hand, len(hand.log), hand.round._replace(current_bet=0), Turn(seat, 0, None, None))
    turn = hand.turn if hand.turn.seat == seat else Turn(seat, hand.round.price(seat), None, None)
    return view_at(hand, len(hand.log), hand.round, turn)


def view_at(hand: Hand, place: int, betting: Round, turn: Turn) -> SeatView:
    """What the seat of `turn` saw just before the event at this place in the log, with the betting as it stood."""
    setup, seat = hand.setup, turn.seat
    log = tuple([seen_by(seat, event) for event in hand.log[:place]])
    board, *other_boards = boards_in(log, setup.boards)
    chosen = next((event.cards for event in log if type(event) is Arranged and event.seat == seat), ())
    return SeatView(
        game=setup.game.name,
        limit=setup.limit,
        seat=seat,
        position=setup.positions[seat],
        hole=with_chosen_first(hand.holes[seat], chosen) if UNKNOWN not in chosen else hand.holes[seat],
        pair=chosen if setup.game.boards == 1 else (),
        board=board,
        street=STREET_BY_BOARD_SIZE[len(board)],
        pot=betting.pot,
        to_call=turn.call,
        min_to=turn.min_to,
        max_to=turn.max_to,
        current_bet=betting.current_bet,
        stack=betting.stacks[seat],
        big_blind=setup.big_blind,
        opponents=sum(betting.live) - betting.live[seat],
        stacks=betting.stacks,
        bets=betting.bets,
        live=betting.live,
        log=log,
        setup=setup,
        other_boards=tuple(other_boards),
    )


def setup_of(view: SeatView) -> Setup:
    """The start of the hand, with the stacks that lead to the view's: a site's cap counts as a shorter stack."""
    stacks = list(view.stacks)
    for event in view.log:
        if type(event) is Acted:
            stacks[event.seat] += event.added
        elif type(event) is Posted:
            stacks[event.seat] += event.amount
        elif type(event) is Returned:
            stacks[event.seat] -= event.amount
    if view.setup is None:
        return standard_setup(GAMES[view.game], view.limit, tuple(stacks), view.big_blind // 2, view.big_blind)
    return view.setup if view.setup.stacks == tuple(stacks) else replace(view.setup, stacks=tuple(stacks))


class SeenHand(NamedTuple):
    """A hand as an onlooker saw it: no private cards but those that were turned up."""

    setup: Setup
    log: tuple[Event, ...]
    board: Cards

    @property
    def boards(self) -> tuple[Cards, ...]:
        return boards_in(self.log, self.setup.boards)


def as_seen(hand: Hand | SeenHand) -> SeenHand:
    return SeenHand(hand.setup, tuple([seen_by(None, event) for event in hand.log]), hand.board)


def action_for(seat: int, answer: object) -> Fold | Call | Raise:
    if isinstance(answer, int) and not isinstance(answer, bool):
        return Raise(seat, answer)
    if answer == "fold":
        return Fold(seat)
    if answer == "call":
        return Call(seat)
    raise InvalidInputError(f'{answer!r} is not "fold", "call" or a whole number')
