"""The named characters, each with a level and a style for good, and who sits at a table of each difficulty."""

import random

from rundown_bots.play.levels import LEVELS, USUAL_LEVEL, USUAL_STYLE

# Stored notes and results go by these names, and duplicate matches by this order.
# Calling too much and raising blind lose at any level, so expert and master tables seat neither style.
_NAMES_BY_BOT = {
    "beginner:calling-station": "Gus Pia Benny Dot",
    "beginner:maniac": "Kiki",
    "beginner:loose-aggressive": "Lola Fritz",
    "beginner:tight-aggressive": "Milo",
    "beginner:nit": "Suki",
    "casual:calling-station": "Otto Wanda",
    "casual:maniac": "Bruno",
    "casual:loose-aggressive": "Paco Elsa",
    "casual:tight-aggressive": "Carla Theo Jamal",
    "casual:nit": "Abel",
    "strong:calling-station": "Omar",
    "strong:maniac": "Yuri",
    "strong:loose-aggressive": "Rex Lena",
    "strong:tight-aggressive": "Mina Hugo Tess Nadia",
    "strong:nit": "Vera",
    "expert:loose-aggressive": "Zara Dario Malik",
    "expert:tight-aggressive": "Ines Felix Priya Greta",
    "expert:nit": "Noor Anton",
    "master:tight-aggressive": "Kenji Leila Cato",
    "master": "Sasha Viktor Amara Ravi Ingrid Yuna",
}
BOTS = {name: bot for bot, names in _NAMES_BY_BOT.items() for name in names.split()}
"""Each character's own level and style."""
CHARACTERS = {name: bot.partition(":")[2] or USUAL_STYLE for name, bot in BOTS.items()}
MIXED = "mixed"
"""In place of a level: regulars of several levels, and two weak players."""

_MIXED_TABLE = ("strong", "strong", "expert", "casual", "beginner")
_INITIALS = ("", *(f" {letter}." for letter in "BDFHKLMPRST"))
_LOOSE_STYLES = ("calling-station", "maniac")
_TABLE = 5


def bot_of(character: str, level: str) -> str:
    """The character's style at another level than their own, for practice."""
    return f"{level if level in LEVELS else USUAL_LEVEL}:{CHARACTERS.get(character, USUAL_STYLE)}"


def level_of(character: str) -> str:
    return BOTS[character].partition(":")[0]


def characters_at(level: str) -> list[str]:
    return [name for name in BOTS if level_of(name) == level]


def name_beside(character: str, player: str) -> str:
    """Where the player has a character's name, a namesake who plays alike takes the seat."""
    return character + _INITIALS[1] if character.casefold() == player.casefold() else character


def cast(rng: random.Random, without: str = "", level: str = USUAL_LEVEL) -> list[tuple[str, str]]:
    """Names and bots in random order, enough for any tournament, less one who has the player's name.

    The characters come first, then their namesakes, told apart by an initial.
    """
    level = level if level in (*LEVELS, MIXED) else USUAL_LEVEL
    fitting = list(BOTS) if level == MIXED else characters_at(level)
    orders = ((initial, _first_table_first(rng.sample(fitting, len(fitting)), level)) for initial in _INITIALS)
    everyone = [(name + initial, BOTS[name]) for initial, names in orders for name in names]
    return [(name, bot) for name, bot in everyone if name.casefold() != without.casefold()]


def _first_table_first(characters: list[str], level: str) -> list[str]:
    """At `strong` the first table has one loose player at most, and no maniac, as a real game of regulars does."""
    first = []
    if level == USUAL_LEVEL:
        first = [name for name in characters if CHARACTERS[name] != "maniac"][:_TABLE]
    elif level == MIXED:
        seats = list(_MIXED_TABLE)
        for name in characters:
            is_loose_regular = level_of(name) == USUAL_LEVEL and CHARACTERS[name] in _LOOSE_STYLES
            if level_of(name) in seats and not is_loose_regular:
                seats.remove(level_of(name))
                first.append(name)
    return first + [name for name in characters if name not in first]
