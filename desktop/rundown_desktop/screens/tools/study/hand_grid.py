"""Hold'em's 13 by 13 grid. Each cell is filled as high as the hand gets here, in the colours of its actions."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import QEvent, QPoint, QRectF, Qt, Signal
from PySide6.QtGui import QColor, QHelpEvent, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QToolTip, QWidget

from rundown_bots.study.charts import GridCell
from rundown_bots.study.plays import SELDOM, SizedAction
from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box
from rundown_desktop.screens.tools.study.words import colours_of, mix_words
from rundown_engine.cards import RANKS

_SIDE = len(RANKS)
_ARROWS = {Qt.Key.Key_Up: (-1, 0), Qt.Key.Key_Down: (1, 0), Qt.Key.Key_Left: (0, -1), Qt.Key.Key_Right: (0, 1)}
_DARKER = 150
"""So that white letters can be read on any part of a cell."""


class HandGrid(QWidget):
    chosen = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.cells: Mapping[tuple[int, int], GridCell] = {}
        self._actions: Sequence[SizedAction] = ()
        self._current: tuple[int, int] | None = None
        self.setAccessibleName("grid of hands")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def show_cells(self, actions: Sequence[SizedAction], cells: Mapping[tuple[int, int], GridCell]) -> None:
        self._actions, self.cells = actions, cells
        self.choose(self._current)

    def choose(self, place: tuple[int, int] | None) -> None:
        self._current = place
        if place and place in self.cells:
            self.setAccessibleDescription(self._words(self.cells[place]))
            self.chosen.emit(self.cells[place])
        self.update()

    def _words(self, cell: GridCell) -> str:
        return f"{cell.name} gets here {cell.reach:.0%} of the time\n{mix_words(self._actions, cell.mix)}"

    def _place_at(self, point: QPoint) -> tuple[int, int]:
        return point.y() * _SIDE // self.height(), point.x() * _SIDE // self.width()

    def _rect_of(self, row: int, column: int) -> QRectF:
        left, right = (each * self.width() // _SIDE for each in (column, column + 1))
        top, bottom = (each * self.height() // _SIDE for each in (row, row + 1))
        return QRectF(left, top, right - left - 1, bottom - top - 1)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.choose(self._place_at(event.position().toPoint()))

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _ARROWS.get(Qt.Key(event.key())):
            row, column = self._current or (-move[0], -move[1])
            self.choose(((row + move[0]) % _SIDE, (column + move[1]) % _SIDE))
        else:
            super().keyPressEvent(event)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and (cell := self.cells.get(self._place_at(event.pos()))):
            QToolTip.showText(event.globalPos(), self._words(cell), self)
            return True
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        colours = [QColor(colour).darker(_DARKER) for colour in colours_of(self._actions)]
        painter.setFont(theme.font(12 if self.height() < 420 else 14, bold=True))
        for place in (divmod(number, _SIDE) for number in range(_SIDE * _SIDE)):
            rect = self._rect_of(*place)
            painter.fillRect(rect, QColor(theme.GROUND))
            if cell := self.cells.get(place):
                left, height = rect.left(), rect.height() * min(1, cell.reach)
                for share, colour in zip(cell.mix.frequencies, colours, strict=True):
                    painter.fillRect(QRectF(left, rect.bottom() - height, share * rect.width(), height), colour)
                    left += share * rect.width()
                painter.setPen(QColor("white" if cell.reach >= SELDOM else theme.QUIET))
                painter.drawText(rect, Qt.AlignmentFlag.AlignCenter, cell.name)
        if self._current:
            draw_box(painter, self._rect_of(*self._current).adjusted(1, 1, -1, -1), 2, None, theme.TEXT, 2)
