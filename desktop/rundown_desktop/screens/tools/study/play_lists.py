"""How a decision is played: a tree of kinds, and a list of single hands. Both have the same columns."""

from collections.abc import Sequence
from math import isnan

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableView

from rundown_bots.odds.arrays import Ints
from rundown_bots.study.plays import SELDOM, Mix, PlayRow, Plays, SizedAction
from rundown_desktop import theme
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_text, text_width
from rundown_desktop.odds_figures import percent
from rundown_desktop.screens.tools.study.painting import draw_hand, draw_mix, hand_width
from rundown_desktop.screens.tools.study.trees import Heading, Index, PaintedRows, PaintedTree
from rundown_desktop.screens.tools.study.words import colours_of, mix_words, short_name, value_text
from rundown_desktop.services.preferences import Preferences
from rundown_engine.cards import cards_text
from rundown_engine.events import Verb

_VALUE_WIDTH, _FIGURE_WIDTH, _CARD_HEIGHT = 56, 48, 28
_NARROWEST_BAR, _NARROWEST_VALUE = 84, 44
_NAME_PART = 0.34
_ROOT = QModelIndex()
VALUES_TIP = (
    "The bar shows how often each action is taken.\n"
    "Each column is what that action is worth, in big blinds from this moment on, so a fold is 0.\n"
    "For a kind of hand it is the mean over all of its hands."
)


class Columns:
    """From `left`: a figure, the bar, and the value of each action but the fold.

    Where there is no room for those, one value stands for them: that of the actions as they are mixed.
    """

    def __init__(self, rect: QRectF, left: float, actions: Sequence[SizedAction]) -> None:
        self._actions = actions
        valued: list[int | None] = [place for place, action in enumerate(actions) if action.verb is not Verb.FOLD]
        room = rect.right() - left - _FIGURE_WIDTH - _NARROWEST_BAR
        if room < _NARROWEST_VALUE * len(valued):
            valued = [None]
        width = min(_VALUE_WIDTH, room / len(valued))
        first = rect.right() - 6 - width * len(valued)
        self.name = QRectF(rect.left() + 4, rect.top(), left - rect.left() - 4, rect.height())
        self.figure = QRectF(left, rect.top(), _FIGURE_WIDTH, rect.height())
        self.bar = QRectF(self.figure.right() + 10, rect.center().y() - 9, first - self.figure.right() - 12, 18)
        self.values = {
            place: QRectF(first + number * width + 3, rect.top(), width - 3, rect.height())
            for number, place in enumerate(valued)
        }

    def draw_heading(self, painter: QPainter, name: str, figure: str) -> None:
        draw_text(painter, self.name, name, 11, theme.QUIET, bold=True, align=LEFT)
        draw_text(painter, self.figure, figure, 11, theme.QUIET, bold=True, align=RIGHT)
        draw_text(painter, self.bar, "How often", 11, theme.QUIET, bold=True, align=LEFT)
        if self.bar.width() > 125 and None not in self.values:
            draw_text(painter, self.bar, "Value, bb:", 11, theme.QUIET, bold=True, align=RIGHT)
        colours = colours_of(self._actions)
        for place, rect in self.values.items():
            name, ink = ("Value", theme.QUIET) if place is None else (short_name(self._actions[place]), colours[place])
            if text_width(name, 10, bold=True) > rect.width():
                name = name.split()[-1 if "%" in name else 0]
            draw_text(painter, rect, name, 11, ink, bold=True, align=RIGHT)

    def draw(self, painter: QPainter, figure: str, mix: Mix) -> None:
        draw_text(painter, self.figure, figure, 13, theme.QUIET, align=RIGHT)
        draw_mix(painter, self.bar, self._actions, mix)
        best = max((value for value in mix.values if not isnan(value)), default=0)
        for place, rect in self.values.items():
            value = mix.value if place is None else mix.values[place]
            is_best = place is None or value == best
            ink = theme.TEXT if is_best else theme.QUIET
            draw_text(painter, rect, value_text(value), 13, ink, bold=is_best, align=RIGHT)


def _share_text(row: PlayRow) -> str:
    return "" if row.share is None else percent(row.share, 1)


class PlayTree(PaintedTree):
    def __init__(self, name: str, first_column: str, share_column: str) -> None:
        super().__init__(name)
        self._actions: Sequence[SizedAction] = ()
        self.heading = Heading(
            lambda painter, rect: self._columns(rect).draw_heading(painter, first_column, share_column)
        )
        self.heading.setToolTip(VALUES_TIP)

    def show_rows(self, actions: Sequence[SizedAction], rows: Sequence[PlayRow]) -> None:
        self._actions = actions
        self.heading.update()
        self.show_nodes(rows)

    def _columns(self, rect: QRectF) -> Columns:
        return Columns(rect, _NAME_PART * rect.right(), self._actions)

    def draw_node(self, painter: QPainter, rect: QRectF, node: PlayRow) -> None:
        if node.mix is None:
            draw_text(painter, rect.adjusted(4, 0, 0, 0), node.name.upper(), 12, theme.QUIET, bold=True, align=LEFT)
            return
        columns = self._columns(rect)
        draw_text(painter, columns.name, node.name, 13, align=LEFT)
        columns.draw(painter, _share_text(node), node.mix)

    def has_hands(self, node: PlayRow) -> bool:
        return node.hands is not None

    def words_for(self, node: PlayRow) -> str:
        if node.mix is None:
            return node.name
        return f"{node.name} {_share_text(node)}\n{mix_words(self._actions, node.mix)}"


class _HandModel(QAbstractTableModel):
    plays: Plays
    hands: Sequence[int] | Ints = ()

    def rowCount(self, parent: Index = _ROOT) -> int:
        return len(self.hands)

    def columnCount(self, parent: Index = _ROOT) -> int:
        return 1

    def mix(self, hand: int) -> Mix:
        return self.plays.mix(slice(hand, hand + 1))

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> str | None:
        if role not in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            return None
        plays, hand = self.plays, int(self.hands[index.row()])
        reach = f"{cards_text(plays.cards(hand), ' ')} gets here {percent(float(plays.reach[hand]), 0)} of the time"
        return f"{reach}\n{mix_words(plays.actions, self.mix(hand))}"


class HoldingList(QTableView):
    opened = Signal(object)
    """With the cards of a hand that was double-clicked, or entered."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._preferences, self._model, self.title = preferences, _HandModel(self), ""
        self.heading = Heading(self._draw_heading)
        self.heading.setToolTip(VALUES_TIP)
        self.setModel(self._model)
        self.setItemDelegate(PaintedRows(self, _CARD_HEIGHT + 4, self._draw))
        self.setAccessibleName("single hands")
        self.setShowGrid(False)
        self.setTabKeyNavigation(False)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.horizontalHeader().setStretchLastSection(True)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(_CARD_HEIGHT + 4)
        for header in (self.horizontalHeader(), self.verticalHeader()):
            header.hide()
        self.activated.connect(lambda index: self.opened.emit(self._model.plays.cards(self._model.hands[index.row()])))

    def keyboardSearch(self, search: str) -> None:
        """Turned off, since Qt would build the text of every row to search it."""

    def show_hands(self, title: str, plays: Plays, hands: Ints) -> None:
        self._model.beginResetModel()
        self._model.plays, self._model.hands, self.title = plays, hands, title
        self._model.endResetModel()
        self.scrollToTop()
        self.heading.update()

    def _columns(self, rect: QRectF) -> Columns:
        game = self._model.plays.game
        cards = hand_width(game.hole_size, _CARD_HEIGHT, game.halves[-1].first_card)
        return Columns(rect, max(cards, 90), self._model.plays.actions)

    def _draw_heading(self, painter: QPainter, rect: QRectF) -> None:
        if len(self._model.hands):
            figure = "Gets here" if self._model.plays.equities is None else "Equity"
            self._columns(rect).draw_heading(painter, self.title, figure)

    def _draw(self, painter: QPainter, rect: QRectF, index: Index) -> None:
        plays, hand = self._model.plays, int(self._model.hands[index.row()])
        mix, reach, cut = self._model.mix(hand), float(plays.reach[hand]), plays.game.halves[-1].first_card
        painter.setOpacity(0.45 if reach < SELDOM else 1)
        draw_hand(
            painter, 3, rect.top() + 2, plays.cards(hand), _CARD_HEIGHT, self._preferences.settings.four_colours, cut
        )
        self._columns(rect).draw(painter, f"{reach if mix.equity is None else mix.equity:.0%}", mix)
