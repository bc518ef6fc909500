"""Painting a career room: its floor, its furniture and its table."""

from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QImage, QPainter, QRadialGradient, QTransform
from PySide6.QtSvg import QSvgRenderer

from rundown_desktop.felt import layout
from rundown_desktop.felt.cloth import draw_table
from rundown_desktop.felt.rooms import ROOMS, Tile

_PROPS_AT = (QPointF(58, 60), QPointF(942, 60), QPointF(58, 592), QPointF(942, 592))
_PROP_REACH = 200  # A lamp's beam goes far beyond the lamp.
_CORNER = 12


def _render(painter: QPainter, drawing: str, view: QRectF, target: QRectF) -> None:
    box = f"{view.x()} {view.y()} {view.width()} {view.height()}"
    QSvgRenderer(f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}">{drawing}</svg>'.encode()).render(
        painter, target
    )


def _tiled(painter: QPainter, tile: Tile) -> QBrush:
    """Drawn in whole pixels at the painter's scale, so that it is sharp and its tiles meet."""
    ratio = painter.device().devicePixelRatioF()
    scale = painter.transform().m11() * ratio
    image = QImage(ceil(tile.width * scale), ceil(tile.height * scale), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(0)
    with QPainter(image) as on_tile:
        _render(on_tile, tile.drawing, QRectF(0, 0, tile.width, tile.height), QRectF(image.rect()))
    brush = QBrush(image)
    brush.setTransform(QTransform.fromScale(1 / scale, 1 / scale))
    return brush


def paint_room(painter: QPainter, rect: QRectF, rung: int) -> None:
    """The floor fills `rect`, and the table lies in its middle as it does in a `FeltView` of that size."""
    room, scene = ROOMS[rung], layout.SCENE
    scale = min(rect.width() / scene.width(), rect.height() / scene.height())
    floor = QRectF(0, 0, rect.width() / scale, rect.height() / scale)
    floor.moveCenter(scene.center())
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(rect.center())
    painter.scale(scale, scale)
    painter.translate(-scene.center())
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_tiled(painter, room.floor))
    painter.drawRoundedRect(floor, _CORNER / scale, _CORNER / scale)
    shade = QRadialGradient(scene.center(), 760)
    shade.setColorAt(0.3, QColor("#2011161c"))
    shade.setColorAt(1, QColor("#b011161c"))
    painter.fillRect(floor, shade)
    reach = QRectF(-_PROP_REACH, -_PROP_REACH, 2 * _PROP_REACH, 2 * _PROP_REACH)
    painter.setClipRect(floor, Qt.ClipOperation.IntersectClip)
    for prop, point in zip(room.props, _PROPS_AT, strict=True):
        _render(painter, prop, reach, reach.translated(point))
    pattern = _tiled(painter, room.cloth_pattern) if room.cloth_pattern else None
    draw_table(painter, room.felt, rail_look=room.rail, pattern=pattern)
    painter.restore()
