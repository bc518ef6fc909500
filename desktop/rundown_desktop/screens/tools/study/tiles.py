"""The actions of a decision as large buttons, each with how often the whole range takes it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy, QWidget

from rundown_bots.study.plays import Mix, SizedAction
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text, text_width
from rundown_desktop.screens.tools.study.words import colours_of, full_name
from rundown_desktop.widgets.basics import row
from rundown_desktop.widgets.buttons import add_shortcut

_MOST_ACTIONS = 7


class ActionButton(QAbstractButton):
    def __init__(self, key: str) -> None:
        super().__init__()
        self.key, self.colour, self.figure, self.was, self.frequency = key, theme.QUIET, "", "", 0.0
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # Its key is printed on it.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        add_shortcut(self, key, self.click)

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        tint = QColor(self.colour)
        tint.setAlpha(70 if self.underMouse() else 36)
        draw_box(painter, rect, 9, tint.name(QColor.NameFormat.HexArgb))
        text = rect.adjusted(10, 2, -8, -2)
        draw_text(painter, QRectF(text.left(), 2, text.width(), 16), self.key, 10, theme.QUIET, bold=True, align=RIGHT)
        if not self.figure:
            draw_text(painter, text, self.text(), 16, self.colour, bold=True)
            return
        draw_text(painter, QRectF(text.left(), 3, text.width() - 12, 20), self.text(), 13, bold=True, align=LEFT)
        line = QRectF(text.left(), 22, text.width(), 24)
        draw_text(painter, line, self.figure, 20, self.colour, bold=True, align=LEFT)
        line.setLeft(line.left() + text_width(self.figure, 20, bold=True) + 8)
        draw_text(painter, line, self.was, 12, theme.QUIET, align=LEFT)
        bar = QRectF(text.left(), rect.bottom() - 8, text.width(), 4)
        draw_box(painter, bar, 2, theme.GROUND)
        bar.setWidth(bar.width() * self.frequency)
        draw_box(painter, bar, 2, self.colour)


class ActionButtons(QWidget):
    taken = Signal(int)
    """With the action's place."""

    def __init__(self) -> None:
        super().__init__()
        self.tiles = [ActionButton(str(place + 1)) for place in range(_MOST_ACTIONS)]
        self.setLayout(row(*self.tiles, spacing=6))
        self.setFixedHeight(56)
        for place, tile in enumerate(self.tiles):
            tile.clicked.connect(partial(self.taken.emit, place))
        self.show_actions(())

    def show_actions(self, actions: Sequence[SizedAction], mix: Mix | None = None, *, is_due: bool = False) -> None:
        """Without a mix, as in practice, no frequencies show. `is_due` keeps room for a mix that is on its way."""
        for place, (tile, action, colour) in enumerate(zip(self.tiles, actions, colours_of(actions), strict=False)):
            tile.setText(full_name(action))
            tile.colour, tile.frequency = colour, mix.frequencies[place] if mix else 0
            tile.figure = f"{tile.frequency:.1%}" if mix else "…" if is_due else ""
            tile.was = f"was {mix.unlocked[place]:.1%}" if mix and mix.unlocked else ""
            tile.setAccessibleName(f"{tile.text()} {tile.figure} {tile.was}".strip())
            tile.update()
        for place, tile in enumerate(self.tiles):
            tile.setVisible(place < len(actions))
