"""Arrangements as rows of cards, each hand under its board or its game."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.odds.three_boards.arrangements import Arrangement
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text
from rundown_desktop.odds_figures import percent
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.card_row import draw_row, row_width
from rundown_engine.cards import Cards
from rundown_engine.naming import spoken

_MARGIN, _SHARE_WIDTH, _LINE = 10, 84, 20
_TALLEST_CARD = 70


class RankedList(QWidget):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._heads: Sequence[Cards | str] = ()
        self.arrangements: Sequence[Arrangement] = ()
        self.setAccessibleName("the best arrangements")

    def show_ranked(self, heads: Sequence[Cards | str], arrangements: Sequence[Arrangement]) -> None:
        """`heads` has each hand's flop, or else its name."""
        self._heads, self.arrangements = heads, arrangements
        told = (f"{percent(each.share, 1)}: {'; '.join(map(spoken, each.hands))}" for each in arrangements)
        self.setAccessibleDescription(". ".join(told))
        self._fit()
        self.update()

    @property
    def _column_width(self) -> float:
        return (self.width() - 2 * _MARGIN - _SHARE_WIDTH) / max(1, len(self._heads))

    @property
    def _card_height(self) -> float:
        return min(_TALLEST_CARD, (self._column_width - 16) / row_width(4, 100) * 100)

    @property
    def _row_height(self) -> float:
        return self._card_height + _LINE + _MARGIN

    def _fit(self) -> None:
        self.setMinimumHeight(round((len(self.arrangements) + 1) * self._row_height))

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.arrangements:
            return
        painter, height = QPainter(self), self._card_height
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for place, head in enumerate(self._heads):
            if isinstance(head, str):
                draw_text(painter, self._cell(0, place, height + _LINE), head, 16, bold=True, align=LEFT)
            else:
                self._paint_hand(painter, 0, place, head, f"Board {place + 1}")
        best = self.arrangements[0].share
        for row, each in enumerate(self.arrangements, 1):
            band = QRectF(1, row * self._row_height, self.width() - 2, self._row_height - 4)
            draw_box(painter, band, 10, theme.PANEL, theme.ACCENT if row == 1 else "")
            for place, (hand, share) in enumerate(zip(each.hands, each.shares, strict=True)):
                self._paint_hand(painter, row, place, hand, f"wins {percent(share, 0)}")
            line = QRectF(band.right() - _MARGIN - _SHARE_WIDTH, band.center().y() - 22, _SHARE_WIDTH, 26)
            draw_text(painter, line, percent(each.share, 1), 20, bold=True, align=RIGHT)
            behind = "of the pot" if row == 1 else f"−{100 * (best - each.share):.1f}"
            draw_text(painter, line.translated(0, 22), behind, 13, theme.QUIET, align=RIGHT)

    def _cell(self, row: int, place: int, height: float) -> QRectF:
        return QRectF(_MARGIN + place * self._column_width, row * self._row_height + 5, self._column_width, height)

    def _paint_hand(self, painter: QPainter, row: int, place: int, cards: Cards, words: str) -> None:
        cell = self._cell(row, place, _LINE)
        draw_row(painter, QPointF(cell.topLeft()), cards, self._card_height, self._preferences.settings.four_colours)
        draw_text(painter, cell.translated(0, self._card_height + 1), words, 13, theme.QUIET, align=LEFT)
