"""What every page is made of: its margins, its heading, and what it shows while it is empty."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QWidget

from rundown_desktop import theme
from rundown_desktop.widgets.basics import STRETCH, Part, column, label, row
from rundown_desktop.widgets.icons import IconBadge

_EMPTY_WORDS_WIDTH = 520
_LARGE_WINDOW = QSize(1600, 940)


class Page(QWidget):
    """Its type grows in a large window, so that the room is used and not padded. The title is its name on Back."""

    def __init__(self, title: str) -> None:
        super().__init__()
        self.setWindowTitle(title)

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self.mark_for(self.window()):
            # A change of sheet restyles all that lies on it, unless the new one is empty.
            self.setStyleSheet(f"/* large: {self.property('large')} */")

    def mark_for(self, window: QWidget) -> bool:
        """Returns whether its type changes. A page that is marked before it joins the window is styled only once."""
        is_large = window.size().boundedTo(_LARGE_WINDOW) == _LARGE_WINDOW
        was_large = bool(self.property("large"))
        self.setProperty("large", is_large)
        return is_large != was_large


def page_layout(*parts: Part, grows: int | Mapping[int, int] = -1, spacing: int = 12) -> QBoxLayout:
    """A column that fills the window, with margins that grow with it.

    `grows` is the part that takes the spare height, or each part's share of it.
    """
    body = column(*parts, spacing=spacing)
    for place, share in ({grows: 1} if isinstance(grows, int) else grows).items():
        body.setStretch(place % len(parts), share)
    layout = row(STRETCH, body, STRETCH, spacing=0)
    layout.setContentsMargins(8, 16, 8, 16)
    layout.setStretch(1, 56)
    return layout


def page_heading(title: str, words: str = "", *controls: Part) -> QBoxLayout:
    text = column(label(title, "title"), *([label(words, "quiet", wrap=True)] if words else []), spacing=2)
    heading = row(text, *controls, spacing=10)
    heading.setStretch(0, 1)
    return heading


class EmptyPage(QWidget):
    """Says what will be here, and has the buttons that bring it about. `icon` is a key of `ICONS`."""

    def __init__(self, icon: str, title: str, words: str, *buttons: QWidget) -> None:
        super().__init__()
        self.title, self.words = label(title, "title"), label(words, "lead", wrap=True)
        self.words.setFixedWidth(_EMPTY_WORDS_WIDTH)
        for text in (self.title, self.words):
            text.setAlignment(Qt.AlignmentFlag.AlignCenter)
        lines = (IconBadge(icon, 84, theme.ACCENT),), (self.title,), (self.words,), buttons
        self.setLayout(
            column(STRETCH, *(row(STRETCH, *each, STRETCH, spacing=10) for each in lines), 40, STRETCH, spacing=16)
        )
