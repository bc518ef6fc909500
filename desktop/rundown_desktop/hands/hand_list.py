"""The stored hands, newest first, read a page at a time."""

from datetime import datetime
from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QPointF, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPalette
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QStyledItemDelegate, QStyleOptionViewItem, QTableView

from rundown_desktop import theme
from rundown_desktop.library import Library
from rundown_desktop.widgets.card_row import draw_row, row_width
from rundown_engine.cards import Cards, parse_cards, sorted_for_reading
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES, Limit
from rundown_engine.history.store import HandSummary
from rundown_engine.naming import spoken

Index = QModelIndex | QPersistentModelIndex
Role = Qt.ItemDataRole

_PAGE = 200
_CARD_HEIGHT = 38
_HEADINGS = ("HAND", "PLAYED", "GAME", "SEAT", "YOUR CARDS", "BOARD", "POT", "RESULT")
_GAME, _HOLE, _BOARD, _POT, _RESULT = 2, 4, 5, 6, 7
_WIDTHS = (68, 124, 0, 66, row_width(6, _CARD_HEIGHT) + 12, row_width(5, _CARD_HEIGHT) + 12, 86, 96)
_ROOT = QModelIndex()


class HandListModel(QAbstractTableModel):
    loaded = Signal()

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.library = library
        self.rows: list[HandSummary] = []
        self._has_more = False

    def reload(self) -> None:
        self._has_more = False
        self.library.read(lambda store: store.summaries(_PAGE), self._replace)

    def _replace(self, rows: list[HandSummary]) -> None:
        self.beginResetModel()
        self.rows, self._has_more = rows, len(rows) == _PAGE
        self.endResetModel()
        self.loaded.emit()

    def canFetchMore(self, parent: Index) -> bool:
        return self._has_more

    def fetchMore(self, parent: Index) -> None:
        if self._has_more:
            self._has_more, oldest = False, self.rows[-1].id
            self.library.read(lambda store: store.summaries(_PAGE, before=oldest), self._append)

    def _append(self, rows: list[HandSummary]) -> None:
        if rows:
            self.beginInsertRows(_ROOT, len(self.rows), len(self.rows) + len(rows) - 1)
            self.rows += rows
            self._has_more = len(rows) == _PAGE
            self.endInsertRows()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Role.DisplayRole) -> Any:
        if orientation is Qt.Orientation.Vertical:
            return None
        return (
            _HEADINGS[section]
            if role == Role.DisplayRole
            else _alignment(section)
            if role == Role.TextAlignmentRole
            else None
        )

    def data(self, index: Index, role: int = Role.DisplayRole) -> Any:
        hand, column = self.rows[index.row()], index.column()
        if role == Role.TextAlignmentRole:
            return _alignment(column)
        if role == Role.ForegroundRole:
            return QColor(
                theme.result_colour(hand.net) if column == _RESULT else theme.TEXT if column == _GAME else theme.QUIET
            )
        if column in (_HOLE, _BOARD):
            return spoken(self.cards(index)) if role == Role.AccessibleTextRole else None
        return self._text(hand, column) if role == Role.DisplayRole else None

    def cards(self, index: Index) -> Cards:
        hand = self.rows[index.row()]
        try:
            cards = parse_cards(hand.hole if index.column() == _HOLE else hand.board)
        except InvalidInputError:
            return ()
        keeps_order = index.column() == _BOARD or (hand.game in GAMES and GAMES[hand.game].is_arranged)
        return cards if keeps_order else sorted_for_reading(cards)

    def _text(self, hand: HandSummary, column: int) -> str:
        amounts = self.library.settings.amounts(hand.big_blind)
        try:
            played = datetime.fromisoformat(hand.played_at).astimezone()
            game = f"{GAMES[hand.game].label}\n{Limit(hand.limit).label} {hand.small_blind:,}-{hand.big_blind:,}"
        except (KeyError, ValueError):
            return "Damaged record" if column == _GAME else ""
        when = f"{played.day} {played:%b %Y}\n{played:%H:%M}"
        return (str(hand.id), when, game, hand.position, "", "", amounts.text(hand.pot), amounts.signed(hand.net))[
            column
        ]


def _alignment(column: int) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column >= _POT else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class _ResultDelegate(QStyledItemDelegate):
    def initStyleOption(self, option: QStyleOptionViewItem, index: Index) -> None:
        """A win or a loss keeps its colour in the selected row."""
        super().initStyleOption(option, index)
        option.palette.setColor(QPalette.ColorRole.HighlightedText, index.data(Role.ForegroundRole))


class _CardsDelegate(QStyledItemDelegate):
    def __init__(self, model: HandListModel) -> None:
        super().__init__(model)
        self._model = model

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        super().paint(painter, option, index)
        corner = QPointF(option.rect.left() + 8, option.rect.center().y() - _CARD_HEIGHT / 2)
        painter.save()
        draw_row(painter, corner, self._model.cards(index), _CARD_HEIGHT, self._model.library.settings.four_colours)
        painter.restore()


class HandList(QTableView):
    opened = Signal(int)

    def __init__(self, library: Library) -> None:
        super().__init__()
        self.hands = HandListModel(library)
        self.setModel(self.hands)
        self.setAccessibleName("stored hands")
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setStyleSheet("QTableView::item { padding: 0 5px; }")
        self.viewport().setCursor(Qt.CursorShape.PointingHandCursor)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(52)
        header = self.horizontalHeader()
        header.setSectionsClickable(False)
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.setSectionResizeMode(_GAME, QHeaderView.ResizeMode.Stretch)
        for column, width in enumerate(_WIDTHS):
            self.setColumnWidth(column, width)
        for column in (_HOLE, _BOARD):
            self.setItemDelegateForColumn(column, _CardsDelegate(self.hands))
        self.setItemDelegateForColumn(_RESULT, _ResultDelegate(self))
        self.clicked.connect(self.open_current)

    def open_current(self) -> None:
        if self.currentIndex().isValid():
            self.opened.emit(self.hands.rows[self.currentIndex().row()].id)
