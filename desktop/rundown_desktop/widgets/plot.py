"""The one line chart. It is painted here, since a plotting library would take 30 MB of memory."""

from collections.abc import Mapping, Sequence
from math import ceil, floor, log10
from typing import NamedTuple

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHideEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width
from rundown_desktop.widgets.icons import draw_icon

_TEXT, _LABEL_HEIGHT, _GAP = 12, 14, 8
_X_TICK_PIXELS, _Y_TICK_PIXELS = 110, 40
_ZERO_COLOUR = "#56677a"
_BAND_ALPHA = 38
_LEGEND_LINE = 24


class Curve(NamedTuple):
    xs: Sequence[float]
    ys: Sequence[float]
    colour: str
    dash: Qt.PenStyle = Qt.PenStyle.SolidLine
    width: float = 2
    name: str = ""
    """A curve with a name is listed in the plot's corner."""
    margins: Sequence[float] = ()
    """A band is shaded this far above and below each point."""
    has_end_dot: bool = False

    @property
    def pen(self) -> QPen:
        return QPen(QColor(self.colour), self.width, self.dash)


class Pin(NamedTuple):
    """A disc on a point. `icon` is a key of `ICONS`."""

    x: float
    y: float
    colour: str
    icon: str


class Axis(NamedTuple):
    low: float
    high: float
    labels: Mapping[float, str] | None = None
    """By value. Without them, the axis is marked at round numbers."""

    def share(self, value: float) -> float:
        """From 0 at the low end to 1 at the high end. A value outside stays at the edge."""
        return min(1, max(0, (value - self.low) / (self.high - self.low)))

    def marks(self, most: int, finest: float) -> Mapping[float, str]:
        if self.labels is not None:
            return self.labels
        ticks = round_ticks(self.low, self.high, most, finest)
        decimals = 0 if all(tick == round(tick) for tick in ticks) else 2
        return {tick: f"{tick:,.{decimals}f}".replace("-", "−") for tick in ticks}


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
    """With the value on the x axis, or None once the pointer has left."""
    clicked = Signal(float)

    def __init__(self, name: str) -> None:
        super().__init__()
        self.curves: Sequence[Curve] = ()
        self._x = self._y = Axis(0, 1, {})
        self._note = ""
        self._pins: Sequence[Pin] = ()
        self._names_at_the_ends = False
        self._marked: float | None = None
        self._picture: QPixmap | None = None
        self._area = QRectF(self.rect())
        self.setAccessibleName(name)
        self.setMouseTracking(True)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def show_curves(
        self,
        curves: Sequence[Curve],
        x: Axis,
        y: Axis,
        note: str = "",
        *,
        pins: Sequence[Pin] = (),
        names_at_the_ends: bool = False,
    ) -> None:
        """The first curve is drawn on top. The note stands in the middle, for a plot with nothing to show yet."""
        self.curves, self._x, self._y, self._note, self._picture = curves, x, y, note, None
        self._pins, self._names_at_the_ends = pins, names_at_the_ends
        self.update()

    def mark(self, x: float | None) -> None:
        """With an upright line."""
        self._marked = x
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        # Long dashed lines are slow to draw, and the marker moves over them with the pointer, so they are drawn once.
        scale = self.devicePixelRatioF()
        if self._picture is None or self._picture.size() != self.size() * scale:
            self._picture = QPixmap(self.size() * scale)
            self._picture.setDevicePixelRatio(scale)
            self._picture.fill(Qt.GlobalColor.transparent)
            with QPainter(self._picture) as painter:
                self._draw(painter)
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)
            if self._marked is not None:
                painter.setPen(QColor(theme.QUIET))
                painter.drawLine(self._point(self._marked, self._y.low), self._point(self._marked, self._y.high))

    def hideEvent(self, event: QHideEvent) -> None:
        self._picture = None

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self._x_at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if event.button() is Qt.MouseButton.LeftButton:
            self.clicked.emit(self._x_at(event))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def _point(self, x: float, y: float) -> QPointF:
        area = self._area
        return QPointF(area.left() + area.width() * self._x.share(x), area.bottom() - area.height() * self._y.share(y))

    def _x_at(self, event: QMouseEvent) -> float:
        share = (event.position().x() - self._area.left()) / max(1, self._area.width())
        return self._x.low + share * (self._x.high - self._x.low)

    def _draw(self, painter: QPainter) -> None:
        x_marks = self._x.marks(self.width() // _X_TICK_PIXELS, 1)
        y_marks = self._y.marks(self.height() // _Y_TICK_PIXELS, 0.01)
        left = max((text_width(text, _TEXT) for text in y_marks.values()), default=0) + 2 * _GAP
        below = _LABEL_HEIGHT + _GAP if x_marks else 0
        names = [text_width(curve.name, 13, True) + _GAP for curve in self.curves if self._names_at_the_ends]
        self._area = QRectF(self.rect()).adjusted(left, _GAP, -_GAP - max(names, default=0), -_GAP - below)
        self._draw_y_marks(painter, y_marks)
        self._draw_x_marks(painter, x_marks)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for curve in reversed(self.curves):
            self._draw_curve(painter, curve)
        (self._draw_names_at_the_ends if self._names_at_the_ends else self._draw_legend)(painter)
        for pin in self._pins:
            centre = self._point(pin.x, pin.y)
            draw_box(painter, QRectF(centre.x() - 11, centre.y() - 11, 22, 22), 11, pin.colour, theme.PANEL, 2)
            draw_icon(painter, pin.icon, centre, 14, theme.GROUND)
        draw_text(painter, self._area, self._note, 14, theme.QUIET)

    def _draw_y_marks(self, painter: QPainter, marks: Mapping[float, str]) -> None:
        free_from = 0.0
        for value, text in sorted(marks.items(), reverse=True):
            start, is_zero = self._point(self._x.low, value), value == 0 and self._y.labels is None
            painter.setPen(QColor(_ZERO_COLOUR if is_zero else theme.LINE))
            painter.drawLine(start, self._point(self._x.high, value))
            top = max(free_from, start.y() - _LABEL_HEIGHT / 2)  # Labels that would overlap are pushed down.
            free_from = top + _LABEL_HEIGHT
            draw_text(painter, QRectF(0, top, start.x() - _GAP, _LABEL_HEIGHT), text, _TEXT, theme.QUIET, align=RIGHT)

    def _draw_x_marks(self, painter: QPainter, marks: Mapping[float, str]) -> None:
        for value, text in marks.items():
            width = text_width(text, _TEXT) + _GAP
            left = min(self._point(value, self._y.low).x() - width / 2, self.width() - width)
            draw_text(painter, QRectF(left, self._area.bottom() + _GAP, width, _LABEL_HEIGHT), text, _TEXT, theme.QUIET)

    def _draw_curve(self, painter: QPainter, curve: Curve) -> None:
        points = list(map(self._point, curve.xs, curve.ys))
        painter.setPen(Qt.PenStyle.NoPen)
        if curve.margins:
            spans = list(zip(curve.xs, curve.ys, curve.margins, strict=True))
            upper, lower = ([self._point(x, y + side * margin) for x, y, margin in spans] for side in (1, -1))
            shade = QColor(curve.colour)
            shade.setAlpha(_BAND_ALPHA)
            painter.setBrush(shade)
            painter.drawPolygon(upper + lower[::-1])
        if curve.has_end_dot and points:
            painter.setBrush(QColor(curve.colour))
            painter.drawEllipse(points[-1], 4, 4)
        painter.setPen(curve.pen)
        painter.drawPolyline(points)

    def _draw_names_at_the_ends(self, painter: QPainter) -> None:
        free_from = 0.0
        for curve in sorted(self.curves, key=lambda curve: -curve.ys[-1]):
            top = max(free_from, self._point(curve.xs[-1], curve.ys[-1]).y() - _LABEL_HEIGHT / 2)
            free_from = top + _LABEL_HEIGHT
            room = QRectF(self._area.right() + _GAP, top, self.width() - self._area.right(), _LABEL_HEIGHT)
            draw_text(painter, room, curve.name, 13, curve.colour, bold=True, align=LEFT)

    def _draw_legend(self, painter: QPainter) -> None:
        for place, curve in enumerate(curve for curve in self.curves if curve.name):
            left, y = self._area.left() + _GAP, self._area.top() + 15 + 20 * place
            painter.setPen(curve.pen)
            painter.drawLine(QLineF(left, y, left + _LEGEND_LINE, y))
            room = QRectF(left + _LEGEND_LINE + _GAP, y - 9, self._area.width(), 18)
            draw_text(painter, room, curve.name, 13, curve.colour, bold=True, align=LEFT)
