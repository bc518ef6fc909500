"""Labelled bars, and tiles of one figure each."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width

_ROW_HEIGHT = 23
_GAP = 8
_SHORTEST_BAR = 36


class Bar(NamedTuple):
    label: str
    value: float
    figure: str
    colour: str
    stressed: bool = False
    more: tuple[str, ...] = ()
    """Further figures, where the bars are rows of a table."""
    shorter: tuple[str, ...] = ()
    """Labels for a row with less room, from the longest."""


class Bars(QWidget):
    """Bars grow from zero, to the left for a value below it."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self.bars: Sequence[Bar] = ()
        self.setAccessibleName(name)

    def show_bars(self, bars: Sequence[Bar]) -> None:
        self.bars = bars
        self.setAccessibleDescription("; ".join(f"{bar.label}: {bar.figure}" for bar in bars))
        self.setFixedHeight(_ROW_HEIGHT * len(bars))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        figures = max(text_width(bar.figure, 13, bold=True) for bar in self.bars) + _GAP
        labels = max(text_width(bar.label, 13, bold=True) for bar in self.bars) + _GAP
        labels = min(labels, self.width() - figures - _SHORTEST_BAR)
        low, high = min(0, *(bar.value for bar in self.bars)), max(0, *(bar.value for bar in self.bars))
        scale = (self.width() - labels - figures) / ((high - low) or 1)
        for place, bar in enumerate(self.bars):
            line = QRectF(0, place * _ROW_HEIGHT, self.width(), _ROW_HEIGHT)
            draw_text(
                painter, QRectF(0, line.top(), labels - _GAP, _ROW_HEIGHT), bar.label, 13, bold=bar.stressed, align=LEFT
            )
            draw_text(painter, line, bar.figure, 13, bold=bar.stressed, align=RIGHT)
            left, width = labels + (min(0, bar.value) - low) * scale, max(2, abs(bar.value) * scale)
            draw_box(painter, QRectF(left, line.center().y() - 6, width, 12), 3, bar.colour)


class FigureTiles(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.tiles: Sequence[tuple[str, str]] = ()
        self.setFixedHeight(38)

    def show_tiles(self, tiles: Sequence[tuple[str, str]]) -> None:
        """Each is a figure and what it is."""
        self.tiles = tiles
        self.setAccessibleName("; ".join(f"{figure} {meaning}" for figure, meaning in tiles))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, (figure, meaning) in enumerate(self.tiles):
            step = (self.width() + 6) / len(self.tiles)
            tile = QRectF(place * step, 0, step - 6, self.height())
            draw_box(painter, tile, 8, theme.GROUND)
            draw_text(painter, tile.adjusted(3, 2, -3, -16), figure, 16, bold=True)
            draw_text(painter, tile.adjusted(3, 21, -3, -3), meaning, 11, theme.QUIET)
