"""The bots' temperaments, and the characters who have them."""

import random
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Style:
    """Each figure is a multiple of what a middle-of-the-road player does."""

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
    "nit": Style("Waits for strong hands.", looseness=0.75, aggression=0.85, bluffing=0.6, stickiness=0.97),
    USUAL_STYLE: Style("Picks good hands and bets them.", looseness=1, aggression=1, bluffing=1, stickiness=1),
    "loose-aggressive": Style(
        "Raises often, and bluffs.", looseness=1.45, aggression=1.15, bluffing=1.35, stickiness=1.03
    ),
    "calling-station": Style(
        "Likes to see flops, and to call.", looseness=1.8, aggression=0.4, bluffing=0.5, stickiness=1.15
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


def cast(rng: random.Random, without: str = "") -> list[tuple[str, str]]:
    """Every character's name and style in random order, less one who has the player's name."""
    names = [name for name in CHARACTERS if name.casefold() != without.casefold()]
    return [(name, CHARACTERS[name]) for name in rng.sample(names, len(names))]
