"""The bars and small cards that the Study screen's lists are drawn with."""

from collections.abc import Sequence
from functools import cache, partial

from PySide6.QtCore import QRectF, Qt, QTimer
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPixmap
from PySide6.QtWidgets import QWidget

from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_bots.study.plays import Mix, SizedAction
from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_card, draw_suit, draw_text
from rundown_desktop.screens.tools.study.words import colours_of
from rundown_engine.cards import Card, Cards

MOMENT_MS = 5
_CARD_SHAPE = 0.76
_GAP_BETWEEN_HALVES = 6
_ROOM_FOR_A_FIGURE = 30


def paint_in_a_moment(widget: QWidget) -> None:
    """Filling a page and painting it each take long, so other events get their turn in between."""
    widget.setUpdatesEnabled(False)
    QTimer.singleShot(MOMENT_MS, widget, partial(widget.setUpdatesEnabled, True))


def draw_split(
    painter: QPainter, rect: QRectF, shares: Sequence[float], colours: Sequence[str], *, figures: bool = False
) -> None:
    """One bar in parts. With `figures`, each part that has room says its percent."""
    outline, left = QPainterPath(), rect.left()
    outline.addRoundedRect(rect, min(4, rect.height() / 2), min(4, rect.height() / 2))
    for share, colour in zip(shares, colours, strict=True):
        part = QRectF(left, rect.top(), share * rect.width(), rect.height())
        left = part.right()
        if part.width() >= 0.5:
            painter.save()
            painter.setClipRect(part, Qt.ClipOperation.IntersectClip)
            painter.fillPath(outline, QColor(colour))
            painter.restore()
        if figures and part.width() >= _ROOM_FOR_A_FIGURE:
            draw_text(painter, part, f"{share:.0%}", 12, theme.GROUND, bold=True)


def draw_mix(painter: QPainter, rect: QRectF, actions: Sequence[SizedAction], mix: Mix) -> None:
    """With locks, a thin bar below shows the play without them."""
    colours = colours_of(actions)
    if mix.unlocked:
        draw_split(painter, QRectF(rect.left(), rect.bottom() - 2, rect.width(), 3), mix.unlocked, colours)
        rect = rect.adjusted(0, -1, 0, -3)
    draw_split(painter, rect, mix.frequencies, colours, figures=True)


def hand_width(count: int, height: int, cut: int = 0) -> int:
    return count * (round(height * _CARD_SHAPE) + 1) + (_GAP_BETWEEN_HALVES if cut else 0)


def draw_hand(
    painter: QPainter, x: float, y: float, cards: Cards, height: int, four_colours: bool, cut: int = 0
) -> None:
    """`cut` cards stand a little apart from the rest, as SOHE's pair does."""
    scale = painter.device().devicePixelRatioF()
    for place, card in enumerate(cards):
        left = round(x) + hand_width(place, height, cut if place >= cut else 0)
        painter.drawPixmap(left, round(y), _card_picture(card, height, four_colours, scale))


@cache
def _card_picture(card: Card, height: int, four_colours: bool, scale: float) -> QPixmap:
    """A list shows a hundred cards at once, too many to draw afresh while it scrolls."""
    width = round(height * _CARD_SHAPE)
    picture = QPixmap(round(width * scale), round(height * scale))
    picture.setDevicePixelRatio(scale)
    picture.fill(Qt.GlobalColor.transparent)
    with QPainter(picture) as painter:
        rect = QRectF(0, 0, width, height)
        if height > 40:
            draw_card(painter, rect, card, four_colours)
        else:
            _draw_small_card(painter, rect, card, four_colours)
    return picture


def _draw_small_card(painter: QPainter, rect: QRectF, card: Card, four_colours: bool) -> None:
    """The rank fills the card, which a full face would not let it do."""
    colour, height = (theme.FOUR_COLOURS if four_colours else theme.TWO_COLOURS)[card.suit], rect.height()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_box(painter, rect, 3, theme.CARD_FACE)
    draw_text(painter, QRectF(0, 0, rect.width(), 0.58 * height), str(card)[0], round(0.54 * height), colour, bold=True)
    draw_suit(painter, card.suit, rect.center().x() - 0.19 * height, 0.56 * height, 0.38 * height, colour)


mark_as_spare(_card_picture.cache_clear)
