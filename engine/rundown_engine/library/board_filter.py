"""A board that a user types, as a condition on the stored boards."""

import json
import re
from collections.abc import Callable
from itertools import permutations, product

from rundown_engine.cards import RANKS, SUITS
from rundown_engine.errors import InvalidInputError

_LONGEST = 200
_STREETS = ("flop", "turn", "river")
_NEW_CARDS = (3, 1, 1)
_RANK_NAMES = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")
_STRAIGHTS = [set(f"A{RANKS}"[low : low + 5]) for low in range(10)]
_SUIT_SYMBOLS = str.maketrans("♣♦♥♠♧♢♡♤", "cdhscdhs", "\ufe0f")
_CARD = re.compile(r"([2-9tjqkax*?])([cdhs]?)")
_Test = Callable[[set[str]], bool]
_BY_RANKS: dict[str, _Test] = {
    "unpaired": lambda ranks: len(ranks) == 3,
    "paired": lambda ranks: len(ranks) == 2,
    "trips": lambda ranks: len(ranks) == 1,
    "connected": lambda ranks: len(ranks) == 3 and any(ranks <= straight for straight in _STRAIGHTS),
    "disconnected": lambda ranks: not _BY_RANKS["connected"](ranks),
    "low": lambda ranks: len(ranks & set("A2345678")) == 3,
}
_BY_SUITS: dict[str, _Test] = {
    "rainbow": lambda suits: len(suits) == 3,
    "two-tone": lambda suits: len(suits) == 2,
    "monotone": lambda suits: len(suits) == 1,
}
_HIGH_CARDS = {
    f"{name}-high": rank for rank, word in zip(RANKS, _RANK_NAMES, strict=True) for name in (word, rank.lower())
}
Condition = tuple[str, list[object]]


def board_conditions(text: str) -> list[Condition]:
    """The flop by its cards and kinds, and after a / each the turn and the river. Only a hand's first board counts."""
    if len(text) > _LONGEST:
        raise InvalidInputError(f"a board has at most {_LONGEST} characters")
    tidied = re.sub(r"(?<!mono)[ -]?(high|tone)\b", r"-\1", text.casefold().translate(_SUIT_SYMBOLS).replace("10", "t"))
    try:
        return _conditions([re.findall(r"[^\s,\[\]]+", street) for street in tidied.split("/")])
    except InvalidInputError as error:
        raise InvalidInputError(f"the board {text[:40]!r} cannot be used: {error}") from None


def _conditions(streets: list[list[str]]) -> list[Condition]:
    if not any(streets):
        raise InvalidInputError("it names no card and no kind of flop")
    kinds = [kind for word in streets[0] if (kind := _kind_of_flop(word))]
    streets[0] = [word for word in streets[0] if not _kind_of_flop(word)]
    cards = [[card for word in words for card in _cards_in(word)] for words in streets]
    if len(cards) == 1:  # A whole board needs no slashes.
        cards = [cards[0][:3], *([card] for card in cards[0][3:])]
    if len(cards) > len(_STREETS) or any(len(each) > most for each, most in zip(cards, _NEW_CARDS, strict=False)):
        raise InvalidInputError("a board is three cards, a turn and a river")
    named = [card for each in cards for card in each if "?" not in card]
    if twice := next((card for card in named if named.count(card) > 1), None):
        raise InvalidInputError(f"it has {twice} twice")
    flop, *later = (each + ["??"] * (most - len(each)) for each, most in zip(cards, _NEW_CARDS, strict=False))
    rest = "".join(card for (card,) in later) + "*"
    patterns: list[object] = ["".join(order) + rest for order in sorted(set(permutations(flop)))]
    return [(f"({' OR '.join(['board GLOB ?'] * len(patterns))})", patterns), *kinds]


def _cards_in(word: str) -> list[str]:
    """Each as a GLOB. An x is any rank."""
    cards = _CARD.findall("x" if word == "any" else word)
    if word != "any" and "".join(map("".join, cards)) != word:
        kinds = ", ".join([*_BY_RANKS, *_BY_SUITS, "ace-high"])
        raise InvalidInputError(f"{word[:20]!r} is not cards, such as AK2 or Ah, nor a kind of flop: {kinds}")
    return [(rank.upper() if rank.upper() in RANKS else "?") + (suit or "?") for rank, suit in cards]


def _kind_of_flop(word: str) -> Condition | None:
    if word in _HIGH_CARDS:
        return _flop_letters(1, RANKS, lambda ranks: max(ranks, key=RANKS.index) == _HIGH_CARDS[word])
    if word in _BY_RANKS:
        return _flop_letters(1, RANKS, _BY_RANKS[word])
    return _flop_letters(2, SUITS, _BY_SUITS[word]) if word in _BY_SUITS else None


def _flop_letters(first: int, alphabet: str, test: _Test) -> Condition:
    """The flop's three ranks, or its three suits, are among those that pass the test."""
    letters = " || ".join(f"substr(board, {first + 2 * card}, 1)" for card in range(3))
    fitting = ["".join(three) for three in product(alphabet, repeat=3) if test(set(three))]
    return f"{letters} IN (SELECT value FROM json_each(?))", [json.dumps(fitting)]
