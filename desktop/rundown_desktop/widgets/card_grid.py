"""The deck as a grid, by suit and rank: once to pick from, and once to show what each next card does."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, QTimer, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QAbstractButton, QGridLayout, QSizePolicy, QWidget

from rundown_desktop import theme
from rundown_desktop.felt.drawing import draw_box, draw_card, draw_suit, draw_text
from rundown_desktop.odds_figures import percent
from rundown_desktop.services.preferences import Preferences
from rundown_engine.cards import ACE, DECK, Card
from rundown_engine.naming import rank_text

_SHAPE = 1.38
_GAP = 2
_FULL_COLOUR_AT = 0.3
_BETTER, _WORSE = "#17704a", "#9c332e"


class CardButton(QAbstractButton):
    def __init__(self, card: Card, preferences: Preferences) -> None:
        super().__init__()
        self.card, self._preferences = card, preferences
        self.setAccessibleName(card.name)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # The focus stays in the field that is being filled.
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)

    def sizeHint(self) -> QSize:
        return QSize(28, 40)


class DeckCard(CardButton):
    in_use = False

    def set_in_use(self, in_use: bool) -> None:
        if in_use == self.in_use:
            return
        self.in_use = in_use
        self.setAccessibleDescription("in use" if in_use else "")
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter = QPainter(self)
        rect = QRectF(0.5, 0.5, (self.height() - 2) / _SHAPE, self.height() - 2)
        draw_card(painter, rect, self.card, self._preferences.settings.four_colours)
        if self.in_use:
            draw_box(painter, rect, rect.width() * 0.1, "#c01a222b", theme.ACCENT)


class NextCard(CardButton):
    equity: float | None = None
    change = 0.0

    def show_equity(self, equity: float | None, now: float) -> None:
        self.equity, self.change = equity, 0.0 if equity is None else equity - now
        words = "" if equity is None else f"{percent(equity, 1)} ({100 * self.change:+.1f}). Click to deal it."
        self.setToolTip(words and f"With the {self.card.name}: {words}")
        self.setAccessibleDescription(words)
        self.setEnabled(equity is not None)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        painter, rect = QPainter(self), QRectF(self.rect())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if self.equity is None:
            draw_box(painter, rect.adjusted(0.5, 0.5, -0.5, -0.5), 5, None, theme.LINE)
            return
        tint = QColor(_BETTER if self.change > 0 else _WORSE)
        tint.setAlphaF(min(1, abs(self.change) / _FULL_COLOUR_AT) ** 0.7)
        draw_box(painter, rect, 5, theme.RAISED)
        draw_box(painter, rect, 5, tint.name(QColor.NameFormat.HexArgb))
        colours = theme.FOUR_COLOURS_ON_DARK if self._preferences.settings.four_colours else theme.TWO_COLOURS_ON_DARK
        x, y = rect.center().x(), rect.center().y()
        draw_text(painter, QRectF(x - 14, y - 19, 15, 18), rank_text(self.card.rank), 13)
        draw_suit(painter, self.card.suit, x + 1, y - 15, 10, colours[self.card.suit])
        whole = round(100 * self.equity)
        figure = "<1" if whole == 0 < self.equity else "99" if whole == 100 and self.equity < 1 else str(whole)
        draw_text(painter, QRectF(1, y, rect.width() - 2, 19), figure, 15, bold=True)


class CardGrid(QWidget):
    picked = Signal(object)

    def __init__(self, buttons: list[DeckCard] | list[NextCard], name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(_GAP)
        for card, button in zip(DECK, buttons, strict=True):
            grid.addWidget(button, 3 - card.suit, ACE - card.rank)
            button.clicked.connect(partial(self._pick, card))

    def _pick(self, card: Card) -> None:
        self.picked.emit(card)


class DeckGrid(CardGrid):
    """As tall as keeps the cards in shape."""

    def resizeEvent(self, event: QResizeEvent) -> None:
        card_width = (self.width() - ACE * _GAP) // (ACE + 1) - 1
        # The layout that is resizing it would not see a change made now.
        QTimer.singleShot(0, self, partial(self.setFixedHeight, 4 * (int(card_width * _SHAPE) + 2) + 3 * _GAP))
