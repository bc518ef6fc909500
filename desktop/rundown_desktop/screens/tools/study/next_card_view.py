"""Which next cards help whom. A click deals one."""

from collections.abc import Mapping, Sequence

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from rundown_bots.odds.spot_text import plain_cards
from rundown_bots.study.showdowns import NextCards
from rundown_desktop.figures import counted
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import STRETCH, column, label, row, set_kind
from rundown_desktop.widgets.card_grid import CardGrid, NextCard
from rundown_desktop.widgets.form import Dropdown
from rundown_engine.cards import DECK, Card, Cards, cards_text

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
    """With a card for each board."""

    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._names: Mapping[int, str] = {}
        self._found, self._how = NextCards((), ()), ""
        self._picked: Cards = ()
        """With two boards, the first one's card while the second is being chosen."""
        self.equities: Mapping[Card, Sequence[float]] = {}
        self.cells: list[NextCard] = [_RangeCard(card, preferences) for card in DECK]
        self.player = Dropdown("equity of", {0: ""})
        self.title, self.how = label(kind="heading"), label(kind="note", wrap=True)
        self.helps = label(wrap=True)
        self.typed = QLineEdit(placeholderText="Or type a card, such as 7h")
        self.typed.setAccessibleName("next card")
        grid, side = CardGrid(self.cells, "next cards"), QWidget()
        side.setLayout(column(self.title, self.player, self.helps, STRETCH, self.how, self.typed))
        side.setFixedWidth(260)
        self.setLayout(row(grid, side, spacing=14))
        grid.picked.connect(self._pick)
        self.player.chosen.connect(self._show)
        self.typed.textEdited.connect(self._on_typed)

    def show_cards(self, names: Mapping[int, str], found: NextCards, how: str) -> None:
        """`names` has the players who are still in."""
        self._names, self._found, self._how, self._picked = names, found, how, ()
        chosen = self.player.value
        self.player.offer(names)
        self.player.choose(chosen)
        self._show()

    def _show(self) -> None:
        player, board = self.player.value, len(self._picked)
        name, now = self._names[player], self._found.now[player]
        self.equities = {card: each for card, each in self._found.after[board].items() if card not in self._picked}
        gains = {card: each[player] - now for card, each in self.equities.items()}
        sentences = []
        for word, sign in (("Good", 1), ("Bad", -1)):
            cards = [
                card
                for card in sorted(gains, key=gains.__getitem__, reverse=sign > 0)
                if sign * gains[card] >= _WORTH_A_MENTION
            ]
            most = f", most of all {cards_text(cards[:_NAMED], ' ')}" if cards else ""
            sentences.append(f"{word} for {name}: {counted(len(cards), 'card')}{most}.")
        self.helps.setText("\n".join(sentences))
        which = f"Pick the card of board {board + 1}. " if len(self._found.after) > 1 else ""
        self.how.setText(f"{which}Each card shows the equity after it. {self._how}")
        self.title.setText(f"Equity of {name}, now {now:.1%}")
        for cell in self.cells:
            cell.show_equity(self.equities[cell.card][player] if cell.card in self.equities else None, now)

    def _pick(self, card: Card) -> None:
        cards = (*self._picked, card)
        self._picked = cards if len(cards) < len(self._found.after) else ()
        self._show()
        if not self._picked:
            self.picked.emit(cards)

    def _on_typed(self, text: str) -> None:
        cards = plain_cards(text) or ()
        is_possible = len(cards) == 1 and cards[0] in self.equities
        set_kind(self.typed, "" if is_possible or len(text) < 2 or text == "10" else "invalid")
        if is_possible:
            self.typed.clear()
            self._pick(cards[0])
