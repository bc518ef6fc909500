"""The betting of a whole hand, without its cards. Bots, the solver, the coach and the statistics all follow this.

>>> from rundown_engine.notation import deal
>>> hand = deal("omaha", stacks=[1000, 3, 1000, 1000])
>>> state = BettingState.after_events(hand.setup, hand.log)
>>> state.turn.call, round(state.price(2), 2)
(10, 0.56)
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from rundown_engine.actions import BettingAction, Call, Fold, Raise
from rundown_engine.betting import Round, Turn, open_round, with_item
from rundown_engine.events import Acted, BoardDealt, Dropped, Event, Posted, Pot, Returned, Street, Verb
from rundown_engine.hand_setup import Setup
from rundown_engine.pots import Stake, form_pots, rake_by_pot


class BettingState(NamedTuple):
    """A value, quick enough to build trees from. `Round` decides what is allowed; this adds what outlasts a round."""

    setup: Setup
    street: Street
    round: Round
    put_in: tuple[int, ...]
    """Each seat's blinds and bets over the whole hand. Antes and dead blinds are only in the pot."""
    next_seat: int
    """Where the search for the next turn starts."""
    raises: int = 0
    """This round's bets and raises. A blind is neither."""
    leader: int | None = None
    """Who bet or raised last in the round before."""

    @classmethod
    def start(cls, setup: Setup) -> "BettingState":
        """Before anything is posted."""
        nothing, everyone = (0,) * len(setup.stacks), (True,) * len(setup.stacks)
        first = open_round(setup, Street.PREFLOP, setup.stacks, nothing, everyone, 0)
        return cls(setup, Street.PREFLOP, first, nothing, setup.first_to_act)

    @classmethod
    def after_events(cls, setup: Setup, log: Iterable[Event]) -> "BettingState":
        state = cls.start(setup)
        for event in log:
            state = state.after_event(event)
        return state

    @property
    def turn(self) -> Turn | None:
        """None when the round is over, which before a bomb pot's flop it is from the start (H2)."""
        return self.round.turn_from(self.next_seat)

    @property
    def dead_chips(self) -> int:
        return self.round.pot - sum(self.put_in)

    def most_to(self, seat: int) -> int:
        """The largest bet that the seat could make and somebody could match."""
        stacks, bets, live = self.round.stacks, self.round.bets, self.round.live
        reaches = [stacks[other] + bets[other] for other in range(len(live)) if live[other] and other != seat]
        return min(stacks[seat] + bets[seat], max(reaches, default=0))

    def winnable(self, seat: int) -> int:
        """The pot that the seat plays for once it has called: a short stack cannot win what it does not match."""
        call = self.round.price(seat)
        matched = self.put_in[seat] + call
        return self.dead_chips + call + sum([min(amount, matched) for amount in self.put_in])

    def price(self, seat: int) -> float:
        """The call as a share of the pot that it plays for."""
        call = self.round.price(seat)
        return call / self.winnable(seat) if call else 0

    def pots_after_rake(self) -> list[Pot]:
        """What there is to win if the betting ends here. A bet that nobody matched comes last, for its owner alone."""
        returned = self.round.unmatched()
        state = self.after_event(returned) if returned else self
        chips, dead, rake = state.round, state.dead_chips, self.setup.rake
        stakes = [Stake(0 if seat else dead, bet, False) for seat, bet in enumerate(state.put_in)]
        pots = list(form_pots(stakes, chips.stacks, chips.live))
        if rake and (self.street or len(pots[0].seats) > 1):
            pots = [
                Pot(pot.amount - taken, pot.seats) for pot, taken in zip(pots, rake_by_pot(rake, pots), strict=True)
            ]
        return [*pots, Pot(returned.amount, (returned.seat,))] if returned else pots

    def after(self, turn: Turn, action: BettingAction) -> "BettingState":
        """Raises `IllegalActionError` for a raise that the turn does not allow."""
        after, event = self.round.after(turn, action)
        seat = turn.seat
        put_in = with_item(self.put_in, seat, self.put_in[seat] + event.added) if event.added else self.put_in
        raises = self.raises + (type(action) is Raise)
        return BettingState(self.setup, self.street, after, put_in, seat + 1, raises, self.leader)

    def after_recorded(self, seat: int, verb: Verb, added: int) -> "BettingState":
        """An action as it happened, unchecked: a site may allow an order or a size that our rules do not."""
        if verb is Verb.FOLD:
            return self.after(Turn(seat, 0, None, None), Fold(seat))
        if verb is Verb.CALL or verb is Verb.CHECK:
            return self.after(Turn(seat, added, None, None), Call(seat))
        to = self.round.bets[seat] + added
        return self.after(Turn(seat, 0, to, to), Raise(seat, to))

    def on_next_street(self) -> "BettingState":
        """Once the round is over: an unmatched bet goes back (B5), and the next round opens."""
        returned = self.round.unmatched()
        return (self.after_event(returned) if returned else self)._opened(Street(self.street + 1))

    def after_event(self, event: Event) -> "BettingState":
        if type(event) is Acted:
            return self.after_recorded(event.seat, event.verb, event.added)
        if type(event) is Posted:
            paid = self._paid(event.seat, event.amount, as_bet=event.kind.is_live)
            chips = paid.round
            opened = open_round(self.setup, Street.PREFLOP, chips.stacks, chips.bets, chips.live, chips.pot)
            return paid._replace(round=opened)
        if type(event) is BoardDealt and event.street > self.street:  # A second board opens no second round.
            return self._opened(event.street)
        if type(event) is Returned:
            return self._paid(event.seat, -event.amount, as_bet=True)
        if type(event) is Dropped:
            return self._replace(round=self.round._replace(pot=self.round.pot + event.amount))
        return self

    def _opened(self, street: Street) -> "BettingState":
        last = self.round
        opened = open_round(self.setup, street, last.stacks, (0,) * len(last.bets), last.live, last.pot)
        return BettingState(self.setup, street, opened, self.put_in, 0, 0, last.aggressor)

    def _paid(self, seat: int, amount: int, *, as_bet: bool) -> "BettingState":
        chips, put_in = self.round, self.put_in
        stacks, bets = with_item(chips.stacks, seat, chips.stacks[seat] - amount), chips.bets
        if as_bet:
            bets, put_in = with_item(bets, seat, bets[seat] + amount), with_item(put_in, seat, put_in[seat] + amount)
        return self._replace(round=chips.with_chips(stacks, bets, chips.pot + amount), put_in=put_in)


def before_each_action(setup: Setup, log: Iterable[Event]) -> Iterator[tuple[int, BettingState, Acted]]:
    """Each betting action with its place in the log, and the state in which it was taken."""
    state = BettingState.start(setup)
    for place, event in enumerate(log):
        if type(event) is Acted:
            yield place, state, event
        state = state.after_event(event)
