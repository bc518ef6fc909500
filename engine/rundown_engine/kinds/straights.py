"""Straight draws and their outs. A set of ranks is a mask with a bit for each, and a straight is its highest rank."""

from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple

from rundown_engine.cards import ACE, Cards
from rundown_engine.games import Half
from rundown_engine.ranking import Category

FEWEST_WRAP_OUTS = 9
_NO_STRAIGHT = -1
_FIVE = 3
_RANKS_OF_STRAIGHT = {top: sum(1 << (top - step) % (ACE + 1) for step in range(5)) for top in range(ACE, _FIVE - 1, -1)}


class StraightDrawKind(StrEnum):
    WRAP = "Wrap"
    OPEN_ENDED = "Open-ender or double gutshot"
    GUTSHOT = "Gutshot"
    REDRAW = "Straight with a redraw"
    NONE = "No straight draw"


class StraightDraw(NamedTuple):
    kind: StraightDrawKind
    outs: int = 0
    """The unseen cards that make a straight, or a higher one."""
    nut_outs: int = 0
    """Those that make the highest straight that the board then allows. They may still bring a flush."""


def straight_draw(half: Half, hole: Cards, board: Cards, made: Category) -> StraightDraw:
    """None on the river, nor for a hand that already beats a straight. In SOHE a card of the other half is no out.

    >>> from rundown_engine.cards import parse_cards
    >>> from rundown_engine.games import HIGH
    >>> straight_draw(HIGH, parse_cards("JsTh7d6c"), parse_cards("9s8h2d"), Category.HIGH_CARD)
    StraightDraw(kind=<StraightDrawKind.WRAP: 'Wrap'>, outs=20, nut_outs=14)
    """
    if len(board) == 5 or made > Category.STRAIGHT:
        return StraightDraw(StraightDrawKind.NONE)
    wanted = _ranks_wanted(half.two_and_three, rank_mask(half.cards_of(hole)), rank_mask(board))
    seen = [card >> 2 for card in hole + board]
    left = [(count, is_nut) for rank, is_nut in wanted if (count := 4 - seen.count(rank))]
    outs = sum(count for count, _ in left)
    if not outs:
        kind = StraightDrawKind.NONE
    elif made is Category.STRAIGHT:
        kind = StraightDrawKind.REDRAW
    elif outs >= FEWEST_WRAP_OUTS and half.two_and_three:
        kind = StraightDrawKind.WRAP
    else:
        kind = StraightDrawKind.GUTSHOT if len(left) == 1 else StraightDrawKind.OPEN_ENDED
    return StraightDraw(kind, outs, sum(count for count, is_nut in left if is_nut))


def rank_mask(cards: Cards) -> int:
    mask = 0
    for card in cards:
        mask |= 1 << (card >> 2)
    return mask


@lru_cache(maxsize=256)
def straights_allowed(board: int) -> dict[int, int]:
    """The straights that two private cards could make, highest first, each with its ranks."""
    return {top: ranks for top, ranks in _RANKS_OF_STRAIGHT.items() if (ranks & board).bit_count() >= 3}


@lru_cache(maxsize=2048)
def _ranks_wanted(two_and_three: bool, own: int, board: int) -> list[tuple[int, bool]]:
    """Each with whether its straight is the highest possible."""
    now, wanted = _best_straight(two_and_three, own, board), []
    for rank in range(ACE + 1):
        after = board | 1 << rank
        top = _best_straight(two_and_three, own, after)
        # In Hold'em, a straight that lies on the board is everybody's.
        if top > now and top > _best_straight(two_and_three, 0, after):
            wanted.append((rank, top == max(straights_allowed(after))))
    return wanted


def _best_straight(two_and_three: bool, own: int, board: int) -> int:
    for top, ranks in straights_allowed(board).items():
        if not ranks & ~(own | board) and (not two_and_three or (ranks & own).bit_count() >= 2):
            return top
    return _NO_STRAIGHT
