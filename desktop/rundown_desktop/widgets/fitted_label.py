"""A line of text that gives way to its neighbours."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import RIGHT, draw_text


class FittedLabel(QWidget):
    """Right-aligned and quiet. It shrinks to the room that it gets."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def set_text(self, text: str) -> None:
        self.text = text
        self.setAccessibleName(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        draw_text(QPainter(self), QRectF(self.rect()), self.text, 14, theme.QUIET, align=RIGHT)
