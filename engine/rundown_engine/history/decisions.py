"""The hand as it stood before each betting decision. It is read from the log, so it also serves a site's hand."""

from collections.abc import Iterator
from typing import NamedTuple

from rundown_engine.betting import Round
from rundown_engine.betting_state import before_each_action
from rundown_engine.events import Acted, Verb
from rundown_engine.hand import Hand


class BettingDecision(NamedTuple):
    place: int
    """Of its event in the log."""
    event: Acted
    round: Round
    call: int
    winnable: int
    """The chips in the middle that the seat could win by calling, without its call."""


def decisions(hand: Hand) -> Iterator[BettingDecision]:
    for place, state, event in before_each_action(hand.setup, hand.log):
        chips = state.round
        call = event.added if event.verb in (Verb.CALL, Verb.CHECK) else chips.price(event.seat)
        out_of_reach = sum(max(0, bet - chips.bets[event.seat] - call) for bet in chips.bets)
        yield BettingDecision(place, event, chips, call, chips.pot - out_of_reach)
