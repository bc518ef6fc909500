"""Plain messages in a dialog."""

from collections.abc import Callable, Mapping

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QWidget

from rundown_desktop.theme import style_sheet
from rundown_desktop.widgets.basics import STRETCH, column, label, row
from rundown_desktop.widgets.buttons import KeyButton


class Message(QDialog):
    """Each answer is a button and what it does. The last has the focus, and Esc does nothing but close.

    `keys` gives answers a key, which is printed on their button.
    """

    def __init__(
        self,
        parent: QWidget | None,
        title: str,
        text: str,
        answers: Mapping[str, Callable[[], object] | None] | None = None,
        extra: QWidget | None = None,
        *,
        keys: Mapping[str, str] | None = None,
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Rundown")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.text = label(text, wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setMinimumWidth(460)
        self.buttons = {name: KeyButton(name, (keys or {}).get(name, ""), self.accept) for name in answers or ["OK"]}
        for name, action in (answers or {}).items():
            if action:
                self.buttons[name].clicked.connect(lambda _checked=False, action=action: action())
        *_, last = self.buttons.values()
        last.setProperty("kind", "primary")
        last.setDefault(True)
        body = [self.text, extra] if extra else [self.text]
        self.setLayout(
            column(label(title, "heading"), *body, 6, row(STRETCH, *self.buttons.values()), spacing=12, margin=24)
        )
        if parent is None:
            self.setStyleSheet(style_sheet())
        last.setFocus()
