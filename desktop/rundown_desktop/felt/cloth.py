"""The table itself: its rail and its cloth."""

import random
from functools import cache

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QGradient, QImage, QLinearGradient, QPainter, QPen, QRadialGradient

from rundown_desktop import theme
from rundown_desktop.felt import layout
from rundown_desktop.felt.drawing import draw_box
from rundown_desktop.felt.rooms import Rail

_PADDING = 21
_TRIM = 3
_WEAVE_TILE = 96
_USUAL_RAIL = Rail()


def _inset(rect: QRectF, by: float) -> QRectF:
    return rect.adjusted(by, by, -by, -by)


def _radius(middle: layout.TableMiddle, rect: QRectF) -> float:
    """For a ring that runs parallel to the rail."""
    return middle.corner - (middle.rail.height() - rect.height()) / 2


def _oval(painter: QPainter, middle: layout.TableMiddle, rect: QRectF, brush: QBrush | QGradient | QColor) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(brush)
    painter.drawRoundedRect(rect, _radius(middle, rect), _radius(middle, rect))


def _from_top_to_bottom(rect: QRectF, top: str, bottom: str) -> QLinearGradient:
    gradient = QLinearGradient(rect.topLeft(), rect.bottomLeft())
    gradient.setColorAt(0, QColor(top))
    gradient.setColorAt(1, QColor(bottom))
    return gradient


@cache
def _weave() -> QImage:
    """Faint dark specks, which make the gradient read as cloth."""
    specks = random.Random(0).randbytes(_WEAVE_TILE**2).translate(bytes(value % 20 for value in range(256)))
    tile = QImage(specks, _WEAVE_TILE, _WEAVE_TILE, QImage.Format.Format_Alpha8)
    return tile.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def draw_table(
    painter: QPainter,
    felt: theme.Felt,
    middle: layout.TableMiddle = layout.OVAL,
    rail_look: Rail = _USUAL_RAIL,
    pattern: QBrush | None = None,
) -> None:
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    _draw_rail(painter, middle, rail_look)
    cloth = _inset(middle.rail, _PADDING + _TRIM)
    light = QRadialGradient(0.5, 0.46, 0.62)
    light.setCoordinateMode(QGradient.CoordinateMode.ObjectMode)
    light.setColorAt(0.1, QColor(felt.centre))
    light.setColorAt(1, QColor(felt.edge))
    _oval(painter, middle, cloth, light)
    if pattern:
        _oval(painter, middle, cloth, pattern)
    weave = QBrush(_weave())
    weave.setTransform(painter.transform().inverted()[0])  # A speck is a pixel at any size of table.
    _oval(painter, middle, cloth, weave)
    for width in (14, 8, 3):  # The rail's shadow.
        shadow = _inset(cloth, width / 2)
        draw_box(painter, shadow, _radius(middle, shadow), None, "#1c000000", width)
    betting_line = _inset(cloth, 30)
    draw_box(painter, betting_line, _radius(middle, betting_line), None, "#22ffffff", 1.5)


def _draw_rail(painter: QPainter, middle: layout.TableMiddle, look: Rail) -> None:
    rail = middle.rail
    for spread in (10, 4):
        _oval(painter, middle, _inset(rail, -spread).translated(0, 9), QColor("#38000000"))
    _oval(painter, middle, rail, _from_top_to_bottom(rail, *look.padding))
    crown = _inset(rail, _PADDING * 0.42)
    for width in (13, 6):  # The light on the padding.
        draw_box(painter, crown, _radius(middle, crown), None, "#0affffff", width)
    seam, pen = _inset(rail, _PADDING - 4), QPen(QColor("#30ffffff"), 1, Qt.PenStyle.DashLine)
    if look.studs:
        seam, pen = crown, QPen(QColor(look.studs), 4, c=Qt.PenCapStyle.RoundCap)
        pen.setDashPattern([0.01, 6])
    painter.setPen(pen)
    painter.drawRoundedRect(seam, _radius(middle, seam), _radius(middle, seam))
    draw_box(painter, rail, _radius(middle, rail), None, QColor(look.padding[0]).lighter(130).name(), 1.2)
    _oval(painter, middle, _inset(rail, _PADDING), _from_top_to_bottom(rail, *look.trim))
