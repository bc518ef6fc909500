"""The hand as it stood before each betting decision. It is read from the log, so it also serves a site's hand."""

from collections.abc import Iterator
from typing import NamedTuple

from rundown_engine.actions import BettingAction, Call, Fold, Raise
from rundown_engine.betting import Round, Turn, open_round, with_item
from rundown_engine.events import Acted, BoardDealt, Dropped, Posted, Returned, Street, Verb
from rundown_engine.hand import Hand


class Decision(NamedTuple):
    place: int
    """Of its event in the log."""
    event: Acted
    round: Round
    call: int
    winnable: int
    """The chips in the middle that the seat could win by calling, without its call."""


def decisions(hand: Hand) -> Iterator[Decision]:
    setup, count = hand.setup, len(hand.setup.stacks)
    nothing = (0,) * count
    state = open_round(setup, Street.PREFLOP, setup.stacks, nothing, (True,) * count, 0)
    for place, event in enumerate(hand.log):
        match event:
            case Posted(seat, kind, amount):
                bets = with_item(state.bets, seat, state.bets[seat] + amount * kind.is_live)
                stacks = with_item(state.stacks, seat, state.stacks[seat] - amount)
                state = open_round(setup, Street.PREFLOP, stacks, bets, state.live, state.pot + amount)
            case Dropped(amount):
                state = state._replace(pot=state.pot + amount)
            case Returned(seat, amount):
                stacks = with_item(state.stacks, seat, state.stacks[seat] + amount)
                state = state._replace(stacks=stacks, pot=state.pot - amount)
            case BoardDealt(street):
                state = open_round(setup, street, state.stacks, nothing, state.live, state.pot)
            case Acted(seat, verb, added, to):
                call = added if verb in (Verb.CALL, Verb.CHECK) else state.price(seat)
                out_of_reach = sum(max(0, bet - state.bets[seat] - call) for bet in state.bets)
                yield Decision(place, event, state, call, state.pot - out_of_reach)
                state, _ = state.after(Turn(seat, call, to, to), _action(event))


def _action(event: Acted) -> BettingAction:
    if event.verb is Verb.FOLD:
        return Fold(event.seat)
    return Call(event.seat) if event.verb in (Verb.CALL, Verb.CHECK) else Raise(event.seat, event.to)
