"""Duplicate matches as they are stored, and the codes that deal them."""

import random
from dataclasses import dataclass, replace
from datetime import date

from rundown_engine.cards import parse_cards
from rundown_engine.documents import DocumentKind
from rundown_engine.errors import InvalidInputError
from rundown_engine.games import GAMES, Game
from rundown_engine.table.state import MATCH_HANDS

BIG_BLIND = 10
MATCHES_KEPT_WHOLE = 10
"""Older ones keep each hand's results, and not its play."""

# Crockford's base 32, which has no letters that are read as digits.
_SIGNS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_LOOK_ALIKES = str.maketrans("OIL", "011", " -")
_LENGTH = 5
SEEDS: int = len(_SIGNS) ** _LENGTH
"""Of each game. A match's seed is one of these, plus this many for each game that comes before its own."""
_GAME_ORDER = tuple(GAMES)  # Stored seeds and shared codes go by it, so a new game goes last.


def seed_in(game_name: str, seed: int) -> int:
    return _GAME_ORDER.index(game_name) * SEEDS + seed % SEEDS


def game_of(seed: int) -> Game:
    return GAMES[_GAME_ORDER[seed // SEEDS]]


def seed_of_day(day: date) -> int:
    return random.Random(f"duplicate {day.isoformat()}").randrange(SEEDS)


def code_of(seed: int) -> str:
    """Five characters, and a check character that catches any one that is mistyped. Games but Omaha have one more.

    >>> code_of(123456), seed_of_code("o3r-j0z")
    ('03R-J0Z', 123456)
    >>> code = code_of(seed_in("omaha3b", 123456))
    >>> len(code), game_of(seed_of_code(code)).name
    (8, 'omaha3b')
    """
    digits = [seed // len(_SIGNS) ** place % len(_SIGNS) for place in reversed(range(_LENGTH + (seed >= SEEDS)))]
    check = sum((2 * place + 1) * digit for place, digit in enumerate(digits)) % len(_SIGNS)
    text = "".join(_SIGNS[digit] for digit in (*digits, check))
    return f"{text[:-3]}-{text[-3:]}"


def seed_of_code(code: str) -> int:
    signs = code.strip().upper().translate(_LOOK_ALIKES)
    if len(signs) - _LENGTH not in (1, 2) or not set(signs) <= set(_SIGNS):
        raise InvalidInputError(f"a code is six letters or digits, or seven, such as {code_of(SEEDS // 3)}")
    seed = sum(_SIGNS.index(sign) * len(_SIGNS) ** place for place, sign in enumerate(reversed(signs[:-1])))
    if seed >= SEEDS * len(GAMES) or code_of(seed).replace("-", "") != signs:
        raise InvalidInputError("no match has that code: look for a typing slip")
    return seed


@dataclass(frozen=True, slots=True)
class DuplicateHand:
    net: int
    text: str = ""
    """The hand as `saved_hand` writes it."""


@dataclass(frozen=True, slots=True)
class MatchHand:
    number: int
    own: DuplicateHand
    master: DuplicateHand | None = None
    """None until master has played it."""
    hinted: bool = False
    position: str = ""
    cards: str = ""
    costs: tuple[int, ...] | None = None
    """In chips, of the player's faults and of master's. None until graded, and empty if it cannot be."""

    def __post_init__(self) -> None:
        parse_cards(self.cards)
        if self.costs and len(self.costs) != 2:
            raise InvalidInputError("a hand has a cost for each of its two players")

    @property
    def difference(self) -> int:
        return self.own.net - self.master.net if self.master else 0

    @property
    def waits_for_coach(self) -> bool:
        return self.costs is None and bool(self.own.text and self.master and self.master.text)


@dataclass(frozen=True, slots=True)
class Match:
    sitting: str
    seed: int
    day: date
    hands: tuple[MatchHand, ...] = ()

    def __post_init__(self) -> None:
        if not all(1 <= hand.number <= MATCH_HANDS for hand in self.hands):
            raise InvalidInputError(f"a match has hands 1 to {MATCH_HANDS}")
        if not 0 <= self.seed < SEEDS * len(GAMES):
            raise InvalidInputError("no match has that seed")

    @property
    def game(self) -> Game:
        return game_of(self.seed)

    @property
    def code(self) -> str:
        return code_of(self.seed)

    @property
    def hands_played(self) -> int:
        return self.hands[-1].number if self.hands else 0

    @property
    def is_finished(self) -> bool:
        return self.hands_played >= MATCH_HANDS

    @property
    def waits_for_master(self) -> MatchHand | None:
        return next((hand for hand in self.hands if hand.master is None), None)

    @property
    def waits_for_coach(self) -> MatchHand | None:
        return next((hand for hand in self.hands if hand.waits_for_coach), None)

    @property
    def has_work_left(self) -> bool:
        return bool(self.waits_for_master or self.waits_for_coach)

    @property
    def costs(self) -> tuple[int, int] | None:
        """Of the player's faults and of master's. These decide the match, since no card that came can change them.

        None unless every hand has been graded. The play of an old match may no longer be kept.
        """
        graded = [hand.costs for hand in self.hands if hand.costs]
        if not graded or len(graded) < len(self.hands):
            return None
        return sum(own for own, _ in graded), sum(masters for _, masters in graded)

    @property
    def net(self) -> int:
        return sum(hand.own.net for hand in self.hands)

    @property
    def difference(self) -> int:
        return sum(hand.difference for hand in self.hands)

    def with_hand(self, hand: MatchHand) -> "Match":
        by_number = {each.number: each for each in (*self.hands, hand)}
        return replace(self, hands=tuple(by_number[number] for number in sorted(by_number)))

    def without_play(self) -> "Match":
        hands = (
            replace(hand, own=DuplicateHand(hand.own.net), master=hand.master and DuplicateHand(hand.master.net))
            for hand in self.hands
        )
        return replace(self, hands=tuple(hands))


@dataclass(frozen=True, slots=True)
class Matches:
    played: tuple[Match, ...] = ()
    """The oldest first."""

    def of_sitting(self, sitting: str) -> Match | None:
        return next((match for match in self.played if match.sitting == sitting), None)

    def tries_at(self, seed: int) -> list[Match]:
        """Every attempt at this match. Only the first was played without knowing the cards."""
        return [match for match in self.played if match.seed == seed]

    def with_match(self, match: Match) -> "Matches":
        if self.of_sitting(match.sitting):
            return Matches(tuple(match if each.sitting == match.sitting else each for each in self.played))
        played = [*self.played, match]
        if len(played) > MATCHES_KEPT_WHOLE:
            played[-MATCHES_KEPT_WHOLE - 1] = played[-MATCHES_KEPT_WHOLE - 1].without_play()
        return Matches(tuple(played))


MATCHES = DocumentKind("duplicate matches", 1, Matches)
