"""The coach beside the replayer: a grade for each of a seat's decisions, and the one on show in full."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QWidget

from rundown_bots.coach.verdicts import GradedDecision, Review
from rundown_bots.prize_pool import PrizePool
from rundown_desktop.coach.advice_view import wrapping
from rundown_desktop.coach.graded_log import GradedLog
from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_engine.cards import UNKNOWN
from rundown_engine.draws import describe
from rundown_engine.history.record import HandRecord

if TYPE_CHECKING:
    from rundown_bots.coach.moments import Moment

_REVIEW_AFTER_MS = 80  # Until the table is drawn, the review would compete with that.
_STRIP_HEIGHT = 34


class _FirstLook(NamedTuple):
    """With what a deeper look needs."""

    review: Review
    moments: dict[int, "Moment"]
    habits: Sequence[str]
    prizes: PrizePool | None


def _first_look(record: HandRecord, seat: int) -> _FirstLook:
    from rundown_bots.coach.balanced import Depth  # numpy loads on the thread that first needs it.
    from rundown_bots.coach.review import moments_of, prizes_of, review

    found = review(record, seat, depth=Depth.FIRST_LOOK)
    moments = {moment.place: moment for moment in moments_of(record, seat)} if found.decisions else {}
    return _FirstLook(found, moments, record.habits, prizes_of(record))


class ReplayCoach(GradedLog):
    """A decision's review opens under the hand's log at the step where the seat is to decide."""

    step_chosen = Signal(int)

    def __init__(self, preferences: Preferences, log: QWidget) -> None:
        super().__init__(log)
        self._preferences = preferences
        self._record: HandRecord | None = None
        self._steps: Sequence[Beat] = ()
        self._seat = self._step = 0
        self._all_cards = self._playing = False
        self.review: Review | None = None
        self._delay = QTimer(self, singleShot=True, interval=_REVIEW_AFTER_MS)
        self._delay.timeout.connect(self._start_review)

        self.held = wrapping("warning")
        self.below_advice.addWidget(self.held)
        self.next = KeyButton("Next mistake", "M", partial(self._go_on, faults_only=True))
        self.next.setStyleSheet("padding: 4px 8px 0 0; font-size: 13px")
        self.next.setFixedSize(112, _STRIP_HEIGHT)
        self.strip.addWidget(self.next)
        self.strip.addStrut(_STRIP_HEIGHT)
        add_shortcut(self, "D", partial(self._go_on, faults_only=False))
        self.chosen.connect(lambda place: self.step_chosen.emit(self._step_before(place)))
        self.sharpened.connect(self._show_review)

    @property
    def by_step(self) -> dict[int, GradedDecision]:
        return {self._step_before(place): decision for place, decision in self.decisions.items()}

    def show_hand(self, record: HandRecord, seat: int, steps: Sequence[Beat], *, all_cards: bool) -> None:
        self._steps, self._all_cards = steps, all_cards
        if record is not self._record or seat != self._seat:
            self._record, self._seat, self.review = record, seat, None
            self.clear()
            self._delay.start()
        self._show_status()

    def _step_before(self, place: int) -> int:
        return max(0, sum(len(beat.frame.story) <= place for beat in self._steps) - 1)

    def _start_review(self) -> None:
        if record := self._record:
            self.jobs.first(partial(_first_look, record, self._seat), self._take)

    def _take(self, look: _FirstLook) -> None:
        self.review = look.review
        for decision in look.review.decisions:
            self.add(look.moments[decision.place], decision, look.habits, look.prizes)
        self._show_review()

    def _show_review(self) -> None:
        if self.review:
            self.review = Review(self._seat, tuple(self.decisions.values()), self.review.message)
        self._show_status()
        self.show_step(self._step, playing=self._playing)

    def _show_status(self) -> None:
        has_faults = any(decision.grade.is_fault for decision in self.decisions.values())
        self.next.setVisible(has_faults)
        if self.review is None:
            self.status.setText("Reviewing…")
        elif self.sharpening:
            self.status.setText("" if has_faults and len(self.marks) > 3 else "Sharpening…")
        else:
            self.status.setText(self.review.message or ("" if has_faults else "No mistakes"))

    def show_step(self, step: int, *, playing: bool) -> None:
        self._step, self._playing = step, playing
        if decision := None if playing else self.by_step.get(step):
            frame = self._steps[step].frame
            self.show_decision(decision.place, frame, self._seat, self._preferences.settings)
            self._show_held(frame)
        else:
            self.hide_decision()

    def _show_held(self, frame: Frame) -> None:
        """What the opponents really held. It is shown apart from the grade, which did not use it."""
        lines = []
        for seat, name in enumerate(frame.names):
            hole = self._record.hand.playing_cards(seat) if self._record else ()
            if seat != self._seat and frame.seats[frame.chairs[seat]].in_hand and hole and UNKNOWN not in hole:
                lines.append(f"{name}: {describe(frame.game, hole, frame.board)}")
        self.held.setVisible(bool(lines))
        asked = "\n".join(["Really held, unknown to the grade", *lines])
        self.held.setText(asked if self._all_cards else "All cards (A) shows what was really held.")

    def _go_on(self, *, faults_only: bool) -> None:
        steps = [step for step, decision in self.by_step.items() if decision.grade.is_fault or not faults_only]
        if steps:
            self.step_chosen.emit(next((step for step in steps if step > self._step), steps[0]))
