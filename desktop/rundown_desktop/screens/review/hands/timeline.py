"""A replay's streets from left to right, each with what the seat did and its grade. Click or drag to go to a step."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_bots.coach.verdicts import Grade
from rundown_desktop import theme
from rundown_desktop.coach.grade_marks import draw_grade
from rundown_desktop.felt.drawing import LEFT, draw_box, draw_text
from rundown_engine.events import Street

HEIGHT = 62
_BAR_HEIGHT, _DRAGGED_HEIGHT, _GAP, _MARK = 5, 18, 8, 24


class Stop(NamedTuple):
    """One of the seat's decisions."""

    step: int
    words: str
    grade: Grade | None


class Timeline(QWidget):
    step_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.stops: Sequence[Stop] = ()
        self._streets: dict[Street, range] = {Street.PREFLOP: range(1)}
        self._step = 0
        self._is_dragged = False
        self.setFixedHeight(HEIGHT)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        self.setAccessibleName("timeline")
        self.setToolTip("Keys 1 to 4 go to a street, D to the next decision, and M to the next mistake")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_hand(self, count: int, starts: Mapping[Street, int]) -> None:
        ends = [*list(starts.values())[1:], count]
        self._streets = {street: range(start, end) for (street, start), end in zip(starts.items(), ends, strict=True)}

    def show_step(self, step: int, stops: Sequence[Stop]) -> None:
        self._step, self.stops = step, stops
        said = (", ".join(filter(None, (stop.words, stop.grade))) for stop in stops)
        self.setAccessibleDescription(f"Step {step + 1}. {'; '.join(said)}")
        self.update()

    def room_of(self, street: Street) -> QRectF:
        width = (self.width() + _GAP) / len(self._streets)
        return QRectF(list(self._streets).index(street) * width, 0, width - _GAP, HEIGHT)

    def _stops_on(self, street: Street) -> list[Stop]:
        return [stop for stop in self.stops if stop.step in self._streets[street]]

    def _main_stop(self, street: Street) -> Stop | None:
        """The one on show, or else the worst, or else the last."""
        stops = reversed(self._stops_on(street))
        return max(stops, key=lambda stop: (stop.step == self._step, _severity(stop)), default=None)

    def _street_at(self, x: float) -> Street:
        return next((each for each in self._streets if x < self.room_of(each).right() + _GAP), [*self._streets][-1])

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._is_dragged = event.position().y() < _DRAGGED_HEIGHT
        if self._is_dragged:
            self.mouseMoveEvent(event)
            return
        street = self._street_at(event.position().x())
        steps, main = [stop.step for stop in self._stops_on(street)], self._main_stop(street)
        if self._step in steps:
            self.step_chosen.emit(steps[(steps.index(self._step) + 1) % len(steps)])
        else:
            self.step_chosen.emit(main.step if main else self._streets[street].start)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragged:
            street = self._street_at(x := event.position().x())
            room, steps = self.room_of(street), self._streets[street]
            self.step_chosen.emit(steps.start + min(len(steps) - 1, int(len(steps) * (x - room.left()) / room.width())))

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for street, steps in self._streets.items():
                room, is_now = self.room_of(street), self._step in steps
                bar = QRectF(room.left(), 5, room.width(), _BAR_HEIGHT)
                draw_box(painter, bar, 2.5, theme.LINE)
                if self._step >= steps.start:
                    bar.setWidth(room.width() * min(1, (self._step - steps.start + 1) / max(1, len(steps))))
                    draw_box(painter, bar, 2.5, theme.ACCENT if is_now else theme.DISABLED)
                stop, left = self._main_stop(street), room.left()
                if stop and stop.grade:
                    draw_grade(painter, QRectF(left, 26, _MARK, _MARK), stop.grade)
                    left += _MARK + 8
                words = QRectF(left, 19, room.right() - left, 20)
                draw_text(
                    painter, words, street.label, 14, theme.TEXT if is_now else theme.QUIET, bold=True, align=LEFT
                )
                if stop:
                    ink = theme.TEXT if stop.step == self._step else theme.QUIET
                    draw_text(painter, words.translated(0, 19), stop.words, 13, ink, align=LEFT)


def _severity(stop: Stop) -> int:
    return stop.grade.severity if stop.grade and stop.grade.is_fault else 0
