"""Lines over a count of hands, with two axes. A plotting library would cost 30 MB of memory for this."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import ceil, floor, log10

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import RIGHT, draw_text, text_width

_TEXT, _LABEL_HEIGHT, _GAP = 12, 18, 8
_PIXELS_A_TICK = 110, 40
"""At least, across and down."""
_ZERO_COLOUR = "#56677a"


@dataclass
class Curve:
    pen: QPen
    hands: Sequence[int] = ()
    amounts: Sequence[float] = ()
    is_shown: bool = True

    def getData(self) -> tuple[Sequence[int], Sequence[float]]:
        """Its name is that of 0.1.0's curves."""
        return self.hands, self.amounts


def round_ticks(low: float, high: float, most: int, finest: float) -> list[float]:
    """Multiples of 1, 2 or 5 times a power of ten.

    >>> round_ticks(-30, 82.5, 4, 0.01), round_ticks(0, 2, 9, 1)
    ([0, 50], [0, 1, 2])
    """
    least = max(finest, (high - low) / max(1, most))
    power = 10 ** floor(log10(least))
    step = next(power * each for each in (1, 2, 5, 10) if power * each >= least)
    return [step * each for each in range(ceil(low / step), floor(high / step) + 1)]


class Plot(QWidget):
    pointed = Signal(object)
    """With a number of hands, or None once the pointer has left."""
    clicked = Signal(int)

    def __init__(self, curves: Sequence[Curve]) -> None:
        """The first curve is drawn on top."""
        super().__init__()
        self._curves = curves
        self._marked: int | None = None
        self._picture: QPixmap | None = None
        self._left = 0.0
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def viewport(self) -> QWidget:
        """0.1.0's plot had one."""
        return self

    def redraw(self) -> None:
        self._picture = None
        self.update()

    def mark(self, hands: int | None) -> None:
        self._marked = hands
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Long dashed lines are slow to draw, and the marker moves over them with the pointer.
        scale = self.devicePixelRatioF()
        if self._picture is None or self._picture.size() != self.size() * scale:
            self._picture = QPixmap(self.size() * scale)
            self._picture.setDevicePixelRatio(scale)
            self._picture.fill(QColor(theme.PANEL))
            with QPainter(self._picture) as painter:
                self._draw(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self._marked is not None:
                painter.setPen(QColor(theme.QUIET))
                painter.drawLine(QLineF(self._x(self._marked), 0, self._x(self._marked), self._area.bottom()))

    def hideEvent(self, event: QHideEvent) -> None:
        self._picture = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self._hands_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.clicked.emit(self._hands_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    @property
    def _area(self) -> QRectF:
        return QRectF(self.rect()).adjusted(self._left, _GAP, -4 * _GAP, -_LABEL_HEIGHT - _GAP)

    @property
    def _count(self) -> int:
        return max([1, *self._curves[0].hands[-1:]])

    def _x(self, hands: float) -> float:
        return self._area.left() + self._area.width() * hands / self._count

    def _hands_at(self, event: QMouseEvent) -> int:
        return round((event.position().x() - self._area.left()) / max(1, self._area.width()) * self._count)

    def _draw(self, painter: QPainter) -> None:
        shown = [curve for curve in self._curves if curve.is_shown and curve.amounts]
        low = min([0, *(min(curve.amounts) for curve in shown)])
        high = max([0, *(max(curve.amounts) for curve in shown)])
        if low == high:
            low, high = -1, 1
        ticks = round_ticks(low, high, self.height() // _PIXELS_A_TICK[1], 0.01)
        decimals = 0 if all(tick == round(tick) for tick in ticks) else 2
        labels = [f"{tick:,.{decimals}f}".replace("-", "−") for tick in ticks]
        self._left = max(text_width(text, _TEXT) for text in labels) + 2 * _GAP
        area = self._area
        left, bottom, across, up = area.left(), area.bottom(), area.width() / self._count, area.height() / (high - low)

        for tick, text in zip(ticks, labels, strict=True):
            y = bottom - (tick - low) * up
            painter.setPen(QColor(theme.LINE if tick else _ZERO_COLOUR))
            painter.drawLine(QLineF(left, y, area.right(), y))
            room = QRectF(0, y - _LABEL_HEIGHT / 2, left - _GAP, _LABEL_HEIGHT)
            draw_text(painter, room, text, _TEXT, theme.QUIET, align=RIGHT)
        for tick in round_ticks(0, self._count, self.width() // _PIXELS_A_TICK[0], 1):
            room = QRectF(self._x(tick) - _PIXELS_A_TICK[0] / 2, bottom + _GAP, _PIXELS_A_TICK[0], _LABEL_HEIGHT)
            draw_text(painter, room, f"{tick:,.0f}", _TEXT, theme.QUIET)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for curve in reversed(shown):
            painter.setPen(curve.pen)
            points = zip(curve.hands, curve.amounts, strict=True)
            painter.drawPolyline([QPointF(left + x * across, bottom - (y - low) * up) for x, y in points])
