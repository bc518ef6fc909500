"""The colour that the player marks an opponent with. Its initial is on it, for those who cannot tell the colours."""

from dataclasses import dataclass

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_text

COLOURS = {
    "red": "#ff8a83",
    "orange": "#f5a25d",
    "yellow": "#f2dd6e",
    "green": "#5fd39a",
    "blue": theme.BLUE,
    "purple": "#c4a1f5",
}


@dataclass(frozen=True, slots=True)
class ColourTag:
    colour: str

    def paint(self, painter: QPainter, rect: QRectF) -> None:
        draw_box(painter, rect, rect.height() / 2, COLOURS[self.colour], theme.GROUND, 2)
        draw_text(painter, rect, self.colour[0].upper(), round(rect.height() * 0.6), theme.GROUND, bold=True)
