"""The pictures of a moment at each instant: its ribbon, the chips that fly, confetti, and the stamp on a lost seat."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from math import cos, pi, sin

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter

from rundown_desktop import theme
from rundown_desktop.felt.chips import draw_pile
from rundown_desktop.felt.composition import PictureKey, PictureKind, Placed, middle_of, place_of
from rundown_desktop.felt.drawing import LEFT, draw_box, draw_text, text_width
from rundown_desktop.felt.face_parts import BACKDROPS
from rundown_desktop.felt.frame import Frame
from rundown_desktop.felt.moments import MomentKind, TableMoment
from rundown_desktop.felt.motion import eased

# At normal speed, in milliseconds.
CELEBRATION_MS = 2200
_RIBBON = 300, 320
"""When it starts to open, and how long that takes. So for the others."""
_STAMP = 650, 200
_CHIP_FLIGHT, _BETWEEN_CHIPS = 480, 45
_CONFETTI = 350, 1800
_CHIPS, _PIECES = 16, 44
_GOLD, _RED, _SLATE = ("#ffd978", "#d9992a"), ("#c8423c", "#86231f"), ("#3a4856", "#1d2630")


@dataclass(frozen=True, slots=True)
class Ribbon:
    title: str
    detail: str
    colours: tuple[str, str]
    opened: float

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        title, ink = self.title.upper(), theme.GROUND if self.colours == _GOLD else theme.CARD_FACE
        widths = text_width(title, 24, bold=True), min(rect.width() / 2, text_width(self.detail, 17, bold=True))
        half, tall = min(rect.width() / 2 - 16, sum(widths) / 2 + 28), rect.height() / 2
        painter.translate(rect.center())
        painter.scale(self.opened, 1)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(self.colours[1]).darker(135))
        for side in (-1, 1):
            tail = ((-8, 7 - tall), (22, 7 - tall), (12, 3), (22, tall - 1), (-8, tall - 1))
            painter.drawPolygon([QPointF(side * (half + x), y) for x, y in tail])
        light = QLinearGradient(0, -tall, 0, tall)
        light.setColorAt(0, QColor(self.colours[0]))
        light.setColorAt(1, QColor(self.colours[1]))
        painter.setBrush(light)
        painter.drawRoundedRect(QRectF(-half, -tall, 2 * half, 2 * tall - 4), 5, 5)
        words = QRectF(20 - half, -tall, 2 * half - 36, 2 * tall - 4)
        draw_text(painter, words, title, 24, ink, bold=True, align=LEFT)
        draw_text(painter, words.adjusted(widths[0] + 16, 1, 0, 0), self.detail, 17, ink, bold=True, align=LEFT)


@dataclass(frozen=True, slots=True)
class Stamp:
    """Where a seat's stack was."""

    text: str
    size: float

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        painter.translate(rect.center() + QPointF(26, 10))
        painter.rotate(-5)
        painter.scale(self.size, self.size)
        box = QRectF(-58, -13, 116, 26)
        draw_box(painter, box, 5, _RED[1], "#ffb4ae", 2)
        draw_text(painter, box.adjusted(6, 0, -6, 0), self.text, 18, theme.CARD_FACE, bold=True)


@dataclass(frozen=True, slots=True)
class FlyingChip:
    value: int

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_pile(painter, rect.bottomLeft(), 2 * self.value, 1)


@dataclass(frozen=True, slots=True)
class Confetto:
    colour: str
    degrees: int

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        painter.translate(rect.center())
        painter.rotate(self.degrees)
        painter.fillRect(
            QRectF(-rect.width() / 2, -rect.width() / 4, rect.width(), rect.width() / 2), QColor(self.colour)
        )


def celebration(moment: TableMoment, frame: Frame, milliseconds: float) -> Iterator[Placed]:
    """The ribbon takes the place of the pot, which has just been paid, so it covers no card."""
    pot = middle_of(frame).pot
    ribbon = pot.adjusted(-80, 0, 80, 2)
    if frame.game.boards > 1:  # There the winners' chips lie beside the pot.
        ribbon.moveCenter(middle_of(frame).title.center())
    if opened := eased(milliseconds, *_RIBBON):
        is_knock_out = moment.kind is MomentKind.KNOCK_OUT
        colours = _GOLD if moment.is_own_win else _RED if is_knock_out else _SLATE
        yield (
            PictureKey(PictureKind.RIBBON),
            Ribbon(moment.title, moment.detail, colours, opened),
            ribbon,
        )
    if struck := eased(milliseconds, *_STAMP):
        for chair in moment.busted:
            stamp = Stamp("OUT" if moment.title == "Knock-out" else "STACKED", 1.2 - 0.2 * struck)
            yield PictureKey(PictureKind.STAMP, chair), stamp, place_of(frame, chair).plate
    if moment.is_big:
        yield from _chips(pot.center(), place_of(frame, moment.winner).plate.center(), milliseconds)
    if moment.is_own_win and (moment.is_big or moment.kind is MomentKind.SCOOP):
        yield from _confetti(pot.center(), milliseconds, _PIECES if moment.is_big else _PIECES // 3)


def _chips(start: QPointF, end: QPointF, milliseconds: float) -> Iterator[Placed]:
    rng, way = random.Random(0), end - start
    for number in range(_CHIPS):
        swerve, value = rng.uniform(-0.22, 0.22), rng.choice((5, 25, 100, 500, 1000))
        if 0 < (done := (milliseconds - number * _BETWEEN_CHIPS) / _CHIP_FLIGHT) < 1:
            point = start + way * done + QPointF(way.y(), -way.x()) * swerve * sin(pi * done)
            yield (
                PictureKey(PictureKind.FLYING, number),
                FlyingChip(value),
                QRectF(point.x() - 12, point.y() - 8, 24, 16),
            )


def _confetti(start: QPointF, milliseconds: float, pieces: int) -> Iterator[Placed]:
    rng, done = random.Random(0), (milliseconds - _CONFETTI[0]) / _CONFETTI[1]
    for number in range(pieces):
        angle, reach, lifetime = rng.uniform(-1.1 * pi, 0.1 * pi), rng.uniform(90, 330), rng.uniform(0.6, 1)
        piece = Confetto(rng.choice((*BACKDROPS[:-1], theme.ACCENT, theme.ACCENT)), rng.randrange(180))
        if 0 < done < lifetime:
            out = reach * eased(done, 0, 0.5)
            point = start + QPointF(out * cos(angle), 0.55 * out * sin(angle) + 170 * done**2)
            yield PictureKey(PictureKind.FLYING, _CHIPS + number), piece, QRectF(point.x(), point.y(), 11, 11)
