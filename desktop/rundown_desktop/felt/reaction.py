"""A character's reaction on the felt: their face changes, and they say a few words."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QPainter

from rundown_desktop import theme
from rundown_desktop.felt import layout
from rundown_desktop.felt.composition import PictureKey, PictureKind, Placed, place_of
from rundown_desktop.felt.drawing import draw_box, draw_text, text_width
from rundown_desktop.felt.faces import Mood, draw_face
from rundown_desktop.felt.frame import Frame

_PIXELS, _HEIGHT, _WIDEST, _TAIL = 15, 30, 250, 9
_GROWTH = 7
_MAY_BE_COVERED = (PictureKind.TITLE, PictureKind.SLOT, PictureKind.FLYING, PictureKind.EMPTY_SEAT)


@dataclass(frozen=True, slots=True)
class Reaction:
    chair: int
    mood: Mood
    words: str


@dataclass(frozen=True, slots=True)
class MovedFace:
    name: str
    mood: Mood

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_face(painter, rect, self.name, ring=theme.CARD_FACE, mood=self.mood)


@dataclass(frozen=True, slots=True)
class Bubble:
    words: str
    tail: tuple[float, float]
    """Its tip, from the bubble's top left corner."""

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_box(painter, rect.translated(0, 3), 12, "#60000000")
        tip = QPointF(*self.tail)
        root = QPointF(min(max(tip.x(), 12), rect.width() - 12), min(max(tip.y(), 9), rect.height() - 9))
        across = QPointF(0, 9) if 0 < tip.y() < rect.height() else QPointF(11, 0)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(theme.CARD_FACE))
        painter.drawPolygon([tip, root + across, root - across])
        draw_box(painter, rect, 12, theme.CARD_FACE)
        draw_text(painter, rect.adjusted(8, 0, -8, 0), self.words, _PIXELS, theme.GROUND, bold=True)


def reaction_pictures(reaction: Reaction, frame: Frame, placed: Sequence[Placed]) -> Iterator[Placed]:
    """The bubble goes wherever near the seat it hides least of what is `placed`."""
    place = place_of(frame, reaction.chair)
    face = QRectF(place.plate.topLeft(), QSizeF(place.plate.height(), place.plate.height()))
    grown = face.adjusted(-_GROWTH, -_GROWTH / 2, 0, _GROWTH / 2)
    yield PictureKey(PictureKind.MOVED_FACE), MovedFace(frame.seats[reaction.chair].name, reaction.mood), grown
    size = QSizeF(min(_WIDEST, text_width(reaction.words, _PIXELS, bold=True) + 24), _HEIGHT)
    rect, tip = min(_places_for_a_bubble(place, size), key=lambda each: _covered(each[0], placed))
    yield PictureKey(PictureKind.BUBBLE), Bubble(reaction.words, (tip.x(), tip.y())), rect


def _places_for_a_bubble(place: layout.SeatPlace, size: QSizeF) -> Iterator[tuple[QRectF, QPointF]]:
    plate, level = place.plate, place.plate.center().y() - _HEIGHT / 2
    left = min(plate.left(), layout.SCENE.right() - size.width() - 4)
    to_the_face = max(20, plate.left() + plate.height() / 2 - left)
    for top in (plate.top() - _HEIGHT - _TAIL - 3, place.area.top() - _HEIGHT - _TAIL - 4):
        yield QRectF(QPointF(left, top), size), QPointF(to_the_face, _HEIGHT + _TAIL)
    yield QRectF(QPointF(plate.left() - size.width() - 18, level), size), QPointF(size.width() + _TAIL, _HEIGHT / 2)
    for drop in (0, layout.BELOW_THE_HUD):
        yield QRectF(QPointF(left, place.tag.bottom() + 5 + drop), size), QPointF(min(24, to_the_face), -_TAIL)
    for rise in (0, _HEIGHT):
        yield QRectF(QPointF(plate.right() + _TAIL + 2, level - rise), size), QPointF(-_TAIL, _HEIGHT / 2)


def _covered(rect: QRectF, placed: Sequence[Placed]) -> tuple[bool, bool, float]:
    """Worst first: leaving the felt, hiding a card, and the area of anything else."""
    overlaps = [(key.kind, rect & other) for key, _, other in placed if key.kind not in _MAY_BE_COVERED]
    hides_a_card = any(kind in (PictureKind.HOLE, PictureKind.BOARD) and not each.isEmpty() for kind, each in overlaps)
    return not layout.SCENE.contains(rect), hides_a_card, sum(each.width() * each.height() for _, each in overlaps)
