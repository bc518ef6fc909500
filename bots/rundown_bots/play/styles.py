"""The bots' temperaments, and the characters who have them."""

import random
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    """Each figure is a multiple of what a middle-of-the-road player does."""

    label: str
    description: str
    looseness: float
    """How many hands it plays before the flop."""
    aggression: float
    """How readily it raises where it could call."""
    bluffing: float
    stickiness: float
    """What it takes its share of the pot to be worth when it faces a bet."""


USUAL_STYLE = "tight-aggressive"
STYLES = {
    "nit": Style("Tight", "Waits for strong hands.", looseness=0.75, aggression=0.85, bluffing=0.6, stickiness=0.97),
    USUAL_STYLE: Style("Solid", "Picks good hands and bets them.", looseness=1, aggression=1, bluffing=1, stickiness=1),
    "loose-aggressive": Style(
        "Aggressive", "Raises often, and bluffs.", looseness=1.45, aggression=1.15, bluffing=1.35, stickiness=1.03
    ),
    "calling-station": Style(
        "Loose", "Likes to see flops, and to call.", looseness=1.8, aggression=0.4, bluffing=0.5, stickiness=1.15
    ),
}
CHARACTERS = {
    "Vera": "nit",
    "Abel": "nit",
    "Noor": "nit",
    "Mina": USUAL_STYLE,
    "Ines": USUAL_STYLE,
    "Hugo": USUAL_STYLE,
    "Kenji": USUAL_STYLE,
    "Tess": USUAL_STYLE,
    "Rex": "loose-aggressive",
    "Zara": "loose-aggressive",
    "Dario": "loose-aggressive",
    "Lena": "loose-aggressive",
    "Otto": "calling-station",
    "Gus": "calling-station",
    "Pia": "calling-station",
}
_INITIALS = ("", " B.", " D.", " K.", " M.", " R.", " S.")


def cast(rng: random.Random, without: str = "") -> list[tuple[str, str]]:
    """Names and styles in random order, enough for any tournament, less one who has the player's name.

    The characters come first, then their namesakes, told apart by an initial.
    """
    names = [name + initial for initial in _INITIALS for name in rng.sample(list(CHARACTERS), len(CHARACTERS))]
    return [(name, CHARACTERS[name.split()[0]]) for name in names if name.casefold() != without.casefold()]
