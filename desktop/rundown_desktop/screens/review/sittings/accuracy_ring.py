"""A sitting's accuracy as a ring."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_text
from rundown_desktop.figures import NOTHING
from rundown_desktop.screens.review.sittings.wording import FAIR_ACCURACY, GOOD_ACCURACY

_COLOURS = ((GOOD_ACCURACY, theme.GOOD), (FAIR_ACCURACY, theme.BLUE), (0, "#f08a4b"))
_FULL_TURN, _TOP = 360 * 16, 90 * 16


def draw_ring(painter: QPainter, rect: QRectF, accuracy: int | None, thickness: float) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    rect = rect.adjusted(thickness / 2, thickness / 2, -thickness / 2, -thickness / 2)
    painter.setPen(QPen(QColor(theme.LINE), thickness))
    painter.drawEllipse(rect)
    if accuracy:
        colour = next(colour for least, colour in _COLOURS if accuracy >= least)
        painter.setPen(QPen(QColor(colour), thickness, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        painter.drawArc(rect, _TOP, -_FULL_TURN * accuracy // 100)


class AccuracyRing(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.accuracy: int | None = None
        self.remark = ""
        self.setToolTip("How close your decisions came to the best ones. A decision in a larger pot counts for more.")

    def show_accuracy(self, accuracy: int | None, remark: str) -> None:
        self.accuracy, self.remark = accuracy, remark
        self.setAccessibleName(f"Accuracy {'not known' if accuracy is None else f'{accuracy}%'}. {remark}")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        size = min(self.width() * 0.72, self.height() * 0.86 - 34)
        ring = QRectF((self.width() - size) / 2, (self.height() - size - 26) / 2, size, size)
        small = round(min(18, max(13, size / 11)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_box(painter, QRectF(self.rect()), 12, theme.PANEL)
            draw_ring(painter, ring, self.accuracy, size / 15)
            figure = NOTHING if self.accuracy is None else f"{self.accuracy}%"
            draw_text(painter, ring.adjusted(size / 8, 0, -size / 8, -size / 8), figure, round(size * 0.27), bold=True)
            draw_text(painter, ring.adjusted(0, size * 0.38, 0, 0), "Accuracy", small, theme.QUIET)
            below = QRectF(8, ring.bottom() + 10, self.width() - 16, 22)
            draw_text(painter, below, self.remark, small, theme.QUIET)
