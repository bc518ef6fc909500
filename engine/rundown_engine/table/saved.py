"""The game in progress as it is stored (T6)."""

from dataclasses import dataclass

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.documents import DocumentKind
from rundown_engine.table.cash import CashGame, CashState
from rundown_engine.table.table import TableState
from rundown_engine.table.tournament import Tournament, TournamentState

LiveGame = CashGame | Tournament


@dataclass(slots=True)
class SavedGame:
    """Holds one of the two."""

    cash: CashState | None = None
    tournament: TournamentState | None = None

    def __post_init__(self) -> None:
        if not any(player.bot is None for player in self.table.players.values()):
            raise InvalidInputError("the player has no seat in it")

    @classmethod
    def of(cls, game: LiveGame) -> "SavedGame":
        return cls(cash=game.snapshot()) if isinstance(game, CashGame) else cls(tournament=game.snapshot())

    @property
    def table(self) -> TableState:
        """The one that the human sits at."""
        state = self._state
        if isinstance(state, CashState):
            return state.table
        if state.own_table not in state.tables:
            raise InvalidInputError("the player has no table in it")
        return state.tables[state.own_table]

    @property
    def chips_at_table(self) -> int:
        """The part of the bankroll that is in play."""
        if not (self.cash and self.cash.uses_bankroll):
            return 0
        return sum(player.stack for player in self.table.players.values() if player.bot is None)

    def resume(self) -> LiveGame:
        state = self._state
        return CashGame(state) if isinstance(state, CashState) else Tournament(state)

    @property
    def _state(self) -> CashState | TournamentState:
        if state := self.cash or self.tournament:
            return state
        raise InvalidInputError("it holds no game")


SAVED_GAME = DocumentKind("saved game", 1, SavedGame)
