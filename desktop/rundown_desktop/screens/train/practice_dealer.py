"""Runs one practice hand: no clock, and nothing stored."""

from collections import deque
from functools import partial

from PySide6.QtCore import QObject, QTimer, Signal

from rundown_bots.coach.drills.attempt import Attempt
from rundown_desktop.felt.frame import Beat, Frame, beats, opening_frame
from rundown_desktop.felt.motion import hold_time, paced
from rundown_desktop.services.library import Library
from rundown_desktop.services.worker import Worker
from rundown_desktop.table.director import BOT_THINKING_MS
from rundown_engine.actions import Action
from rundown_engine.hand import Phase
from rundown_engine.view import SeatView, seen_by, view_of


class PracticeDealer(QObject):
    beat_shown = Signal(Beat)
    changed = Signal()

    def __init__(self, attempt: Attempt, library: Library, worker: Worker, parent: QObject) -> None:
        super().__init__(parent)
        self.attempt, self.hand = attempt, attempt.record.hand
        self.question: SeatView | None = None
        """While it is the player's turn."""
        self.is_over = False
        self._library, self._worker = library, worker
        self._beats: deque[Beat] = deque()
        self._stopped = self._asking = self._rushing = False
        self._wait = QTimer(self, singleShot=True)
        self._wait.timeout.connect(self._advance)
        # What was set up is the spot itself, so it is on the table at once.
        while not (self.hand.to_show or self.hand.finished) and (action := attempt.automatic_action(self.hand)):
            self.hand = self.hand.apply(action)
        self.frame = self._opening
        self._queue()
        self.frame = self._beats[-1].frame
        self._beats.clear()

    @property
    def _opening(self) -> Frame:
        return opening_frame(self.attempt.record, self.attempt.record.chairs[self.attempt.seat])

    @property
    def face_up(self) -> Frame:
        """The table with every card that was dealt."""
        return list(beats(self._opening, self.hand.log))[-1].frame

    @property
    def to_act(self) -> tuple[int, ...]:
        waiting = self.question or self._asking
        return (self.frame.chairs[self.attempt.deciding(self.hand)],) if waiting else ()

    def start(self) -> None:
        self._advance()

    def stop(self) -> None:
        self._stopped = True
        self._wait.stop()

    def act(self, action: Action) -> None:
        if self.question:
            self.question = None
            self._apply(action)

    def skip(self) -> None:
        """Cut the present pause short. Once out of the hand, finish it at once."""
        self._rushing = not self.frame.seats[self.frame.own_chair].in_hand
        if self._wait.isActive():
            self._wait.start(0)

    def _apply(self, action: Action) -> None:
        self._asking = False
        self.hand = self.hand.apply(action)
        self._queue()
        if not self._wait.isActive():
            self._advance()

    def _queue(self) -> None:
        unseen = self.hand.log[len(self.frame.story) :]
        self._beats += beats(self.frame, (seen_by(self.attempt.seat, event) for event in unseen))

    def _advance(self) -> None:
        if self._stopped or self._asking:
            return
        settings, hand = self._library.settings, self.hand
        hurrying = self._rushing or (settings.finish_after_fold and not hand.round.live[self.attempt.seat])
        if self._beats:
            beat = self._beats.popleft()
            self.frame = beat.frame
            if not hurrying:
                self.beat_shown.emit(beat)
            self.is_over = hand.finished and not self._beats
            if not self.is_over:
                self._wait.start(0 if hurrying else hold_time(beat, settings.speed))
        elif hand.finished:
            self.is_over = True
        elif action := self.attempt.automatic_action(hand):
            self._apply(action)
            return
        elif self.attempt.deciding(hand) == self.attempt.seat:
            self.question = view_of(hand, self.attempt.seat)
        else:
            self._asking = True
            self._worker.run(partial(self.attempt.bot_action, hand), self._on_bot_answered)
            if not hurrying and hand.phase is not Phase.ARRANGING:
                self._wait.start(paced(BOT_THINKING_MS, settings.speed))
        self.changed.emit()

    def _on_bot_answered(self, action: Action) -> None:
        if not self._stopped:
            self._apply(action)
