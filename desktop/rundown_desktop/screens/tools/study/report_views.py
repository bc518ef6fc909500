"""A report's plot by kind of board, and its table of boards."""

from collections.abc import Callable, Mapping, Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QSizePolicy, QTableWidget, QTableWidgetItem, QWidget

from rundown_bots.study.plays import SizedAction
from rundown_bots.study.reports import KindFigures, Report
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_text, text_width
from rundown_desktop.screens.tools.study.painting import draw_hand, draw_split, hand_width
from rundown_desktop.screens.tools.study.trees import Index, PaintedRows
from rundown_desktop.screens.tools.study.words import colours_of, short_name, value_text
from rundown_desktop.services.preferences import Preferences
from rundown_engine.cards import Cards, cards_text, parse_cards

_CARD_HEIGHT, _LEGEND, _TALLEST_KIND = 28, 26, 140
_KEY = Qt.ItemDataRole.UserRole


class KindBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self._actions: Sequence[SizedAction] = ()
        self.kinds: Sequence[KindFigures] = ()
        self.setAccessibleName("the play by kind of board")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)

    def show_kinds(self, actions: Sequence[SizedAction], kinds: Sequence[KindFigures]) -> None:
        self._actions, self.kinds = actions, kinds
        sentences = (
            f"{kind.name}: "
            + ", ".join(
                f"{short_name(a)} {share:.0%}" for a, share in zip(actions, kind.figures.frequencies, strict=True)
            )
            for kind in kinds
        )
        self.setAccessibleDescription(". ".join(sentences))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, colours, left = QPainter(self), colours_of(self._actions), 0.0
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for name, colour in zip(map(short_name, self._actions), colours, strict=True):
            width = min(text_width(name, 12, bold=True) + 16, self.width() / len(colours))
            draw_text(painter, QRectF(left, 0, width, _LEGEND), name, 12, colour, bold=True, align=LEFT)
            left += width
        height = min(_TALLEST_KIND, (self.height() - _LEGEND) / max(1, len(self.kinds)))
        for place, (name, share, figures) in enumerate(self.kinds):
            words = QRectF(0, _LEGEND + place * height, self.width(), 22)
            draw_text(painter, words, name, 13, bold=not place, align=LEFT)
            facts = f"{share:.0%} of the time · " * bool(place) + f"equity {figures.equity:.1%}"
            draw_text(painter, words, facts, 12, theme.QUIET, align=RIGHT)
            bar = QRectF(0, words.bottom(), self.width(), max(14, 0.6 * (height - words.height())))
            draw_split(painter, bar, figures.frequencies, colours, figures=True)


class _Cell(QTableWidgetItem):
    def __init__(self, text: str, key: float | str) -> None:
        super().__init__(text)
        self.setData(_KEY, key)

    def __lt__(self, other: QTableWidgetItem) -> bool:
        return bool(self.data(_KEY) < other.data(_KEY))


class BoardTable(QTableWidget):
    """A click on a heading sorts by it."""

    opened = Signal(object)
    """With a board."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences = preferences
        self._colours: list[str] = []
        self.setAccessibleName("boards of the report")
        self.setItemDelegate(PaintedRows(self, _CARD_HEIGHT + 4, self._draw))
        self.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(_CARD_HEIGHT + 4)
        self.horizontalHeader().setStyleSheet("QHeaderView::section { padding-left: 0; padding-right: 2px; }")
        self.activated.connect(lambda index: self.opened.emit(parse_cards(index.siblingAtColumn(0).data())))

    def keyboardSearch(self, search: str) -> None:
        """Letters and digits are the screen's keys."""

    def show_boards(self, report: Report, boards: Mapping[Cards, float], kind_of: Callable[[Cards], str]) -> None:
        solved = [(board, report.boards.get(cards_text(board))) for board in boards]
        rows = [
            [
                _Cell(cards_text(board), "".join(f"{int(card):02}" for card in board)),
                _Cell(kind_of(board), kind_of(board)),
                *[_Cell(f"{share:.0%}", share) for share in figures.frequencies],
                _Cell(f"{figures.equity:.1%}", figures.equity),
                _Cell(value_text(figures.value), figures.value),
            ]
            for board, figures in solved
            if figures and figures.frequencies
        ]
        headings = [
            "Board",
            "Kind",
            *(short_name(each).replace(" ", "\n") for each in report.actions),
            "Equity",
            "Value,\nbb",
        ]
        self._colours = [theme.TEXT, theme.QUIET, *colours_of(report.actions), theme.TEXT, theme.TEXT]
        self.setSortingEnabled(False)
        if len(headings) != self.columnCount():
            self.setColumnCount(len(headings))
            self.horizontalHeader().setSortIndicator(0, Qt.SortOrder.DescendingOrder)
        self.setRowCount(len(rows))
        for column, heading in enumerate(headings):
            item = QTableWidgetItem(heading)
            item.setTextAlignment(RIGHT if column > 1 else LEFT)
            self.setHorizontalHeaderItem(column, item)
        for place, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                self.setItem(place, column, cell)
        self.setSortingEnabled(True)
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        for column, width in enumerate((hand_width(len(next(iter(boards), ())), _CARD_HEIGHT) + 16, 124)):
            header.setSectionResizeMode(column, QHeaderView.ResizeMode.Fixed)
            header.resizeSection(column, width)

    def _draw(self, painter: QPainter, rect: QRectF, index: Index) -> None:
        if column := index.column():
            side = RIGHT if column > 1 else LEFT
            draw_text(painter, rect.adjusted(2, 0, -4, 0), index.data(), 13, self._colours[column], align=side)
        else:
            four_colours = self._preferences.settings.four_colours
            draw_hand(painter, rect.left() + 3, rect.top() + 2, parse_cards(index.data()), _CARD_HEIGHT, four_colours)
