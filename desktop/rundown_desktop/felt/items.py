"""The things that lie on the table. Each paints one small value, and repaints only when that changes."""

from dataclasses import dataclass, field
from typing import Protocol

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QGraphicsItem, QStyleOptionGraphicsItem, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_card, draw_chips, draw_text, text_width
from rundown_engine.cards import Card

_OVERHANG = 4


class Picture(Protocol):
    def paint(self, painter: QPainter, rect: QRectF) -> None: ...


class Item(QGraphicsItem):
    def __init__(self, layer: float) -> None:
        super().__init__()
        self.picture: Picture | None = None
        self.home = QRectF()
        self.setZValue(layer)
        self.setCacheMode(QGraphicsItem.CacheMode.DeviceCoordinateCache)

    def place(self, picture: Picture, home: QRectF) -> None:
        if home.size() != self.home.size():
            self.prepareGeometryChange()
        if picture != self.picture or home.size() != self.home.size():
            self.update()
        self.picture, self.home = picture, home
        self.setPos(home.topLeft())

    def boundingRect(self) -> QRectF:
        return QRectF(-_OVERHANG, -_OVERHANG, self.home.width() + 2 * _OVERHANG, self.home.height() + 2 * _OVERHANG)

    def paint(self, painter: QPainter, option: QStyleOptionGraphicsItem, widget: QWidget | None = None) -> None:
        if self.picture:
            self.picture.paint(painter, QRectF(0, 0, self.home.width(), self.home.height()))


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

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_card(painter, rect, self.card, self.four_colours, overlapped=self.overlapped)
        if self.dimmed:
            draw_box(painter, rect, rect.width() * 0.1, "#7811161c")
        elif self.lit:
            draw_box(painter, rect, rect.width() * 0.1, None, theme.ACCENT, rect.width() * 0.06)


@dataclass(frozen=True, slots=True)
class Plate:
    name: str
    stack: str
    position: str
    colour: str
    in_hand: bool
    to_act: bool

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        fill = theme.PANEL if self.in_hand else "#141a21"
        draw_box(
            painter,
            rect,
            12,
            fill,
            *((theme.ACCENT, 2.5) if self.to_act else ("#3a4856" if self.in_hand else theme.LINE, 1)),
        )
        avatar = QRectF(8, 9, 36, 36)
        draw_box(painter, avatar, 18, self.colour if self.in_hand else theme.RAISED)
        draw_text(painter, avatar, self.name[:1].upper(), 17, theme.GROUND if self.in_hand else theme.QUIET, bold=True)
        ink = theme.TEXT if self.in_hand else theme.QUIET
        top, bottom = QRectF(52, 6, rect.width() - 61, 20), QRectF(52, 26, rect.width() - 61, 23)
        draw_text(painter, top, self.position, 12, theme.QUIET, bold=True, align=RIGHT)
        room = top.adjusted(0, 0, -text_width(self.position, 12, bold=True) - 4, 0)
        draw_text(painter, room, self.name, 16, ink, align=LEFT)
        draw_text(painter, bottom, self.stack, 19, ink, bold=True, align=LEFT)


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

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        both = _hugging(rect, 44 + text_width(self.text, 16, bold=True))
        draw_box(painter, both.adjusted(14, 3, 0, -3), 12, theme.FELT_LABEL)
        draw_chips(painter, QRectF(both.left(), -2, 28, rect.height() + 4), self.amount)
        ink = theme.ACCENT if self.won else theme.TEXT
        draw_text(painter, both.adjusted(32, 0, -6, 0), self.text, 16, ink, bold=True)


@dataclass(frozen=True, slots=True)
class Banner:
    """One or two lines under the board."""

    first: str
    second: str = ""
    is_award: bool = field(default=False, kw_only=True)

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        pixels = 17 if self.is_award else 15
        box = _hugging(rect, 32 + max(text_width(self.first, pixels, bold=True), text_width(self.second, 15, True)))
        if not self.second:
            box.setHeight(32)
        draw_box(painter, box, 14, theme.FELT_LABEL)
        line = QRectF(box.left() + 10, box.top() + 4, box.width() - 20, 24)
        draw_text(painter, line, self.first, pixels, theme.ACCENT if self.is_award else theme.TEXT, bold=True)
        draw_text(painter, line.translated(0, 22), self.second, 15, bold=not self.is_award)


@dataclass(frozen=True, slots=True)
class Caption:
    text: str

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_text(painter, rect, self.text, 17, bold=True)


@dataclass(frozen=True, slots=True)
class Figures:
    """Names and values, in two rows."""

    cells: tuple[tuple[str, str], ...]

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_box(painter, rect, 8, theme.GROUND, theme.LINE)
        columns = len(self.cells) // 2
        width, height = (rect.width() - 6) / columns, (rect.height() - 2) / 2
        for place, (name, value) in enumerate(self.cells):
            cell = QRectF(5 + place % columns * width, 1 + place // columns * height, width - 2, height)
            draw_text(painter, cell, name, 12, theme.QUIET, align=LEFT)
            draw_text(painter, cell.adjusted(text_width(name, 12) + 2, 0, 0, 0), value, 14, bold=True, align=LEFT)


@dataclass(frozen=True, slots=True)
class Bar:
    fraction: float
    colour: str

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_box(painter, rect, 3, theme.LINE)
        draw_box(painter, QRectF(0, 0, rect.width() * self.fraction, rect.height()), 3, self.colour)
