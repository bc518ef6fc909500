"""The first screen: one click to cards, and every table to choose from."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from rundown_desktop.library import Library
from rundown_desktop.play.listed_tables import ListedTables
from rundown_desktop.widgets.basics import STRETCH, centred, column, label, panel, row
from rundown_desktop.widgets.buttons import KeyButton
from rundown_desktop.widgets.card_row import CardRow
from rundown_engine.cards import parse_cards
from rundown_engine.history.database import STARTING_BANKROLL


class Lobby(QWidget):
    play_now = Signal()
    continue_game = Signal()
    leave_game = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self._library = library
        self.headline, self.detail = label(kind="title"), label(wrap=True)
        self.play = KeyButton("", "P", self._on_play, kind="primary", large=True)
        self.play.setFixedSize(200, 62)
        self.leave = KeyButton("Leave that table", "Q", self.leave_game.emit)
        self.leave.setFixedHeight(62)
        self.farewell = label(kind="quiet")
        self.refill = KeyButton(
            f"Refill: +{STARTING_BANKROLL:,} free chips", action=lambda: library.refill(STARTING_BANKROLL)
        )
        self.listed = ListedTables(library)
        self._rundown = CardRow(parse_cards("JsTh9d8c"), 62, library)

        words = column(STRETCH, self.headline, self.detail, STRETCH, spacing=2)
        banner = row(self._rundown, 8, words, self.leave, self.play, spacing=10, margin=18)
        banner.setStretch(2, 1)
        content = QWidget()
        heading = row(label("Cash tables", "heading"), STRETCH, self.farewell, 8, self.refill)
        content.setLayout(column(panel(banner, "felt"), heading, self.listed, STRETCH, spacing=12))
        self.setLayout(centred(content, 1080))
        library.settings_changed.connect(self.refresh)

    def refresh(self) -> None:
        saved = self._library.saved_game
        table = saved.cash.table.config if saved else self._library.settings.table
        self.headline.setText(table.title)
        where = f"{table.size_label} · {table.stakes_label}"
        self.detail.setText(
            f"{where} · your seat is as you left it" if saved else f"{where} · against bots, for play chips"
        )
        self.play.setText("Continue" if saved else "Play now")
        self.leave.setVisible(saved is not None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()

    def _on_play(self) -> None:
        (self.continue_game if self._library.saved_game else self.play_now).emit()
