"""Which next cards help whom. A click deals one."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from rundown_bots.odds.spot_text import plain_cards
from rundown_desktop.figures import counted
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.card_grid import CardGrid, NextCard
from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_engine.cards import DECK, Card, cards_text

_TINT = 4
"""A card moves a whole range far less than it moves a hand, so the colours are made this much stronger."""
_WORTH_A_MENTION = 0.005
_NAMED = 6


class _RangeCard(NextCard):
    def show_equity(self, equity: float | None, now: float) -> None:
        super().show_equity(equity, now)
        self.change *= _TINT


class NextCardView(QWidget):
    picked = Signal(object)

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._names: Sequence[str] = ("", "")
        self._now = 0.5
        self.equities: Mapping[Card, float] = {}
        self.cells: list[NextCard] = [_RangeCard(card, preferences) for card in DECK]
        self.player = ChoiceButtons("equity of", {0: "", 1: ""}, kind="small")
        self.title, self.how = label(kind="heading"), label(kind="note", wrap=True)
        self.helps = [label(wrap=True), label(wrap=True)]
        self.typed = QLineEdit(placeholderText="Or type a card, such as 7h")
        self.typed.setAccessibleName("next card")
        grid, side = CardGrid(self.cells, "next cards"), QWidget()
        side.setLayout(column(self.title, self.player, *self.helps, STRETCH, self.how, self.typed))
        side.setFixedWidth(260)
        self.setLayout(row(grid, side, spacing=14))
        grid.picked.connect(self.picked)
        self.player.chosen.connect(self._show)
        self.typed.textEdited.connect(self._on_typed)

    def show_cards(self, names: Sequence[str], now: float, equities: Mapping[Card, float], how: str) -> None:
        """The equities are the first player's."""
        self._names, self._now, self.equities = names, now, equities
        self.how.setText(f"Each card shows the equity after it. {how}")
        for player, name in enumerate(names):
            self.player.buttons[player].setText(name)
            self.player.buttons[player].setAccessibleName(f"equity of {name}")
            gains = {card: (now - equity if player else equity - now) for card, equity in equities.items()}
            good = sorted((card for card in gains if gains[card] >= _WORTH_A_MENTION), key=lambda card: -gains[card])
            best = f", most of all {cards_text(good[:_NAMED], ' ')}" if good else ""
            self.helps[player].setText(f"Good for {name}: {counted(len(good), 'card')}{best}.")
        self._show()

    def _show(self) -> None:
        def own(equity: float) -> float:
            return 1 - equity if self.player.value else equity

        self.title.setText(f"Equity of {self._names[self.player.value]}, now {own(self._now):.1%}")
        for cell in self.cells:
            cell.show_equity(own(self.equities[cell.card]) if cell.card in self.equities else None, own(self._now))

    def _on_typed(self, text: str) -> None:
        cards = plain_cards(text) or ()
        is_possible = len(cards) == 1 and cards[0] in self.equities
        set_kind(self.typed, "" if is_possible or len(text) < 2 or text == "10" else "invalid")
        if is_possible:
            self.typed.clear()
            self.picked.emit(cards[0])
