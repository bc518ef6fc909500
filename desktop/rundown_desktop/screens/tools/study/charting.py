"""The frame and the lines of a small graph."""

from collections.abc import Iterable, Mapping

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from rundown_desktop import theme
from rundown_desktop.felt.drawing import RIGHT, draw_text


def draw_levels(painter: QPainter, plot: QRectF, levels: Mapping[float, str]) -> None:
    """A level is from 0 at the bottom to 1 at the top. Its name stands left of the plot."""
    for level, name in levels.items():
        y = plot.bottom() - level * plot.height()
        painter.setPen(QColor(theme.LINE))
        painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
        draw_text(painter, QRectF(0, y - 8, plot.left() - 6, 16), name, 11, theme.QUIET, align=RIGHT)


def draw_curve(
    painter: QPainter, plot: QRectF, points: Iterable[tuple[float, float]], colour: str, *, dashed: bool = False
) -> None:
    """Each point is from (0, 0) at the bottom left to (1, 1)."""
    style = Qt.PenStyle.DashLine if dashed else Qt.PenStyle.SolidLine
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colour), 2.2, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin))
    placed = [QPointF(plot.left() + x * plot.width(), plot.bottom() - y * plot.height()) for x, y in points]
    painter.drawPolyline(QPolygonF(placed))
