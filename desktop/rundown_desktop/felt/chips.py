"""Piles of chips whose size shows an amount's size."""

from math import ceil, log2

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

# By value. A pile takes its colours from the largest values that fit its amount.
_COLOURS = (
    (25_000, "#3f9fb5"),
    (5000, "#d9793a"),
    (1000, "#e5b93c"),
    (500, "#8a63c9"),
    (100, "#39434f"),
    (25, "#3fbf83"),
    (5, "#dc4b41"),
    (1, "#6f9fdc"),
)
_SPOTS = "#f2f5f7"
_WIDTH, _FACE, _THICKNESS = 24, 11, 3.6
_STACK_HEIGHT = 5
# Where each further stack stands, from the first one's foot. Those further back are higher up.
_FEET = ((0, 0), (22, -1), (11, -7), (33, -8), (44, 0), (55, -7))
MOST_IN_A_BET = 3 * _STACK_HEIGHT
MOST_IN_A_POT = len(_FEET) * _STACK_HEIGHT


def chip_count(amount: int, big_blind: int, most: int) -> int:
    """Each doubling adds the same number of chips, up to `most` at about 200 big blinds, whatever the stakes."""
    doublings = log2(1 + max(0, amount) / max(1, big_blind))
    return max(1, min(most, round(most * doublings / 7.5)))


def pile_width(count: int) -> float:
    return _WIDTH + max(x for x, _ in _FEET[: ceil(count / _STACK_HEIGHT)])


def draw_pile(painter: QPainter, bottom_left: QPointF, amount: int, count: int) -> None:
    colours = [colour for value, colour in _COLOURS if 2 * value <= amount] or [_COLOURS[-1][1]]
    stacks = list(enumerate(_FEET[: ceil(count / _STACK_HEIGHT)]))
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number, (x, y) in sorted(stacks, key=lambda stack: stack[1][1]):
        height = min(_STACK_HEIGHT, count - number * _STACK_HEIGHT)
        _draw_stack(painter, bottom_left + QPointF(x, y), QColor(colours[number % min(3, len(colours))]), height)


def _draw_stack(painter: QPainter, foot: QPointF, colour: QColor, height: int) -> None:
    face = QRectF(foot.x(), foot.y() - _FACE, _WIDTH, _FACE)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor("#50000000"))
    painter.drawEllipse(face.adjusted(-1.5, 0, 2, 2))
    for level in range(height):
        painter.setPen(QPen(QColor("#a0000000"), 0.7))
        painter.setBrush(colour.darker(122))
        painter.drawRoundedRect(face.adjusted(0, -_THICKNESS, 0, 0), _WIDTH / 2, _FACE / 2)
        painter.setPen(QPen(QColor(_SPOTS), _THICKNESS - 1.2, c=Qt.PenCapStyle.FlatCap))
        for degrees in (222, 298) if level % 2 else (205, 262, 318):
            painter.drawArc(face.translated(0, -_THICKNESS / 2), degrees * 16, 18 * 16)
        face.translate(0, -_THICKNESS)
    painter.setPen(QPen(colour.darker(150), 0.6))
    painter.setBrush(colour)
    painter.drawEllipse(face)
    painter.setPen(QPen(QColor(_SPOTS), 1.6, c=Qt.PenCapStyle.FlatCap))
    for degrees in range(18, 360, 60):
        painter.drawArc(face.adjusted(1.2, 0.9, -1.2, -0.9), degrees * 16, 24 * 16)
    painter.setPen(QPen(QColor("#90ffffff"), 0.7))
    painter.drawEllipse(face.adjusted(6, 2.8, -6, -2.8))
