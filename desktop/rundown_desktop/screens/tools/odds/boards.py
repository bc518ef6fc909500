"""The fields for the board, a second board and the dead cards."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QWidget

from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, label, row
from rundown_desktop.widgets.card_field import CardField
from rundown_engine.cards import DECK
from rundown_engine.games import FULL_BOARD

FLOP = 3


class BoardFields(QWidget):
    doubled = Signal()
    """The second board came or went."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self.first = CardField("board", "No cards yet", preferences, room=FULL_BOARD)
        self.second = CardField("second board", "Second board", preferences, room=FULL_BOARD)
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
        for field, line, side in ((self.first, 1, 0), (self.second, 2, 0), (self.dead, 1, 1)):
            grid.addWidget(field, line, side)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        self.second.hide()

    @property
    def boards(self) -> list[CardField]:
        return [self.first, self.second] if self.double.isChecked() else [self.first]

    @property
    def due(self) -> CardField:
        """The board that a dealer would give the next card to."""
        return min(self.boards, key=lambda field: max(FLOP - 1, len(field.cards)))

    @property
    def second_text(self) -> str | None:
        return self.second.text() if self.double.isChecked() else None

    @property
    def lacks_a_flop(self) -> bool:
        sizes = [len(field.cards) for field in self.boards]
        return any(sizes) and min(sizes) < FLOP

    def fill(self, first: str, second: str | None, dead: str) -> None:
        self.double.setChecked(second is not None)
        for field, text in ((self.first, first), (self.second, second or ""), (self.dead, dead)):
            field.setText(text)

    def _on_toggled(self, is_double: bool) -> None:
        self.second.setVisible(is_double)
        self.second.clear()
        self.doubled.emit()
