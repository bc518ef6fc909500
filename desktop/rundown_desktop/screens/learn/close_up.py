"""The board and the open hands under one another, where they are easier to compare than across the table."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.composition import hands_to_read
from rundown_desktop.felt.drawing import LEFT, draw_text
from rundown_desktop.felt.frame import Frame
from rundown_desktop.services.settings import Settings
from rundown_desktop.widgets.card_row import draw_row, row_width
from rundown_engine.cards import Cards

_WIDTH_A_CARD_HEIGHT = 5.4
_TITLE, _GAP = 20, 10


class CloseUp(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._rows: list[tuple[str, list[Cards]]] = []
        self._four_colours = True

    def show_frame(self, frame: Frame, settings: Settings) -> None:
        self._rows = [("Board", [frame.board])] if frame.board else []
        for seat in frame.seats.values():
            self._rows.append((seat.name, hands_to_read(frame.game, seat)))
        self._four_colours = settings.four_colours
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        height = min(self.width() / _WIDTH_A_CARD_HEIGHT, self.height() / max(1, len(self._rows)) - _TITLE - _GAP)
        for place, (title, groups) in enumerate(self._rows):
            top, left = place * (height + _TITLE + _GAP), 1
            draw_text(
                painter, QRectF(0, top, self.width(), _TITLE), title.upper(), 12, theme.QUIET, bold=True, align=LEFT
            )
            for cards in groups:
                draw_row(painter, QPointF(left, top + _TITLE), cards, height, self._four_colours)
                left += row_width(len(cards), height) + 2 * _GAP
