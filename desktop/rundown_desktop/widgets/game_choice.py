"""Choosing a game and its limit, the same way in each of the lobby's forms."""

from collections.abc import Callable
from typing import TypeVar

from rundown_desktop.widgets.choices import ChoiceButtons
from rundown_desktop.widgets.form import Dropdown
from rundown_engine.games import GAMES, ONE_BOARD_GAMES, Limit
from rundown_engine.table.config import MOST_CHAIRS

GAME_LABELS = {name: game.label for name, game in GAMES.items()}
ONE_BOARD_LABELS = {name: game.label for name, game in ONE_BOARD_GAMES.items()}
"""For what needs ranges or trained tables."""
CHAIR_LABELS = {count: f"{count} seats" for count in range(2, MOST_CHAIRS + 1)}

Chooser = TypeVar("Chooser", ChoiceButtons, Dropdown)


def limit_for(game: Chooser, changed: Callable[[], object]) -> Chooser:
    """A chooser of the limit, which goes to a game's usual one (G1) whenever that game is chosen."""
    limit = type(game)("limit", {each: each.label for each in Limit})
    game.chosen.connect(lambda: limit.choose(GAMES[game.value].default_limit))
    for chooser in (game, limit):
        chooser.chosen.connect(lambda: changed())
    return limit
