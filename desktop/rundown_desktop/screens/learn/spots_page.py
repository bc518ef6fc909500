"""The ready-made spots, to choose from."""

from rundown_bots.practice.drills.ready_spots import READY_SPOTS
from rundown_desktop.screens.learn.tiles import Tile, TilePage, emblem
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.widgets.buttons import add_shortcut
from rundown_desktop.widgets.form import Dropdown
from rundown_desktop.widgets.game_choice import ONE_BOARD_LABELS

_EXAMPLES = {
    "blind-defence": "JsTs8d6d",
    "raiser-in-position": "AhQh9c8c",
    "three-bet-in-position": "KsQsJhTh",
    "three-bet-out-of-position": "AsAdJs9d",
    "paired-boards": "KdKc4h",
    "three-flush-boards": "Qh8h3h",
    "straight-boards": "Tc9d7s",
    "multiway-pots": "AcJc7d7h",
    "short-stacks": "KhKdQh8c",
}


class SpotsPage(TilePage):
    def __init__(self, preferences: Preferences) -> None:
        tiles = {
            key: Tile(spot.title, spot.summary, str(number), footer=emblem(_EXAMPLES[key], preferences, 56))
            for number, (key, spot) in enumerate(READY_SPOTS.items(), 1)
        }
        game = Dropdown("game", ONE_BOARD_LABELS)
        game.setFixedSize(210, 44)
        game.setToolTip("Choose the game (G)")
        game.choose(preferences.settings.table.game_name)
        words = "Fresh cards each hand, and a grade for each decision."
        super().__init__("Ready-made spots", words, tiles, game)
        self.game = game
        add_shortcut(game, "G", game.showPopup)
