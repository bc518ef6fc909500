"""A few cards side by side, outside the table."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop.felt.drawing import draw_card
from rundown_desktop.services.preferences import Preferences
from rundown_engine.cards import Cards
from rundown_engine.naming import spoken

_SHAPE = 0.72
_STEP = 0.78


def row_width(count: int, height: float) -> int:
    return round(count * height * _STEP)


def draw_row(painter: QPainter, corner: QPointF, cards: Cards, height: float, four_colours: bool) -> None:
    for place, card in enumerate(cards):
        rect = QRectF(corner.x() + place * height * _STEP, corner.y(), height * _SHAPE, height)
        draw_card(painter, rect, card, four_colours)


class CardRow(QWidget):
    def __init__(self, cards: Cards, height: int, preferences: Preferences) -> None:
        super().__init__()
        self._cards, self._height, self._preferences = cards, height, preferences
        self.setFixedSize(row_width(len(cards), height), height + 3)
        self.setAccessibleName(spoken(cards))
        preferences.changed.connect(self.update)

    def paintEvent(self, event: QPaintEvent) -> None:
        draw_row(QPainter(self), QPointF(1, 1), self._cards, self._height, self._preferences.settings.four_colours)
