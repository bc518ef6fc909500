"""Sites tell a game by its number of private cards and whether it has a low. `GAMES` stays the only list of games."""

from rundown_engine.games import GAMES, Game

HOLDEM_CARDS = 2
USUAL_OMAHA_CARDS = 4


def has_low(game: Game) -> bool:
    return any(half.low for half in game.halves)


def game_with(hole_size: int, *, low: bool) -> Game | None:
    """No site deals a game whose cards are split between its halves.

    >>> game_with(5, low=True).name, game_with(3, low=False)
    ('omaha5-8', None)
    """
    for game in GAMES.values():
        if game.hole_size == hole_size and has_low(game) == low and not game.is_arranged:
            return game
    return None
