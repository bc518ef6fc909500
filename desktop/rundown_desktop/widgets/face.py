"""A player's face outside the table."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton

from rundown_desktop import theme
from rundown_desktop.felt.colour_tags import COLOURS, ColourTag
from rundown_desktop.felt.faces import draw_face


class Face(QAbstractButton):
    """Only a picture, unless it is `selectable`."""

    def __init__(self, size: int, *, selectable: bool = False) -> None:
        super().__init__()
        self._is_own, self._colour = False, ""
        self.setFixedSize(size, size)
        self.setCheckable(selectable)
        self.setEnabled(selectable)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAccessibleName("face")
        if selectable:
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.name = ""

    def show_player(self, name: str, *, is_own: bool = False, colour: str = "") -> None:
        """`colour` is the player's tag on them."""
        self.name, self._is_own, self._colour = name, is_own, colour
        self.setAccessibleName(f"{name}, tagged {colour}" if colour else name)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        ring = theme.TEXT if self.hasFocus() else theme.ACCENT if self.isChecked() else theme.EDGE
        with QPainter(self) as painter:
            disc = QRectF(self.rect()).adjusted(2, 2, -2, -2)
            draw_face(painter, disc, self.name, theme.ACCENT if self._is_own else "", ring)
            if self._colour in COLOURS:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                ColourTag(self._colour).paint(painter, QRectF(1, self.height() - 21, 20, 20))
