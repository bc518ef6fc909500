"""The named characters, and who sits at a table of each difficulty."""

import random

from rundown_bots.classic.styles import LEVELS, USUAL_LEVEL, USUAL_STYLE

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
_STYLES_NOT_AT = {"expert": ("calling-station", "maniac")}


def bot_of(character: str, level: str) -> str:
    return f"{level if level in LEVELS else USUAL_LEVEL}:{CHARACTERS.get(character, USUAL_STYLE)}"


def cast(rng: random.Random, without: str = "", level: str = USUAL_LEVEL) -> list[tuple[str, str]]:
    """Names and bots in random order, enough for any tournament, less one who has the player's name.

    The characters come first, then their namesakes, told apart by an initial.
    """
    fitting = [name for name, style in CHARACTERS.items() if style not in _STYLES_NOT_AT.get(level, ())]
    names = [name + initial for initial in _INITIALS for name in rng.sample(fitting, len(fitting))]
    return [(name, bot_of(name.split()[0], level)) for name in names if name.casefold() != without.casefold()]
