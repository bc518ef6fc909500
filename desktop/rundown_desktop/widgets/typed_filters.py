"""The filters that are typed: a line of actions, the player's cards, and the board."""

from dataclasses import replace

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from rundown_desktop.widgets.basics import row, set_kind
from rundown_engine.errors import InvalidInputError
from rundown_engine.library.search import Filter

TYPING_PAUSE_MS = 250
_LINE_TIP = (
    "The player’s own actions, with a / between streets: raise / bet / check-call.\n"
    "Name a street to start there: turn: check-raise. Before the flop there are also limp, open, 3-bet and 4-bet."
)
_BOARD_TIP = (
    "The flop’s cards in any order, such as AK or Ah 7, and after a / the turn and the river.\n"
    "Kinds of flop: paired, unpaired, trips, rainbow, two-tone, monotone, connected, disconnected, low, ace-high…"
)


class TypedFilters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._typing = QTimer(self, singleShot=True, interval=TYPING_PAUSE_MS)
        self._typing.timeout.connect(self.changed)
        self.line = self._field("line", "Line: raise / bet / check-call", _LINE_TIP)
        self.cards = self._field("cards", "Cards: AA, KK:xxyy, 15%", "Your cards in range notation")
        self.board = self._field("board", "Board: AK two-tone, or paired", _BOARD_TIP)
        self.fields = (self.line, self.cards, self.board)
        self.setLayout(row(*self.fields, spacing=6))

    def _field(self, name: str, example: str, tip: str) -> QLineEdit:
        field = QLineEdit()
        field.setAccessibleName(f"filter by {name}")
        field.setPlaceholderText(example)
        field.setToolTip(tip)
        field.textEdited.connect(lambda: self._typing.start())
        return field

    @property
    def range_text(self) -> str:
        """Reading a range takes numpy and time, so that is left to the job that searches."""
        return self.cards.text().strip() if self.cards.isEnabled() else ""

    def narrowing(self, wanted: Filter) -> Filter:
        """With the line and the board. Where one cannot be read, marks its field and raises `InvalidInputError`."""
        self._typing.stop()
        self.mark_invalid(None)
        field = self.line
        try:
            wanted = replace(wanted, line=field.text().strip() or None)
            field = self.board
            return replace(wanted, board=field.text().strip() or None)
        except InvalidInputError:
            self.mark_invalid(field)
            raise

    def mark_invalid(self, invalid: QLineEdit | None) -> None:
        for field in self.fields:
            set_kind(field, "invalid" if field is invalid else "")

    def clear(self) -> None:
        for field in self.fields:
            field.clear()


def as_sentence(problem: object) -> str:
    text = str(problem)
    return text[:1].upper() + text[1:]
