"""Buttons that show their key."""

import sys
import time
from collections.abc import Callable, Hashable

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QPushButton, QWidget

from rundown_desktop import theme

_KEY_NAMES = {"Return": "Enter", "Left": "←", "Right": "→", "PgDown": "PgDn"}


def key_name(key: str) -> str:
    """On a Mac, what Qt calls Ctrl is the Command key."""
    name = _KEY_NAMES.get(key, key)
    return name.replace("Ctrl+", "⌘") if sys.platform == "darwin" else name


def add_shortcut(owner: QWidget, key: str, action: Callable[[], object], *, repeats: bool = False) -> QShortcut:
    """A key that works while its owner is visible and enabled."""
    shortcut = QShortcut(owner)
    shortcut.setKeys([QKeySequence(name) for name in ([key, "Enter"] if key == "Return" else [key]) if name])
    shortcut.setAutoRepeat(repeats)
    shortcut.activated.connect(action)
    return shortcut


class KeyButton(QPushButton):
    """Space is a key of the table and the replayer, so Enter presses the button that has the focus."""

    def __init__(
        self,
        text: str = "",
        key: str = "",
        action: Callable[[], object] | None = None,
        *,
        kind: str = "",
        large: bool = False,
        repeats: bool = False,
    ) -> None:
        super().__init__(text)
        self.setProperty("kind", kind)
        self.setProperty("large", large)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.key = key
        if key:
            self.key_shortcut = add_shortcut(self, key, self.click, repeats=repeats)
            self.setAccessibleDescription(f"key {key}")
        if action:
            self.clicked.connect(lambda: action())

    def sizeHint(self) -> QSize:
        return super().sizeHint() + QSize(0, 6 if self.key else 0)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.key and self.isEnabled():
            painter = QPainter(self)
            large = self.property("large")
            painter.setFont(theme.font(12 if large else 10, bold=True))
            colours = {"primary": theme.GROUND, "fold": theme.TEXT, "call": theme.TEXT}
            painter.setPen(QColor(colours.get(self.property("kind"), theme.QUIET)))
            corner = self.rect().adjusted(0, 4 if large else 2, -8 if large else -6, 0)
            top_right = Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight
            painter.drawText(corner, top_right, key_name(self.key))


class GuardedButton(KeyButton):
    """Ignores a press that began just after its meaning changed: that one was aimed at what it said before."""

    GUARD_SECONDS = 0.4
    now = staticmethod(time.monotonic)

    triggered = Signal()

    def __init__(self, key: str, kind: str = "") -> None:
        super().__init__(key=key, kind=kind, large=True)
        self.setFixedHeight(58)
        self._meaning: Hashable = None
        self._changed_at = self._pressed_at = 0.0
        self.pressed.connect(self._note_press)
        self.clicked.connect(self._trigger)

    def mean(self, meaning: Hashable) -> None:
        if meaning != self._meaning:
            self._meaning, self._changed_at = meaning, self.now()

    def nextCheckState(self) -> None:
        """Its owner decides whether it is checked, since a click may be ignored."""

    def _note_press(self) -> None:
        self._pressed_at = self.now()

    def _trigger(self) -> None:
        if self._pressed_at - self._changed_at >= self.GUARD_SECONDS:
            self.triggered.emit()
