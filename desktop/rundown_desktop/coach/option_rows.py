"""A spot's options as a small table, each row filled as far as the balanced strategy plays it."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QColor, QPainter, QPaintEvent

from rundown_desktop import theme
from rundown_desktop.coach.bars import Bar, Bars
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width

_HEADING_HEIGHT, _ROW_HEIGHT = 17, 21
_GAP, _INSET = 9, 5


class OptionRows(Bars):
    """A bar's value, from 0 to 1, fills its row. Its figure and `more` are the columns."""

    def __init__(self, name: str) -> None:
        super().__init__(name)
        self.headings: Sequence[str] = ()

    def show_rows(self, headings: Sequence[str], bars: Sequence[Bar]) -> None:
        """The first heading is that of the labels."""
        self.headings = headings
        self.show_bars(bars)
        self.setFixedHeight(_HEADING_HEIGHT + _ROW_HEIGHT * len(bars))
        rows = (zip(headings[1:], (bar.figure, *bar.more), strict=True) for bar in bars)
        spoken = (", ".join(f"{heading.lower()} {figure}" for heading, figure in row) for row in rows)
        self.setAccessibleDescription("; ".join(f"{bar.label}: {row}" for bar, row in zip(bars, spoken, strict=True)))

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.bars:
            return
        painter = QPainter(self)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        columns = zip(*((bar.figure, *bar.more) for bar in self.bars), strict=True)
        widths = [
            max(text_width(heading, 10, bold=True), *(text_width(text, 12) for text in texts)) + _GAP
            for heading, texts in zip(self.headings[1:], columns, strict=True)
        ]

        def write(line: QRectF, texts: Sequence[str], pixels: int, colour: str, bold: bool) -> None:
            cell = line.adjusted(_INSET, 0, -_INSET - sum(widths), 0)
            draw_text(painter, cell, texts[0], pixels, colour, bold=bold, align=LEFT)
            for text, width in zip(texts[1:], widths, strict=True):
                cell = QRectF(cell.right(), line.top(), width, line.height())
                draw_text(painter, cell, text, pixels, colour, bold=bold, align=RIGHT)

        write(QRectF(0, 0, self.width(), _HEADING_HEIGHT), self.headings, 10, theme.QUIET, True)
        for place, bar in enumerate(self.bars):
            line = QRectF(1, _HEADING_HEIGHT + place * _ROW_HEIGHT + 1, self.width() - 2, _ROW_HEIGHT - 2)
            fill = QColor(bar.colour)
            fill.setAlpha(85)
            draw_box(painter, line, 4, theme.GROUND)
            if bar.value >= 0.01:
                filled = QRectF(line.left(), line.top(), line.width() * bar.value, line.height())
                draw_box(painter, filled, 4, fill.name(QColor.NameFormat.HexArgb))
            if bar.stressed:
                draw_box(painter, line, 4, None, bar.colour, 1.2)
            name = _short_enough(bar, line.width() - 2 * _INSET - sum(widths))
            write(line, (name, bar.figure, *bar.more), 12, theme.TEXT, bar.stressed)


def _short_enough(bar: Bar, room: float) -> str:
    """Choose a shorter label rather than a smaller font."""
    names = (bar.label, *bar.shorter)
    return next((name for name in names if text_width(name, 12, bold=bar.stressed) <= room), names[-1])
