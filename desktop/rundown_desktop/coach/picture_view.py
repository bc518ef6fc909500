"""The one picture of a reason: groups of cards with their labels, or a meter."""

from math import ceil

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_bots.coach.captioned_cards import CaptionedCards
from rundown_bots.coach.explanation import Meter, Picture
from rundown_bots.coach.wording import percent
from rundown_desktop import theme
from rundown_desktop.coach.card_groups import CardGroups
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width
from rundown_engine.cards import parse_cards
from rundown_engine.naming import spoken

_USUAL_WIDTH = 330
_LARGEST_SCALE = 1.35


class PictureView(QWidget):
    """It grows with its width."""

    def __init__(self) -> None:
        super().__init__()
        self.picture, self._four_colours = Picture(), True
        policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)

    def show_picture(self, picture: Picture, four_colours: bool) -> None:
        self.picture, self._four_colours = picture, four_colours
        said = [f"{group.label}: {spoken(parse_cards(group.cards))}" for group in picture.groups]
        if meter := picture.meter:
            said = [f"{meter.label}: {percent(meter.value)}"]
            said += [] if meter.mark is None else [f"{meter.mark_label} {percent(meter.mark)}"]
        self.setAccessibleName(". ".join(filter(None, [picture.title, *said])))
        self.setVisible(bool(said))
        self._fit()
        self.update()

    def resizeEvent(self, event: object) -> None:
        self._fit()

    def _fit(self) -> None:
        self.setFixedHeight(self.heightForWidth(self.width()))

    def heightForWidth(self, width: int) -> int:
        scale = _scale(width)
        if self.picture.groups:
            return ceil(self._groups(width).bottom + 12 * scale)
        has_mark = self.picture.meter is not None and self.picture.meter.mark is not None
        return ceil((98 if has_mark else 74) * scale)

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = _scale(self.width())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            draw_box(painter, QRectF(self.rect()), 10, theme.GROUND)
            inside = QRectF(self.rect()).adjusted(12 * scale, 10 * scale, -12 * scale, 0)
            if self.picture.meter:
                _draw_meter(painter, inside, self.picture.meter, scale)
                return
            title = QRectF(inside.left(), inside.top(), inside.width(), 16 * scale)
            draw_text(painter, title, self.picture.title, round(13 * scale), bold=True, align=LEFT)
            if self.picture.groups:
                self._groups(self.width()).draw(painter, self._four_colours)

    def _groups(self, width: int) -> CardGroups:
        scale = _scale(width)
        groups = [CaptionedCards(each.label, parse_cards(each.cards), each.tone) for each in self.picture.groups]
        return CardGroups(groups, QRectF(12 * scale, 33 * scale, max(100, width - 24 * scale), 0), scale)


def _scale(width: int) -> float:
    return min(_LARGEST_SCALE, max(1, width / _USUAL_WIDTH))


def _draw_meter(painter: QPainter, room: QRectF, meter: Meter, scale: float) -> None:
    ink = theme.BLUE if meter.mark is None else theme.GOOD if meter.value >= meter.mark else theme.BAD
    words = QRectF(room.left(), room.top(), room.width(), 26 * scale)
    draw_text(painter, words.adjusted(0, 0, -60 * scale, 0), meter.label, round(13 * scale), bold=True, align=LEFT)
    draw_text(painter, words, percent(meter.value), round(20 * scale), ink, bold=True, align=RIGHT)
    track = QRectF(room.left(), words.bottom() + 8 * scale, room.width(), 14 * scale)
    draw_box(painter, track, 5, theme.LINE)
    draw_box(painter, QRectF(track.left(), track.top(), max(4, track.width() * meter.value), track.height()), 5, ink)
    if meter.mark is not None:
        x, text = track.left() + track.width() * meter.mark, f"{meter.mark_label} {percent(meter.mark)}"
        draw_box(painter, QRectF(x - 1.5, track.top() - 4, 3, track.height() + 10), 1.5, theme.TEXT)
        width = text_width(text, round(12 * scale)) + 2
        left = min(max(room.left(), x - width / 2), room.right() - width)
        draw_text(painter, QRectF(left, track.bottom() + 9, width, 16 * scale), text, round(12 * scale))
