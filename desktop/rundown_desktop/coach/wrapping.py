"""Text that wraps to the panel, and never widens it."""

from PySide6.QtWidgets import QLabel, QSizePolicy

from rundown_desktop.widgets.basics import label


def wrapping(kind: str = "") -> QLabel:
    made = label(kind=kind, wrap=True)
    take_any_width(made)
    return made


def take_any_width(text: QLabel) -> None:
    policy = QSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
    policy.setHeightForWidth(True)
    text.setSizePolicy(policy)


def size_text(text: QLabel, pixels: int) -> None:
    """A font would not do, since the style sheet gives most kinds of label their size."""
    if text.styleSheet() != (sheet := f"font-size: {pixels}px"):
        text.setStyleSheet(sheet)
