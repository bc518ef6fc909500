"""The things that lie on the table. Each paints one small value, and repaints only when that changes."""

from dataclasses import dataclass, field
from typing import Protocol

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPen
from PySide6.QtWidgets import QGraphicsItem, QGraphicsRectItem, QStyleOptionGraphicsItem, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.chips import MOST_IN_A_BET, MOST_IN_A_POT, chip_count, draw_pile, pile_width
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_card, draw_text, text_width
from rundown_desktop.felt.faces import draw_face
from rundown_engine.cards import Card

_OVERHANG = 10


class FeltPicture(Protocol):
    def paint(self, painter: QPainter, rect: QRectF) -> None: ...


class Item(QGraphicsRectItem):
    """Qt asks every item for its bounds several times a frame. A rectangle's answer needs no call into Python."""

    def __init__(self, layer: float) -> None:
        super().__init__()
        self.picture: FeltPicture | None = None
        self.home = QRectF()
        self.setZValue(layer)
        self.setPen(Qt.PenStyle.NoPen)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def place(self, picture: FeltPicture, home: QRectF) -> None:
        if home == self.home and picture == self.picture and self.pos() == home.topLeft():
            return
        if home.size() != self.home.size():
            self.setRect(-_OVERHANG, -_OVERHANG, home.width() + 2 * _OVERHANG, home.height() + 2 * _OVERHANG)
        if picture != self.picture or home.size() != self.home.size():
            self.update()
        self.picture, self.home = picture, home
        self.setPos(home.topLeft())

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self.picture:
            painter.save()
            self.picture.paint(painter, QRectF(0, 0, self.home.width(), self.home.height()))
            painter.restore()


def _hugging(rect: QRectF, width: float) -> QRectF:
    """The middle of a rectangle, no wider than needed."""
    spare = max(0, rect.width() - width) / 2
    return rect.adjusted(spare, 0, -spare, 0)


@dataclass(frozen=True, slots=True)
class CardPicture:
    card: Card
    four_colours: bool
    overlapped: bool = False
    lit: bool = False
    dimmed: bool = False
    back: str = ""
    mark: str = ""
    """Which of several hands a lit card plays in."""

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_card(painter, rect, self.card, self.four_colours, overlapped=self.overlapped, back=self.back)
        if self.dimmed:
            draw_box(painter, rect, rect.width() * 0.1, "#7811161c")
        elif self.lit:
            draw_box(painter, rect, rect.width() * 0.1, None, theme.ACCENT, rect.width() * 0.07)
            if self.mark:
                width = text_width(self.mark, 12, bold=True) + 10
                tab = QRectF(rect.left() - 1, rect.bottom() - 14, width, 16)
                draw_box(painter, tab, 5, theme.ACCENT)
                draw_text(painter, tab, self.mark, 12, theme.GROUND, bold=True)


@dataclass(frozen=True, slots=True)
class Plate:
    name: str
    stack: str
    position: str
    colour: str
    in_hand: bool
    to_act: bool

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        self._paint_ground(painter, rect)
        ring = theme.ACCENT if self.to_act else theme.EDGE if self.in_hand else theme.LINE
        draw_face(
            painter, QRectF(0, 0, rect.height(), rect.height()), self.name, self.colour, ring, dimmed=not self.in_hand
        )
        ink, left = theme.TEXT if self.in_hand else theme.QUIET, rect.height() + 7
        top, bottom = QRectF(left, 5, rect.width() - left - 9, 20), QRectF(left, 24, rect.width() - left - 9, 23)
        draw_text(painter, top, self.position, 12, theme.QUIET, bold=True, align=RIGHT)
        room = top.adjusted(0, 0, -text_width(self.position, 12, bold=True) - 4, 0)
        draw_text(painter, room, self.name, 16, ink, align=LEFT)
        draw_text(painter, bottom, self.stack, 19, ink, bold=True, align=LEFT)

    def _paint_ground(self, painter: QPainter, rect: QRectF) -> None:
        ground = rect.adjusted(rect.height() / 2 - 8, 0, 0, 0)
        if self.to_act:
            for spread in (8, 5, 2):
                draw_box(painter, ground.adjusted(0, -spread, spread, spread), 12 + spread, "#1cf0b84a")
        else:
            draw_box(painter, ground.translated(0, 3), 12, "#50000000")
        light = QLinearGradient(ground.topLeft(), ground.bottomLeft())
        light.setColorAt(0, QColor("#27323e" if self.in_hand else "#161c24"))
        light.setColorAt(1, QColor("#171e26" if self.in_hand else "#12181e"))
        painter.setBrush(light)
        edge, width = (theme.ACCENT, 2.5) if self.to_act else (theme.EDGE if self.in_hand else theme.LINE, 1)
        painter.setPen(QPen(QColor(edge), width))
        painter.drawRoundedRect(ground, 12, 12)


@dataclass(frozen=True, slots=True)
class Pill:
    """A short text on its own ground, so that it reads the same on the felt and off it."""

    text: str
    pixels: int
    ink: str = theme.TEXT
    fill: str = theme.GROUND
    edge: str = ""

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        pill = _hugging(rect, text_width(self.text, self.pixels, bold=True) + 1.3 * rect.height())
        draw_box(painter, pill, rect.height() / 2, self.fill, self.edge, 1.2)
        inset = min(7, rect.width() / 8)
        draw_text(painter, pill.adjusted(inset, 0, -inset, 0), self.text, self.pixels, self.ink, bold=True)


@dataclass(frozen=True, slots=True)
class Chips:
    amount: int
    text: str
    won: bool = False
    big_blind: int = 10

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        count = chip_count(self.amount, self.big_blind, MOST_IN_A_BET)
        _paint_pile_and_label(
            painter,
            rect,
            self.amount,
            count,
            Pill(self.text, 16, theme.ACCENT if self.won else theme.TEXT, theme.ON_FELT),
        )


@dataclass(frozen=True, slots=True)
class PotPicture:
    """The label counts this round's bets too. The pile holds only what has been collected."""

    collected: int
    text: str
    big_blind: int

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        count = chip_count(self.collected, self.big_blind, MOST_IN_A_POT) if self.collected else 0
        _paint_pile_and_label(painter, rect, self.collected, count, Pill(self.text, 19, fill=theme.ON_FELT))


def _paint_pile_and_label(painter: QPainter, rect: QRectF, amount: int, count: int, label: Pill) -> None:
    pile = pile_width(count) + 3 if count else 0
    both = _hugging(rect, pile + text_width(label.text, label.pixels, bold=True) + 0.8 * rect.height())
    label.paint(painter, both.adjusted(pile, 3, 0, -2))
    if count:
        draw_pile(painter, QPointF(both.left(), rect.bottom() - 2), amount, count)


@dataclass(frozen=True, slots=True)
class BoardCaption:
    """One or two lines under the board."""

    first: str
    second: str = ""
    is_award: bool = field(default=False, kw_only=True)

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        pixels = 17 if self.is_award else 15
        box = _hugging(rect, 32 + max(text_width(self.first, pixels, bold=True), text_width(self.second, 15, True)))
        if not self.second:
            box.setHeight(30)
        draw_box(painter, box, 14, theme.ON_FELT)
        line = QRectF(box.left() + 10, box.top() + 3, box.width() - 20, 23)
        draw_text(painter, line, self.first, pixels, theme.ACCENT if self.is_award else theme.TEXT, bold=True)
        draw_text(painter, line.translated(0, 19), self.second, 15, bold=not self.is_award)


@dataclass(frozen=True, slots=True)
class Caption:
    text: str

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        lines = self.text.splitlines()
        height = rect.height() / len(lines)
        for number, line in enumerate(lines):
            room = QRectF(rect.left(), rect.top() + number * height, rect.width(), height)
            draw_text(painter, room, line, 17 if len(lines) == 1 else 15, bold=True)


@dataclass(frozen=True, slots=True)
class HudFigures:
    """Names and values, in one line."""

    cells: tuple[tuple[str, str], ...]

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_box(painter, rect.adjusted(0, 1, 0, 0), 7, theme.GROUND, theme.LINE)
        widths = [text_width(name, 11) + text_width(value, 14, bold=True) + 5 for name, value in self.cells]
        left, scale = 7.0, (rect.width() - 10) / sum(widths)
        for (name, value), width in zip(self.cells, widths, strict=True):
            cell = QRectF(left, 1, width * scale - 2, rect.height() - 1)
            draw_text(painter, cell, name, 11, theme.QUIET, align=LEFT)
            draw_text(painter, cell.adjusted(text_width(name, 11) + 2, 0, 0, 0), value, 14, bold=True, align=LEFT)
            left += width * scale


@dataclass(frozen=True, slots=True)
class ClockBar:
    fraction: float
    colour: str

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_box(painter, rect, 3, theme.LINE)
        draw_box(painter, QRectF(0, 0, rect.width() * self.fraction, rect.height()), 3, self.colour)
