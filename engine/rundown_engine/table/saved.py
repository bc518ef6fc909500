"""The game in progress as it is stored (T6)."""

from dataclasses import dataclass
from typing import Any

from rundown_engine.documents import Document, DocumentKind
from rundown_engine.errors import InvalidInputError, RundownError, StoreError
from rundown_engine.table.checks import check_game
from rundown_engine.table.state import CashState, TableState, TournamentState


@dataclass(slots=True)
class SavedGame:
    """Holds one of the two."""

    cash: CashState | None = None
    tournament: TournamentState | None = None

    def __post_init__(self) -> None:
        if self.cash and self.tournament:
            raise InvalidInputError("it holds two games")
        if not any(player.bot is None for player in self.table.players.values()):
            raise InvalidInputError("the player has no seat in it")

    @property
    def table(self) -> TableState:
        """The one that the human sits at."""
        state = self.state
        if isinstance(state, CashState):
            return state.table
        if state.own_table not in state.tables:
            raise InvalidInputError("the player has no table in it")
        return state.tables[state.own_table]

    @property
    def chips_at_table(self) -> int:
        """The part of the bankroll that is in play."""
        if not (self.cash and self.cash.uses_bankroll) or self.cash.is_career:
            return 0
        return sum(player.stack for player in self.table.players.values() if player.bot is None)

    @property
    def summary(self) -> str:
        table = self.table.config
        if self.tournament:
            return f"{self.tournament.config.kind_label} · {table.stakes_label}"
        if self.cash and (self.cash.is_career or self.cash.is_match):
            return f"{'Career' if self.cash.is_career else 'Duplicate match'} · {table.stakes_label}"
        return f"{table.size_label if self.cash and self.cash.uses_bankroll else 'Home game'} · {table.stakes_label}"

    @property
    def state(self) -> CashState | TournamentState:
        if state := self.cash or self.tournament:
            return state
        raise InvalidInputError("it holds no game")


def _from_version_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Version 1 lacks only fields that have defaults. Its hand is PHH, which `saved_hand` still reads."""
    return fields


def _from_version_2(fields: dict[str, Any]) -> dict[str, Any]:
    """A split's `pair` became its `cards`, since it may now be twelve."""
    cash, tournament = fields.get("cash"), fields.get("tournament")
    for table in [cash["table"]] if cash else tournament["tables"].values() if tournament else ():
        table["hand"] = table.get("hand", "").replace('"pair":[', '"cards":[')
    return fields


class _CheckedOnLoad(DocumentKind[SavedGame]):
    """Saving checks nothing: it happens after every action, on a game that is being played."""

    def read(self, document: Document) -> SavedGame:
        saved = super().read(document)
        try:
            check_game(saved.state)
        except (RundownError, ArithmeticError) as error:
            raise StoreError(f"Your {self.name} cannot be played on: {error}.") from error
        return saved


UNCHECKED_SAVED_GAME = DocumentKind("saved game", 3, SavedGame, migrations=(_from_version_1, _from_version_2))
"""Also reads a game that cannot be played on, which can still tell its chips and its buy-in."""
SAVED_GAME: DocumentKind[SavedGame] = _CheckedOnLoad(**vars(UNCHECKED_SAVED_GAME))
