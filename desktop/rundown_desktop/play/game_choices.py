"""Picking a game and its limit."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from rundown_desktop.widgets.basics import column, label
from rundown_desktop.widgets.choices import Choices
from rundown_engine.games import GAMES, Limit


class GameChoices(QWidget):
    chosen = Signal()

    def __init__(self) -> None:
        super().__init__()
        short_names = {name: game.label.replace("Card Omaha Hi", "Card Hi") for name, game in GAMES.items()}
        self.games = Choices("game", short_names, columns=3)
        self.limits = Choices("limit", {limit: limit.label for limit in Limit})
        self.setLayout(column(label("GAME", "section"), self.games, 4, label("LIMIT", "section"), self.limits, 4))
        self.games.chosen.connect(self._on_game_chosen)
        self.limits.chosen.connect(self.chosen)

    @property
    def game(self) -> str:
        return str(self.games.value)

    @property
    def limit(self) -> Limit:
        return Limit(self.limits.value)

    def choose(self, game: str, limit: Limit) -> None:
        self.games.choose(game)
        self.limits.choose(limit)

    def _on_game_chosen(self) -> None:
        self.limits.choose(GAMES[self.game].default_limit)
        self.chosen.emit()
