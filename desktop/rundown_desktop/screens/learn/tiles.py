"""Large buttons with a title and a few words, and a page that is a grid of them."""

from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QBoxLayout, QGridLayout, QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, Part, centred, column, label, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.card_row import CardRow
from rundown_engine.cards import parse_cards


def emblem(cards: str, preferences: Preferences, height: int = 30) -> CardRow:
    return CardRow(parse_cards(cards), height, preferences)


class Tile(KeyButton):
    def __init__(
        self, title: str, summary: str, key: str = "", *, emblem: QWidget | None = None, footer: QWidget | None = None
    ) -> None:
        super().__init__(key=key, kind="tile", large=True)
        self.setAccessibleName(f"{title}. {summary}")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.summary, self.status = label(summary, "quiet", wrap=True), label(kind="warning")
        for small in (self.summary, self.status):
            small.setFont(theme.font(13))
        heading = row(label(title, "heading"), STRETCH)
        if emblem:
            heading.insertWidget(0, emblem)
        layout = column(heading, self.summary, STRETCH, footer or self.status, spacing=2)
        layout.setContentsMargins(14, 9, 14, 10)
        self.setLayout(layout)
        for part in self.findChildren(QWidget):
            part.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)

    def show_status(self, text: str) -> None:
        self.status.setText(text)
        self.setAccessibleDescription(f"{text}. Key {self.key}" if self.key else text)


def tile_grid(tiles: Iterable[Tile], columns: int) -> QGridLayout:
    grid = QGridLayout()
    grid.setSpacing(10)
    for place, tile in enumerate(tiles):
        grid.addWidget(tile, *divmod(place, columns))
    return grid


def page_of(body: QBoxLayout) -> QBoxLayout:
    content = QWidget()
    content.setLayout(body)
    content.setMaximumHeight(700)
    return centred(content, 1080, margin=14)


class TilePage(QWidget):
    chosen = Signal(str)
    closed = Signal()

    def __init__(self, title: str, words: str, tiles: dict[str, Tile], *controls: Part) -> None:
        super().__init__()
        self.tiles, self.back = tiles, KeyButton("Back", "Esc", self.closed.emit, large=True)
        self.back.setFixedSize(110, 58)
        for key, tile in tiles.items():
            tile.clicked.connect(lambda _=False, key=key: self.chosen.emit(key))
        heading = column(label(title, "title"), label(words, "quiet", wrap=True), spacing=0)
        top = row(heading, *controls, self.back, spacing=10)
        top.setStretch(0, 1)
        body = column(top, tile_grid(tiles.values(), 3), spacing=12)
        body.setStretch(1, 1)
        self.setLayout(page_of(body))
