"""Lows and low draws (G5). A set of low ranks is a mask of `LOW_BITS`."""

from enum import StrEnum
from functools import lru_cache
from itertools import combinations
from typing import NamedTuple

from rundown_engine.cards import Cards
from rundown_engine.ranking import LOW_BITS, NO_HAND, low_of_mask

_LOW_RANKS = sorted(bit for bit in LOW_BITS if bit)
_EVERY_LOW_RANK = sum(_LOW_RANKS)


class LowKind(StrEnum):
    NUT = "Nut low"
    SECOND = "Second-nut low"
    WEAK = "Weak low"
    NUT_DRAW = "Nut low draw"
    SECOND_DRAW = "Second-nut low draw"
    WEAK_DRAW = "Weak low draw"
    BACKDOOR = "Backdoor low draw"
    NONE = "No low"


LOWS = (LowKind.NUT, LowKind.SECOND, LowKind.WEAK)
LOW_DRAWS = (LowKind.NUT_DRAW, LowKind.SECOND_DRAW, LowKind.WEAK_DRAW)


class LowHand(NamedTuple):
    kind: LowKind
    place: int = 0
    """Among the lows, or the low draws, that the board allows, where 1 is the best. Else 0."""
    is_protected: bool = False
    """Whether it has the nut low after any low card that comes next, and so cannot be counterfeited by it."""


def low_hand(own: Cards, board: Cards) -> LowHand:
    """
    >>> from rundown_engine.cards import parse_cards
    >>> low_hand(parse_cards("As2s3dKc"), parse_cards("8h7dKs"))
    LowHand(kind=<LowKind.NUT_DRAW: 'Nut low draw'>, place=1, is_protected=True)
    """
    held, out, to_come = low_mask(own), low_mask(board), 5 - len(board)
    is_protected = bool(to_come) and all(_place(held, out | bit) == 1 for bit in _LOW_RANKS if not bit & out)
    if place := _place(held, out):
        return LowHand(LOWS[min(place, len(LOWS)) - 1], place, is_protected and place == 1)
    live, needed = _bits(held & ~out), max(1, 3 - out.bit_count())
    if out.bit_count() == 2 and to_come and len(live) >= 2:
        # The draw is as good as its two lowest cards that the board has not paired.
        place = 1 + sum(sum(pair) < sum(live[:2]) for pair in combinations(_bits(_EVERY_LOW_RANK & ~out), 2))
        return LowHand(LOW_DRAWS[min(place, len(LOW_DRAWS)) - 1], place, is_protected)
    for count, kind in ((1, LowKind.WEAK_DRAW), (2, LowKind.BACKDOOR)):
        if needed <= count <= to_come and any(
            _best_low(held, out | sum(new)) for new in combinations(_LOW_RANKS, count)
        ):
            return LowHand(kind)
    return LowHand(LowKind.NONE)


def low_mask(cards: Cards) -> int:
    return sum({LOW_BITS[card >> 2] for card in cards})


def _bits(mask: int) -> list[int]:
    return [bit for bit in _LOW_RANKS if bit & mask]


def _place(held: int, out: int) -> int:
    """0 with no low."""
    own = _best_low(held, out)
    return 0 if own == NO_HAND else 1 + len({low for low in _lows_by_pair(out).values() if low > own})


def _best_low(held: int, out: int) -> int:
    return max((low for pair, low in _lows_by_pair(out).items() if pair & held == pair), default=NO_HAND)


@lru_cache(maxsize=256)
def _lows_by_pair(out: int) -> dict[int, int]:
    triples = [sum(triple) for triple in combinations(_bits(out), 3)]
    pairs = map(sum, combinations(_LOW_RANKS, 2))
    return {pair: max(low_of_mask(pair | triple) for triple in triples) for pair in pairs if triples}
