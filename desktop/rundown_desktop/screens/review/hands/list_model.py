"""The hands that a search found. Only their ids are held; rows are read a page at a time as they come into sight."""

from collections.abc import Iterable
from datetime import datetime
from functools import partial
from html import escape
from typing import Any, NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt

from rundown_bots.coach.verdicts import Grade
from rundown_desktop import figures, theme
from rundown_desktop.amounts import Amounts
from rundown_desktop.coach.words import GRADE_COLOURS
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.preferences import Preferences
from rundown_engine.cards import Cards, parse_cards, sorted_for_reading
from rundown_engine.games import GAMES, Limit
from rundown_engine.library.search import HandSummary, summaries
from rundown_engine.naming import spoken

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

# Each heading with the order that a click on it asks for.
COLUMNS = {
    "": None,
    "HAND": "added",
    "PLAYED": "date",
    "GAME": "game",
    "TAGS AND NOTE": None,
    "SEAT": "position",
    "CARDS": "cards",
    "BOARD": None,
    "POT": "pot",
    "RESULT": "result",
    "GRADE": "loss",
}
MARKS, NUMBER, PLAYED, GAME, NOTE, SEAT, HOLE, BOARD, POT, RESULT, GRADE = range(len(COLUMNS))

_PAGE = 100
_MOST_ROWS_HELD = 5000
_LONGEST_TIP = 600
_NO_GRADE = "No decision to grade, or not graded yet. The coach reviews your latest hands, and older ones from Leaks."
_ROOT = QModelIndex()


class Cell(NamedTuple):
    text: str = ""
    below: str = ""
    colour: str = theme.TEXT
    cards: Cards = ()


class HandListModel(QAbstractTableModel):
    def __init__(self, preferences: Preferences, hand_store: HandStore) -> None:
        super().__init__()
        self.preferences, self._hand_store = preferences, hand_store
        self.ids: list[int] = []
        self._rows: dict[int, HandSummary] = {}
        self._asked: set[int] = set()

    def show_hands(self, ids: list[int], rows: Iterable[HandSummary]) -> None:
        self.beginResetModel()
        self.ids, self._rows, self._asked = ids, {row.id: row for row in rows}, set()
        self.endResetModel()

    def summary(self, row: int) -> HandSummary | None:
        """None until its page has been read."""
        found, page = self._rows.get(self.ids[row]), row // _PAGE
        if found is None and page not in self._asked:
            self._asked.add(page)
            self._hand_store.read(self, partial(summaries, ids=self.ids[page * _PAGE : (page + 1) * _PAGE]), self._take)
        return found

    def read_again(self) -> None:
        """After marks or grades have changed. The old rows stay on show meanwhile."""
        self._hand_store.read(self, partial(summaries, ids=list(self._rows)), self._take)

    def _take(self, rows: list[HandSummary]) -> None:
        if len(self._rows) > _MOST_ROWS_HELD:
            self._rows, self._asked = {}, set()
        self._rows |= {row.id: row for row in rows}
        if self.ids:
            self.dataChanged.emit(self.index(0, 0), self.index(len(self.ids) - 1, GRADE))

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.ids)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(COLUMNS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Role.TextAlignmentRole:
            side = Qt.AlignmentFlag.AlignRight if section >= POT else Qt.AlignmentFlag.AlignLeft
            return side | Qt.AlignmentFlag.AlignVCenter
        return list(COLUMNS)[section] if role == Role.DisplayRole else None

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        """Cells are painted by their delegate. These are the words for screen readers and tool tips."""
        if role == Role.AccessibleTextRole:
            cell, hand = self.cell(index), self.summary(index.row())
            if hand and index.column() == MARKS:
                return "bookmarked" if hand.bookmarked else "not bookmarked"
            return spoken(cell.cards) or f"{cell.text} {cell.below}".strip()
        if role == Role.ToolTipRole and (hand := self.summary(index.row())):
            if index.column() == GRADE:
                return _NO_GRADE if hand.grade is None else "The coach’s worst grade, and what the mistakes cost"
            lines = [", ".join(hand.tags), *str(hand.note or "")[:_LONGEST_TIP].splitlines()]
            return "".join(f"<p>{escape(line)}</p>" for line in lines if line) or None
        return None

    def cell(self, index: Index) -> Cell:
        hand, column = self.summary(index.row()), index.column()
        if hand is None:
            return Cell()
        try:
            return _cell(hand, column, self.preferences.settings.in_big_blinds)
        except (ValueError, TypeError, LookupError, ArithmeticError, AttributeError, OSError):
            return Cell("Damaged" if column == GAME else figures.NOTHING, colour=theme.QUIET)


def _cell(hand: HandSummary, column: int, in_big_blinds: bool) -> Cell:
    if column == NUMBER:
        return Cell(
            figures.hand_name(hand.id, hand.number, hand.source).removeprefix("Hand "), str(hand.source), theme.QUIET
        )
    if column == PLAYED:
        time = "" if hand.played_at is None else f"{datetime.fromtimestamp(hand.played_at):%H:%M}"
        return Cell(figures.day_text(hand.played_at), time, theme.QUIET)
    if column == GAME:
        stakes = figures.stakes_label(hand.stakes, hand.purse)
        return Cell(GAMES[hand.game].label, f"{Limit(hand.limit).label} {stakes}")
    if column == NOTE:
        note = " ".join(str(hand.note or "")[:200].split())
        return Cell(", ".join(hand.tags), note, theme.ACCENT) if hand.tags else Cell(note, colour=theme.QUIET)
    if column == SEAT:
        return Cell(str(hand.position), "" if hand.is_own else str(hand.name), theme.QUIET)
    if column == HOLE:
        cards = parse_cards(hand.hole)
        if GAMES[hand.game].boards > 1:  # Twelve cards have room only as ranks.
            is_arranged = cards != sorted_for_reading(cards)
            hands = map(sorted_for_reading, GAMES[hand.game].hands_of(cards) if is_arranged else [cards])
            return Cell(" · ".join("".join(str(card)[0] for card in each) for each in hands))
        return Cell(cards=cards if GAMES[hand.game].is_arranged else sorted_for_reading(cards))
    if column == BOARD:
        return Cell(cards=parse_cards(hand.board))
    if column == GRADE:
        return _grade_cell(hand)
    amounts = Amounts(hand.big_blind, in_big_blinds, hand.decimals, figures.currency_of(hand.purse))
    other = Amounts(hand.big_blind, not in_big_blinds, hand.decimals, amounts.currency)
    if column == POT:
        return Cell(amounts.text(hand.pot), other.text(hand.pot), theme.QUIET)
    if column == RESULT:
        return Cell(amounts.signed(hand.net), other.signed(hand.net) if hand.net else "", theme.result_colour(hand.net))
    return Cell()


def _grade_cell(hand: HandSummary) -> Cell:
    if hand.grade is None:
        return Cell(figures.NOTHING, colour=theme.QUIET)
    grade = list(Grade)[hand.grade]
    return Cell(grade.capitalize(), f"{figures.signed(-hand.loss)} bb" if hand.loss else "", GRADE_COLOURS[grade])
