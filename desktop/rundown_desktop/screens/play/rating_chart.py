"""The rating hand by hand with its interval, against the ratings of the bots' levels."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_bots.career.rating import FLAWLESS_RATING, Rating, level_ratings
from rundown_bots.play.levels import LEVELS
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, draw_text

_LABELS_WIDTH, _LABEL_HEIGHT = 104, 13
_USUAL_FLOOR = 600
_FEWEST_STEPS, _MOST_POINTS = 30, 150


class RatingChart(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._ratings: Sequence[Rating] = ()
        self._floor = _USUAL_FLOOR
        self.setMinimumHeight(100)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("your rating, hand by hand")

    def show_ratings(self, ratings: Sequence[Rating]) -> None:
        self._ratings = ratings[:: -(1 + len(ratings) // _MOST_POINTS)][::-1]
        self._floor = min(_USUAL_FLOOR, *(rating.points for rating in ratings))
        levels = ", ".join(f"{level} {points}" for level, points in level_ratings().items())
        self.setAccessibleDescription(f"Now {ratings[-1].text}. The bots: {levels}.")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_levels(painter)
            if len(self._ratings) > 1:
                self._paint_curve(painter)
            else:
                words = "Your rating is drawn here from your first hand."
                draw_text(painter, QRectF(0, self._y(1050) - 10, self._plot.width(), 20), words, 14, theme.QUIET)

    @property
    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(0, 7, -_LABELS_WIDTH, -7)

    def _y(self, points: float) -> float:
        share = (points - self._floor) / (FLAWLESS_RATING - self._floor)
        return self._plot.bottom() - self._plot.height() * max(0, min(1, share))

    def _paint_levels(self, painter: QPainter) -> None:
        free_from = 0.0
        for level, points in sorted(level_ratings().items(), key=lambda each: -each[1]):
            y = self._y(points)
            painter.setPen(QPen(QColor(theme.LINE), 1))
            painter.drawLine(QPointF(0, y), QPointF(self._plot.right(), y))
            top = max(free_from, y - _LABEL_HEIGHT / 2)  # Levels that are close push each other's names down.
            free_from = top + _LABEL_HEIGHT
            room = QRectF(self._plot.right() + 10, top, _LABELS_WIDTH - 10, _LABEL_HEIGHT)
            draw_text(painter, room, f"{LEVELS[level].label} {points:,}", 12, theme.QUIET, align=LEFT)

    def _paint_curve(self, painter: QPainter) -> None:
        step = self._plot.width() / max(_FEWEST_STEPS, len(self._ratings) - 1)
        low, line, high = (
            [
                QPointF(step * place, self._y(each.points + side * each.margin))
                for place, each in enumerate(self._ratings)
            ]
            for side in (-1, 0, 1)
        )
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(f"#26{theme.ACCENT[1:]}"))
        painter.drawPolygon(high + low[::-1])
        painter.setBrush(QColor(theme.ACCENT))
        painter.drawEllipse(line[-1], 4, 4)
        painter.setPen(QPen(QColor(theme.ACCENT), 2))
        painter.drawPolyline(line)
