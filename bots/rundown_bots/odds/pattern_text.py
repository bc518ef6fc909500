"""Reading one pattern of a range, such as `AxAyxy`, `[A-J]ss` or the span `KK-TT`."""

import re
from dataclasses import replace

from rundown_bots.odds.patterns import CardPattern, Pattern, Rule, Wanted
from rundown_engine.cards import ACE, RANKS, SUIT_SYMBOLS, SUITS
from rundown_engine.errors import InvalidInputError

_RANKS = RANKS.lower()
_RANK_VARIABLES = "ronp"
_SUIT_VARIABLES = "wxyz"
_RANK = re.compile(f"10|[{_RANKS}]")
_HOLDEM_SHORTHAND = re.compile(f"([{_RANKS}])([{_RANKS}])([so])(?![0-9a-z*[])")
_TO_PLAIN = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤–−", SUITS * 2 + "--")
_IGNORED = "\ufe0e\ufe0f"  # These follow a suit symbol that was typed on a phone.

Cards = tuple[CardPattern, ...]


class RangeSyntaxError(InvalidInputError):
    def __init__(self, problem: str, position: int) -> None:
        super().__init__(f"at position {position}, {problem}")
        self.problem, self.position = problem, position
        """The position counts characters from 1."""


class Reader:
    """Text without its spaces and letter case, which remembers where each character stood."""

    def __init__(self, text: str) -> None:
        self._original = text
        self._places = [place for place, each in enumerate(text) if not each.isspace() and each not in _IGNORED]
        self._text = "".join(text[place].lower()[0] for place in self._places).translate(_TO_PLAIN)
        self._read = 0

    @property
    def is_done(self) -> bool:
        return self._read == len(self._text)

    @property
    def next(self) -> str:
        return self._text[self._read : self._read + 1]

    @property
    def position(self) -> int:
        return 1 + (len(self._original) if self.is_done else self._places[self._read])

    def take(self, characters: str) -> str:
        taken = self.next if self.next in characters else ""
        self._read += len(taken)
        return taken

    def take_match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := pattern.match(self._text, self._read):
            self._read = found.end()
        return found

    def unexpected(self) -> RangeSyntaxError:
        problem = "something is missing" if self.is_done else f"{self._original[self.position - 1]!r} is not expected"
        return RangeSyntaxError(problem, self.position)


def read_patterns(reader: Reader, size: int) -> list[Rule]:
    """One pattern, or all those that a span stands for."""
    start = reader.position
    first, is_shorthand = _read_cards(reader, size)
    direction = reader.take("+-")
    if not direction:
        span = [first]
    elif direction == "-" and not (reader.is_done or reader.next in ",:!)@$"):
        span = _between(first, _read_cards(reader, size)[0], start)
    else:
        span = _onwards(first, 1 if direction == "+" else -1, is_shorthand, start)
    return [Pattern(tuple(card for card in cards if card != CardPattern()), size) for cards in span]


def _read_cards(reader: Reader, size: int) -> tuple[Cards, bool]:
    """With whether they were written as Hold'em players do, `AKs` or `AKo`."""
    if size == 2 and (found := reader.take_match(_HOLDEM_SHORTHAND)):
        high, low = sorted((_RANKS.index(found[1]), _RANKS.index(found[2])), reverse=True)
        return (CardPattern(_only(high), "x"), CardPattern(_only(low), "x" if found[3] == "s" else "y")), True
    start, cards = reader.position, []
    while card := _read_card(reader):
        cards.append(card)
    if not cards or not (reader.is_done or reader.next in "+-,:!)@$"):
        raise reader.unexpected()
    if len(cards) > size:
        raise RangeSyntaxError(f"the pattern has {len(cards)} cards, and a hand has {size}", start)
    return tuple(cards), False


def _read_card(reader: Reader) -> CardPattern | None:
    rank: Wanted = None
    is_wild = bool(reader.take("*"))
    if not is_wild:
        rank = reader.take(_RANK_VARIABLES) or _read_rank_list(reader) or _read_rank(reader)
    letter = reader.take(SUITS + _SUIT_VARIABLES)
    suit: Wanted = _only(SUITS.index(letter)) if letter and letter in SUITS else letter or None
    return CardPattern(rank, suit) if is_wild or rank or suit else None


def _read_rank(reader: Reader) -> frozenset[int] | None:
    found = reader.take_match(_RANK)
    return _only(_RANKS.index(found[0].replace("10", "t"))) if found else None


def _read_rank_list(reader: Reader) -> frozenset[int] | None:
    if not reader.take("["):
        return None
    ranks: set[int] = set()
    while not ranks or reader.take(","):
        if not (first := _read_rank(reader)):
            raise reader.unexpected()
        direction = reader.take("+-")
        last = _only(ACE) if direction == "+" else (_read_rank(reader) or _only(0)) if direction else first
        ranks.update(range(min(first | last), max(first | last) + 1))
    if not reader.take("]"):
        raise reader.unexpected()
    return frozenset(ranks)


def _only(value: int) -> frozenset[int]:
    return frozenset([value])


def _named_ranks(cards: Cards) -> dict[int, int]:
    return {
        place: min(card.rank)
        for place, card in enumerate(cards)
        if isinstance(card.rank, frozenset) and len(card.rank) == 1
    }


def _shifted(cards: Cards, moving: dict[int, int], steps: int) -> Cards:
    return tuple(
        replace(card, rank=_only(moving[place] + steps)) if place in moving else card
        for place, card in enumerate(cards)
    )


def _between(first: Cards, last: Cards, start: int) -> list[Cards]:
    ends = _named_ranks(last)
    moving = {place: rank for place, rank in _named_ranks(first).items() if rank != ends.get(place, rank)}
    steps = next((ends[place] - rank for place, rank in moving.items()), 0)
    if _shifted(first, moving, steps) != last:
        raise RangeSyntaxError("the ends of a span must differ by the same step in rank, as in KQJT-T987", start)
    return [_shifted(first, moving, step) for step in range(min(0, steps), max(0, steps) + 1)]


def _onwards(first: Cards, direction: int, is_shorthand: bool, start: int) -> list[Cards]:
    """All ranks move together, but an ace stays above its kickers, as does the top card of `K9s+`."""
    ranks = _named_ranks(first)
    if not ranks:
        raise RangeSyntaxError("+ and - need a rank to count from, as in TT+", start)
    top = max(ranks.values())
    kickers = {place: rank for place, rank in ranks.items() if rank < top and (is_shorthand or top == ACE)}
    moving, ceiling = (kickers, top - 1) if kickers else (ranks, ACE)
    steps = ceiling - max(moving.values()) if direction > 0 else min(moving.values())
    return [_shifted(first, moving, direction * step) for step in range(steps + 1)]
