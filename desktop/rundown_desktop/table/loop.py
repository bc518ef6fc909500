"""The one loop of live play and practice: show each beat in turn, then ask whoever has to decide."""

from collections import deque
from enum import Enum, auto

from PySide6.QtCore import QObject, QTimer, Signal

from rundown_bots.autoplay import BotTurn
from rundown_desktop.felt.frame import Beat, Frame, beats
from rundown_desktop.felt.motion import hold_time, paced
from rundown_desktop.services.jobs import JobQueue, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.settings import AfterFold
from rundown_engine.actions import Action, DealHole, Muck
from rundown_engine.hand import Phase
from rundown_engine.table.options import Offer
from rundown_engine.table.table import Table
from rundown_engine.view import SeatView, seen_by, view_of

BOT_THINKING_MS = 520
BOTS_QUEUE = JobQueue()
"""For all that the bots at the player's table load, decide and learn, which must happen in order."""


class Prompt(Enum):
    """What the table needs from the player."""

    NOTHING = auto()
    BET = auto()
    ARRANGE = auto()
    SHOW_OR_MUCK = auto()
    REBUY = auto()
    TOP_UP = auto()
    STRADDLE = auto()
    RUN_IT_TWICE = auto()


_PROMPTS: dict[Phase | Offer, Prompt] = {
    Offer.STRADDLE: Prompt.STRADDLE,
    Offer.RUN_IT_TWICE: Prompt.RUN_IT_TWICE,
    Phase.BETTING: Prompt.BET,
    Phase.ARRANGING: Prompt.ARRANGE,
    Phase.SHOWDOWN: Prompt.SHOW_OR_MUCK,
}


class TableLoop(QObject):
    """The table itself runs at most one action ahead of `frame`, which is what the player has been shown.

    Every bot is asked through `BotTurn`, which answers with a legal action even if the bot fails.
    """

    beat_shown = Signal(Beat)
    beat_skipped = Signal(Beat)
    changed = Signal()
    prompted = Signal()

    to_act: tuple[int, ...] = ()
    """The chairs that the table is waiting for."""

    def __init__(self, frame: Frame, preferences: Preferences, parent: QObject) -> None:
        super().__init__(parent)
        self.frame = self._last_queued = frame
        self.prompt = Prompt.NOTHING
        self.paused = False
        self._preferences = preferences
        self._beats: deque[Beat] = deque()
        self._skipping = self._bot_is_thinking = False
        self._is_catching_up = False
        """While beats are skipped for a player who has folded. Painting each would take most of the time."""
        self._bots_answer: Action | None = None
        self._wait = QTimer(self, singleShot=True)
        self._wait.timeout.connect(self._advance)

    @property
    def table(self) -> Table:
        raise NotImplementedError

    @property
    def view(self) -> SeatView | None:
        hand, seat = self.table.hand, self.table.human_seat
        return view_of(hand, seat) if hand and seat is not None else None

    @property
    def is_live(self) -> bool:
        """Whether the player is still in the hand, as far as they have been shown."""
        seat = self.frame.seats.get(self.frame.own_chair)
        return bool(seat and seat.in_hand and self.frame.total_pot)

    def start(self) -> None:
        self._advance()

    def act(self, action: Action) -> None:
        if self.prompt is not Prompt.NOTHING and not self.paused:
            self._apply(action)
            self._go_on()

    def skip(self) -> None:
        """Cut the present pause short. Once out of the hand, finish it at once."""
        if not self.paused and self.prompt is Prompt.NOTHING:
            self._skipping = not self.is_live
            self._wait.stop()
            self._advance()

    # What a kind of table may add.

    def _after_action(self) -> None:
        """The table has taken an action, which has yet to be shown."""

    def _between_hands(self) -> None:
        """Nothing is left to show, and no hand is being played."""

    def _question_for(self, seat: int) -> BotTurn:
        return BotTurn(self.table, seat)

    def _unasked_action(self) -> Action | None:
        """A decision that nobody is asked for: here, mucking a beaten hand."""
        table = self.table
        return Muck(table.deciding[0]) if table.current_hand.phase is Phase.SHOWDOWN and not table.offer else None

    def _wait_for_player(self) -> None:
        self._is_catching_up = False
        if self.prompt is Prompt.NOTHING:
            self.prompt = _PROMPTS[self.table.offer or self.table.current_hand.phase]
            self.prompted.emit()

    def _end_prompt(self) -> None:
        self.prompt = Prompt.NOTHING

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
            self._show_next_beat()
        elif not self.table.in_hand:
            self._skipping = self._is_catching_up = False
            self._between_hands()
        elif action := self._take_bots_answer() or self.table.automatic_action() or self._unasked_action():
            self._apply(action)
            self._show_next_beat()
        else:
            self._ask()
        if not self._is_catching_up:
            self.changed.emit()

    def _show_next_beat(self) -> None:
        if not self._beats:  # Not every action has something to show.
            self._wait.start(0)
            return
        beat = self._beats.popleft()
        self.frame = beat.frame
        if self.prompt is not Prompt.ARRANGE:
            self.to_act = ()
        hold = self._hold_for(beat)
        (self.beat_skipped if hold is None else self.beat_shown).emit(beat)
        self._wait.start(hold or 0)
        self._is_catching_up = hold is None and not (self.is_live or beat.frame.awards)

    def _hold_for(self, beat: Beat) -> int | None:
        """In milliseconds. None skips the beat."""
        return None if beat.events and self._is_hurrying else hold_time(beat, self._preferences.settings.speed)

    @property
    def _bots_take_their_time(self) -> bool:
        return not self._is_hurrying

    @property
    def _is_hurrying(self) -> bool:
        human, own = self.table.human, self.frame.seats[self.frame.own_chair]
        if human.leaving:
            return True
        if own.in_hand:
            return self._skipping and bool(self.frame.awards)
        wants_cards = self._preferences.settings.after_fold is AfterFold.SKIP or self.table.human_seat is None
        return self._skipping or (wants_cards and not human.sitting_out)

    def _apply(self, action: Action) -> None:
        table = self.table
        hand = table.act(action)
        # All cards come as one beat.
        while isinstance(action, DealHole) and hand.phase is Phase.HOLE_CARDS and (deal := table.automatic_action()):
            hand = table.act(deal)
        arranging = self.prompt is Prompt.ARRANGE and hand.phase is Phase.ARRANGING
        if not (arranging and table.human_seat in table.deciding):
            self._end_prompt()
        self._queue_beats(self._last_queued)
        self._after_action()

    def _queue_beats(self, frame: Frame) -> None:
        """All that has happened in the hand since this frame."""
        seat, unseen = self.table.human_seat, self.table.current_hand.log[len(frame.story) :]
        self._beats += beats(frame, (seen_by(seat, event) for event in unseen))
        self._last_queued = self._beats[-1].frame if self._beats else frame

    def _join_hand(self, opening: Frame) -> None:
        """Put a hand that is under way on the table at once."""
        self._queue_beats(opening)
        self.frame = self._last_queued
        self._beats.clear()

    def _ask(self) -> None:
        table = self.table
        deciding, own = table.deciding, table.human_seat
        self.to_act = tuple(table.chairs[seat] for seat in deciding)
        bot = next((seat for seat in deciding if seat != own), None)
        if bot is not None and not self._bot_is_thinking:
            self._ask_bot(bot)
        if own in deciding:
            self._wait_for_player()

    def _ask_bot(self, seat: int) -> None:
        self._bot_is_thinking = True
        run_job(self, self._question_for(seat).answer, self._on_bot_answered, queue=BOTS_QUEUE)
        # Everyone arranges at once, so the bots do not each take their time in turn.
        if self._bots_take_their_time and self.table.current_hand.phase is not Phase.ARRANGING:
            self._wait.start(paced(BOT_THINKING_MS, self._preferences.settings.speed))

    def _on_bot_answered(self, action: Action) -> None:
        self._bots_answer = action
        if not self.paused:
            self._go_on()

    def _take_bots_answer(self) -> Action | None:
        answer, self._bots_answer = self._bots_answer, None
        if answer:
            self._bot_is_thinking = False
        return answer
