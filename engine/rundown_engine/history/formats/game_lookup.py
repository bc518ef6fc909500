"""Sites tell a game by its number of private cards and whether it has a low. `GAMES` stays the only list of games."""

import re
from functools import lru_cache

from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES, Game, Limit

HOLDEM_CARDS = 2
USUAL_OMAHA_CARDS = 4

_LIMITS = {
    Limit.NO: re.compile(r"no[ -]limit|all-in or fold|\b(?:nl|sl|бл)\b"),
    Limit.POT: re.compile(r"pot[ -]limit|\b(?:pl|lp|пл)\b"),
    Limit.FIXED: re.compile(r"(?:fix(?:ed)?[ -])?limit|\b(?:fl|lz|(?<!/)l|л)\b"),
}
_OTHER_GAME = re.compile(r"stud|7card|draw|short ?deck|6 ?\+|six plus|double hold|courchevel|pineapple|irish|fusion")
_SIZE = re.compile(r"\b([4-7])[ -]?card|omaha ?([4-7])\b")
_LOW = re.compile(r"hi(?:gh)?[ /-]?lo|h/?l\b|omaha ?8|8 or better")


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


@lru_cache(maxsize=256)
def game_described(text: str) -> tuple[Game, Limit]:
    """From words that name nothing else. With only a limit it is Hold'em, until the cards say otherwise.

    >>> game, limit = game_described("5Card Omaha H/L(Fixed Limit)")
    >>> game.name, limit.value
    ('omaha5-8', 'fixed')
    """
    words = text.lower()
    limit = next((limit for limit, pattern in _LIMITS.items() if pattern.search(words)), None)
    is_vague = not (_LIMITS[limit].sub("", words) if limit else words).replace("poker", "").strip(" -()")
    game = None
    if "omaha" in words:
        size = _SIZE.search(words)
        game = game_with(int(size[1] or size[2]) if size else USUAL_OMAHA_CARDS, low=bool(_LOW.search(words)))
    elif is_vague or re.search("hold.?em", words):
        game = game_with(HOLDEM_CARDS, low=False)
    if game is None or _OTHER_GAME.search(words):
        raise InvalidInputError(f"it is {text.strip(' -')[:80]}, which Rundown does not play")
    return game, limit or game.default_limit
