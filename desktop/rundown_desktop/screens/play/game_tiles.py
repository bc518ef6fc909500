"""Each game in one picture and one sentence."""

from collections.abc import Callable
from typing import NamedTuple

from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.pictures import Picture, board_and_hand, fan, groups, pairs_of_rows
from rundown_desktop.widgets.tiles import PictureTile
from rundown_engine.games import GAMES, Game


class GameLook(NamedTuple):
    words: str
    picture: Picture


_BOARD = "Qs8s5sJd3h"
_HIGH_AND_LOW = {"High": "KhKc", "Low": "Ah3d"}
GAME_LOOKS = {
    "omaha": GameLook(
        "Use exactly two of your four cards, with three from the board.", board_and_hand(_BOARD, "AsKs9h2c", 2)
    ),
    "omaha8": GameLook("The best high hand and the best low hand share the pot.", groups(_HIGH_AND_LOW)),
    "omaha5": GameLook("Five cards, and still exactly two of them play.", board_and_hand(_BOARD, "AsKs9h7d2c", 2)),
    "omaha5-8": GameLook(
        "Five cards: any two for the high, and any two for the low.", groups(_HIGH_AND_LOW | {"": "9s"})
    ),
    "omaha6": GameLook("Six cards, and still exactly two of them play.", board_and_hand(_BOARD, "AsKs9h7d4h2c", 2)),
    "omaha6-8": GameLook(
        "Six cards: any two for the high, and any two for the low.", groups(_HIGH_AND_LOW | {"": "Js9s"})
    ),
    "holdem": GameLook("Two cards. Use both, one or neither with the board.", board_and_hand("Qs8s5s3sJd", "As9h", 1)),
    "sohe": GameLook(
        "Split six cards into a Hold’em hand and an Omaha hand.", groups({"Hold’em": "KhKc", "Omaha": "Ts9s8d7d"})
    ),
    "omaha3b": GameLook(
        "Arrange twelve cards as three hands, one for each board.",
        pairs_of_rows(("Qs8s3h", "AsKsQdQc"), ("Th9d2c", "KhJh8c7c"), ("6d6c4h", "AhAd6s5s")),
    ),
}
_RUNDOWN = "QsJhTd9c8s7h"
_TWELVE = "AsKhQdJc9s8h7d6c5s4h3d2c"  # Without a ten, whose two digits the next card would cover.


def hand_of(game: Game) -> Picture:
    """As many cards as the game deals."""
    return fan((_RUNDOWN if game.hole_size <= 6 else _TWELVE)[: 2 * game.hole_size])


def game_tile(
    name: str, preferences: Preferences, key: str = "", action: Callable[[], object] | None = None
) -> PictureTile:
    return PictureTile(GAME_LOOKS[name].picture, GAMES[name].label, GAME_LOOKS[name].words, preferences, key, action)
