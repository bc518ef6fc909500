"""The table loop of a live game: it adds the clock, deals hand after hand and stores what happens."""

import time
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from functools import partial

from PySide6.QtCore import QElapsedTimer, QObject, QTimer, Signal, SignalInstance

from rundown_bots.autoplay import BotTurn, habits_at, prize_pool_at
from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.felt.moments import TableMoment, big_pot, moment_of
from rundown_desktop.felt.motion import paced
from rundown_desktop.felt.sweat import card_by_card, is_sweat
from rundown_desktop.services.account import Account
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import ProfileStore
from rundown_desktop.services.settings import AfterFold, Speed
from rundown_desktop.table.fast_forward import quick_hold_time
from rundown_desktop.table.loop import Prompt, TableLoop
from rundown_desktop.table.note_taker import NoteTaker
from rundown_desktop.table.recorder import HandRecorder
from rundown_desktop.table.seating import (
    announcement,
    button_draw,
    hand_opening,
    results_of,
    undealt_words,
    waiting_table,
)
from rundown_engine.actions import Action, Reply
from rundown_engine.cards import Cards
from rundown_engine.events import Acted, Verb
from rundown_engine.history.record import Prizes
from rundown_engine.table.cash import HUMAN_CHAIR, CashGame
from rundown_engine.table.live import LiveGame, save
from rundown_engine.table.news import TableNews
from rundown_engine.table.options import Offer, When
from rundown_engine.table.table import Table

__all__ = ["Director", "Prompt"]

CLOCK_TICK_MS = 500
_UNDEALT_MS = 3000
_CELEBRATING_MS = 900
# After this many hands without the player, the table stops dealing until they are back.
MOST_UNATTENDED_HANDS = 12
# A stack is nearly gone when it is under both of these. Somebody who buys in short means to play short.
_NEARLY_GONE_BIG_BLINDS, _NEARLY_GONE_SHARE_OF_BUY_IN = 10, 0.2


class Director(TableLoop):
    ticked = Signal()
    standing_changed = Signal()
    """Between hands, once the last award has been shown and results may be told."""
    between_hands = Signal()
    dealt = Signal()
    ended = Signal()
    """The game is over, and whoever started it must now clear or finish its saved copy."""

    def __init__(
        self, game: LiveGame, preferences: Preferences, account: Account, profile: ProfileStore, parent: QObject
    ) -> None:
        super().__init__(waiting_table(game.table), preferences, parent)
        self._account, self._profile = account, profile
        self.game, self.recorder = game, HandRecorder(game, account, profile)
        self._notes = NoteTaker(profile, self)
        self._notes.finished.connect(self._go_on)
        self._notes.adopt_notes_of(self.table)
        self.now: Callable[[], float] = time.monotonic
        self.news: list[str] = []
        self.asides: list[str] = []
        """For the end of the log."""
        self.undealt: Frame | None = None
        """The last hand's ending with the cards that would have come, if it ended before the river."""
        self.clock_is_held = False
        self.last_questions: list[BotTurn] = []
        """The bots' decisions in the last hand that has been shown to its end."""
        self._questions: list[BotTurn] = []
        self._ended = False
        self._unattended = 0
        self._plays_on_short = False
        self._rebuy_news: list[str] = []
        """For the felt of the next hand, since the pause that tells it first is easily skipped."""
        self._since_the_fold = QElapsedTimer()
        self._wants_to_watch = self._skips_the_sweat = False
        self._tick = QTimer(self, interval=CLOCK_TICK_MS)
        self._tick.timeout.connect(self._on_tick)

        if self.table.in_hand:
            self._join_hand(hand_opening(self.table))
        elif not self.table.state.hand_number:
            self._beats.append(Beat((), button_draw(self.table)))

    def start(self) -> None:
        self._save()
        super().start()

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def is_due(self) -> bool:
        """Whether the player has a turn coming in this betting round."""
        hand, seat = self.table.hand, self.table.human_seat
        return bool(hand and hand.turn and seat is not None and hand.round.is_due(seat))

    @property
    def has_a_hand_to_lose(self) -> bool:
        """Whether leaving now would cut the player's hand short, as far as they have been shown."""
        return self.is_live and not self.frame.awards

    @property
    def plays_a_last_hand(self) -> bool:
        """Whether the player sits out from the next hand, and still has this one to play."""
        human = self.table.human
        return human.sitting_out and not human.away and self.is_live

    @property
    def is_fast_forwarding(self) -> bool:
        """Whether the player has been seen to fold, and is waiting for their next hand."""
        if self._preferences.settings.after_fold is not AfterFold.QUICK or self._wants_to_watch:
            return False
        last = self.frame.seats[self.frame.own_chair].last
        return isinstance(last, Acted) and last.verb is Verb.FOLD and not self.table.human.sitting_out

    @property
    def moment(self) -> TableMoment | None:
        """Of the frame on show."""
        amounts = self.frame.amounts(self._preferences.settings.in_big_blinds)
        is_tournament = not isinstance(self.game, CashGame)
        return moment_of(self.frame, amounts, big_pot(self.table.config), is_tournament=is_tournament)

    # What the player does.

    def skip(self) -> None:
        """In an all-in, to its result. It also declines a top-up."""
        if not self.paused and self.prompt is Prompt.TOP_UP:
            self._plays_on_short = True
            self._end_prompt()
        if not self.paused and self.prompt is Prompt.NOTHING and is_sweat(self.frame):
            self._skips_the_sweat = True
        super().skip()

    def watch(self) -> None:
        """The rest of this hand, at the usual pace."""
        self._wants_to_watch = True
        self.changed.emit()

    def pick(self, pair: Cards) -> None:
        if self.prompt is Prompt.ARRANGE:
            self.table.pick(pair)
            self._save()

    def note_hint(self) -> None:
        self.table.state.hinted = True
        self._save()

    def set_paused(self, paused: bool) -> None:
        if paused == self.paused or self._ended:
            return
        self.paused = paused
        if paused:
            self._wait.stop()
            self._tick.stop()
            self.table.stop_clock()
            self._save()
        self._go_on()

    def pause_until(self, resumed: SignalInstance) -> None:
        """No clock runs behind a dialog."""
        if not self.paused:
            self.set_paused(True)
            resumed.connect(lambda: self.set_paused(False))

    def rearrange(self, change: Callable[[], object]) -> None:
        """Make a change to the game from outside the hand, such as sitting out or asking for chips."""
        change()
        self._unattended = 0
        if self.table.human.away or self.prompt in (Prompt.REBUY, Prompt.TOP_UP):
            self._end_prompt()
        self._save()
        self._go_on()

    def hold_clock(self, held: bool) -> None:
        """The player may go on acting, but no time counts against them."""
        self.clock_is_held = held
        self.table.hold_clock(held)
        self.ticked.emit()

    def show_undealt(self) -> None:
        """On the felt while that hand is still there, and in the log in any case."""
        if self.undealt is None:
            return
        self.asides = [undealt_words(self.undealt)]
        if self._shows_an_ending and self.frame is not self.undealt:
            self.frame = self.undealt
            if not self.paused:
                self._wait.start(_UNDEALT_MS)
        self.changed.emit()

    def come_back(self, *, post: bool) -> None:
        self.rearrange(partial(self.table.come_back, self.table.human_chair, post=post))

    def leave(self) -> None:
        """What is left of the hand is played without being shown."""
        self.paused = False
        self._wait.stop()
        self.rearrange(partial(self.table.leave, self.table.human_chair))

    # What a live game adds to the loop.

    def _after_action(self) -> None:
        table = self.table
        if table.in_hand:
            self._save()
            return
        record = replace(table.record(), habits=habits_at(table))
        if pool := prize_pool_at(self.game, table):  # The other tables change only between hands.
            record = replace(record, prize_pool=Prizes(tuple(filter(None, pool.prizes)), tuple(pool.elsewhere)))
        if not self.recorder.is_match:  # A match is the same for everyone only if nobody learns from it.
            self._notes.take(table)
        seat, hinted = table.human_seat, table.state.hinted
        change = self.game.settle()
        if seat is None:
            self._save()
        else:
            self.recorder.store_hand(record, seat, change, hinted=hinted)

    def _between_hands(self) -> None:
        if self._notes.is_busy:  # Deal only once the bots have their notes, or a seed would not repeat.
            return
        if self.frame.story:
            self.news = results_of(self.frame, self._preferences.settings)
        if self._questions:
            self.last_questions, self._questions = self._questions, []
        self.between_hands.emit()
        if self.recorder.cannot_afford_the_table:
            self.table.leave(self.table.human_chair)
        news = self._to_announce(self.game.prepare_next_hand(self.recorder.bankroll))
        if self.game.is_over:
            self._ended = self.paused = True
            self.ended.emit()
            return
        table = self.table
        self.news += news
        if not self._is_nearly_out_of_chips:
            self._plays_on_short = False
        # Only a player who is in no hurry has the deal held up for the news.
        if not (news and self._bots_take_their_time):
            self._deal(news)
        if news and not self._beats:
            self._beats.append(Beat((), announcement(table, news)))
        if self._beats:
            self._show_next_beat()
        else:
            self.frame = waiting_table(table)
            self.prompt = self._question_about_chips
        self._save()
        self.standing_changed.emit()

    def _to_announce(self, news: TableNews) -> list[str]:
        own = []
        if news.own_rebuy:
            own = self._rebuy_news = ["You ran out of chips", news.own_rebuy + self._source_of_chips]
        elif news.own_top_up and isinstance(self.game, CashGame) and self.game.state.auto_top_up:
            self.news.append(news.own_top_up)  # Too frequent to pause for.
        elif news.own_top_up:
            own = [news.own_top_up]
        return [*own, *news.others]

    @property
    def _source_of_chips(self) -> str:
        purse = "career chips" if self.recorder.is_career else "bankroll"
        return f" from your {purse}" if isinstance(self.game, CashGame) and self.game.state.uses_bankroll else ""

    @property
    def _is_nearly_out_of_chips(self) -> bool:
        """And has more to bring to the table."""
        if not isinstance(game := self.game, CashGame):
            return False
        return self.table.human.stack < min(
            _NEARLY_GONE_BIG_BLINDS * self.table.config.big_blind,
            _NEARLY_GONE_SHARE_OF_BUY_IN * game.state.buy_ins.get(HUMAN_CHAIR, 0),
            game.stack_limit(self.recorder.bankroll),
        )

    @property
    def _question_about_chips(self) -> Prompt:
        """The deal waits for its answer."""
        human = self.table.human
        if not human.stack:
            return Prompt.REBUY
        is_asked = self._is_nearly_out_of_chips and not (self._plays_on_short or human.sitting_out)
        return Prompt.TOP_UP if is_asked else Prompt.NOTHING

    def _deal(self, news: list[str]) -> None:
        table, human = self.table, self.table.human
        self._unattended = self._unattended + 1 if human.sitting_out else 0
        if self._question_about_chips is not Prompt.NOTHING or self._unattended > MOST_UNATTENDED_HANDS:
            return
        if table.deal(datetime.now().astimezone().replace(microsecond=0)):
            self._wants_to_watch = self._skips_the_sweat = False
            self._since_the_fold.invalidate()
            self._queue_beats(hand_opening(table, self._rebuy_news or news))
            self._rebuy_news = []
            self.dealt.emit()

    def _question_for(self, seat: int) -> BotTurn:
        table = self.table
        memory = "" if self.recorder.is_match else self._profile.opponents.of(table.player_in(seat).name).memory
        # A player who has folded does not wait for bots to solve a pot among themselves.
        prizes, may_solve = prize_pool_at(self.game, table), self._bots_take_their_time
        self._questions.append(BotTurn(table, seat, prizes, memory=memory, may_solve=may_solve))
        return self._questions[-1]

    def _unasked_action(self) -> Action | None:
        """The player's standing answers, from the settings."""
        table, settings, own = self.table, self._preferences.settings, self.table.human_seat
        if table.offer and own is not None:
            choice = settings.straddle if table.offer is Offer.STRADDLE else settings.run_it_twice
            return None if choice is When.ASK else Reply(own, accepts=choice is When.ALWAYS)
        return None if table.deciding == (own,) and not settings.muck_losers else super()._unasked_action()

    def _hold_for(self, beat: Beat) -> int | None:
        usual = super()._hold_for(beat)
        if self._skips_the_sweat and beat.events and not beat.frame.awards:
            return None
        if not (usual and beat.events):
            return usual
        if not self.is_fast_forwarding:
            is_celebrated = (moment := self.moment) and moment.is_big
            return usual + (paced(_CELEBRATING_MS, self._preferences.settings.speed) if is_celebrated else 0)
        if not self._since_the_fold.isValid():
            self._since_the_fold.start()
        return quick_hold_time(beat, self._preferences.settings.speed, self._since_the_fold.elapsed()) or None

    @property
    def _bots_take_their_time(self) -> bool:
        return super()._bots_take_their_time and not self.is_fast_forwarding

    def _show_next_beat(self) -> None:
        if self._beats and self._bots_take_their_time and self._preferences.settings.speed is not Speed.NONE:
            self._beats.extendleft(reversed(list(card_by_card(self.frame, self._beats.popleft()))))
        super()._show_next_beat()
        if self._shows_an_ending:
            rest = self.table.cards_that_would_have_come()
            self.undealt = replace(self.frame, undealt=rest) if any(rest) else None
            self.asides = []
        elif self.is_fast_forwarding and not self._beats:
            self._think_ahead()

    def _think_ahead(self) -> None:
        """The next bot decides while the last beat is on show."""
        table = self.table
        if (turn := table.current_hand.turn) and not (table.offer or self._bot_is_thinking):
            self._ask_bot(turn.seat)

    @property
    def _shows_an_ending(self) -> bool:
        return bool(self.frame.awards) and not (self._beats or self.table.in_hand)

    def _wait_for_player(self) -> None:
        if not self._tick.isActive():
            self.table.hold_clock(self.clock_is_held)  # In a tournament this may be a new table.
            self.table.tell_time(self.now())
            self._tick.start()
            super()._wait_for_player()

    def _end_prompt(self) -> None:
        super()._end_prompt()
        self._tick.stop()

    def _on_tick(self) -> None:
        if self.table.state.clock is None:
            return
        if expiry := self.table.tell_time(self.now()):
            self.act(expiry)
        else:
            self._save()
            self.ticked.emit()

    def _save(self) -> None:
        self._account.save_game(save(self.game))
