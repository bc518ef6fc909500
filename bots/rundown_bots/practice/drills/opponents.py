"""Who sits at a practice table. All that training knows of the bots' styles is here."""

import random

from rundown_bots.play.cast import bot_of, cast
from rundown_bots.play.levels import LEVELS, STYLES, USUAL_LEVEL
from rundown_engine.naming import SECOND_PERSON

ANY_STYLE = ""
DEFAULT_LEVEL = USUAL_LEVEL
STYLE_LABELS = {ANY_STYLE: "Any style"} | {name: style.label for name, style in STYLES.items()}
LEVEL_LABELS = {name: level.label for name, level in LEVELS.items()}


def names_around(count: int, own_seat: int) -> tuple[str, ...]:
    """By seat. Each name keeps its place on the screen, wherever the button is."""
    clockwise = [SECOND_PERSON, *(name for name, _ in cast(random.Random(0)))]
    return tuple(clockwise[(seat - own_seat) % count] for seat in range(count))


def bot_in_style(style: str, level: str, rng: random.Random) -> str:
    """Any style is that of anyone who might sit at a table of this level."""
    return f"{level}:{style}" if style in STYLES else cast(rng, level=level)[0][1]


def bot_named(name: str, level: str) -> str:
    """A character keeps the style that it has at the table, and anyone else plays soundly."""
    return bot_of(name.partition(" ")[0], level)
