"""Every next card, coloured by what it does to one hand's equity."""

from collections.abc import Sequence

from PySide6.QtWidgets import QFrame

from rundown_bots.odds.equity import Odds
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.basics import column, label
from rundown_desktop.widgets.card_grid import CardGrid, NextCard
from rundown_desktop.widgets.form import Dropdown
from rundown_engine.cards import DECK, Card

_WORTH_A_MENTION = 0.02


class NextCardsPanel(QFrame):
    def __init__(self, preferences: Preferences) -> None:
        super().__init__()
        self._now: Odds | None = None
        self._after: dict[Card, Odds] = {}
        self._board_size, self._card_name = 0, ""
        self.cells = [NextCard(card, preferences) for card in DECK]
        self.grid, self.hand = (
            CardGrid(self.cells, "next cards"),
            Dropdown("hand for the next cards", {0: ""}, self._show),
        )
        self.summary = label(kind="quiet", wrap=True)
        self.summary.setMinimumHeight(38)
        layout = column(self.grid, self.summary)
        layout.setStretch(0, 1)
        self.setLayout(layout)

    def start_again(self, names: Sequence[str], board_size: int, board_name: str = "") -> None:
        chosen, self._now, self._after, self._board_size = self.hand.value, None, {}, board_size
        self.hand.offer(dict(enumerate(names)))
        self.hand.choose(chosen)
        self._card_name = f"{'turn' if board_size == 3 else 'river'} card{f' on {board_name}' if board_name else ''}"
        self._show()

    def set_odds(self, odds: Odds) -> None:
        self._now = odds
        self._show()

    def add(self, card: Card, odds: Odds) -> None:
        self._after[card] = odds
        self._show()

    def _show(self) -> None:
        seat = self.hand.value
        now = self._now.players[seat].equity if self._now else 0
        for cell in self.cells:
            after = self._after.get(cell.card) if self._now else None
            cell.show_equity(after.players[seat].equity if after else None, now)
        if self._board_size in (3, 4):
            better = sum(cell.change >= _WORTH_A_MENTION for cell in self.cells)
            worse = sum(cell.change <= -_WORTH_A_MENTION for cell in self.cells)
            counts = f" {better} raise it by 2 points or more, and {worse} lower it." if self._after else ""
            self.summary.setText(f"The equity in percent after each {self._card_name}.{counts}")
        else:
            self.summary.setText("Put three or four cards on the board to see what each next card would do.")
