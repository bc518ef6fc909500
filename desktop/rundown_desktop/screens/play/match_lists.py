"""The lists of duplicate matches and of one match's hands, and the words for their results."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QModelIndex, QPersistentModelIndex, QPointF, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QPainter
from PySide6.QtWidgets import QListWidget, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from rundown_bots.career.matches import BIG_BLIND, Match, Matches, MatchHand
from rundown_desktop import theme
from rundown_desktop.amounts import Amounts
from rundown_desktop.felt.drawing import LEFT, RIGHT, draw_box, draw_text
from rundown_desktop.figures import NOTHING
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.card_row import draw_row, row_width
from rundown_desktop.widgets.figure_table import draw_cell
from rundown_desktop.widgets.item_options import area_of, state_of
from rundown_engine.cards import parse_cards
from rundown_engine.naming import spoken
from rundown_engine.table.state import MATCH_HANDS

_Index = QModelIndex | QPersistentModelIndex
FIGURE_WIDTH = 84
_CARDS_LEFT, _CARDS_A_LINE = 64, 6
_LEVEL_WITHIN = BIG_BLIND
"""A smaller gap in what the faults cost is within the coach's own error."""


def lead_of(match: Match) -> int | None:
    """In chips, how much less the player's faults cost than master's. It is 0 where the two are level."""
    if not (match.is_finished and match.costs):
        return None
    own, masters = match.costs
    return masters - own if abs(masters - own) > _LEVEL_WITHIN else 0


def verdict(match: Match, amounts: Amounts) -> str:
    if not match.is_finished:
        return f"{match.hands_played} of {MATCH_HANDS} hands played"
    if hand := match.waits_for_master:
        return f"The master is playing hand {hand.number}…"
    if hand := match.waits_for_coach:
        return f"The coach is grading hand {hand.number}…"
    if (lead := lead_of(match)) is None:
        return "This match was not graded"
    if not lead:
        return "You played as well as the master"
    gap = amounts.text(abs(lead))
    return f"You outplayed the master by {gap}" if lead > 0 else f"The master outplayed you by {gap}"


class _Rows(QStyledItemDelegate):
    def __init__(self, owner: "_PaintedList", height: int) -> None:
        super().__init__(owner)
        self._owner, self._height = owner, height

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return QSize(0, self._height)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        rect = area_of(option)
        if state_of(option) & (QStyle.StateFlag.State_Selected | QStyle.StateFlag.State_MouseOver):
            edge = theme.ACCENT if state_of(option) & QStyle.StateFlag.State_Selected else ""
            draw_box(painter, rect.adjusted(1, 1, -1, -1), 7, theme.RAISED, edge)
        self._owner.paint_row(painter, rect.adjusted(8, 0, -8, 0), index.row())


class _PaintedList(QListWidget):
    """An item's text is only for screen readers."""

    def __init__(self, name: str, row_height: int) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(_Rows(self, row_height))
        self.setUniformItemSizes(True)
        self.setMouseTracking(True)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def show_texts(self, texts: Sequence[str]) -> None:
        current = self.currentRow()
        self.clear()
        self.addItems(texts)
        self.setCurrentRow(current)

    def paint_row(self, painter: QPainter, rect: QRectF, row: int) -> None:
        raise NotImplementedError


class MatchList(_PaintedList):
    opened = Signal(Match)
    focused = Signal()
    """It has gained or lost the focus."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__("your matches", 50)
        self._preferences = preferences
        self._matches: list[Match] = []
        self._firsts: set[str] = set()
        for signal in (self.itemClicked, self.itemActivated):
            signal.connect(lambda item: self.opened.emit(self._matches[self.row(item)]) if self.isVisible() else None)

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QFocusEvent):
            self.focused.emit()
        return super().event(event)

    def show_matches(self, matches: Matches) -> None:
        self._matches = list(reversed(matches.played))
        self._firsts = set({match.seed: match.sitting for match in self._matches}.values())
        amounts = self._preferences.settings.amounts(BIG_BLIND)
        self.show_texts([f"{match.code}, {match.day}: {verdict(match, amounts)}" for match in self._matches])

    def paint_row(self, painter: QPainter, rect: QRectF, row: int) -> None:
        match = self._matches[row]
        small_print = [match.game.label, f"{match.day.day} {match.day:%b %Y}"]
        if match.sitting not in self._firsts:
            small_print.append("dealt again")
        if any(hand.hinted for hand in match.hands):
            small_print.append("with hints")
        draw_cell(painter, rect, match.code, " · ".join(small_print), theme.TEXT)
        amounts = self._preferences.settings.amounts(BIG_BLIND)
        chips = f"You made {amounts.signed(match.net)} at the table" if match.is_finished else ""
        draw_cell(painter, rect, verdict(match, amounts), chips, theme.result_colour(lead_of(match) or 0), RIGHT)


class MatchHandList(_PaintedList):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__("the hands of the match", 40)
        self._preferences = preferences
        self._hands: Sequence[MatchHand] = ()
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)

    def show_hands(self, hands: Sequence[MatchHand]) -> None:
        self._hands = hands
        told = "Hand {}, {}: you {}, the master {}, your faults cost {}"
        self.show_texts(
            [told.format(hand.number, spoken(parse_cards(hand.cards)), *self._figures(hand)) for hand in hands]
        )

    def paint_row(self, painter: QPainter, rect: QRectF, row: int) -> None:
        hand = self._hands[row]
        draw_text(painter, rect.adjusted(0, 0, 18 - rect.width(), 0), str(hand.number), 13, theme.QUIET, align=RIGHT)
        draw_text(painter, rect.adjusted(26, 0, 0, 0), hand.position, 12, theme.QUIET, bold=True, align=LEFT)
        cards, room = parse_cards(hand.cards), rect.width() - _CARDS_LEFT - 2.7 * FIGURE_WIDTH
        lines = [cards[first : first + _CARDS_A_LINE] for first in range(0, len(cards), _CARDS_A_LINE)]
        for place, line in enumerate(lines):
            height = min(31, 37 / len(lines), 100 * room / row_width(len(line), 100))
            corner = QPointF(rect.left() + _CARDS_LEFT, rect.center().y() + (place - len(lines) / 2) * height)
            draw_row(painter, corner, line, height, self._preferences.settings.four_colours)
        own, masters, cost = self._figures(hand)
        for place, text in enumerate((masters, own), 1):
            draw_text(painter, rect.adjusted(0, 0, -place * FIGURE_WIDTH, 0), text, 14, align=RIGHT)
        draw_text(painter, rect, cost, 14, theme.BAD if own_cost(hand) else theme.QUIET, bold=True, align=RIGHT)

    def _figures(self, hand: MatchHand) -> tuple[str, str, str]:
        amounts = self._preferences.settings.amounts(BIG_BLIND)
        masters = amounts.signed(hand.master.net) if hand.master else "…"
        return amounts.signed(hand.own.net), masters, amounts.text(own_cost(hand)) if own_cost(hand) else NOTHING


def own_cost(hand: MatchHand) -> int:
    return hand.costs[0] if hand.costs else 0
