"""The cards of an explanation, drawn under their captions."""

from collections.abc import Iterator, Sequence
from math import ceil

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_bots.practice.drills.captioned_cards import CaptionedCards, CardTone
from rundown_bots.practice.lessons.from_scratch import HAND_RANKS
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, draw_box, draw_card, draw_text
from rundown_desktop.services.preferences import Preferences
from rundown_engine.cards import Card

_SHAPE, _STEP = 0.72, 0.8
"""A card's width, and the distance to the next, by its height."""
_FULL_SIZE_UP_TO, _ONE_ROW_UP_TO = 5, 9
_EDGES = {CardTone.GOOD: theme.GOOD, CardTone.BAD: theme.BAD}
_INKS = {CardTone.PLAIN: theme.TEXT, CardTone.FAINT: theme.QUIET} | _EDGES


def _draw(painter: QPainter, rect: QRectF, card: Card, tone: CardTone, four_colours: bool) -> None:
    draw_card(painter, rect, card, four_colours)
    if tone is CardTone.FAINT:
        draw_box(painter, rect, rect.width() / 10, "#50000000")
    elif tone in _EDGES:
        draw_box(painter, rect, rect.width() / 10, None, _EDGES[tone], 2)


def _places(group: CaptionedCards, width: float, height: float) -> Iterator[QRectF]:
    """In as many rows as it takes, and with a gap before the board's cards."""
    step = height * _STEP
    a_row = max(_FULL_SIZE_UP_TO, int((width + step - height * _SHAPE) / step))
    for place in range(len(group.cards) + len(group.from_board)):
        line, across = divmod(place, a_row)
        gap = step / 2 if group.cards and place >= len(group.cards) else 0
        yield QRectF(across * step + gap, line * height * 1.1, height * _SHAPE, height)


def picture_of(
    groups: Sequence[CaptionedCards], width: int, pixels: int, sharpness: float, four_colours: bool
) -> QImage:
    """`pixels` is the size of the text around it, and `sharpness` the screen's device pixel ratio."""
    margin, caption_height = round(pixels * 0.7), pixels * 1.6
    most = max(len(group.cards) + len(group.from_board) for group in groups)
    card_height = pixels * (3.3 if most <= _FULL_SIZE_UP_TO and len(groups) < 3 else 2.7)
    if most <= _ONE_ROW_UP_TO:
        card_height = min(card_height, (width - 2 * margin) / (most * _STEP))
    places = [list(_places(group, width - 2 * margin, card_height)) for group in groups]
    heights = [caption_height + rects[-1].bottom() + margin * 0.6 for rects in places]
    height = ceil(sum(heights) + margin * 1.2)
    image = QImage(ceil(width * sharpness), ceil(height * sharpness), QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(sharpness)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        draw_box(painter, QRectF(0, 0, width, height), 10, theme.GROUND)
        painter.translate(margin, margin * 0.6)
        for group, rects, group_height in zip(groups, places, heights, strict=True):
            caption = QRectF(0, 0, width - 2 * margin, caption_height - 3)
            draw_text(painter, caption, group.caption, round(pixels * 0.87), _INKS[group.tone], bold=True, align=LEFT)
            painter.translate(0, caption_height)
            for card, rect in zip(group.cards + group.from_board, rects, strict=True):
                _draw(painter, rect, card, group.tone, four_colours)
            if group.cards and group.from_board:
                own, board = rects[len(group.cards) - 1 : len(group.cards) + 1]
                draw_text(painter, QRectF(own.topRight(), board.bottomLeft()), "+", pixels, theme.QUIET, bold=True)
            painter.translate(0, group_height - caption_height)
    return image


class RankList(QWidget):
    """What beats what, the best hand on top."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self.setAccessibleName(f"Hands, the best first: {', '.join(rank.caption for rank in HAND_RANKS)}")

    def paintEvent(self, event: QPaintEvent) -> None:
        line = min(self.height() / (len(HAND_RANKS) + 0.6), self.width() / 7.4)
        card_height, pixels = line * 0.86, max(13, round(line * 0.36))
        left, four_colours = self.width() - 5 * card_height * _STEP, self._preferences.settings.four_colours
        with QPainter(self) as painter:
            title = QRectF(0, 0, self.width(), line * 0.5)
            draw_text(painter, title, "EACH BEATS THOSE BELOW IT", pixels - 2, theme.QUIET, bold=True, align=LEFT)
            for place, rank in enumerate(HAND_RANKS):
                top = (place + 0.6) * line
                draw_text(painter, QRectF(0, top, left - 6, card_height), rank.caption, pixels, align=LEFT)
                for card, rect in zip(rank.cards, _places(rank, 0, card_height), strict=True):
                    draw_card(painter, rect.translated(left, top), card, four_colours)
