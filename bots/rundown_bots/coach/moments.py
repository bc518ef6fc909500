"""What a seat could see at each of its decisions. It is read from the log, so it also serves a site's hand."""

from collections.abc import Iterator
from typing import NamedTuple

from rundown_engine.actions import SplitBy
from rundown_engine.betting import Round, Turn, with_item
from rundown_engine.cards import UNKNOWN
from rundown_engine.events import Acted, Arranged, Verb
from rundown_engine.hand import Hand
from rundown_engine.history.decisions import decisions
from rundown_engine.view import SeatView, view_at


class Moment(NamedTuple):
    place: int
    """The index of its event in the hand's log."""
    view: SeatView
    event: Acted | Arranged

    @property
    def was_chosen(self) -> bool:
        """False where the table acted for a player who was out of time or away."""
        return not self.event.timed_out if isinstance(self.event, Acted) else self.event.by is not SplitBy.DEFAULT


def moments(hand: Hand, seat: int, cap: int = 0) -> Iterator[Moment]:
    """`cap` is the most that a site let a player put in."""
    rounds = {decision.place: decision for decision in decisions(hand)}
    for place, event in enumerate(hand.log):
        if isinstance(event, Acted) and event.seat == seat:
            state = _capped(rounds[place].round, hand, cap)
            turn = state._replace(acted_at=with_item(state.acted_at, seat, -1)) if not state.is_due(seat) else state
            offered = turn.turn_from(seat)
            if not offered or offered.seat != seat:
                offered = Turn(seat, rounds[place].call, None, None)
            if event.verb in (Verb.BET, Verb.RAISE):  # A site may have allowed a size that our rules would not.
                lowest, highest = offered.min_to or event.to, offered.max_to or event.to
                offered = offered._replace(min_to=min(lowest, event.to), max_to=max(highest, event.to))
            yield Moment(place, view_at(hand, place, state, offered._replace(call=rounds[place].call)), event)
        elif isinstance(event, Arranged) and event.seat == seat and UNKNOWN not in event.cards:
            yield Moment(place, _arranging(hand, seat, place), event)


def _capped(state: Round, hand: Hand, cap: int) -> Round:
    if not cap:
        return state
    excess = (max(0, start - cap) for start in hand.setup.stacks)
    return state._replace(
        stacks=tuple(max(0, stack - extra) for stack, extra in zip(state.stacks, excess, strict=True))
    )


def _arranging(hand: Hand, seat: int, place: int) -> SeatView:
    """SOHE is dealt by no site, so its hands can be played again up to the split."""
    before = Hand.start(hand.setup)
    for action in hand.actions:
        if len(before.log) >= place:
            break
        before = before.apply(action)
    return view_at(hand, place, before.round, Turn(seat, 0, None, None))
