"""Labels, panels and rows, made the same way everywhere."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QBoxLayout, QFrame, QHBoxLayout, QLabel, QLayout, QStackedWidget, QVBoxLayout, QWidget

STRETCH = None
Part = QWidget | QLayout | int | None
"""In a row or column: a number is that much space, and `STRETCH` takes what is left."""


def label(text: str = "", kind: str = "", *, wrap: bool = False) -> QLabel:
    """Plain text always, so that a name with `<b>` in it stays a name."""
    made = QLabel()
    made.setTextFormat(Qt.TextFormat.PlainText)
    made.setText(text)
    made.setProperty("kind", kind)
    made.setWordWrap(wrap)
    return made


def set_kind(widget: QWidget, kind: str) -> None:
    """Change a widget's look in the style sheet."""
    if widget.property("kind") != kind:
        widget.setProperty("kind", kind)
        widget.style().unpolish(widget)
        widget.style().polish(widget)
        widget.update()


def _filled(layout: QBoxLayout, parts: tuple[Part, ...], spacing: int, margin: int) -> QBoxLayout:
    layout.setSpacing(spacing)
    layout.setContentsMargins(margin, margin, margin, margin)
    for part in parts:
        if part is STRETCH:
            layout.addStretch(1)
        elif isinstance(part, int):
            layout.addSpacing(part)
        elif isinstance(part, QLayout):
            layout.addLayout(part)
        else:
            layout.addWidget(part)
    return layout


def row(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QHBoxLayout(), parts, spacing, margin)


def column(*parts: Part, spacing: int = 8, margin: int = 0) -> QBoxLayout:
    return _filled(QVBoxLayout(), parts, spacing, margin)


def panel(layout: QLayout, kind: str = "panel") -> QFrame:
    frame = QFrame()
    frame.setProperty("kind", kind)
    frame.setLayout(layout)
    return frame


def centred(content: QWidget, width: int, margin: int = 16) -> QBoxLayout:
    """A page's content, no wider than is good to read."""
    content.setMaximumWidth(width)
    layout = row(STRETCH, content, STRETCH, spacing=0, margin=margin)
    layout.setStretch(1, 1000)
    return layout


def show_page(pages: QStackedWidget, page: QWidget) -> None:
    """For pages that are made when first shown."""
    if pages.indexOf(page) < 0:
        pages.addWidget(page)
    pages.setCurrentWidget(page)
