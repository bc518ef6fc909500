"""Buttons that show their key."""

import sys
import time
from collections.abc import Callable, Hashable
from functools import cache, partial
from typing import Any, cast

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QKeySequence, QPainter, QPaintEvent, QShortcut
from PySide6.QtWidgets import QApplication, QPushButton, QStyleOptionButton, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_text, text_width

_KEY_NAMES = {"Return": "Enter", "Left": "←", "Right": "→", "PgDown": "PgDn"}
_SPACE = "\N{NO-BREAK SPACE}"
_CAP_HEIGHT = 20
_CAP_MARGIN = 10
_KEY_INKS = {"primary": theme.GROUND} | dict.fromkeys(("fold", "call", "raise", "on-felt"), theme.TEXT)


def key_name(key: str) -> str:
    """On a Mac, what Qt calls Ctrl is the Command key."""
    name = _KEY_NAMES.get(key, key)
    return name.replace("Ctrl+", "⌘") if sys.platform == "darwin" else name


def add_shortcut(owner: QWidget, key: str, action: Callable[[], object], *, repeats: bool = False) -> QShortcut:
    """A key that works while its owner is visible and enabled."""
    shortcut = QShortcut(owner)
    shortcut.setKeys([QKeySequence(name) for name in ([key, "Enter"] if key == "Return" else [key]) if name])
    shortcut.setAutoRepeat(repeats)
    shortcut.activated.connect(partial(_press_enter, action) if key == "Return" else action)
    return shortcut


def _press_enter(action: Callable[[], object]) -> None:
    """A button that has the focus comes before the screen's gold one."""
    focused = QApplication.focusWidget()
    (focused.click if isinstance(focused, KeyButton) else action)()


@cache
def _cap_width(key: str) -> float:
    return max(_CAP_HEIGHT, text_width(key_name(key), 11, True) + 12)


def draw_key_cap(painter: QPainter, room: QRectF, key: str, ink: str = theme.QUIET) -> QRectF:
    """At the right of `room`. Returns where it is."""
    width = round(_cap_width(key))
    cap = QRectF(room.right() - width - 0.5, round(room.center().y() - _CAP_HEIGHT / 2) + 0.5, width, _CAP_HEIGHT)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    draw_box(painter, cap, 5, None, f"#70{ink[1:]}")
    draw_text(painter, cap, key_name(key), 11, ink, bold=True)
    return cap


class KeyButton(QPushButton):
    """Space is a key of the table and the replayer, so Enter presses the button that has the focus."""

    key = ""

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
        return super().sizeHint() + QSize(
            round(_cap_width(self.key)) + _CAP_MARGIN if self.key else 0, 6 if self.key else 0
        )

    def minimumSizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), self.sizeHint().height())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.click()

    @property
    def _room_for_cap(self) -> int:
        """0 where the key has to go in the corner, small."""
        if not (self.key and self.text()) or self.property("tight"):
            return 0
        room = round(_cap_width(self.key)) + _CAP_MARGIN
        return room if self.fontMetrics().horizontalAdvance(self.text()) + room + 24 <= self.width() else 0

    def initStyleOption(self, option: QStyleOptionButton) -> None:
        """Spaces after the words keep them clear of the key's cap."""
        super().initStyleOption(option)
        if room := self._room_for_cap:
            cast(Any, option).text += _SPACE * ((room - 4) // self.fontMetrics().horizontalAdvance(_SPACE))

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self.key:
            ink = _KEY_INKS.get(self.property("kind"), theme.QUIET) if self.isEnabled() else theme.DISABLED
            with QPainter(self) as painter:
                if self._room_for_cap:
                    draw_key_cap(painter, QRectF(self.rect()).adjusted(0, 0, -_CAP_MARGIN, 0), self.key, ink)
                else:
                    self._draw_key_in_the_corner(painter, ink)

    def _draw_key_in_the_corner(self, painter: QPainter, ink: str) -> None:
        if self.isEnabled():
            large = self.property("large")
            painter.setFont(theme.font(12 if large else 10, bold=True))
            painter.setPen(QColor(ink))
            corner = self.rect().adjusted(0, 4 if large else 2, -8 if large else -6, 0)
            painter.drawText(corner, Qt.AlignmentFlag.AlignTop | Qt.AlignmentFlag.AlignRight, key_name(self.key))


def large_button(text: str, key: str, action: Callable[[], object], kind: str = "") -> KeyButton:
    button = KeyButton(text, key, action, kind=kind, large=True)
    button.setFixedHeight(52)
    return button


def gold_button(text: str, action: Callable[[], object], key: str = "Return") -> KeyButton:
    """The next step. A screen shows one at most."""
    button = large_button(text, key, action, "primary")
    button.setMinimumWidth(220)
    return button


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
