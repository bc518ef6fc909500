"""The graph of winnings."""

from collections.abc import Callable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.screens.review.progress.curves import Lines
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.plot import Axis, Curve, Plot

# In the order of `Lines`. Each has a dash of its own, so that colour is not the only difference.
_LINE_STYLES = (
    ("Winnings", theme.GOOD, Qt.PenStyle.SolidLine, "What you won and lost."),
    ("All-in adjusted", theme.ACCENT, Qt.PenStyle.DashLine, "With each all-in paid at its odds, not as it fell."),
    ("Showdown", theme.BLUE, Qt.PenStyle.DotLine, "Hands in which you reached the showdown."),
    ("No showdown", theme.BAD, Qt.PenStyle.DashDotLine, "Hands that you won or gave up before it."),
)
_MOST_POINTS = 600
_HINT = "Point at a hand for its figures, and click to replay it."


class WinningsGraph(QWidget):
    hand_chosen = Signal(int)
    """With its place among the hands."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Lines | None = None
        self._text: Callable[[float], str] = str
        self.plot, self.reading = Plot("graph of winnings"), label(_HINT, "quiet")
        self.keys: list[KeyButton] = []
        for name, colour, dash, meaning in _LINE_STYLES:
            key = KeyButton(name, kind="legend")
            key.setIcon(_sample(colour, dash))
            key.setToolTip(meaning)
            key.setCheckable(True)
            key.setChecked(True)
            key.toggled.connect(self._draw)
            self.keys.append(key)
        self.setLayout(column(row(*self.keys, STRETCH, spacing=2), self.plot, self.reading, spacing=2))
        self.plot.pointed.connect(self._read_out)
        self.plot.clicked.connect(lambda hands: self.hand_chosen.emit(self._within(hands) - 1))

    def show_lines(self, lines: Lines, text: Callable[[float], str]) -> None:
        self.lines, self._text = lines, text
        self._draw()
        self._read_out(None)

    def _draw(self) -> None:
        """A screen has fewer pixels than a long record has hands, so only some of them are drawn."""
        if self.lines is None:
            return
        count = len(self.lines.winnings) - 1
        hands = [*range(0, count, 1 + count // _MOST_POINTS), count]
        curves = [
            Curve(hands, line[hands].tolist(), colour, dash, 2 if line is self.lines.winnings else 1.5)
            for key, line, (_, colour, dash, _) in zip(self.keys, self.lines, _LINE_STYLES, strict=True)
            if key.isChecked()
        ]
        amounts = [0, *(amount for curve in curves for amount in curve.ys)]
        y = Axis(min(amounts), max(amounts)) if any(amounts) else Axis(-1, 1)
        self.plot.show_curves(curves, Axis(0, max(1, count)), y)

    def _within(self, hands: float) -> int:
        return max(1, min(round(hands), len(self.lines.winnings) - 1)) if self.lines else 1

    def _read_out(self, pointed: float | None) -> None:
        if self.lines is None or len(self.lines.winnings) < 2:
            return
        hands = -1 if pointed is None else self._within(pointed)
        self.plot.mark(None if pointed is None else hands)
        for key, (name, *_), line in zip(self.keys, _LINE_STYLES, self.lines, strict=True):
            key.setText(f"{name}  {self._text(line[hands])}")
        change = self._text(self.lines.winnings[hands] - self.lines.winnings[hands - 1])
        self.reading.setText(_HINT if pointed is None else f"After hand {hands:,}, which gave {change}.")


def _sample(colour: str, dash: Qt.PenStyle) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setPen(QPen(QColor(colour), 6, dash))
        painter.drawLine(0, 24, 48, 24)
    return QIcon(picture)
