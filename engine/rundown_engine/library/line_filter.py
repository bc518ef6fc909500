"""A player's actions in a hand: as the library stores them, and as a line that a user types to find them."""

import re
from collections.abc import Iterable

from rundown_engine.errors import InvalidInputError

_LONGEST = 200
_STREETS = ("preflop", "flop", "turn", "river")
_MARKS = "PFTR"
# The library stores these letters.
_LETTERS = {"fold": "f", "check": "x", "call": "c", "bet": "b", "raise": "r"}
_PREFLOP_LETTERS = {"limp": "l", "open": "o", "3-bet": "3", "4-bet": "4"}
_STORED = _LETTERS | _PREFLOP_LETTERS
_SHORT = {letter: word for word, letter in _LETTERS.items()}
_WIDER_BEFORE_THE_FLOP = {"call": "[cl]", "raise": "[o34r]"}
_ANY = ("any", "*")
_STREET = re.compile(rf"\b({'|'.join(_STREETS)})\b:?")
_WORD = re.compile(r"[34][- ]?bets?|[^\s\-–—>]+")
_EXAMPLE = "such as: raise / bet / check-call"


def stored_street(street: int, words: Iterable[str]) -> str:
    """
    >>> stored_street(0, ["limp", "3-bet"]) + stored_street(1, ["check", "call"])
    'Pl3 Fxc '
    """
    return f"{_MARKS[street]}{''.join([_STORED[word] for word in words])} "


def line_pattern(text: str) -> str:
    """A GLOB for the stored lines that begin so: the last street that it names may go on.

    >>> line_pattern("raise / x-c / bet"), line_pattern("turn: check-raise")
    ('*P[o34r] *Fxc *Tb*', '*Txr*')
    """
    if len(text) > _LONGEST:
        raise InvalidInputError(f"a line has at most {_LONGEST} characters")
    try:
        streets = _streets_in(re.sub(r"\bpre([ -]?flop)?\b", "preflop", text.casefold()))
        parts = [_MARKS[street] + _letters(street, words) for street, words in streets.items()]
        folds = [place for place, part in enumerate(parts) if "f" in part]
        if folds and (folds[0] < len(parts) - 1 or parts[-1].index("f") < len(parts[-1]) - 1):
            raise InvalidInputError("nothing follows a fold")
    except InvalidInputError as error:
        raise InvalidInputError(f"the line {text[:40]!r} cannot be used: {error}") from None
    return "*" + "*".join(part + " " * (part is not parts[-1] and len(part) > 1) for part in parts) + "*"


def _streets_in(text: str) -> dict[int, list[str]]:
    streets: dict[int, list[str]] = {}
    street = -1
    for piece in re.split(r"[/,;|]", _STREET.sub(r"/\1 ", text)):
        if not (words := _WORD.findall(piece)):
            continue
        street += 1
        if _STREET.fullmatch(words[0]):
            named = _STREETS.index(words.pop(0))
            if named < street:
                raise InvalidInputError(f"the {_STREETS[named]} comes twice, or too late")
            street = named
        if street >= len(_STREETS):
            raise InvalidInputError("a hand has four streets; join one street’s actions with a hyphen")
        streets[street] = words
    if not streets:
        raise InvalidInputError(f"it names no action; write one {_EXAMPLE}")
    return streets


def _letters(street: int, typed: list[str]) -> str:
    if len(typed) == 1 and typed[0] in _ANY:
        return ""
    words = [word for each in typed for word in _words_in(each)]
    for place, word in enumerate(words):
        if street and word in _PREFLOP_LETTERS:
            raise InvalidInputError(f"{word!r} is for before the flop; on the {_STREETS[street]}, write call or raise")
        if not street and word == "bet":
            raise InvalidInputError("a line starts before the flop, where nobody bets; write raise, or flop: bet")
        if place and word in ("check", "bet"):
            raise InvalidInputError(f"a {word} is a player’s first action on a street; put a / between streets")
    return "".join(_STORED[word] if street else _WIDER_BEFORE_THE_FLOP.get(word, _STORED[word]) for word in words)


def _words_in(typed: str) -> list[str]:
    word = f"{typed[0]}-bet" if re.fullmatch(r"[34][- ]?b(ets?)?", typed) else typed.removesuffix("s")
    if word in _STORED:
        return [word]
    if set(typed) <= set(_SHORT):
        return [_SHORT[letter] for letter in typed]
    raise InvalidInputError(f"{typed[:20]!r} is no action; choose from {', '.join(_STORED)} and any")
