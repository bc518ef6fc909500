"""Cards that keep the best hands from others without making them."""

from enum import StrEnum

from rundown_engine.cards import Cards
from rundown_engine.games import Half
from rundown_engine.kinds.flushes import FLUSH_DRAWS, flush_draw, place_in_suit, suit_length
from rundown_engine.kinds.made import flush_suit
from rundown_engine.kinds.straights import rank_mask, straights_allowed
from rundown_engine.ranking import Category


class BlockerKind(StrEnum):
    NUT_FLUSH = "Bare nut flush blocker"
    SECOND_FLUSH = "Bare second-nut flush blocker"
    TWO_STRAIGHT = "Two nut straight blockers"
    NUT_FLUSH_DRAW = "Bare nut flush draw blocker"
    ONE_STRAIGHT = "One nut straight blocker"
    NONE = "No blocker"


def flush_blocker(half: Half, own: Cards, board: Cards, made: Category, suit: int) -> BlockerKind:
    out = suit_length(board, suit)
    if made >= Category.FLUSH or out < 2:
        return BlockerKind.NONE
    place = place_in_suit(own, board, suit)
    if out >= 3:
        return {1: BlockerKind.NUT_FLUSH, 2: BlockerKind.SECOND_FLUSH}.get(place, BlockerKind.NONE)
    is_bare = place == 1 and len(board) < 5 and flush_draw(half, own, board, made, suit) not in FLUSH_DRAWS
    return BlockerKind.NUT_FLUSH_DRAW if is_bare else BlockerKind.NONE


def straight_blocker(own: Cards, board: Cards, made: Category) -> BlockerKind:
    """Only where a straight is the nuts: on a board with no pair and no three of a suit."""
    shared = rank_mask(board)
    straights = straights_allowed(shared)
    if made >= Category.STRAIGHT or not straights or shared.bit_count() < len(board) or flush_suit(board) is not None:
        return BlockerKind.NONE
    needed = straights[max(straights)] & ~shared
    held = sum(needed >> (card >> 2) & 1 for card in own)
    return (BlockerKind.NONE, BlockerKind.ONE_STRAIGHT, BlockerKind.TWO_STRAIGHT)[min(held, 2)]
