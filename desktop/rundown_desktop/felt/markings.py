"""What belongs to the table and not to a hand: its lettering, its empty places and its button."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen

from rundown_desktop import theme
from rundown_desktop.felt.drawing import CENTRE, draw_box, draw_text, text_width


@dataclass(frozen=True, slots=True)
class EmptySeat:
    def paint(self, painter: QPainter, rect: QRectF) -> None:
        seat = rect.adjusted(24, 7, -24, -7)
        painter.setBrush(QColor("#e611161c"))
        painter.setPen(QPen(QColor("#56677a"), 1.2, Qt.PenStyle.DashLine))
        painter.drawRoundedRect(seat, seat.height() / 2, seat.height() / 2)
        draw_text(painter, seat, "Empty seat", 14, theme.QUIET)


@dataclass(frozen=True, slots=True)
class Slot:
    """Where a board card will lie."""

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_box(painter, rect.adjusted(1, 1, -1, -1), rect.width() * 0.1, "#16000000", "#2cffffff")


@dataclass(frozen=True, slots=True)
class Lettering:
    """Printed on the cloth."""

    text: str

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        text = self.text.upper()
        spacing = min(3.0, (rect.width() - text_width(text, 14, bold=True)) / max(1, len(text)))
        if spacing < 0:
            draw_text(painter, rect, text, 14, theme.CARD_FACE, bold=True)
            return
        font = QFont(theme.font(14, bold=True))
        font.setLetterSpacing(QFont.SpacingType.AbsoluteSpacing, spacing)
        painter.setFont(font)
        painter.setPen(QColor(theme.CARD_FACE))
        painter.drawText(rect, CENTRE | Qt.TextFlag.TextDontClip, text)


@dataclass(frozen=True, slots=True)
class DealerButton:
    def paint(self, painter: QPainter, rect: QRectF) -> None:
        radius = rect.width() / 2
        draw_box(painter, rect.translated(0, 4), radius, "#50000000")
        draw_box(painter, rect.translated(0, 2), radius, "#aab4be")
        draw_box(painter, rect, radius, theme.CARD_FACE)
        draw_box(painter, rect.adjusted(2.5, 2.5, -2.5, -2.5), radius, None, "#c9a254", 1.2)
        draw_text(painter, rect, "D", 14, theme.GROUND, bold=True)


@dataclass(frozen=True, slots=True)
class Band:
    """Holds together a board and the hands that play on it."""

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_box(painter, rect, 12, "#30000000")
