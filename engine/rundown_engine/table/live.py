"""Either kind of game, and its way into and out of a `SavedGame`."""

from rundown_engine.table.cash import CashGame
from rundown_engine.table.saved import SavedGame
from rundown_engine.table.state import CashState
from rundown_engine.table.tournament import Tournament

LiveGame = CashGame | Tournament


def save(game: LiveGame) -> SavedGame:
    return SavedGame(cash=game.snapshot()) if isinstance(game, CashGame) else SavedGame(tournament=game.snapshot())


def resume(saved: SavedGame) -> LiveGame:
    state = saved.state
    return CashGame(state) if isinstance(state, CashState) else Tournament(state)
