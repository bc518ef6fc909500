"""The coach beside the replayer: a grade for each of a seat's decisions, and the one on show in full."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from rundown_bots.coach.verdicts import Decision, Review
from rundown_desktop import theme
from rundown_desktop.coach.advice_view import AdviceView, wrapping
from rundown_desktop.coach.words import GRADE_COLOURS, deed
from rundown_desktop.felt.frame import Beat, Frame
from rundown_desktop.services.library import Library
from rundown_desktop.services.worker import Worker
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton, add_shortcut
from rundown_desktop.widgets.form import scrolling
from rundown_engine.cards import UNKNOWN
from rundown_engine.draws import describe
from rundown_engine.history.record import HandRecord
from rundown_engine.naming import SECOND_PERSON

_ROOM_FOR_MARKS = 180
_REVIEW_AFTER_MS = 80  # Until the table is drawn, the review would compete with that.


class ReplayCoach(QWidget):
    """It takes the place of the hand's log at the steps where the seat is to decide."""

    step_chosen = Signal(int)

    def __init__(self, library: Library, log: QWidget) -> None:
        super().__init__()
        self._library, self._worker = library, Worker("coach", self)
        self._record: HandRecord | None = None
        self._steps: Sequence[Beat] = ()
        self._seat = self._step = 0
        self._all_cards = self._playing = False
        self.review: Review | None = None
        self.by_step: dict[int, Decision] = {}
        self.marks: list[KeyButton] = []

        self.status, self.view, self.held = wrapping("quiet"), AdviceView(), wrapping("warning")
        self.next = KeyButton("Next mistake", "M", partial(self._go_on, faults_only=True))
        self.next.setProperty("tight", True)
        self.next.setFixedSize(112, 38)
        self._marks = row(spacing=3)
        page = QWidget()
        page.setLayout(column(self.view, self.held, STRETCH))
        page.setContentsMargins(0, 0, 6, 0)
        self._advice_page, self._log, self._pages = scrolling(page), log, QStackedWidget()
        self._pages.addWidget(log)
        self._pages.addWidget(self._advice_page)
        strip = row(self._marks, self.status, self.next, spacing=6)
        strip.setStretch(1, 1)
        layout = column(strip, self._pages)
        layout.setStretch(1, 1)
        self.setLayout(layout)
        add_shortcut(self, "D", partial(self._go_on, faults_only=False))

    def show_hand(self, record: HandRecord, seat: int, steps: Sequence[Beat], *, all_cards: bool) -> None:
        self._steps, self._all_cards = steps, all_cards
        if record is not self._record or seat != self._seat:
            self._record, self._seat, self.review = record, seat, None
            start = partial(self._worker.run, partial(self._review, record, seat), partial(self._take, record, seat))
            QTimer.singleShot(_REVIEW_AFTER_MS, self, start)
        self._show_marks()

    def _review(self, record: HandRecord, seat: int) -> Review | None:
        from rundown_bots.coach.review import review

        return review(record, seat) if record is self._record and seat == self._seat else None

    def _take(self, record: HandRecord, seat: int, review: Review | None) -> None:
        if review and record is self._record and seat == self._seat:
            self.review = review
            self._show_marks()
            self.show_step(self._step, playing=self._playing)

    def _show_marks(self) -> None:
        decisions = self.review.decisions if self.review else ()
        lengths = [len(beat.frame.story) for beat in self._steps]
        self.by_step = {max(0, sum(length <= each.place for length in lengths) - 1): each for each in decisions}
        while self.marks:
            self.marks.pop().deleteLater()
        for step, decision in self.by_step.items():
            mark = KeyButton(
                "S" if decision.played.holdem else decision.advice.street.label[0],
                action=partial(self.step_chosen.emit, step),
            )
            said = f"{decision.advice.street.label}: {decision.grade.value}"
            mark.setToolTip(f"{said} (D goes to the next decision)")
            mark.setAccessibleName(said)
            mark.setFixedSize(min(26, _ROOM_FOR_MARKS // len(self.by_step) - 3), 26)
            mark.setStyleSheet(
                f"QPushButton {{ background: {GRADE_COLOURS[decision.grade]}; color: {theme.GROUND}; padding: 0; }}"
            )
            self._marks.addWidget(mark)
            self.marks.append(mark)
        faults = sum(decision.grade.is_fault for decision in decisions)
        self.next.setVisible(bool(faults))
        self.status.setText(
            "Reviewing…" if self.review is None else self.review.message or "No mistakes" * (not faults)
        )

    def show_step(self, step: int, *, playing: bool) -> None:
        self._step, self._playing = step, playing
        decision = None if playing else self.by_step.get(step)
        self._pages.setCurrentWidget(self._advice_page if decision else self._log)
        if decision:
            frame, settings = self._steps[step].frame, self._library.settings
            who = frame.names[self._seat].replace(SECOND_PERSON, "you", frame.names[self._seat] == SECOND_PERSON)
            done = deed(decision.played, frame.amounts(settings.in_big_blinds))
            self.view.show_advice(
                f"{decision.advice.street.label}: {who} {done}", decision.advice, decision.grade, frame, settings
            )
            self._show_held(frame)

    def _show_held(self, frame: Frame) -> None:
        """Apart from the grade, which knew none of it."""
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

    def shut_down(self) -> None:
        self._record = None
        self._worker.close(cancel=True)
