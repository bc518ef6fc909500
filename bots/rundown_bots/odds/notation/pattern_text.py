"""Reading one pattern of a range, such as `AxAyxy`, `[A-J]ss` or the span `KK-TT`."""

import re
from dataclasses import replace

from rundown_bots.odds.notation.patterns import CardPattern, Pattern, Rule, Wanted
from rundown_engine.cards import ACE, RANKS, SUIT_SYMBOLS, SUITS
from rundown_engine.errors import InvalidInputError

MOST_PATTERNS = 250
RANK_MACROS = {
    "B": "AKQJ",
    "M": "T987",
    "Z": "65432",
    "L": "A2345678",
    "N": "KQJT9",
    "F": "KQJ",
    "R": "AKQJT",
    "W": "A2345",
}
"""After `$`, each is one card: big, middle, small, low, not low, face, broadway and wheel."""
_RANK_MACRO = re.compile(rf"\$(?!np|nt)([{''.join(RANK_MACROS).lower()}])")  # $np and $nt are about the whole hand.
_RANKS = RANKS.lower()
_ENDS_LIKE_A_MACRO = re.compile(f"([{_RANKS}*]{{1,5}}[{_RANKS}])(ds|ss)(?=$|[-+,:!)@])")
_RANKS_WITHOUT_COMMAS = re.compile(rf"\[([{_RANKS}]{{2,}})\]")
_UNEVEN_SPAN = "the ends of a span must differ by the same step in rank, as in KQJT-T987"
_RANK_VARIABLES = "ronp"
_SUIT_VARIABLES = "wxyz"
_RANK = re.compile(f"10|[{_RANKS}]")
_HOLDEM_SHORTHAND = re.compile(f"([{_RANKS}])([{_RANKS}])([so])(?![0-9a-z*[{{])")
_TO_PLAIN = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤–−", SUITS * 2 + "--")
_IGNORED = "\ufe0e\ufe0f"  # These follow a suit symbol that was typed on a phone.

Cards = tuple[CardPattern, ...]


class RangeSyntaxError(InvalidInputError):
    def __init__(self, problem: str, position: int) -> None:
        super().__init__(f"at position {position}, {problem}")
        self.problem, self.position = problem, position
        """The position counts characters from 1."""


class RangeScanner:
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

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._text, self._read)

    def take_match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self._read = found.end()
        return found

    def unexpected(self) -> RangeSyntaxError:
        problem = "something is missing" if self.is_done else f"{self._original[self.position - 1]!r} is not expected"
        return RangeSyntaxError(problem, self.position)


def read_patterns(reader: RangeScanner, size: int) -> list[Rule]:
    """One pattern, or all those that its spans and lists stand for."""
    start = reader.position
    if found := reader.peek(_ENDS_LIKE_A_MACRO):
        cards = found[1].upper()
        if found[2] == "ds":
            raise RangeSyntaxError(
                f"write {cards}$ds for double-suited, or {cards}d*s for a diamond and a spade", start
            )
        if len(cards) == size > 2:
            raise RangeSyntaxError(f"write {cards}$ss for single-suited", start)
    patterns = _read_span(reader, size, is_listed=False)
    return [Pattern(tuple(card for card in cards if card != CardPattern()), size) for cards in patterns]


def too_many_patterns(position: int) -> RangeSyntaxError:
    return RangeSyntaxError(f"a range has at most {MOST_PATTERNS} patterns, with its spans spelt out", position)


def _read_span(reader: RangeScanner, size: int, is_listed: bool) -> list[Cards]:
    start = reader.position
    firsts, is_shorthand = _read_cards(reader, size, is_listed)
    direction = reader.take("+-")
    if not direction:
        return firsts
    if direction == "-" and not (reader.is_done or reader.next in ",:!)@$]"):
        lasts = _read_cards(reader, size, is_listed)[0]
        if len(firsts) != len(lasts):
            raise RangeSyntaxError(_UNEVEN_SPAN, start)
        return [cards for first, last in zip(firsts, lasts, strict=True) for cards in _between(first, last, start)]
    return [cards for first in firsts for cards in _onwards(first, direction == "+", is_shorthand, start)]


def _read_cards(reader: RangeScanner, size: int, is_listed: bool) -> tuple[list[Cards], bool]:
    """Each way to read them, with whether they were written as Hold'em players do, `AKs` or `AKo`."""
    if size == 2 and (found := reader.take_match(_HOLDEM_SHORTHAND)):
        high, low = sorted((_RANKS.index(found[1]), _RANKS.index(found[2])), reverse=True)
        return [(CardPattern(_only(high), "x"), CardPattern(_only(low), "x" if found[3] == "s" else "y"))], True
    start, group = reader.position, 0
    ways: list[Cards] = [()]
    while True:
        if not is_listed and reader.take("}" if group else "{"):
            group = 0 if group else reader.position
        elif choices := _read_card(reader) if is_listed or reader.next != "[" else _read_list(reader, size):
            if len(ways) * len(choices) > MOST_PATTERNS:
                raise too_many_patterns(start)
            added = [tuple(replace(card, unpaired_group=group) for card in cards) for cards in choices]
            ways = [way + cards for way in ways for cards in added]
        else:
            break
    if group or ways == [()] or not (reader.is_done or reader.next in "+-,:!)@$]"):
        raise reader.unexpected()
    if (longest := max(map(len, ways))) > size:
        raise RangeSyntaxError(f"the pattern has {longest} cards, and a hand has {size}", start)
    return ways, False


def _read_card(reader: RangeScanner) -> list[Cards]:
    """Empty where no card comes next."""
    rank: Wanted = None
    is_wild = bool(reader.take("*"))
    if not is_wild and (macro := reader.take_match(_RANK_MACRO)):
        rank = frozenset(map(RANKS.index, RANK_MACROS[macro[1].upper()]))
    elif not is_wild and (found := reader.take_match(_RANK)):
        rank = _only(_RANKS.index(found[0].replace("10", "t")))
    elif not is_wild:
        rank = reader.take(_RANK_VARIABLES) or None
    suit = _read_suit(reader)
    return [(CardPattern(rank, suit),)] if is_wild or rank or suit else []


def _read_suit(reader: RangeScanner) -> Wanted:
    letter = reader.take(SUITS + _SUIT_VARIABLES)
    return _only(SUITS.index(letter)) if letter and letter in SUITS else letter or None


def _read_list(reader: RangeScanner, size: int) -> list[Cards]:
    """Such as `[A-J]s`, `[2s,Jc,T]` or `[TT-77]`."""
    start = reader.position
    if (found := reader.peek(_RANKS_WITHOUT_COMMAS)) and len(set(found[1])) == len(found[1]):
        raise RangeSyntaxError(f"write [{','.join(found[1].upper())}] for one card of these ranks", start)
    reader.take("[")
    choices = _read_span(reader, size, is_listed=True)
    while reader.take(","):
        choices += _read_span(reader, size, is_listed=True)
    if not reader.take("]"):
        raise reader.unexpected()
    # Single cards of one suit become one card of several ranks, which is far quicker to match.
    ranks_by_suit: dict[Wanted, frozenset[int]] = {}
    others = []
    for cards in choices:
        if len(cards) == 1 and isinstance(cards[0].rank, frozenset):
            ranks_by_suit[cards[0].suit] = ranks_by_suit.get(cards[0].suit, frozenset()) | cards[0].rank
        else:
            others.append(cards)
    if not others and list(ranks_by_suit) == [None]:
        return [(CardPattern(ranks_by_suit[None], _read_suit(reader)),)]
    return [(CardPattern(ranks, suit),) for suit, ranks in ranks_by_suit.items()] + others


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
        raise RangeSyntaxError(_UNEVEN_SPAN, start)
    return [_shifted(first, moving, step) for step in range(min(0, steps), max(0, steps) + 1)]


def _onwards(first: Cards, upwards: bool, is_shorthand: bool, start: int) -> list[Cards]:
    """All ranks move together, but the top card of `K9s+` stays, and so does an ace that cannot rise, as in `AT+`."""
    ranks = _named_ranks(first)
    if not ranks:
        raise RangeSyntaxError("+ and - need a rank to count from, as in TT+", start)
    top = max(ranks.values())
    kickers = {
        place: rank for place, rank in ranks.items() if rank < top and (is_shorthand or (upwards and top == ACE))
    }
    moving, ceiling = (kickers, top - 1) if kickers else (ranks, ACE)
    steps = ceiling - max(moving.values()) if upwards else min(moving.values())
    return [_shifted(first, moving, step if upwards else -step) for step in range(steps + 1)]
