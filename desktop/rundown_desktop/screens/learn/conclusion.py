"""Where something ends, or has yet to begin: how it stands, and the one next step."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.screens.learn.step_marks import StepMarks
from rundown_desktop.table.question_panel import Answer, QuestionPanel
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.icons import draw_icon


class _Badge(QWidget):
    is_success = False

    def paintEvent(self, event: QPaintEvent) -> None:
        radius = self.height() / 2
        ground, icon, ink = (
            (theme.GOOD, "tick", theme.GROUND) if self.is_success else (theme.RAISED, "target", theme.ACCENT)
        )
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(ground))
            painter.drawEllipse(centre := QPointF(self.width() / 2, radius), radius, radius)
            draw_icon(painter, icon, centre, radius * 1.2, ink)


class Conclusion(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._badge, self.marks = _Badge(), StepMarks(10)
        self.title, self.words, self.buttons = label(), label(kind="quiet", wrap=True), QuestionPanel()
        self.buttons.message.hide()
        for text in (self.title, self.words):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = (row(STRETCH, each, STRETCH) for each in (self.marks, self.words))
        self.setLayout(column(STRETCH, self._badge, self.title, *middle, 10, self.buttons, 30, STRETCH, spacing=20))

    def say(self, title: str, words: str, *answers: Answer, marks: Sequence[bool] = (), success: bool = False) -> None:
        self.title.setText(title)
        self.words.setText(words)
        self.marks.show_marks(marks, len(marks))
        self.marks.setVisible(bool(marks))
        self._badge.is_success = success
        self._badge.update()
        self.buttons.ask(f"{title}. {words}", *answers)

    def resizeEvent(self, event: QResizeEvent) -> None:
        scale = max(1, min(1.5, self.height() / 680))
        self._badge.setFixedHeight(round(104 * scale))
        self.title.setFont(theme.font(round(32 * scale), bold=True))
        self.words.setFont(theme.font(round(17 * scale)))
        self.words.setFixedWidth(round(600 * scale))
        self.marks.setFixedWidth(round(320 * scale))
