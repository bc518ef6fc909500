"""A hand's action list with a seat's grades: a mark for each decision above it, and one decision in full below."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.coach.verdicts import GradedDecision
from rundown_bots.prize_pool import PrizePool
from rundown_desktop import theme
from rundown_desktop.coach.advice_view import AdviceView, advice_area
from rundown_desktop.coach.coach_jobs import CoachJobs, can_sharpen
from rundown_desktop.coach.words import GRADE_COLOURS
from rundown_desktop.coach.wrapping import wrapping
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.basics import column, row
from rundown_desktop.widgets.buttons import KeyButton

if TYPE_CHECKING:
    from rundown_bots.coach.moments import Moment

_ROOM_FOR_MARKS = 170
_SHORTEST_LOG = 88
_MARK_SIZE = 26
_ROOM_FOR_BOTH = 720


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
        self._log = log
        self._on_show: int | None = None

        self.status, self.view = wrapping("quiet"), AdviceView()
        self._marks = row(spacing=3)
        self.strip = row(self._marks, self.status, spacing=6)
        self.strip.setStretch(1, 1)
        self.strip.addStrut(_MARK_SIZE)
        self.advice_area = advice_area(self.view)
        self.advice_area.hide()
        log.setMinimumHeight(_SHORTEST_LOG)
        layout = column(self.strip, self.advice_area, log, spacing=8)
        layout.setStretch(1, 5)
        layout.setStretch(2, 1)
        self.setLayout(layout)

    def clear(self) -> None:
        self.jobs.drop()
        self.decisions, self.sharpening = {}, set()
        while self.marks:
            mark = self.marks.pop()
            mark.hide()
            mark.deleteLater()
        self.hide_decision()

    def add(
        self,
        moment: "Moment",
        decision: GradedDecision,
        habits: Sequence[str] = (),
        prizes: PrizePool | None = None,
        *,
        is_final: bool = False,
    ) -> None:
        """A first look, which is then sharpened, with the same habits and prizes, if a solve can do better."""
        self.decisions[decision.place] = decision
        letter = decision.played.action[0].upper() if decision.played.sets_hands else decision.advice.street.label[0]
        self.marks.append(KeyButton(letter, action=partial(self.chosen.emit, decision.place)))
        self._marks.addWidget(self.marks[-1])
        self._colour_marks()
        if can_sharpen(moment.view) and not is_final:
            self.sharpening.add(decision.place)
            look = partial(_deep_look, moment, habits, prizes, decision.advice.left_out)
            self.jobs.deeper(moment.view, look, self._take_sharper)

    def show_decision(self, place: int, frame: Frame, settings: Settings) -> None:
        decision, is_sharpening = self.decisions[place], place in self.sharpening
        self.view.show_advice(decision.advice, decision.grade, frame, settings, is_sharpening=is_sharpening)
        self._on_show = place
        self.advice_area.show()
        self._fit_log()

    def hide_decision(self) -> None:
        self._on_show = None
        self.advice_area.hide()
        self._fit_log()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_log()

    def _fit_log(self) -> None:
        """In a low window the verdict needs all of the room."""
        self._log.setVisible(self._on_show is None or self.height() >= _ROOM_FOR_BOTH)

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

    return judge(moment, habits=habits, prizes=prizes, depth=Depth.FINAL, left_out=left_out)
