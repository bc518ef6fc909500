"""Runs a live table: shows each beat in turn, asks the bots, wakes the clock and stores what happens."""

import time
from collections import deque
from collections.abc import Callable
from dataclasses import replace
from datetime import datetime
from enum import Enum, auto
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from rundown_bots.autoplay import Question, habits_at, standing_at, take_notes
from rundown_desktop.felt.frame import Beat, Frame, beats
from rundown_desktop.felt.motion import hold_time, paced
from rundown_desktop.services.library import Library
from rundown_desktop.services.worker import Worker
from rundown_desktop.table.seating import announcement, button_draw, hand_opening, results_of, waiting_table
from rundown_engine.actions import Action, Muck
from rundown_engine.cards import Cards
from rundown_engine.hand import Hand, Phase
from rundown_engine.table.live import LiveGame, save
from rundown_engine.table.table import Table
from rundown_engine.view import SeatView, seen_by, view_of

CLOCK_TICK_MS = 500
BOT_THINKING_MS = 520
# After this many hands without the player, the table stops dealing until they are back.
MOST_UNATTENDED_HANDS = 12


class Prompt(Enum):
    """What the table needs from the player."""

    NOTHING = auto()
    BET = auto()
    ARRANGE = auto()
    SHOW_OR_MUCK = auto()
    REBUY = auto()


_PROMPTS = {Phase.BETTING: Prompt.BET, Phase.ARRANGING: Prompt.ARRANGE, Phase.SHOWDOWN: Prompt.SHOW_OR_MUCK}


class Director(QObject):
    """The table itself runs at most one action ahead of `frame`, which is what the player has been shown."""

    beat_shown = Signal(Beat)
    changed = Signal()
    prompted = Signal()
    ticked = Signal()
    standing_changed = Signal()
    """Between hands, once the last award has been shown and results may be told."""
    between_hands = Signal()
    dealt = Signal()
    ended = Signal()
    """The game is over, and whoever started it must now clear or finish its saved copy."""

    def __init__(self, game: LiveGame, library: Library, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.game = game
        self.now: Callable[[], float] = time.monotonic
        self.prompt = Prompt.NOTHING
        self.paused = False
        self.news: list[str] = []
        self.to_act: tuple[int, ...] = ()
        self.last_questions: list[Question] = []
        """The bots' decisions in the last hand that has been shown to its end."""
        self._questions: list[Question] = []
        self._library, self._worker = library, worker
        self._beats: deque[Beat] = deque()
        self._rushing = self._ended = False
        self._unattended = 0
        self._asking = False
        self._answer: Action | None = None
        self._wait = QTimer(self, singleShot=True)
        self._wait.timeout.connect(self._advance)
        self._tick = QTimer(self, interval=CLOCK_TICK_MS)
        self._tick.timeout.connect(self._on_tick)

        self.frame = self._newest = waiting_table(self.table)
        if self.table.in_hand and self.table.hand:
            self._queue(hand_opening(self.table), self.table.hand)
            self.frame = self._newest
            self._beats.clear()
        elif not self.table.state.hand_number:
            self._beats.append(Beat((), button_draw(self.table)))

    def start(self) -> None:
        self._save()
        self._advance()

    # What the screen may know.

    @property
    def table(self) -> Table:
        return self.game.table

    @property
    def view(self) -> SeatView | None:
        hand, seat = self.table.hand, self.table.human_seat
        return view_of(hand, seat) if hand and seat is not None else None

    @property
    def is_live(self) -> bool:
        """Whether the player is still in the hand, as far as they have been shown."""
        seat = self.frame.seats.get(self.frame.own_chair)
        return bool(seat and seat.in_hand and self.frame.total_pot)

    @property
    def is_due(self) -> bool:
        """Whether the player has a turn coming in this betting round."""
        hand, seat = self.table.hand, self.table.human_seat
        return bool(hand and hand.turn and seat is not None and hand.round.is_due(seat))

    # What the player does.

    def act(self, action: Action) -> None:
        if self.prompt is not Prompt.NOTHING and not self.paused:
            self._apply(action)
            self._go_on()

    def pick(self, pair: Cards) -> None:
        if self.prompt is Prompt.ARRANGE:
            self.table.pick(pair)
            self._save()

    def note_hint(self) -> None:
        self.table.state.hinted = True
        self._save()

    def skip(self) -> None:
        """Cut the present pause short. Once out of the hand, finish it at once."""
        if not self.paused and self.prompt is Prompt.NOTHING:
            self._rushing = not self.is_live
            self._wait.stop()
            self._advance()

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

    def rearrange(self, change: Callable[[], object]) -> None:
        """Make a change to the game from outside the hand, such as sitting out or asking for chips."""
        change()
        self._unattended = 0
        if self.table.human.away or self.prompt is Prompt.REBUY:
            self._end_prompt()
        self._save()
        self._go_on()

    def leave(self) -> None:
        self.paused = False
        self.rearrange(partial(self.table.leave, self.table.human_chair))

    # The loop.

    def _go_on(self) -> None:
        if self._wait.isActive() or self.paused:
            self.changed.emit()
        else:
            self._advance()

    def _advance(self) -> None:
        if self.paused:
            return
        if self._beats:
            self._show(self._beats.popleft())
        elif not self.table.in_hand:
            self._between_hands()
        elif action := self._take_answer() or self.table.automatic_action():
            self._apply(action)
            self._show(self._beats.popleft())
        else:
            self._ask()
        self.changed.emit()

    def _show(self, beat: Beat) -> None:
        self.frame = beat.frame
        if self.prompt is not Prompt.ARRANGE:
            self.to_act = ()
        if beat.events and self._hurrying:
            self._wait.start(0)
        else:
            self.beat_shown.emit(beat)
            self._wait.start(hold_time(beat, self._library.settings.speed))

    @property
    def _hurrying(self) -> bool:
        human, own = self.table.human, self.frame.seats[self.frame.own_chair]
        if own.in_hand:
            return self._rushing and bool(self.frame.awards)
        wants_cards = self._library.settings.finish_after_fold or self.table.human_seat is None
        return self._rushing or human.leaving or (wants_cards and not human.sitting_out)

    def _apply(self, action: Action) -> None:
        table = self.table
        hand = table.act(action)
        while hand.phase is Phase.HOLE_CARDS and (deal := table.automatic_action()):  # All cards come as one beat.
            hand = table.act(deal)
        if (
            hand.phase is not Phase.ARRANGING
            or table.human_seat not in table.deciding
            or self.prompt is not Prompt.ARRANGE
        ):
            self._end_prompt()
        self._queue(self._newest, hand)
        if not hand.finished:
            self._save()
            return
        record = replace(table.record(), habits=habits_at(table))
        take_notes(table)
        change = self.game.settle()
        if table.human_seat is None:
            self._save()
        else:
            self._library.store_hand(self.game.state.id, record, change, save(self.game))

    def _queue(self, frame: Frame, hand: Hand) -> None:
        seat = self.table.human_seat
        self._beats += beats(frame, (seen_by(seat, event) for event in hand.log[len(frame.story) :]))
        self._newest = self._beats[-1].frame

    def _between_hands(self) -> None:
        self._rushing = False
        if self.frame.story:
            self.news = results_of(self.frame, self._library.settings)
        if self._questions:
            self.last_questions, self._questions = self._questions, []
        self.between_hands.emit()
        news = self.game.prepare_next_hand(self._library.bankroll)
        if self.game.is_over:
            self._ended = self.paused = True
            self.ended.emit()
            return
        table, human = self.table, self.table.human
        if news:
            self.news += news
            self._beats.append(Beat((), announcement(table, news)))
        else:
            self._unattended = self._unattended + 1 if human.sitting_out else 0
            dealing = human.stack and self._unattended <= MOST_UNATTENDED_HANDS
            if hand := table.deal(datetime.now().astimezone().replace(microsecond=0)) if dealing else None:
                self._queue(hand_opening(table), hand)
                self.dealt.emit()
        if self._beats:
            self._show(self._beats.popleft())
        else:
            self.frame = waiting_table(table)
            self.prompt = Prompt.NOTHING if human.stack else Prompt.REBUY
        self._save()
        self.standing_changed.emit()

    def _ask(self) -> None:
        table, hand = self.table, self.table.current_hand
        deciding, own = table.deciding, table.human_seat
        mucks_unasked = deciding != (own,) or self._library.settings.muck_losers
        if hand.phase is Phase.SHOWDOWN and mucks_unasked:
            self._apply(Muck(deciding[0]))
            self._show(self._beats.popleft())
            return
        self.to_act = tuple(table.chairs[seat] for seat in deciding)
        bot = next((seat for seat in deciding if seat != own), None)
        if bot is not None and not self._asking:
            self._ask_bot(bot)
        if own in deciding and not self._tick.isActive():
            table.tell_time(self.now())
            self._tick.start()
            if self.prompt is Prompt.NOTHING:
                self.prompt = _PROMPTS[hand.phase]
                self.prompted.emit()

    def _ask_bot(self, seat: int) -> None:
        self._asking = True
        self._questions.append(Question(self.table, seat, standing_at(self.game, self.table)))
        self._worker.run(self._questions[-1].answer, self._bot_answered)
        # Everyone arranges at once, so the bots do not each take their time in turn.
        if not self._hurrying and self.table.current_hand.phase is not Phase.ARRANGING:
            self._wait.start(paced(BOT_THINKING_MS, self._library.settings.speed))

    def _bot_answered(self, action: Action) -> None:
        self._answer = action
        if not self.paused:
            self._go_on()

    def _take_answer(self) -> Action | None:
        answer, self._answer = self._answer, None
        self._asking = self._asking and answer is None
        return answer

    def _on_tick(self) -> None:
        if self.table.state.clock is None:
            return
        if expiry := self.table.tell_time(self.now()):
            self.act(expiry)
        else:
            self._save()
            self.ticked.emit()

    def _end_prompt(self) -> None:
        self.prompt = Prompt.NOTHING
        self._tick.stop()

    def _save(self) -> None:
        self._library.save_game(save(self.game))
