"""Kinds of board, for spots and puzzles that ask for one."""

import random
from collections import Counter
from collections.abc import Callable

from rundown_bots.practice.drills.dealing import random_cards
from rundown_engine.cards import Cards
from rundown_engine.kinds.straights import rank_mask, straights_allowed

Texture = Callable[[Cards], bool]


def any_board(board: Cards) -> bool:
    return True


def is_paired(board: Cards) -> bool:
    """One pair, and no more."""
    return len({card.rank for card in board}) == len(board) - 1


def allows_a_flush(board: Cards) -> bool:
    """On an unpaired board, where a flush is the hand to beat."""
    return _is_unpaired(board) and _longest_suit(board) == 3


def allows_a_straight(board: Cards) -> bool:
    """A straight is possible, and no better hand is."""
    return _is_unpaired(board) and _longest_suit(board) < 3 and bool(straights_allowed(rank_mask(board)))


def board_of(texture: Texture, size: int, rng: random.Random) -> Cards:
    while not texture(board := random_cards(rng, size)):
        pass
    return board


def _is_unpaired(board: Cards) -> bool:
    return len({card.rank for card in board}) == len(board)


def _longest_suit(board: Cards) -> int:
    return max(Counter(card.suit for card in board).values())
