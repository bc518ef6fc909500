"""The graph of winnings."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QColor, QIcon, QPainter, QPen, QPixmap
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.screens.review.progress.curves import Lines
from rundown_desktop.screens.review.progress.plot import Curve, Plot
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton

# In the order of `Lines`. Each has a dash of its own, so that colour is not the only difference.
_LOOKS = (
    ("Winnings", theme.GOOD, Qt.PenStyle.SolidLine, "What you won and lost."),
    ("All-in adjusted", theme.ACCENT, Qt.PenStyle.DashLine, "With each all-in paid at its odds, not as it fell."),
    ("Showdown", "#74b2ff", Qt.PenStyle.DotLine, "Hands in which you reached the showdown."),
    ("No showdown", theme.BAD, Qt.PenStyle.DashDotLine, "Hands that you won or gave up before it."),
)
_MOST_POINTS = 600
_HINT = "Point at a hand for its figures, and click to replay it."


class Graph(QWidget):
    hand_chosen = Signal(int)
    """With its place among the hands."""

    def __init__(self) -> None:
        super().__init__()
        self.lines: Lines | None = None
        self._text: Callable[[float], str] = str
        self.curves = [Curve(_pen(look[1], 1.5 if place else 2, look[2])) for place, look in enumerate(_LOOKS)]
        self.plot, self.reading = Plot(self.curves), label(_HINT, "quiet")
        self.plot.setAccessibleName("graph of winnings")
        self.keys = []
        for curve, (name, colour, dash, meaning) in zip(self.curves, _LOOKS, strict=True):
            key = KeyButton(name, kind="legend")
            key.setIcon(_sample(colour, dash))
            key.setToolTip(meaning)
            key.setCheckable(True)
            key.setChecked(True)
            key.toggled.connect(partial(self._show_curve, curve))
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
            curve.hands, curve.amounts = drawn, line[drawn].tolist()
        self.plot.redraw()
        self._read_out(None)

    def _show_curve(self, curve: Curve, is_shown: bool) -> None:
        curve.is_shown = is_shown
        self.plot.redraw()

    def _within(self, hands: int) -> int:
        return max(1, min(hands, len(self.lines.winnings) - 1)) if self.lines else 1

    def _read_out(self, pointed: int | None) -> None:
        if self.lines is None or len(self.lines.winnings) < 2:
            return
        hands = -1 if pointed is None else self._within(pointed)
        self.plot.mark(None if pointed is None else hands)
        for key, (name, *_), line in zip(self.keys, _LOOKS, self.lines, strict=True):
            key.setText(f"{name}  {self._text(line[hands])}")
        change = self._text(self.lines.winnings[hands] - self.lines.winnings[hands - 1])
        self.reading.setText(_HINT if pointed is None else f"After hand {hands:,}, which gave {change}.")


def _pen(colour: str, width: float, dash: Qt.PenStyle) -> QPen:
    return QPen(QColor(colour), width, dash)


def _sample(colour: str, dash: Qt.PenStyle) -> QIcon:
    picture = QPixmap(48, 48)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        painter.setPen(_pen(colour, 6, dash))
        painter.drawLine(0, 24, 48, 24)
    return QIcon(picture)
