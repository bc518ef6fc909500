"""The named characters, and who sits at a table of each difficulty."""

import random

from rundown_bots.play.levels import LEVELS, USUAL_LEVEL, USUAL_STYLE

_NAMES_BY_STYLE = {
    "nit": "Vera Abel Noor",
    "tight-aggressive": "Mina Ines Hugo Kenji Tess",
    "loose-aggressive": "Rex Zara Dario Lena",
    "calling-station": "Otto Gus Pia",
    "maniac": "Bruno Kiki",
}
CHARACTERS = {name: style for style, names in _NAMES_BY_STYLE.items() for name in names.split()}
_INITIALS = ("", " B.", " D.", " K.", " M.", " R.", " S.", " T.", " W.")
# Calling too much and raising blind lose at any level, so the hardest tables have none of it.
_LOOSE_STYLES = ("calling-station", "maniac")
_STYLES_NOT_AT = dict.fromkeys(("expert", "master"), _LOOSE_STYLES)
_TABLE = 5


def bot_of(character: str, level: str) -> str:
    return f"{level if level in LEVELS else USUAL_LEVEL}:{CHARACTERS.get(character, USUAL_STYLE)}"


def cast(rng: random.Random, without: str = "", level: str = USUAL_LEVEL) -> list[tuple[str, str]]:
    """Names and bots in random order, enough for any tournament, less one who has the player's name.

    The characters come first, then their namesakes, told apart by an initial.
    """
    fitting = [name for name, style in CHARACTERS.items() if style not in _STYLES_NOT_AT.get(level, ())]
    names = [name + initial for initial in _INITIALS for name in _spread_out(rng.sample(fitting, len(fitting)), level)]
    return [(name, bot_of(name.split()[0], level)) for name in names if name.casefold() != without.casefold()]


def _spread_out(characters: list[str], level: str) -> list[str]:
    """At `strong` the first table has one loose player at most, and no maniac, as a real game of regulars does."""
    if level != USUAL_LEVEL:
        return characters
    station = next(name for name in characters if CHARACTERS[name] == "calling-station")
    first = [name for name in characters if CHARACTERS[name] not in _LOOSE_STYLES or name == station][:_TABLE]
    return first + [name for name in characters if name not in first]
