"""Pictures for tiles and banners. Each is drawn on the same canvas, which is scaled to the room that it gets."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QPen

from rundown_desktop.felt.drawing import LEFT, draw_box, draw_card, draw_text, text_width
from rundown_engine.cards import Cards, parse_cards

CANVAS = QRectF(0, 0, 280, 140)
CLOTH = "#153a2d"
INK = "#d5efe2"
_SHAPE = 0.72

Picture = Callable[[QPainter, bool], None]
"""Draws on `CANVAS`. The flag is whether the deck has four colours."""


def draw_picture(painter: QPainter, room: QRectF, picture: Picture, four_colours: bool) -> None:
    scale = min(room.width() / CANVAS.width(), room.height() / CANVAS.height())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(room.center())
    painter.scale(scale, scale)
    painter.translate(-CANVAS.center())
    picture(painter, four_colours)
    painter.restore()


def draw_cards(
    painter: QPainter, corner: QPointF, cards: Cards, height: float, four_colours: bool, lit: int | None = None
) -> float:
    """Side by side, with all but the first `lit` dimmed. Returns their right edge."""
    rect = QRectF(corner.x(), corner.y(), height * _SHAPE, height)
    for place, card in enumerate(cards):
        rect.moveLeft(corner.x() + place * _step(height))
        draw_card(painter, rect, card, four_colours)
        if lit is not None and place >= lit:
            draw_box(painter, rect, rect.width() * 0.1, f"#a0{CLOTH[1:]}")
    return rect.right()


def _step(height: float) -> float:
    return height * (_SHAPE + 0.05)


def fan(cards: str) -> Picture:
    """Held as a hand, overlapping where they must."""
    return partial(_draw_fan, parse_cards(cards))


def _draw_fan(cards: Cards, painter: QPainter, four_colours: bool) -> None:
    height = 92 if len(cards) <= 6 else 62
    width = height * _SHAPE
    step = min(width + 1, (CANVAS.width() - width - 16) / max(1, len(cards) - 1))
    for place, card in enumerate(cards):
        across = (place - (len(cards) - 1) / 2) * step
        painter.save()
        painter.translate(CANVAS.center().x() + across, CANVAS.center().y() - 5 + across**2 / 1100)
        painter.rotate(across / 13)
        draw_card(painter, QRectF(-width / 2, -height / 2, width, height), card, four_colours, overlapped=step < width)
        painter.restore()


def two_rows(upper: tuple[str, str, int], lower: tuple[str, str, int]) -> Picture:
    """Each is a name, its cards, and how many of them are lit."""

    def draw(painter: QPainter, four_colours: bool) -> None:
        left = 14 + max(text_width(name, 14, True) for name, _, _ in (upper, lower))
        height = min(56, (CANVAS.width() - left) / _step(max(len(upper[1]), len(lower[1])) / 2))
        for top, (name, cards, lit) in ((65 - height, upper), (75, lower)):
            draw_text(painter, QRectF(4, top, left, height), name, 14, INK, bold=True, align=LEFT)
            draw_cards(painter, QPointF(left, top), parse_cards(cards), height, four_colours, lit)

    return draw


def board_and_hand(board: str, hand: str, from_hand: int) -> Picture:
    """The five cards that play come first in each row, and are lit."""
    return two_rows(("Board", board, 5 - from_hand), ("You", hand, from_hand))


def groups(by_name: Mapping[str, str]) -> Picture:
    """One hand, with a bracket and a name under each part of it. A part without a name is dimmed."""

    def draw(painter: QPainter, four_colours: bool) -> None:
        parts = {name: parse_cards(cards) for name, cards in by_name.items()}
        count, gaps = sum(map(len, parts.values())), 8 * (len(parts) - 1)
        height = min(76, (CANVAS.width() - 10 - gaps) / (count * _step(1)))
        left, top = CANVAS.center().x() - (count * _step(height) + gaps) / 2 + 2, 55 - height / 2
        for name, cards in parts.items():
            right = draw_cards(painter, QPointF(left, top), cards, height, four_colours, None if name else 0)
            if name:
                low = top + height + 12
                painter.setPen(QPen(QColor(f"#a0{INK[1:]}"), 1.5))
                corners = (left, low - 5), (left, low), (right, low), (right, low - 5)
                painter.drawPolyline([QPointF(*corner) for corner in corners])
                draw_text(painter, QRectF(left - 4, low + 3, right - left + 8, 20), name, 14, INK, bold=True)
            left = right + 8 + height * 0.05

    return draw


def pairs_of_rows(*rows: tuple[str, str]) -> Picture:
    """Each board, joined to the hand that plays on it."""

    def draw(painter: QPainter, four_colours: bool) -> None:
        for place, (board, hand) in enumerate(rows):
            top = 4 + 45 * place
            right = draw_cards(painter, QPointF(16, top), parse_cards(board), 41, four_colours)
            draw_box(painter, QRectF(right + 8, top + 20, 14, 1.5), 0, INK)
            draw_cards(painter, QPointF(right + 30, top), parse_cards(hand), 41, four_colours)

    return draw
