"""Reading one pattern of a range, such as `AxAyxy`, `[A-J]ss` or the span `KK-TT`."""

import re
from dataclasses import replace

from rundown_bots.odds.notation import holdem
from rundown_bots.odds.notation.limits import most_patterns, too_many_patterns
from rundown_bots.odds.notation.patterns import CardPattern, Pattern, Rule, Wanted, only
from rundown_bots.odds.notation.scanner import RangeScanner, RangeSyntaxError
from rundown_engine.cards import ACE, RANKS, SUITS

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

Cards = tuple[CardPattern, ...]


def read_patterns(scanner: RangeScanner, size: int) -> list[Rule]:
    """One pattern, or all those that its spans and lists stand for."""
    start = scanner.position
    if (found := scanner.peek(_ENDS_LIKE_A_MACRO)) and (size > 2 or found[2] == "ds"):
        cards = found[1].upper()
        if found[2] == "ds":
            raise RangeSyntaxError(
                f"write {cards}$ds for double-suited, or {cards}d*s for a diamond and a spade", start
            )
        if len(cards) == size:
            raise RangeSyntaxError(f"write {cards}$ss for single-suited", start)
    patterns = _read_span(scanner, size, is_listed=False)
    return [Pattern(tuple(card for card in cards if card != CardPattern()), size) for cards in patterns]


def _read_span(scanner: RangeScanner, size: int, is_listed: bool) -> list[Cards]:
    start = scanner.position
    firsts, is_shorthand = _read_cards(scanner, size, is_listed)
    direction = scanner.take("+-")
    if not direction:
        return firsts
    if direction == "-" and not (scanner.is_done or scanner.next in ",:!)@$]"):
        lasts = _read_cards(scanner, size, is_listed)[0]
        if len(firsts) != len(lasts):
            raise RangeSyntaxError(_UNEVEN_SPAN, start)
        return [cards for first, last in zip(firsts, lasts, strict=True) for cards in _between(first, last, start)]
    return [cards for first in firsts for cards in _onwards(first, direction == "+", is_shorthand, start)]


def _read_cards(scanner: RangeScanner, size: int, is_listed: bool) -> tuple[list[Cards], bool]:
    """Each way to read them, with whether they were written as Hold'em players do, such as `AK` or `AKs`."""
    if size == 2 and (hands := holdem.read_hands(scanner)):
        return hands, True
    start, group = scanner.position, 0
    ways: list[Cards] = [()]
    while True:
        if not is_listed and scanner.take("}" if group else "{"):
            group = 0 if group else scanner.position
        elif choices := _read_card(scanner) if is_listed or scanner.next != "[" else _read_list(scanner, size):
            if len(ways) * len(choices) > most_patterns(size):
                raise too_many_patterns(size, start)
            added = [tuple(replace(card, unpaired_group=group) for card in cards) for cards in choices]
            ways = [way + cards for way in ways for cards in added]
        else:
            break
    if group or ways == [()] or not (scanner.is_done or scanner.next in "+-,:!)@$]"):
        raise scanner.unexpected()
    if (longest := max(map(len, ways))) > size:
        raise RangeSyntaxError(f"the pattern has {longest} cards, and a hand has {size}", start)
    return ways, False


def _read_card(scanner: RangeScanner) -> list[Cards]:
    """Empty where no card comes next."""
    rank: Wanted = None
    is_wild = bool(scanner.take("*"))
    if not is_wild and (macro := scanner.take_match(_RANK_MACRO)):
        rank = frozenset(map(RANKS.index, RANK_MACROS[macro[1].upper()]))
    elif not is_wild and (found := scanner.take_match(_RANK)):
        rank = only(_RANKS.index(found[0].replace("10", "t")))
    elif not is_wild:
        rank = scanner.take(_RANK_VARIABLES) or None
    suit = _read_suit(scanner)
    return [(CardPattern(rank, suit),)] if is_wild or rank or suit else []


def _read_suit(scanner: RangeScanner) -> Wanted:
    letter = scanner.take(SUITS + _SUIT_VARIABLES)
    return only(SUITS.index(letter)) if letter and letter in SUITS else letter or None


def _read_list(scanner: RangeScanner, size: int) -> list[Cards]:
    """Such as `[A-J]s`, `[2s,Jc,T]` or `[TT-77]`."""
    start = scanner.position
    if (found := scanner.peek(_RANKS_WITHOUT_COMMAS)) and len(set(found[1])) == len(found[1]):
        raise RangeSyntaxError(f"write [{','.join(found[1].upper())}] for one card of these ranks", start)
    scanner.take("[")
    choices = _read_span(scanner, size, is_listed=True)
    while scanner.take(","):
        choices += _read_span(scanner, size, is_listed=True)
    if not scanner.take("]"):
        raise scanner.unexpected()
    # Single cards of one suit become one card of several ranks, which is far quicker to match.
    ranks_by_suit: dict[Wanted, frozenset[int]] = {}
    others = []
    for cards in choices:
        if len(cards) == 1 and isinstance(cards[0].rank, frozenset):
            ranks_by_suit[cards[0].suit] = ranks_by_suit.get(cards[0].suit, frozenset()) | cards[0].rank
        else:
            others.append(cards)
    if not others and list(ranks_by_suit) == [None]:
        return [(CardPattern(ranks_by_suit[None], _read_suit(scanner)),)]
    return [(CardPattern(ranks, suit),) for suit, ranks in ranks_by_suit.items()] + others


def _named_ranks(cards: Cards) -> dict[int, int]:
    return {
        place: min(card.rank)
        for place, card in enumerate(cards)
        if isinstance(card.rank, frozenset) and len(card.rank) == 1
    }


def _shifted(cards: Cards, moving: dict[int, int], steps: int) -> Cards:
    return tuple(
        replace(card, rank=only(moving[place] + steps)) if place in moving else card for place, card in enumerate(cards)
    )


def _between(first: Cards, last: Cards, start: int) -> list[Cards]:
    ends = _named_ranks(last)
    moving = {place: rank for place, rank in _named_ranks(first).items() if rank != ends.get(place, rank)}
    steps = next((ends[place] - rank for place, rank in moving.items()), 0)
    if _shifted(first, moving, steps) != last:
        raise RangeSyntaxError(_UNEVEN_SPAN, start)
    return [_shifted(first, moving, step) for step in range(min(0, steps), max(0, steps) + 1)]


def _onwards(first: Cards, upwards: bool, is_shorthand: bool, start: int) -> list[Cards]:
    """All ranks move together, but the top card of `K9s+` stays, and so does an ace that cannot rise, as in `AT+`.

    The kicker of a connector cannot rise, so `T9s+` is the connectors from there up.
    """
    ranks = _named_ranks(first)
    if not ranks:
        raise RangeSyntaxError("+ and - need a rank to count from, as in TT+", start)
    top = max(ranks.values())
    keeps_top = is_shorthand and not (upwards and top - min(ranks.values()) == 1)
    kickers = {place: rank for place, rank in ranks.items() if rank < top and (keeps_top or (upwards and top == ACE))}
    moving, ceiling = (kickers, top - 1) if kickers else (ranks, ACE)
    steps = ceiling - max(moving.values()) if upwards else min(moving.values())
    return [_shifted(first, moving, step if upwards else -step) for step in range(steps + 1)]
