"""A table that deals hand after hand, keeps the clock and acts for those who do not (T4 to T6, S2 to S4)."""

from datetime import datetime

from rundown_engine.actions import Action, Call, Fold, Muck, Split, SplitBy
from rundown_engine.cards import Card, Cards, cards_text, parse_cards
from rundown_engine.dealer import dealers_action, randomness, shuffled
from rundown_engine.errors import IllegalActionError
from rundown_engine.hand import Hand, Phase
from rundown_engine.hand_setup import Setup, standard_setup
from rundown_engine.history.formats.phh import read_hand, write_hand
from rundown_engine.history.record import HandRecord
from rundown_engine.table.blinds import draw_for_button, next_lineup, note_missed_blinds
from rundown_engine.table.clock import Clock
from rundown_engine.table.config import TableConfig
from rundown_engine.table.players import Player
from rundown_engine.table.state import Lineup, TableState

SHOW_OR_MUCK_SECONDS = 6.0
CARDS_LANDING_SECONDS = 1.0


class Table:
    """At most one player is human, and only they have a clock: bots answer at once."""

    def __init__(self, state: TableState) -> None:
        self.state = state
        self.hand: Hand | None = read_hand(state.hand).hand if state.hand else None
        """The hand in progress, or the last one until the next is dealt."""
        self._deck = parse_cards(state.deck)
        self.stop_clock()

    def snapshot(self) -> TableState:
        self.state.hand = write_hand(self.record()) if self.in_hand else ""
        return self.state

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

    def record(self) -> HandRecord:
        state = self.state
        hand = self.current_hand
        number = str(state.hand_number)
        return HandRecord(number, hand, state.names, self.chairs, self.config.chairs, self.human_seat, state.started_at)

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
        ready = {
            chair: player
            for chair, player in self.players.items()
            if player.stack and not (player.sitting_out and state.missed_blinds_count)
        }
        lineup = next_lineup(self.config, ready, state.lineup, state.first_button)
        if lineup is None:
            return None
        setup = self._setup(lineup)
        self._note_who_plays(lineup, ready)
        state.lineup, state.started_at, state.hinted = lineup, at, False
        state.names = tuple(self.players[chair].name for chair in lineup.chairs)
        state.hand_number += 1
        self._deck = shuffled(randomness(state.seed, f"deck {state.hand_number}"))
        state.deck = cards_text(self._deck)
        self.hand = Hand.start(setup)
        return self.hand

    def _setup(self, lineup: Lineup) -> Setup:
        config = self.config
        players = [self.players[chair] for chair in lineup.chairs]
        # Debts fall due only in a running game, and not from a player who is in a blind anyway.
        running = sum(player.in_the_ring for player in players) >= 2
        posting = [running and seat >= 2 and player.owes_big_blind for seat, player in enumerate(players)]
        return standard_setup(
            config.game,
            config.limit,
            tuple(player.stack for player in players),
            config.small_blind,
            config.big_blind,
            ante=config.ante,
            raked=config.raked,
            button_posts_big_blind=config.button_posts_big_blind,
            posts=tuple(config.big_blind * posts for posts in posting),
            dead_blinds=tuple(
                config.small_blind * (posts and player.owes_small_blind)
                for posts, player in zip(posting, players, strict=True)
            ),
            house=config.house,
        )

    def _note_who_plays(self, lineup: Lineup, ready: dict[int, Player]) -> None:
        absent = {}
        for chair, player in self.players.items():
            if chair in lineup.chairs:
                player.in_the_ring = True
                player.is_new = player.owes_big_blind = player.owes_small_blind = False
                player.away = player.sitting_out  # M3: only a tournament deals in a player who sits out.
            elif not (chair in ready and player.in_the_ring):  # S6: the cut-off who sits out misses nothing.
                player.in_the_ring = False
                absent[chair] = player
        if self.state.lineup and self.state.missed_blinds_count:
            note_missed_blinds(absent, self.state.lineup, lineup)

    # During a hand.

    @property
    def deciding(self) -> tuple[int, ...]:
        """The seats whose decision the hand is waiting for: several only while arranging."""
        hand = self.hand
        if hand is None:
            return ()
        if hand.turn:
            return (hand.turn.seat,)
        if hand.phase is Phase.ARRANGING:
            return hand.to_arrange
        return hand.to_show[:1] if hand.to_show and hand.can_muck(hand.to_show[0]) else ()

    def automatic_action(self) -> Action | None:
        """What the table does without waiting: deal, turn up a hand, or act for an absent player (T5, S4)."""
        if action := dealers_action(self.current_hand, self._deck):
            return action
        away = next((seat for seat in self.deciding if self.player_in(seat).away), None)
        return None if away is None else self.passive_action(away)

    def passive_action(self, seat: int, *, timed_out: bool = False) -> Action:
        """Check if that is free, else fold; the split as dealt; muck a beaten hand."""
        hand = self.current_hand
        if hand.turn:
            return Fold(seat, timed_out) if hand.turn.call else Call(seat, timed_out)
        if hand.phase is Phase.ARRANGING:
            return Split(seat, hand.holes[seat][:2], SplitBy.DEFAULT)
        return Muck(seat)

    def act(self, action: Action) -> Hand:
        """Apply any action. With the one that ends the hand, the players' stacks are settled."""
        before = self.current_hand
        if before.finished:
            raise IllegalActionError("the hand is over")
        hand = self.hand = before.apply(action)
        seat = self.human_seat
        if seat is not None and getattr(action, "seat", None) == seat:
            self._human_acted(self.player_in(seat), action, before)
        if hand.finished:
            for seat, stack in enumerate(hand.stacks):
                self.player_in(seat).stack = stack
        return hand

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

    def pick(self, pair: Cards) -> None:
        """Note what the human has in the Hold'em tray, in case the clock runs out (S3)."""
        self.state.picked = cards_text(pair)

    # The clock.

    def tell_time(self, now: float) -> Action | None:
        """Run the human's clock while the hand waits for them. Returns what they do once it has run out."""
        seat = self.human_seat
        if seat is None or seat not in self.deciding:
            return None
        clock = self.state.clock = self.state.clock or self._new_clock(seat)
        if clock is None:
            return None
        clock.tell(now)
        if not clock.expired:
            return None
        picked = parse_cards(self.state.picked)
        return Split(seat, picked, SplitBy.PICKED) if len(picked) == 2 else self.passive_action(seat, timed_out=True)

    def stop_clock(self) -> None:
        """T6: it goes on at the next `tell_time`, after a short grace."""
        if self.state.clock:
            self.state.clock.stop()

    def _new_clock(self, seat: int) -> Clock | None:
        hand, config = self.current_hand, self.config
        if hand.phase is Phase.ARRANGING:
            return Clock(config.arrange_seconds, grace=CARDS_LANDING_SECONDS) if config.arrange_seconds else None
        if not config.decision_seconds:
            return None
        return (
            Clock(config.decision_seconds, self.player_in(seat).time_bank) if hand.turn else Clock(SHOW_OR_MUCK_SECONDS)
        )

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
