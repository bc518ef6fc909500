"""A hand's action list with a seat's grades: a mark for each decision above it, and one decision in full below."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QFrame, QWidget

from rundown_bots.coach.verdicts import Grade, GradedDecision
from rundown_bots.prize_pool import PrizePool
from rundown_desktop import theme
from rundown_desktop.coach.advice_view import AdviceView, wrapping
from rundown_desktop.coach.coach_jobs import CoachJobs, can_sharpen
from rundown_desktop.coach.words import GRADE_COLOURS, action_in_past_tense
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import STRETCH, column, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.form import scrolling
from rundown_engine.naming import SECOND_PERSON

if TYPE_CHECKING:
    from rundown_bots.coach.moments import Moment

_ROOM_FOR_MARKS = 170
_SHORTEST_LOG = 88
_MARK_SIZE = 26


class GradedLog(QWidget):
    chosen = Signal(int)
    """With the place in the log of a decision whose mark was pressed."""
    sharpened = Signal()

    def __init__(self, log: QWidget) -> None:
        super().__init__()
        self.jobs = CoachJobs(self)
        self.decisions: dict[int, GradedDecision] = {}
        """By their place in the log."""
        self.sharpening: set[int] = set()
        """The places of those whose deeper look is still to come."""
        self.marks: list[KeyButton] = []
        self._first_grades: dict[int, Grade] = {}
        self._on_show: int | None = None

        self.status, self.view = wrapping("quiet"), AdviceView()
        self._marks = row(spacing=3)
        self.strip = row(self._marks, self.status, spacing=6)
        self.strip.setStretch(1, 1)
        self.strip.addStrut(_MARK_SIZE)
        self.below_advice = column()
        page = QWidget()
        page.setLayout(column(self.view, self.below_advice, STRETCH))
        page.setContentsMargins(0, 5, 6, 0)
        self.advice_area = scrolling(page)
        self.advice_area.setFrameShape(QFrame.Shape.NoFrame)
        self.advice_area.setStyleSheet(f"QScrollArea {{ border-top: 1px solid {theme.EDGE}; }}")
        self.advice_area.hide()
        log.setMinimumHeight(_SHORTEST_LOG)
        layout = column(self.strip, log, self.advice_area, spacing=4)
        layout.setStretch(1, 1)
        layout.setStretch(2, 3)
        self.setLayout(layout)

    def clear(self) -> None:
        self.jobs.drop()
        self.decisions, self.sharpening, self._first_grades = {}, set(), {}
        while self.marks:
            mark = self.marks.pop()
            mark.hide()
            mark.deleteLater()
        self.hide_decision()

    def add(
        self, moment: "Moment", decision: GradedDecision, habits: Sequence[str] = (), prizes: PrizePool | None = None
    ) -> None:
        """A first look, which is then sharpened, with the same habits and prizes, if a solve can do better."""
        self.decisions[decision.place], self._first_grades[decision.place] = decision, decision.grade
        letter = "S" if decision.played.holdem else decision.advice.street.label[0]
        self.marks.append(KeyButton(letter, action=partial(self.chosen.emit, decision.place)))
        self._marks.addWidget(self.marks[-1])
        self._colour_marks()
        if can_sharpen(moment.view):
            self.sharpening.add(decision.place)
            look = partial(_deep_look, moment, habits, prizes, decision.advice.left_out)
            self.jobs.deeper(moment.view, look, self._take_sharper)

    def show_decision(self, place: int, frame: Frame, seat: int, settings: Settings) -> None:
        decision, name = self.decisions[place], frame.names[seat]
        done = action_in_past_tense(decision.played, frame.amounts(settings.in_big_blinds))
        heading = f"{decision.advice.street.label}: {'you' if name == SECOND_PERSON else name} {done}"
        self.view.show_advice(heading, decision.advice, decision.grade, frame, settings)
        first_grade = self._first_grades[place]
        if place in self.sharpening:
            self.view.show_progress("sharpening…")
        elif first_grade.is_fault != decision.grade.is_fault:
            self.view.show_progress(f"first look: {first_grade}")
        if place != self._on_show:
            self.advice_area.verticalScrollBar().setValue(0)
        self._on_show = place
        self.advice_area.show()

    def hide_decision(self) -> None:
        self._on_show = None
        self.advice_area.hide()

    def _take_sharper(self, decision: GradedDecision) -> None:
        self.decisions[decision.place] = decision
        self.sharpening.discard(decision.place)
        self._colour_marks()
        self.sharpened.emit()

    def _colour_marks(self) -> None:
        """A fault is square as well as coloured."""
        for mark, decision in zip(self.marks, self.decisions.values(), strict=True):
            said = f"{decision.advice.street.label}: {decision.grade.value}"
            mark.setToolTip(said)
            mark.setAccessibleName(said)
            width = max(8, min(_MARK_SIZE, _ROOM_FOR_MARKS // len(self.marks) - 3))
            mark.setFixedSize(width, _MARK_SIZE)
            look = f"background: {GRADE_COLOURS[decision.grade]}; color: {theme.GROUND}; padding: 0"
            radius = 2 if decision.grade.is_fault else width // 2
            mark.setStyleSheet(f"QPushButton {{ {look}; border-radius: {radius}px; }}")


def _deep_look(
    moment: "Moment", habits: Sequence[str], prizes: PrizePool | None, left_out: tuple[str, ...]
) -> GradedDecision:
    from rundown_bots.coach.balanced import Depth  # numpy loads on the thread that first needs it.
    from rundown_bots.coach.review import judge

    return judge(moment, habits=habits, prizes=prizes, depth=Depth.DEEP, left_out=left_out)
