"""A button with an icon for its words, and its key below that."""

from collections.abc import Callable

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QPushButton

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_text
from rundown_desktop.widgets.buttons import KeyButton, key_name
from rundown_desktop.widgets.icons import draw_icon


class IconButton(KeyButton):
    def __init__(self, icon: str, name: str, key: str, action: Callable[[], object], *, repeats: bool = False) -> None:
        super().__init__("", key, action, repeats=repeats)
        self.show_icon(icon, name)

    def show_icon(self, icon: str, name: str) -> None:
        """`icon` is a key of `ICONS`."""
        self._icon = icon
        self.setAccessibleName(name)
        self.setToolTip(name.capitalize())
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        QPushButton.paintEvent(self, event)
        ink, quiet = (theme.TEXT, theme.QUIET) if self.isEnabled() else (theme.DISABLED, theme.DISABLED)
        with QPainter(self) as painter:
            draw_icon(painter, self._icon, QPointF(self.width() / 2, self.height() / 2 - 6), 18, ink)
            draw_text(painter, QRectF(2, self.height() / 2 + 5, self.width() - 4, 12), key_name(self.key), 10, quiet)
