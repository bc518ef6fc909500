"""A grade as a round mark. Each has a sign of its own as well as a colour."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.coach.verdicts import Grade
from rundown_desktop import theme
from rundown_desktop.coach.words import GRADE_COLOURS
from rundown_desktop.felt.drawing import draw_box, draw_text
from rundown_desktop.widgets.icons import draw_icon

_SIGNS = {Grade.FINE: "=", Grade.INACCURACY: "?!", Grade.MISTAKE: "?", Grade.BLUNDER: "??"}


def draw_grade(painter: QPainter, rect: QRectF, grade: Grade) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_box(painter, rect, rect.width() / 2, GRADE_COLOURS[grade])
    if grade is Grade.BEST:
        draw_icon(painter, "tick", rect.center(), rect.width() * 0.66, theme.GROUND)
    else:
        draw_text(painter, rect, _SIGNS[grade], round(rect.height() * 0.58), theme.GROUND, bold=True)


class GradeMark(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.grade = Grade.BEST

    def show_grade(self, grade: Grade) -> None:
        self.grade = grade
        self.setAccessibleName(grade.value)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            draw_grade(painter, QRectF(self.rect()), self.grade)
