"""Who sits at a practice table. All that training knows of the bots' styles is here."""

import random

from rundown_bots.play.styles import CHARACTERS, STYLES, USUAL_STYLE, cast
from rundown_engine.naming import SECOND_PERSON

ANY_STYLE = ""


def names_around(count: int, own_seat: int) -> tuple[str, ...]:
    """By seat. Each name keeps its place on the screen, wherever the button is."""
    clockwise = [SECOND_PERSON, *(name for name, _ in cast(random.Random(0)))]
    return tuple(clockwise[(seat - own_seat) % count] for seat in range(count))


def style_labels() -> dict[str, str]:
    return {ANY_STYLE: "Any style"} | {name: style.label for name, style in STYLES.items()}


def style_to_play(chosen: str, rng: random.Random) -> str:
    return chosen if chosen in STYLES else rng.choice(list(STYLES))


def style_of(name: str) -> str:
    """A character plays as it did at the table, and anyone else plays soundly."""
    return CHARACTERS.get(name.partition(" ")[0], USUAL_STYLE)
