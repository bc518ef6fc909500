"""A line of text that gives way to its neighbours."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import RIGHT, draw_text, text_width

SEPARATOR = " · "


class FittedLabel(QWidget):
    """Right-aligned and quiet. In little room it drops its first parts, and then shrinks."""

    def __init__(self) -> None:
        super().__init__()
        self.text = ""

    def set_text(self, text: str) -> None:
        self.text = text
        self.setAccessibleName(text)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self.text
        while SEPARATOR in text and text_width(text, 13) > self.width():
            text = text.partition(SEPARATOR)[2]
        draw_text(QPainter(self), QRectF(self.rect()), text, 14, theme.QUIET, align=RIGHT)
