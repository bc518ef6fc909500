"""Line drawings, each on a grid of 24 by 24."""

from functools import cache
from math import cos, sin, tau

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box

_Line = tuple[float, ...]
"""The x and y of each corner in turn. Three numbers are a circle's centre and radius."""


def _arc(x: float, y: float, radius: float, start: float, end: float) -> _Line:
    """From and to so many turns, clockwise from the right."""
    angles = (tau * (start + (end - start) * step / 16) for step in range(17))
    return tuple(each for angle in angles for each in (x + radius * cos(angle), y + radius * sin(angle)))


def _cog() -> _Line:
    tooth = ((-0.3, 7.4), (-0.17, 10), (0.17, 10), (0.3, 7.4))
    corners = [(tau * (number + turn) / 8, radius) for number in range(8) for turn, radius in tooth]
    return tuple(
        each
        for angle, radius in [*corners, corners[0]]
        for each in (12 + radius * cos(angle), 12 + radius * sin(angle))
    )


ICONS: dict[str, tuple[_Line, ...]] = {
    "back": ((15, 5, 8, 12, 15, 19),),
    "forward": ((9, 5, 16, 12, 9, 19),),
    "down": ((5, 9, 12, 16, 19, 9),),
    "play": ((7, 4, 20, 12, 7, 20, 7, 4),),
    "pause": ((8, 5, 8, 19), (16, 5, 16, 19)),
    "star": (
        (
            12,
            2.5,
            14.9,
            8.9,
            21.8,
            9.6,
            16.6,
            14.3,
            18.1,
            21.2,
            12,
            17.6,
            5.9,
            21.2,
            7.4,
            14.3,
            2.2,
            9.6,
            9.1,
            8.9,
            12,
            2.5,
        ),
    ),
    "question": ((*_arc(12, 8, 4.6, 0.52, 1.16), 12, 13.8, 12, 15.5), (12, 20.5, 0.5)),
    "chips": (
        (12, 12, 9.5),
        (12, 12, 4.5),
        (12, 2.5, 12, 7.5),
        (12, 16.5, 12, 21.5),
        (2.5, 12, 7.5, 12),
        (16.5, 12, 21.5, 12),
    ),
    "tick": ((5, 13, 10, 18, 19, 7),),
    "gear": (_cog(), (12, 12, 3)),
    "help": ((12, 12, 10), (*_arc(12, 9.6, 2.9, 0.52, 1.16), 12, 13.2, 12, 14), (12, 17.2, 0.3)),
    "career": ((3, 21, 3, 17, 9, 17, 9, 13, 15, 13, 15, 9, 21, 9, 21, 21, 3, 21), (17, 9, 17, 2.5, 21, 4.2, 17, 6)),
    "trophy": (
        (7, 4, 17, 4, *_arc(12, 9.5, 5, 0, 0.5), 7, 4),
        (17, 6, *_arc(17, 8, 3.6, -0.09, 0.25)),
        (7, 6, *_arc(7, 8, 3.6, 0.59, 0.25)),
        (12, 14.5, 12, 20),
        (8, 20, 16, 20),
    ),
    "calendar": (
        (4, 5, 20, 5, 20, 21, 4, 21, 4, 5),
        (4, 10, 20, 10),
        (8, 3, 8, 7),
        (16, 3, 16, 7),
        (9, 15.5, 11, 17.5, 15, 13.5),
    ),
    "home": ((2.5, 12, 12, 3, 21.5, 12), (5, 10, 5, 21, 19, 21, 19, 10), (10, 21, 10, 15, 14, 15, 14, 21)),
    "cards": (
        (10, 3, 21, 3, 21, 19, 10, 19, 10, 3),
        (7, 6, 2.5, 7.2, 6.3, 21.6, 8, 21.2),
        (15.5, 8, 18, 11, 15.5, 14, 13, 11, 15.5, 8),
    ),
    "in": ((12, 3, 12, 15), (7, 10, 12, 15, 17, 10), (4, 15, 4, 21, 20, 21, 20, 15)),
    "out": ((12, 15, 12, 3), (7, 8, 12, 3, 17, 8), (4, 15, 4, 21, 20, 21, 20, 15)),
    "safe": ((3, 4, 21, 4, 21, 9, 3, 9, 3, 4), (5, 9, 5, 21, 19, 21, 19, 9), (10, 13, 14, 13)),
    "undo": (_arc(12, 12, 8.5, 0.58, 1.42), (4, 3, 4.4, 8.2, 9.5, 8)),
    "graph": ((3, 3, 3, 21, 21, 21), (7, 16, 11, 11, 14.5, 14, 20, 6)),
    "target": ((12, 12, 9.5), (12, 12, 5.5), (12, 12, 1.5)),
    "people": ((9, 8, 3.6), _arc(9, 21, 6.5, 0.5, 1), _arc(15.5, 8, 3.6, -0.22, 0.22), _arc(15.5, 21, 6.5, 0.82, 1)),
}


@cache
def _path(name: str) -> QPainterPath:
    path = QPainterPath()
    for line in ICONS[name]:
        if len(line) == 3:
            path.addEllipse(QPointF(line[0], line[1]), line[2], line[2])
        else:
            path.addPolygon([QPointF(x, y) for x, y in zip(line[::2], line[1::2], strict=True)])
    return path


def draw_icon(painter: QPainter, name: str, centre: QPointF, size: float, colour: str = theme.TEXT) -> None:
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.translate(centre.x() - size / 2, centre.y() - size / 2)
    painter.scale(size / 24, size / 24)
    pen = QPen(QColor(colour), max(1.5, 36 / size), c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
    painter.strokePath(_path(name), pen)
    painter.restore()


class IconBadge(QWidget):
    """An icon on a rounded square."""

    def __init__(self, name: str, size: int = 52, colour: str = theme.TEXT) -> None:
        super().__init__()
        self._name, self._colour = name, colour
        self.setFixedSize(size, size)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            box = QRectF(self.rect())
            draw_box(painter, box, box.width() / 4, theme.RAISED)
            draw_icon(painter, self._name, box.center(), box.width() / 2, self._colour)
