"""A table that deals hand after hand, keeps the clock and acts for those who do not (T4 to T6, S2 to S4, X3, X4, H)."""

from collections.abc import Callable
from copy import deepcopy
from datetime import datetime
from typing import TYPE_CHECKING

from rundown_engine.actions import Action, Call, Fold, Muck, Reply, RunTwice, Split, SplitBy
from rundown_engine.arranging import split_without_confirming
from rundown_engine.cards import Card, Cards, cards_text, parse_cards
from rundown_engine.dealer import cards_to_come, dealers_action, randomness, shuffled
from rundown_engine.errors import IllegalActionError
from rundown_engine.hand import Hand, Phase
from rundown_engine.table.blinds import draw_for_button
from rundown_engine.table.clock import Clock
from rundown_engine.table.config import TableConfig
from rundown_engine.table.next_hand import seat_next_hand
from rundown_engine.table.offers import bots_reply, is_to_be_run_twice, open_offer
from rundown_engine.table.options import Offer
from rundown_engine.table.players import Player
from rundown_engine.table.saved_hand import hand_from, hand_text
from rundown_engine.table.state import TableState

if TYPE_CHECKING:
    from rundown_engine.table.to_history import HandRecord

SHOW_OR_MUCK_SECONDS = 6.0
OFFER_SECONDS = 8.0
CARDS_LANDING_SECONDS = 1.0


class Table:
    """At most one player is human, and only they have a clock: bots answer at once.

    After `deal`, pass `automatic_action` to `act` until there is none. Then the seats in `deciding` must decide: with
    a `Reply` if there is an `offer`, else with what the hand's phase asks for.
    """

    def __init__(self, state: TableState) -> None:
        self.state = state
        self.hand: Hand | None = hand_from(state.hand) if state.hand else None
        """The hand in progress, or the last one until the next is dealt."""
        self._deck = parse_cards(state.deck)
        self._clock_is_held = False
        self.stop_clock()

    def snapshot(self) -> TableState:
        self.state.hand = hand_text(self.current_hand) if self.in_hand else ""
        return self.state

    def copy(self) -> "Table":
        """A table that shares nothing with this one, for another thread to play on."""
        return Table(deepcopy(self.snapshot()))

    @property
    def config(self) -> TableConfig:
        return self.state.config

    @property
    def players(self) -> dict[int, Player]:
        return self.state.players

    @property
    def current_hand(self) -> Hand:
        if self.hand is None:
            raise IllegalActionError("no hand has been dealt")
        return self.hand

    @property
    def human_chair(self) -> int:
        return next(chair for chair, player in self.players.items() if player.bot is None)

    @property
    def human(self) -> Player:
        return self.players[self.human_chair]

    @property
    def in_hand(self) -> bool:
        return self.hand is not None and not self.hand.finished

    @property
    def chairs(self) -> tuple[int, ...]:
        """The chair of each seat of the current or last hand."""
        return self.state.lineup.chairs if self.state.lineup else ()

    @property
    def human_seat(self) -> int | None:
        """The human's seat in the current or last hand, if they were dealt in."""
        seated = ((seat, self.players.get(chair)) for seat, chair in enumerate(self.chairs))
        return next((seat for seat, player in seated if player and player.bot is None), None)

    def player_in(self, seat: int) -> Player:
        return self.players[self.chairs[seat]]

    def record(self) -> "HandRecord":
        from rundown_engine.table.to_history import record_of

        return record_of(self.state, self.current_hand, self.human_seat)

    # Between hands.

    def draw_for_button(self) -> dict[int, Card]:
        cards = draw_for_button(self.players, randomness(self.state.seed, "button"))
        self.state.first_button = max(cards, key=cards.__getitem__)
        return cards

    def deal(self, at: datetime | None = None) -> Hand | None:
        """Start the next hand, or return None if fewer than two players want cards."""
        if self.in_hand:
            raise IllegalActionError("a hand is still being played")
        state = self.state
        for chair in [chair for chair, player in self.players.items() if player.leaving]:
            del self.players[chair]
        setup = seat_next_hand(state)
        if setup is None:
            return None
        state.started_at, state.hinted, state.replies = at, False, {}
        dealt_in = [self.players[chair] for chair in self.chairs]
        state.names = tuple(player.name for player in dealt_in)
        for player in dealt_in:
            if player.time_bank < self.config.time_bank:
                player.time_bank = min(self.config.time_bank, player.time_bank + self.config.time_bank_refill)
        state.hand_number += 1
        self._deck = shuffled(randomness(state.seed, f"deck {state.hand_number}"))
        state.deck = cards_text(self._deck)
        self.hand = Hand.start(setup)
        return self.hand

    def cards_that_would_have_come(self) -> tuple[Cards, ...]:
        """For each board of the last hand, the cards that were not dealt. Empty ones if it reached the river."""
        if self.in_hand:
            raise IllegalActionError("the deck stays hidden until the hand is over")
        return cards_to_come(self.current_hand, self._deck)

    # During a hand.

    @property
    def offer(self) -> Offer | None:
        """The question that the seats in `deciding` must answer with a `Reply` before the hand goes on."""
        return open_offer(self.state, self.hand)[0] if self.hand else None

    @property
    def deciding(self) -> tuple[int, ...]:
        """The seats whose decision the hand is waiting for: several while arranging, or asked to run it twice."""
        hand = self.hand
        if hand is None:
            return ()
        if hand.turn:
            return (hand.turn.seat,)
        if hand.phase is Phase.ARRANGING:
            return hand.to_arrange
        if asked := open_offer(self.state, hand)[1]:
            return asked
        return hand.to_show[:1] if hand.to_show and hand.can_muck(hand.to_show[0]) else ()

    def automatic_action(self) -> Action | None:
        """What the table does without waiting: deal, turn up a hand, reply for a bot, or act for the absent (T5)."""
        hand = self.current_hand
        if offer := self.offer:
            for seat in self.deciding:
                if self.player_in(seat).bot is not None:
                    return bots_reply(self.state, hand, offer, seat)
        elif is_to_be_run_twice(self.state, hand):
            return RunTwice()
        elif action := dealers_action(hand, self._deck):
            return action
        away = next((seat for seat in self.deciding if self.player_in(seat).away), None)
        # The table gives the absent no time, so the hand's record shows that the check or fold was not theirs.
        return None if away is None else self.passive_action(away, timed_out=hand.turn is not None)

    def passive_action(self, seat: int, *, timed_out: bool = False) -> Action:
        """Check if that is free, else fold; fill in the split; no to an offer; muck a beaten hand."""
        hand = self.current_hand
        if hand.turn:
            return Fold(seat, timed_out) if hand.turn.call else Call(seat, timed_out)
        if hand.phase is Phase.ARRANGING:
            game = hand.setup.game
            # S4: of a player who leaves, a pair that was only picked is not taken.
            counts = seat == self.human_seat and (timed_out or (game.arranging and game.arranging.keeps_placed_cards))
            placed = parse_cards(self.state.picked) if counts else ()
            return split_without_confirming(game, seat, hand.holes[seat], placed)
        return Reply(seat, accepts=False) if self.offer else Muck(seat)

    def act(self, action: Action) -> Hand:
        """Apply any action. With the one that ends the hand, the players' stacks are settled.

        After a `Reply` the hand's `events` are empty, unless it posts a straddle.
        """
        before = self.current_hand
        if before.finished:
            raise IllegalActionError("the hand is over")
        hand = self.hand = self._replied(action) if isinstance(action, Reply) else self._applied(action)
        seat = self.human_seat
        if seat is not None and getattr(action, "seat", None) == seat:
            self._human_acted(self.player_in(seat), action, before)
        elif seat not in self.deciding:
            self.state.clock = None  # Another player's no has ended the offer.
        if hand.finished:
            for seat, stack in enumerate(hand.stacks):
                self.player_in(seat).stack = stack
        return hand

    def play_out(self, decide: Callable[["Table", int], Action]) -> Hand:
        """Finish the hand with no pause, as when the human has left. `decide` gets the table and the seat to act."""
        while self.in_hand:
            self.act(self.automatic_action() or decide(self, self.deciding[0]))
        return self.current_hand

    def _applied(self, action: Action) -> Hand:
        if offer := self.offer:
            raise IllegalActionError(f"the table is waiting to hear whether to {offer}")
        if isinstance(action, RunTwice) and not is_to_be_run_twice(self.state, self.current_hand):
            raise IllegalActionError("the players have not agreed to run it twice (H4)")
        hand = self.current_hand.apply(action)
        if not (
            self.current_hand.can_run_twice and hand.can_run_twice
        ):  # A refusal to run it twice stands while the hands are turned up.
            self.state.replies = {}
        return hand

    def _replied(self, reply: Reply) -> Hand:
        hand, offer = self.current_hand, self.offer
        if offer is None or reply.seat not in self.deciding:
            raise IllegalActionError(f"p{reply.seat + 1} has no offer to reply to")
        self.state.replies[reply.seat] = reply.accepts
        if offer is Offer.STRADDLE and reply.accepts:
            return hand.with_straddle(self.config.options.straddler)
        return hand._replace(events_from=len(hand.log))

    def _human_acted(self, player: Player, action: Action, before: Hand) -> None:
        clock, self.state.clock, self.state.picked = self.state.clock, None, ""
        if before.turn and clock:
            player.time_bank = clock.bank_left
        if player.away or before.phase not in (Phase.BETTING, Phase.ARRANGING):
            return
        defaulted = isinstance(action, Split) and action.by is SplitBy.DEFAULT
        timed_out = defaulted or (isinstance(action, Fold | Call) and action.timed_out)
        player.timeouts = player.timeouts + 1 if timed_out else 0
        if player.timeouts >= self.config.timeout_limit:
            player.sitting_out = True

    def pick(self, placed: Cards) -> None:
        """Note the cards that the human has placed, `UNKNOWN` where none is, in case the clock runs out (S3, X4)."""
        self.state.picked = cards_text(placed)

    # The clock.

    def tell_time(self, now: float) -> Action | None:
        """Run the human's clock while the hand waits for them. Returns what they do once it has run out."""
        seat = self.human_seat
        if seat is None or seat not in self.deciding:
            return None
        clock = self.state.clock = self.state.clock or self._new_clock(seat)
        if clock is None or self._clock_is_held:
            return None
        clock.tell(now)
        return self.passive_action(seat, timed_out=True) if clock.expired else None

    def stop_clock(self) -> None:
        """T6: it goes on at the next `tell_time`, after a short grace."""
        if self.state.clock:
            self.state.clock.stop()

    def hold_clock(self, held: bool) -> None:
        """While held, as when the player reads the coach, no clock runs, whatever time it is told."""
        if held and not self._clock_is_held:
            self.stop_clock()
        self._clock_is_held = held

    def _new_clock(self, seat: int) -> Clock | None:
        hand, config = self.current_hand, self.config
        if hand.phase is Phase.ARRANGING:
            return Clock(config.arrange_seconds, grace=CARDS_LANDING_SECONDS) if config.arrange_seconds else None
        if not config.decision_seconds:
            return None
        if hand.turn:
            return Clock(config.decision_seconds, self.player_in(seat).time_bank)
        return Clock(OFFER_SECONDS if self.offer else SHOW_OR_MUCK_SECONDS)

    # Coming and going.

    def sit_out(self, chair: int) -> None:
        self.players[chair].sitting_out = True

    def go_away(self, chair: int) -> None:
        self.players[chair].sitting_out = self.players[chair].away = True

    def leave(self, chair: int) -> None:
        """T5: the chair is given up only after this hand is paid."""
        self.go_away(chair)
        self.players[chair].leaving = True

    def come_back(self, chair: int, *, post: bool = True) -> None:
        player = self.players[chair]
        player.sitting_out = player.away = False
        player.timeouts, player.will_post = 0, post

    def seat_newcomer(self, chair: int, player: Player) -> None:
        """O6. In a tournament nothing is owed."""
        player.is_new, player.in_the_ring, player.owes_big_blind = True, False, self.state.missed_blinds_count
        self.players[chair] = player
