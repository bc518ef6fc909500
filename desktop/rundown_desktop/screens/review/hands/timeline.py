"""A replay's steps from left to right, with a seat's share of the pot at each. Click or drag to go to one."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width
from rundown_engine.events import Street

_MARGIN = 16
_HEADING_HEIGHT = 32
_LABEL_HEIGHT = 22


class Timeline(QWidget):
    step_chosen = Signal(int)

    def __init__(self) -> None:
        super().__init__()
        self.shares: Sequence[float] = ()
        self.heading, self.pot_odds = "", ""
        self._streets: Mapping[Street, int] = {}
        self._decisions: Sequence[int] = ()
        self._count, self._step = 1, 0
        self.setMinimumHeight(104)
        self.setMaximumHeight(150)
        self.setAccessibleName("timeline")
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def show_hand(self, count: int, streets: Mapping[Street, int], decisions: Sequence[int]) -> None:
        """`decisions` are the steps at which the seat is to act."""
        self._count, self._streets, self._decisions, self.shares = count, streets, decisions, ()

    def show_step(self, step: int, heading: str, pot_odds: str) -> None:
        self._step, self.heading, self.pot_odds = step, heading, pot_odds
        self.setAccessibleDescription(f"Step {step + 1} of {self._count}. {heading}. {pot_odds}")
        self.update()

    @property
    def _plot(self) -> QRectF:
        return QRectF(self.rect()).adjusted(_MARGIN, _HEADING_HEIGHT + 2, -_MARGIN, -_LABEL_HEIGHT)

    def _point(self, step: int) -> QPointF:
        plot, share = self._plot, self.shares[step] if self.shares else 0
        return QPointF(
            plot.left() + plot.width() * step / max(1, self._count - 1), plot.bottom() - plot.height() * share
        )

    def mousePressEvent(self, event: QMouseEvent) -> None:
        fraction = (event.position().x() - self._plot.left()) / self._plot.width()
        self.step_chosen.emit(round(fraction * (self._count - 1)))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, plot = QPainter(self), self._plot
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_box(painter, QRectF(self.rect()), 12, theme.PANEL)
        self._paint_heading(painter, QRectF(plot.left(), 4, plot.width(), _HEADING_HEIGHT - 6))
        self._paint_streets(painter, plot)
        points = [self._point(step) for step in range(self._count)]
        for reached, alpha in ((points, 70), (points[: self._step + 1], 255)) if self.shares else ():
            colour = QColor(theme.GOOD)
            colour.setAlpha(alpha)
            painter.setPen(QPen(colour, 2))
            painter.drawPolyline(QPolygonF(reached))
            colour.setAlpha(alpha // 7)
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(colour)
            painter.drawPolygon(QPolygonF([plot.bottomLeft(), *reached, QPointF(reached[-1].x(), plot.bottom())]))
        now = points[self._step]
        painter.fillRect(QRectF(now.x() - 1, plot.top() - 2, 2, plot.height() + 4), QColor(theme.ACCENT))
        painter.setPen(QPen(QColor(theme.TEXT), 1.5))
        painter.setBrush(QColor(theme.PANEL))
        for step in self._decisions:
            painter.drawEllipse(points[step], 3.5, 3.5)
        draw_box(painter, QRectF(now.x() - 5.5, now.y() - 5.5, 11, 11), 5.5, theme.ACCENT)

    def _paint_heading(self, painter: QPainter, line: QRectF) -> None:
        left, right = text_width(self.heading, 13, bold=True) + 16, text_width(self.pot_odds, 13)
        parting = line.width() * left / (left + right)
        draw_text(painter, line.adjusted(0, 0, parting - line.width() - 12, 0), self.heading, 13, bold=True, align=LEFT)
        draw_text(painter, line.adjusted(parting, 0, 0, 0), self.pot_odds, 13, theme.ACCENT, align=RIGHT)

    def _paint_streets(self, painter: QPainter, plot: QRectF) -> None:
        for height in (plot.center().y(), plot.bottom()):
            painter.fillRect(QRectF(plot.left(), height, plot.width(), 1), QColor(theme.RAISED))
        starts = [self._point(step).x() for step in self._streets.values()]
        for street, start, end in zip(self._streets, starts, [*starts[1:], self.width()], strict=False):
            painter.fillRect(QRectF(start, plot.top(), 1, plot.height()), QColor(theme.LINE))
            room = QRectF(start, plot.bottom() + 2, end - start - 3, _LABEL_HEIGHT - 4)
            keyed = f"{street.label} ({street + 1})"
            text = keyed if text_width(keyed, 12) <= room.width() else street.label
            draw_text(painter, room, text, 12, theme.QUIET, align=LEFT)
