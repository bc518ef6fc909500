"""Flush draws, a suit at a time."""

from enum import StrEnum

from rundown_engine.cards import ACE, Cards
from rundown_engine.games import Half
from rundown_engine.ranking import Category


class FlushDrawKind(StrEnum):
    NUT = "Nut flush draw"
    SECOND = "Second-nut flush draw"
    THIRD = "Third-nut flush draw"
    LOWER = "Lower flush draw"
    NUT_BACKDOOR = "Nut backdoor flush draw"
    BACKDOOR = "Lower backdoor flush draw"
    NONE = "No flush draw"


FLUSH_DRAWS = (FlushDrawKind.NUT, FlushDrawKind.SECOND, FlushDrawKind.THIRD, FlushDrawKind.LOWER)
FLUSH_DRAW_GROUPS = {
    "Flush draw": FLUSH_DRAWS,
    "Backdoor flush draw": (FlushDrawKind.NUT_BACKDOOR, FlushDrawKind.BACKDOOR),
}


def flush_draw(half: Half, own: Cards, board: Cards, made: Category, suit: int) -> FlushDrawKind:
    """None on the river, nor for a hand that already has a flush or better."""
    held, out = suit_length(own, suit), suit_length(board, suit)
    if made >= Category.FLUSH or held < (2 if half.two_and_three else 1):
        return FlushDrawKind.NONE
    needed = 5 - min(held, 2) - out
    if needed > 5 - len(board):
        return FlushDrawKind.NONE
    place = place_in_suit(own, board, suit)
    if needed == 2:
        return FlushDrawKind.NUT_BACKDOOR if place == 1 else FlushDrawKind.BACKDOOR
    return FLUSH_DRAWS[min(place, len(FLUSH_DRAWS)) - 1]


def suit_length(cards: Cards, suit: int) -> int:
    return [card & 3 for card in cards].count(suit)


def place_in_suit(own: Cards, board: Cards, suit: int) -> int:
    """1 for the highest card of the suit that is not on the board, 2 for the next. 0 with none of the suit."""
    best = max((card for card in own if card & 3 == suit), default=None)
    return 0 if best is None else 1 + ACE - best.rank - sum(card > best for card in board if card & 3 == suit)
