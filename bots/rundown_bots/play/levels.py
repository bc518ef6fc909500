"""Who a bot is: a level, which is how well it plays, and a style, which is how it likes to. Needs no numpy."""

from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

from rundown_engine.errors import InvalidInputError


class Biases(NamedTuple):
    """Each is added to an option's worth, as a share of the pot. A level's and a style's add up."""

    entering: float = 0
    """Playing a hand before the flop."""
    raising: float = 0
    """Raising before the flop, as against calling."""
    betting: float = 0
    """Betting or raising after the flop."""
    calling: float = 0
    """Staying in against a bet after the flop."""
    own_cards: float = 0
    """Going by how good its hand is against any cards, whatever the betting says."""
    good_looks: float = 0
    """Overrating aces, small flushes and second-best lows."""

    def plus(self, other: "Biases") -> "Biases":
        return Biases(*[one + another for one, another in zip(self, other, strict=True)])


class ArrangingSkill(Enum):
    """In Three-Board Omaha, from the weakest."""

    IGNORES_DRAWS = auto()
    BOARD_BY_BOARD = auto()
    BEST_HAND_FIRST = auto()
    SIMULATES = auto()


@dataclass(frozen=True, slots=True)
class Style:
    label: str
    description: str
    biases: Biases = Biases()  # noqa: RUF009 - It is a tuple.


@dataclass(frozen=True, slots=True)
class Level:
    label: str
    description: str
    own_style: Style
    """Where no style is named."""
    biases: Biases = Biases()  # noqa: RUF009
    sloppiness: float = 1
    """How many times larger a loss it overlooks than the balanced strategy does."""
    solves_from: int | None = None
    """The first street on which it solves a pot between two players, where it has the time."""
    learns: bool = False
    splits_well: bool = True
    """If not, it keeps the best Hold'em pair in SOHE, whatever that leaves."""
    arranging: ArrangingSkill = ArrangingSkill.SIMULATES
    bets_with_blockers: bool = False
    """In Three-Board Omaha, whether it takes its own twelve cards out of the others' ranges."""
    solves_multiway: bool = False
    """Whether it also solves turns and rivers of three to six players, and short all-ins for prizes."""


BALANCED = Style("Balanced", "Plays what pays.")
USUAL_STYLE = "tight-aggressive"
STYLES = {
    "nit": Style("Tight", "Waits for strong hands.", Biases(-0.2, 0.025, -0.04, -0.05)),
    USUAL_STYLE: Style("Solid", "Picks good hands and bets them.", Biases(-0.08, 0.035, 0.01)),
    "loose-aggressive": Style("Aggressive", "Raises often, and bluffs.", Biases(0.07, 0.065, 0.05, 0.02)),
    "calling-station": Style("Loose", "Likes to see flops, and to call.", Biases(0.28, -0.17, -0.1, 0.15)),
    "maniac": Style("Wild", "Bets and raises with almost anything.", Biases(0.16, 0.07, 0.12, 0.05)),
}
USUAL_LEVEL = "strong"
LEVELS = {
    "beginner": Level(
        "Beginner",
        "Plays its own cards, falls for aces and chases any flush.",
        Style("Loose", "Likes to see flops.", Biases(0.32, -0.2, -0.06, 0.19)),
        Biases(own_cards=0.55, good_looks=0.35),
        sloppiness=5,
        arranging=ArrangingSkill.IGNORES_DRAWS,
        splits_well=False,
    ),
    "casual": Level(
        "Casual",
        "Respects a big bet, but overrates good-looking hands.",
        Style("Loose", "Calls a little too much.", Biases(0.18, -0.16, -0.09, 0.12)),
        Biases(own_cards=0.3, good_looks=0.2),
        sloppiness=3.2,
        arranging=ArrangingSkill.BOARD_BY_BOARD,
        splits_well=False,
    ),
    USUAL_LEVEL: Level(
        "Strong",
        "Knows the ranges, but plays everyone alike.",
        Style("Careful", "Picks good hands, and gives a bet credit.", Biases(-0.08, 0.015, -0.05, -0.07)),
        Biases(own_cards=0.05, good_looks=0.03),
        sloppiness=1.3,
        arranging=ArrangingSkill.BEST_HAND_FIRST,
    ),
    "expert": Level("Expert", "Learns how you play, and turns it against you.", BALANCED, solves_from=3, learns=True),
    "master": Level(
        "Master",
        "Plays a balanced game, and solves each street as it comes.",
        BALANCED,
        solves_from=1,
        solves_multiway=True,
        bets_with_blockers=True,
    ),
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
            " both as in casual:maniac or, in the arena, classic or a .py file"
        )
    return Persona(LEVELS[level], STYLES[style] if style else LEVELS[level].own_style)
