"""What each option is worth, as bars: the best fills its track, and each other falls short by what it gives up."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width

_GAP, _SHORTEST_TRACK = 8, 44
_SHORTEST_BAR = 0.08
"""Of the track."""


class ValueBar(NamedTuple):
    name: str
    value: float
    figure: str
    colour: str
    tag: str = ""
    """Such as `Best` or `You`."""


class ValueBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.bars: Sequence[ValueBar] = ()
        self._pixels, self._least_span = 14, 1.0
        self.setAccessibleName("what each choice is worth")

    def show_bars(self, bars: Sequence[ValueBar], least_span: float) -> None:
        """The track stands for at least `least_span`, so that a trifling difference looks it."""
        self.bars, self._least_span = bars, least_span
        said = (", ".join(filter(None, (bar.name, bar.tag, bar.figure))) for bar in bars)
        self.setAccessibleDescription("; ".join(said))
        self.set_text_size(self._pixels)

    def set_text_size(self, pixels: int) -> None:
        self._pixels = pixels
        self.setFixedHeight(self._row_height * len(self.bars))
        self.update()

    @property
    def lengths(self) -> list[float]:
        """As shares of the track."""
        values = [bar.value for bar in self.bars]
        span = max(max(values) - min(values), self._least_span) or 1
        return [1 - (1 - _SHORTEST_BAR) * (max(values) - value) / span for value in values]

    @property
    def _row_height(self) -> int:
        return 4 * self._pixels - 29

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        pixels, height = self._pixels, self._row_height
        figures = max(text_width(bar.figure, pixels, True) for bar in self.bars) + _GAP
        names = max(text_width(bar.name, pixels, True) + _tag_width(bar) for bar in self.bars) + _GAP
        names = min(names, self.width() - figures - _SHORTEST_TRACK)
        width = self.width() - names - figures
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (bar, length) in enumerate(zip(self.bars, self.lengths, strict=True)):
                line = QRectF(0, place * height, self.width(), height)
                self._draw_name(painter, QRectF(0, line.top(), names - _GAP, height), bar)
                top = line.center().y() - 6
                draw_box(painter, QRectF(names, top, width, 12), 4, theme.RAISED)
                draw_box(painter, QRectF(names, top, width * length, 12), 4, bar.colour if bar.tag else theme.DISABLED)
                draw_text(painter, line, bar.figure, pixels, bar.colour, bold=True, align=RIGHT)

    def _draw_name(self, painter: QPainter, room: QRectF, bar: ValueBar) -> None:
        width = min(text_width(bar.name, self._pixels, True) + 1, room.width() - _tag_width(bar))
        draw_text(painter, QRectF(0, room.top(), width, room.height()), bar.name, self._pixels, bold=True, align=LEFT)
        if bar.tag:
            tag = QRectF(width + 6, room.center().y() - 9, _tag_width(bar) - 6, 18)
            draw_box(painter, tag, 9, bar.colour)
            draw_text(painter, tag, bar.tag, 11, theme.GROUND, bold=True)


def _tag_width(bar: ValueBar) -> float:
    return text_width(bar.tag, 11, True) + 20 if bar.tag else 0
