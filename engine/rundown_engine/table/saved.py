"""The game in progress as it is stored (T6)."""

from dataclasses import dataclass

from rundown_engine.history.documents import DocumentKind
from rundown_engine.table.cash import HUMAN_CHAIR, CashGame, CashState


@dataclass(slots=True)
class SavedGame:
    cash: CashState

    @classmethod
    def of(cls, game: CashGame) -> "SavedGame":
        return cls(game.snapshot())

    @property
    def chips_at_table(self) -> int:
        """The part of the bankroll that is in play."""
        return self.cash.table.players[HUMAN_CHAIR].stack if self.cash.uses_bankroll else 0

    def resume(self) -> CashGame:
        return CashGame(self.cash)


SAVED_GAME = DocumentKind("saved game", 1, SavedGame)
