"""The graph of winnings."""

from collections.abc import Callable, Sequence

import pyqtgraph as pg
from PySide6.QtCore import QEvent, QPointF, Qt, Signal
from PySide6.QtGui import QIcon, QMouseEvent, QPainter, QPixmap, QWheelEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.screens.progress.curves import Lines
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton

# In the order of `Lines`. Each has a dash of its own, so that colour is not the only difference.
_LOOKS = (
    ("Winnings", theme.GOOD, Qt.PenStyle.SolidLine, "What you won and lost."),
    ("All-in adjusted", theme.ACCENT, Qt.PenStyle.DashLine, "With each all-in paid at its odds, not as it fell."),
    ("Showdown", "#74b2ff", Qt.PenStyle.DotLine, "Hands in which you reached the showdown."),
    ("No showdown", theme.BAD, Qt.PenStyle.DashDotLine, "Hands that you won or gave up before it."),
)
_MOST_POINTS = 1200
_HINT = "Point at a hand for its figures, and click to replay it."


class _Axis(pg.AxisItem):  # type: ignore[misc]
    """Numbers as the rest of the app writes them. Hands are counted in whole numbers."""

    def tickStrings(self, values: Sequence[float], scale: float, spacing: float) -> list[str]:
        if self.orientation == "bottom":
            return [f"{value:,.0f}" if value == round(value) else "" for value in values]
        return [f"{round(value, 6) + 0:,.{0 if spacing >= 1 else 2}f}".replace("-", "−") for value in values]


class _Plot(pg.PlotWidget):  # type: ignore[misc]
    pointed = Signal(object)
    """With a number of hands, or None once the pointer has left."""
    clicked = Signal(int)

    def __init__(self) -> None:
        axes = {side: _Axis(side, pen=theme.LINE, textPen=theme.QUIET, maxTickLength=0) for side in ("left", "bottom")}
        super().__init__(background=theme.PANEL, axisItems=axes, enableMenu=False)
        for axis in axes.values():
            axis.setStyle(tickFont=theme.font(12), maxTickLevel=1, maxTextLevel=1, tickTextOffset=6, tickAlpha=110)
        self.setMouseEnabled(x=False, y=False)
        self.hideButtons()
        self.showGrid(y=True, alpha=1)
        self.addLine(y=0, pen=pg.mkPen("#56677a"))
        self.setAntialiasing(True)
        self.setAcceptDrops(False)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setAccessibleName("graph of winnings")

    def _hands_at(self, position: QPointF) -> int:
        return round(float(self.getViewBox().mapSceneToView(self.mapToScene(position.toPoint())).x()))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit(self._hands_at(event.position()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.clicked.emit(self._hands_at(event.position()))

    def leaveEvent(self, event: QEvent) -> None:
        self.pointed.emit(None)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()  # It scrolls the page.


class Graph(QWidget):
    hand_chosen = Signal(int)
    """With its place among the hands."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Lines | None = None
        self._text: Callable[[float], str] = str
        self.plot, self.reading = _Plot(), label(_HINT, "quiet")
        self._marker = self.plot.addLine(x=0, pen=pg.mkPen(theme.QUIET))
        self.curves, self.keys = [], []
        for place, (name, colour, dash, meaning) in enumerate(_LOOKS):
            pen = pg.mkPen(colour, width=1.5 if place else 2, style=dash)
            curve, key = pg.PlotCurveItem(pen=pen, antialias=True), KeyButton(name, kind="legend")
            curve.setZValue(len(_LOOKS) - place)
            self.plot.addItem(curve)
            key.setIcon(_sample(colour, dash))
            key.setToolTip(meaning)
            key.setCheckable(True)
            key.setChecked(True)
            key.toggled.connect(curve.setVisible)
            self.curves.append(curve)
            self.keys.append(key)
        self.setLayout(column(row(*self.keys, STRETCH, spacing=2), self.plot, self.reading, spacing=2))
        self.plot.pointed.connect(self._read_out)
        self.plot.clicked.connect(lambda hands: self.hand_chosen.emit(self._within(hands) - 1))

    def show_lines(self, lines: Lines, text: Callable[[float], str]) -> None:
        """A screen has fewer pixels than a long record has hands, so only some of them are drawn."""
        self.lines, self._text = lines, text
        count = len(lines.winnings) - 1
        drawn = [*range(0, count, 1 + count // _MOST_POINTS), count]
        for curve, line in zip(self.curves, lines, strict=True):
            curve.setData(drawn, line[drawn])
        self.plot.setXRange(0, max(1, count), padding=0.02)
        self._read_out(None)

    def _within(self, hands: int) -> int:
        return max(1, min(hands, len(self.lines.winnings) - 1)) if self.lines else 1

    def _read_out(self, pointed: int | None) -> None:
        if self.lines is None or len(self.lines.winnings) < 2:
            return
        hands = -1 if pointed is None else self._within(pointed)
        self._marker.setVisible(pointed is not None)
        self._marker.setValue(max(0, hands))
        for key, (name, *_), line in zip(self.keys, _LOOKS, self.lines, strict=True):
            key.setText(f"{name}  {self._text(line[hands])}")
        change = self._text(self.lines.winnings[hands] - self.lines.winnings[hands - 1])
        self.reading.setText(_HINT if pointed is None else f"After hand {hands:,}, which gave {change}.")


def _sample(colour: str, dash: Qt.PenStyle) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setPen(pg.mkPen(colour, width=6, style=dash, cosmetic=False))
        painter.drawLine(0, 24, 48, 24)
    return QIcon(picture)
