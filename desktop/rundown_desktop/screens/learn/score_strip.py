"""A drill's score, over a row of its latest answers."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.practice.drills.scores import RECENT, DrillScore
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text

_GAP = 3


class ScoreStrip(QWidget):
    """A wrong answer is hollow as well as red."""

    def __init__(self) -> None:
        super().__init__()
        self.setFixedHeight(34)
        self.show_score(DrillScore())

    def show_score(self, score: DrillScore) -> None:
        self._recent = score.recent
        self.total = f"{score.right:,} of {score.asked:,} right" if score.asked else "Not tried yet"
        self.streak = f"Streak {score.streak:,} · best {score.best_streak:,}" if score.asked else ""
        self.setAccessibleName(f"{self.total}. {self.streak}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        half = QRectF(0, 0, self.width() / 2 - _GAP, 20)
        draw_text(painter, half, self.total, 13, theme.TEXT if self._recent else theme.QUIET, align=LEFT)
        half.moveRight(self.width())
        draw_text(painter, half, self.streak, 13, theme.QUIET, align=RIGHT)
        step = (self.width() + _GAP) / RECENT
        for place in range(RECENT):
            mark = QRectF(place * step, 25, step - _GAP, 8)
            if place >= len(self._recent):
                draw_box(painter, mark, 2, theme.LINE)
            elif self._recent[place]:
                draw_box(painter, mark, 2, theme.GOOD)
            else:
                draw_box(painter, mark.adjusted(0.75, 0.75, -0.75, -0.75), 2, None, theme.BAD, 1.5)
