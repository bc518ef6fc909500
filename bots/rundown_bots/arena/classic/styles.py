"""Who a bot is: a level, which is how well it plays, and a style, which is how it likes to."""

from dataclasses import dataclass
from typing import NamedTuple

from rundown_engine.errors import InvalidInputError


@dataclass(frozen=True, slots=True)
class Style:
    label: str
    description: str
    looseness: float = 1
    """The hands that it plays before the flop, as a power of the odds of the chart's width."""
    raising: float = 1
    """Likewise, the hands that it raises."""
    boldness: float = 0
    """What a bet or raise is worth to it beyond its value, for each chip."""
    stickiness: float = 0
    """Likewise, a call."""


@dataclass(frozen=True, slots=True)
class Level:
    label: str
    description: str
    own_style: Style
    """Where no style is named."""
    trust: float = 1
    """How much it reads from a bet. 0 takes every opponent to hold any cards."""
    foresight: float = 1
    learns: bool = False
    tempted: float = 0
    """How far aces, small flushes and second-best lows turn its head."""
    minds_position: float = 1
    splits_well: bool = True
    """If not, it keeps the best Hold'em pair in SOHE, whatever that leaves."""


BALANCED = Style("Balanced", "Plays what pays.")
USUAL_STYLE = "tight-aggressive"
STYLES = {
    "nit": Style("Tight", "Waits for strong hands.", 0.5, 0.52, -0.08, -0.05),
    USUAL_STYLE: Style("Solid", "Picks good hands and bets them.", 1.0, 1.1),
    "loose-aggressive": Style("Aggressive", "Raises often, and bluffs.", 2.1, 2.0, 0.05, 0.02),
    "calling-station": Style("Loose", "Likes to see flops, and to call.", 7, 0.36, -0.15, 0.3),
    "maniac": Style("Wild", "Bets and raises with almost anything.", 5, 4, 0.15, 0.1),
}
USUAL_LEVEL = "strong"
LEVELS = {
    "beginner": Level(
        "Beginner",
        "Plays its own cards, falls for aces and chases any flush.",
        Style("Loose", "Likes to see flops.", 6, 0.5, -0.05, 0.25),
        trust=0,
        foresight=0,
        tempted=1.7,
        minds_position=0,
        splits_well=False,
    ),
    "casual": Level(
        "Casual",
        "Respects a big bet, but overrates good-looking hands.",
        Style("Loose", "Calls a little too much.", 2, 0.6, -0.08, 0.12),
        trust=0.45,
        foresight=0.3,
        tempted=0.9,
        minds_position=0.5,
        splits_well=False,
    ),
    USUAL_LEVEL: Level(
        "Strong",
        "Reads ranges and thinks ahead, but plays everyone alike.",
        Style("Careful", "Picks good hands, and gives a bet credit.", 0.4, 0.4, -0.15, -0.2),
        trust=0.95,
        foresight=0.6,
        tempted=0.15,
    ),
    "expert": Level("Expert", "Also learns how you play, and turns it against you.", BALANCED, learns=True),
}


class Persona(NamedTuple):
    level: Level
    style: Style


def persona(name: str) -> Persona:
    """From a level, a style, or both as in `casual:maniac`."""
    level, _, style = name.partition(":")
    if level in STYLES and not style:
        level, style = USUAL_LEVEL, level
    if level not in LEVELS or (style and style not in STYLES):
        raise InvalidInputError(
            f"{name!r} is not a bot; choose a level ({', '.join(LEVELS)}), a style ({', '.join(STYLES)}),"
            " both as in casual:maniac, or a .py file"
        )
    return Persona(LEVELS[level], STYLES[style] if style else LEVELS[level].own_style)
