"""The fields for the boards and the dead cards."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, label, row
from rundown_desktop.widgets.card_field import CardField
from rundown_engine.cards import DECK
from rundown_engine.games import FULL_BOARD, Game

FLOP = 3


class BoardFields(QWidget):
    doubled = Signal()
    """Other boards came or went."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.first = CardField("board", "No cards yet", preferences, room=FULL_BOARD)
        self.second = CardField("second board", "Second board", preferences, room=FULL_BOARD)
        self.third = CardField("third board", "Third board", preferences, room=FULL_BOARD)
        self._own_boards = 1
        self.dead = CardField("dead cards", "None", preferences, room=len(DECK))
        self.double = QCheckBox("Double board")
        self.double.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.double.toggled.connect(self._on_toggled)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setHorizontalSpacing(10)
        grid.setVerticalSpacing(4)
        grid.addLayout(row(label("BOARD", "section"), 12, self.double, STRETCH), 0, 0)
        grid.addWidget(label("DEAD CARDS", "section"), 0, 1)
        for field, line, side in ((self.first, 1, 0), (self.second, 2, 0), (self.third, 3, 0), (self.dead, 1, 1)):
            grid.addWidget(field, line, side)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        self.second.hide()
        self.third.hide()

    @property
    def boards(self) -> list[CardField]:
        return [self.first, self.second, self.third][: 2 if self.double.isChecked() else self._own_boards]

    @property
    def due(self) -> CardField:
        """The board that a dealer would give the next card to."""
        return min(self.boards, key=lambda field: max(FLOP - 1, len(field.cards)))

    @property
    def second_text(self) -> str | None:
        return self.second.text() if self.second in self.boards else None

    @property
    def third_text(self) -> str | None:
        return self.third.text() if self.third in self.boards else None

    @property
    def lacks_a_flop(self) -> bool:
        sizes = [len(field.cards) for field in self.boards]
        return any(sizes) and min(sizes) < FLOP

    def show_game(self, game: Game) -> None:
        if game.boards != self._own_boards:
            self._own_boards = game.boards
            self.double.setChecked(False)
            self.double.setVisible(game.boards == 1)
            self._on_toggled()

    def fill(self, first: str, second: str | None, third: str, dead: str) -> None:
        self.double.setChecked(second is not None and self._own_boards == 1)
        for field, text in ((self.first, first), (self.second, second or ""), (self.third, third), (self.dead, dead)):
            field.setText(text)

    def _on_toggled(self) -> None:
        for field in (self.second, self.third):
            field.setVisible(field in self.boards)
            field.clear()
        self.doubled.emit()
