"""Cards, boxes and fitted text, all as vectors."""

from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPainterPath, QPen, QTransform

from rundown_desktop import theme
from rundown_engine.cards import UNKNOWN, Card
from rundown_engine.naming import rank_text

CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


def draw_box(
    painter: QPainter, rect: QRectF, radius: float, fill: str | None, edge: str = "", width: float = 1
) -> None:
    painter.setPen(QPen(QColor(edge), width) if edge else Qt.PenStyle.NoPen)
    painter.setBrush(QColor(fill) if fill else Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(rect, radius, radius)


@cache
def _one_line(align: Qt.AlignmentFlag) -> int:
    return align | Qt.TextFlag.TextDontClip | Qt.TextFlag.TextSingleLine


@lru_cache(maxsize=1024)
def text_width(text: str, pixels: int, bold: bool = False) -> float:
    return QFontMetricsF(theme.font(pixels, bold)).horizontalAdvance(text)


def draw_text(
    painter: QPainter,
    rect: QRectF,
    text: str,
    pixels: int,
    colour: str = theme.TEXT,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = CENTRE,
) -> None:
    """One line that never leaves its rectangle: it shrinks by up to a third, and only then is shortened."""
    width = text_width(text, pixels, bold)
    if width > rect.width():
        pixels = max(pixels * 2 // 3, int(pixels * rect.width() / width))
        text = QFontMetricsF(theme.font(pixels, bold)).elidedText(text, Qt.TextElideMode.ElideRight, rect.width() + 1)
    painter.setFont(theme.font(pixels, bold))
    painter.setPen(QColor(colour))
    painter.drawText(rect, _one_line(align), text)


@cache
def _suit_path(suit: int) -> QPainterPath:
    """In a square of 100."""
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    if suit == 0:
        for x, y, radius in ((50, 24, 23), (25, 58, 23), (75, 58, 23), (50, 50, 13)):
            path.addEllipse(QPointF(x, y), radius, radius)
    elif suit == 1:
        path.moveTo(50, 0)
        for bend_x, bend_y, x, y in ((68, 28, 91, 50), (68, 72, 50, 100), (32, 72, 9, 50), (32, 28, 50, 0)):
            path.quadTo(bend_x, bend_y, x, y)
    elif suit == 2:
        path.moveTo(50, 98)
        path.cubicTo(36, 76, 2, 58, 2, 30)
        path.cubicTo(2, 0, 42, -4, 50, 26)
        path.cubicTo(58, -4, 98, 0, 98, 30)
        path.cubicTo(98, 58, 64, 76, 50, 98)
    else:
        path.moveTo(50, 0)
        path.cubicTo(36, 22, 4, 36, 4, 60)
        path.cubicTo(4, 84, 38, 90, 50, 64)
        path.cubicTo(62, 90, 96, 84, 96, 60)
        path.cubicTo(96, 36, 64, 22, 50, 0)
    if suit in (0, 3):
        stem = QPainterPath(QPointF(47, 56))
        stem.quadTo(47, 88, 33, 100)
        stem.lineTo(67, 100)
        stem.quadTo(53, 88, 53, 56)
        stem.closeSubpath()
        path = path.simplified().united(stem)
    return path


def draw_suit(painter: QPainter, suit: int, x: float, y: float, size: float, colour: str) -> None:
    painter.save()
    painter.translate(x, y)
    painter.scale(size / 100, size / 100)
    painter.fillPath(_suit_path(suit), QColor(colour))
    painter.restore()


def draw_card(
    painter: QPainter, rect: QRectF, card: Card, four_colours: bool, *, overlapped: bool = False, back: str = ""
) -> None:
    """An overlapped card keeps its rank and suit at its left edge, which stays in sight."""
    left, top, width, height = rect.left(), rect.top(), rect.width(), rect.height()
    radius = width * 0.1
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_box(painter, rect.translated(0, height * 0.02), radius, "#48000000")
    draw_box(painter, rect, radius, theme.CARD_FACE, "#60000000", 0.7)
    if card == UNKNOWN:
        _draw_back(painter, rect, theme.CARD_BACKS.get(back) or theme.CARD_BACKS["navy"])
        return
    colour = (theme.FOUR_COLOURS if four_colours else theme.TWO_COLOURS)[card.suit]
    rank = rank_text(card.rank)
    if width > height:  # One of three or more boards.
        size = min(height * 0.66, width * 0.38)
        corner = QRectF(left + 3, top, width * 0.5, height)
        draw_text(painter, corner, rank, round(size * 1.2), colour, bold=True)
        draw_suit(painter, card.suit, left + width * 0.54, rect.center().y() - size / 2, size, colour)
    elif overlapped:
        corner = QRectF(left + height * 0.02, top + height * 0.04, height * 0.36, height * 0.38)
        draw_text(painter, corner, rank, round(height * 0.36), colour, bold=True)
        draw_suit(painter, card.suit, left + height * 0.06, top + height * 0.46, height * 0.29, colour)
    else:
        corner = QRectF(left + width * 0.1, top + height * 0.03, width * 0.84, height * 0.42)
        draw_text(painter, corner, rank, round(height * 0.38), colour, bold=True, align=LEFT)
        draw_suit(painter, card.suit, left + width * 0.36, top + height * 0.52, width * 0.54, colour)


def _draw_back(painter: QPainter, rect: QRectF, colour: str) -> None:
    inset = rect.width() * 0.06
    inner = rect.adjusted(inset, inset, -inset, -inset)
    draw_box(painter, inner, inset, colour)
    pattern, field = QColor(colour).lighter(150).name(), inner.adjusted(inset, inset, -inset, -inset)
    draw_box(painter, field, inset / 2, None, pattern, rect.width() * 0.02)
    painter.fillPath(
        _lattice(round(field.width(), 1), round(field.height(), 1)).translated(field.center()), QColor(pattern)
    )


@lru_cache(maxsize=16)
def _lattice(width: float, height: float) -> QPainterPath:
    """The diamonds on a card's back, around its centre."""
    size, lattice = width / 4.4, QPainterPath()
    rows = int(height / size - 0.4)
    diamond = QTransform.fromScale(size * 0.006, size * 0.006).map(_suit_path(1))
    for line in range(2 * rows - 1):
        across = 3 if line % 2 else 4
        for place in range(across):
            lattice.addPath(diamond.translated((place - across / 2 + 0.2) * size, (line / 2 - rows / 2 + 0.2) * size))
    return lattice
