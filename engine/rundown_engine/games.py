"""The games, as data (G)."""

from dataclasses import dataclass, replace
from enum import StrEnum
from itertools import combinations
from typing import NamedTuple

from rundown_engine import ranking
from rundown_engine.cards import DECK, Cards
from rundown_engine.errors import InvalidInputError

FLOP_SIZE, FULL_BOARD = 3, 5


class Limit(StrEnum):
    POT = "pot"
    NO = "no"
    FIXED = "fixed"

    @property
    def label(self) -> str:
        return f"{self.value.capitalize()}-Limit"


class Made(NamedTuple):
    """A player's best five cards for one half, with the deciding cards first."""

    strength: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Half:
    """One way to win a share of the pot. A game with one half plays it for the whole pot."""

    name: str
    label: str
    two_and_three: bool = True
    low: bool = False
    # The private cards that play, counted in the order in which the player arranged them.
    first_card: int = 0
    last_card: int | None = None

    def cards_of(self, hole: Cards) -> Cards:
        return hole[self.first_card : self.last_card]

    def best(self, hole: Cards, board: Cards) -> Made | None:
        """None before the flop, and where there is no low."""
        own = self.cards_of(hole)
        if len(board) < 3:
            return None
        if self.two_and_three:
            strength, five = (ranking.best_low if self.low else ranking.best_two_and_three)(own, board)
        else:
            rank = ranking.low_strength if self.low else ranking.high_strength
            five = max(combinations(board + own, 5), key=rank)
            strength = rank(five)
        if strength == ranking.NO_HAND:
            return None
        order = ranking.low_ranks_of(strength) if self.low else ranking.ranks_of(strength)
        return Made(strength, tuple(sorted(five, key=lambda card: order.index(card >> 2))))


HIGH = Half("high", "high")
LOW = Half("low", "low", low=True)
ANY_FIVE_HIGH = Half("high", "high", two_and_three=False)
HOLDEM_HALF = Half("holdem", "Hold’em", two_and_three=False, last_card=2)
OMAHA_HALF = Half("omaha", "Omaha", first_card=2)
FIRST_FOUR_HIGH = Half("high", "high", last_card=4)


@dataclass(frozen=True, slots=True)
class Arranging:
    """How a game's players divide their private cards into hands (S1 to S4, X1 to X4)."""

    cards_chosen: int
    """How many a player names, in the order of the hands. Any others make the last hand."""
    seconds: float
    after_the_flop: bool = False
    keeps_placed_cards: bool = False
    """Whether part of a choice stands once time is up or the player has left."""


@dataclass(frozen=True, slots=True)
class Game:
    name: str
    label: str
    phh_code: str
    hole_size: int
    halves: tuple[Half, ...]
    """As played on the first board. `halves_on` gives any board's."""
    max_players: int
    default_limit: Limit = Limit.POT
    arranging: Arranging | None = None
    boards: int = 1
    """With more than one, each has an equal part of the private cards to itself. A double board is a `Setup`'s."""
    spare_chairs: int = 0
    """S6: a cash table may have this many more than can be dealt in."""

    @property
    def is_arranged(self) -> bool:
        """Whether players divide their private cards between the halves or the boards."""
        return self.arranging is not None

    @property
    def cards_chosen(self) -> int:
        return self.arranging.cards_chosen if self.arranging else 0

    @property
    def hands(self) -> tuple[Half, ...]:
        """The separate hands that the private cards make, in their order. A game without arranging has one."""
        if not self.arranging:
            return self.halves[:1]
        return tuple(half for board in range(self.boards) for half in self.halves_on(board))

    def hands_of(self, hole: Cards) -> tuple[Cards, ...]:
        return tuple(half.cards_of(hole) for half in self.hands)

    def halves_on(self, board: int) -> tuple[Half, ...]:
        """The halves with the private cards that play on this board, counted from 0."""
        if self.boards == 1:
            return self.halves
        size = self.hole_size // self.boards
        return tuple(replace(half, first_card=board * size, last_card=(board + 1) * size) for half in self.halves)

    def deck_holds(self, players: int, board_cards: int) -> bool:
        return players * self.hole_size + board_cards <= len(DECK)

    def most_players(self, boards: int) -> int:
        """H3: the deck must hold every board."""
        return min(self.max_players, (len(DECK) - boards * FULL_BOARD) // self.hole_size)


_PAIR_FIRST = Arranging(cards_chosen=2, seconds=25)
_FOUR_A_BOARD = Arranging(cards_chosen=12, seconds=60, after_the_flop=True, keeps_placed_cards=True)

GAMES = {
    game.name: game
    for game in (
        Game("omaha", "Omaha", "O", 4, (HIGH,), 10),
        Game("omaha8", "Omaha Hi/Lo", "O/8", 4, (HIGH, LOW), 10),
        Game("omaha5", "5-Card Omaha", "O5", 5, (HIGH,), 9),
        Game("omaha5-8", "5-Card Omaha Hi/Lo", "O5/8", 5, (HIGH, LOW), 9),
        Game("omaha6", "6-Card Omaha", "O6", 6, (HIGH,), 7),
        Game("omaha6-8", "6-Card Omaha Hi/Lo", "O6/8", 6, (HIGH, LOW), 7),
        Game("holdem", "Hold’em", "T", 2, (ANY_FIVE_HIGH,), 10, Limit.NO),
        Game("sohe", "SOHE", "SOHE", 6, (HOLDEM_HALF, OMAHA_HALF), 7, arranging=_PAIR_FIRST, spare_chairs=1),
        Game("omaha3b", "Three-Board Omaha", "O3B", 12, (FIRST_FOUR_HIGH,), 3, arranging=_FOUR_A_BOARD, boards=3),
    )
}
ONE_BOARD_GAMES = {name: game for name, game in GAMES.items() if game.boards == 1}
"""Those whose starting hands are few enough for ranges, charts and trained tables."""


def game_named(name: str) -> Game:
    try:
        return GAMES[name]
    except KeyError:
        raise InvalidInputError(f"{name!r} is not a game; choose from {', '.join(GAMES)}") from None


def with_chosen_first(hole: Cards, chosen: Cards) -> Cards:
    """Private cards in the order in which `Half` counts them."""
    return chosen + tuple(card for card in hole if card not in chosen)
