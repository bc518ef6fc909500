"""The one picture of a reason: groups of cards with their labels, or a meter."""

from collections.abc import Iterator
from math import ceil
from typing import NamedTuple

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from rundown_bots.coach.explanation import CardGroup, Meter, Picture, Tone
from rundown_bots.coach.wording import percent
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_card, draw_text, text_width
from rundown_engine.cards import parse_cards
from rundown_engine.naming import spoken

_INKS = {Tone.GOOD: theme.GOOD, Tone.BAD: "#ff8a83", Tone.PLAIN: theme.QUIET}
_CARD_SHAPE = 0.72
_WRAPPED = Qt.TextFlag.TextWordWrap | Qt.AlignmentFlag.AlignTop
_USUAL_WIDTH = 330
_LARGEST_SCALE = 1.35


class _PlacedGroup(NamedTuple):
    group: CardGroup
    label: QRectF
    label_align: Qt.AlignmentFlag
    cards: list[QRectF]

    @property
    def bottom(self) -> float:
        return max(self.label.bottom(), self.cards[-1].bottom())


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
            return ceil(max(placed.bottom for placed in self._placed(width)) + 12 * scale)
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
            for placed in self._placed(self.width()):
                self._draw_group(painter, placed, scale)

    def _draw_group(self, painter: QPainter, placed: _PlacedGroup, scale: float) -> None:
        group = placed.group
        painter.setFont(theme.font(round(12 * scale)))
        painter.setPen(QColor(_INKS[group.tone]))
        painter.drawText(placed.label, _WRAPPED | placed.label_align, group.label)
        for card, rect in zip(parse_cards(group.cards), placed.cards, strict=True):
            draw_card(painter, rect, card, self._four_colours)

    def _placed(self, width: int) -> list[_PlacedGroup]:
        scale = _scale(width)
        room = QRectF(12 * scale, 33 * scale, max(100, width - 24 * scale), 0)
        return self._side_by_side(room, scale) or list(self._one_below_another(room, scale))

    def _side_by_side(self, room: QRectF, scale: float) -> list[_PlacedGroup]:
        """Each with its label below. Empty if the cards would be too small."""
        groups, gap = self.picture.groups, 14 * scale
        shares = [max(2.4, len(group.cards) / 2) for group in groups]
        step = min((room.width() - gap * (len(groups) - 1)) / sum(shares), 42 * scale)
        if step < 27 * scale:
            return []
        stretch = (room.width() - gap * (len(groups) - 1)) / sum(shares)
        placed, left = [], room.left()
        for group, share in zip(groups, shares, strict=True):
            count, width = len(group.cards) // 2, share * stretch
            is_alone = len(groups) == 1
            start = left if is_alone else left + (width - count * step + 3) / 2
            cards = [_card_at(start + place * step, room.top(), step) for place in range(count)]
            beside = width - count * step - gap
            if is_alone and beside > 90 * scale:
                label = _label_rect(group, left + width - beside, 0, beside, scale)
                label.moveTop(cards[0].center().y() - label.height() / 2)
            else:
                label = _label_rect(group, left, cards[0].bottom() + 6 * scale, width, scale)
            align = Qt.AlignmentFlag.AlignLeft if is_alone else Qt.AlignmentFlag.AlignHCenter
            placed.append(_PlacedGroup(group, label, align, cards))
            left += width + gap
        return placed

    def _one_below_another(self, room: QRectF, scale: float) -> Iterator[_PlacedGroup]:
        most = max(len(group.cards) // 2 for group in self.picture.groups)
        step = max(21 * scale, min(27 * scale, room.width() / most))
        across, top = int(room.width() / step + 0.01), room.top() - 4 * scale
        for group in self.picture.groups:
            count = len(group.cards) // 2
            beside = room.width() - count * step - 8 * scale
            if beside >= 110 * scale:
                cards = [_card_at(room.left() + place * step, top + 2, step) for place in range(count)]
                label = _label_rect(group, room.right() - beside, 0, beside, scale)
                label.moveTop(cards[0].center().y() - label.height() / 2)
            else:
                label = _label_rect(group, room.left(), top, room.width(), scale)
                corners = (divmod(place, across) for place in range(count))
                cards = [
                    _card_at(room.left() + place * step, label.bottom() + 3 + line * step / _CARD_SHAPE, step)
                    for line, place in corners
                ]
            yield (placed := _PlacedGroup(group, label, Qt.AlignmentFlag.AlignLeft, cards))
            top = placed.bottom + 5 * scale


def _scale(width: int) -> float:
    return min(_LARGEST_SCALE, max(1, width / _USUAL_WIDTH))


def _card_at(left: float, top: float, step: float) -> QRectF:
    return QRectF(left, top, step - 3, (step - 3) / _CARD_SHAPE)


def _label_rect(group: CardGroup, left: float, top: float, width: float, scale: float) -> QRectF:
    metrics = QFontMetricsF(theme.font(round(12 * scale)))
    return QRectF(left, top, width, metrics.boundingRect(QRectF(0, 0, width, 200), _WRAPPED, group.label).height())


def _draw_meter(painter: QPainter, room: QRectF, meter: Meter, scale: float) -> None:
    ink = "#74b2ff" if meter.mark is None else theme.GOOD if meter.value >= meter.mark else theme.BAD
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
