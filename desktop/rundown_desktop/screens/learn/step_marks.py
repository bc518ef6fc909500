"""How far a lesson has come, a bar for each step."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box

_GAP = 4


class StepMarks(QWidget):
    """A missed step is hollow as well as red."""

    def __init__(self, height: int = 7) -> None:
        super().__init__()
        self.setFixedHeight(height)
        self.show_marks((), 0)

    def show_marks(self, marks: Sequence[bool], count: int, current: int | None = None) -> None:
        self._marks, self._count, self._current = tuple(marks), count, current
        self.setAccessibleName(f"{sum(marks)} of {count} right")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        step, radius = (self.width() + _GAP) / max(1, self._count), self.height() / 2
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place in range(self._count):
                mark = QRectF(place * step, 0, step - _GAP, self.height())
                if place >= len(self._marks):
                    draw_box(painter, mark, radius, theme.QUIET if place == self._current else theme.LINE)
                elif self._marks[place]:
                    draw_box(painter, mark, radius, theme.GOOD)
                else:
                    draw_box(painter, mark.adjusted(0.75, 0.75, -0.75, -0.75), radius, None, theme.BAD, 1.5)
