"""What the strategy knows of the board alone. Changing any of it needs newly trained tables."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Floats
from rundown_bots.strategy.starting_features import LOW_RANKS, STRAIGHTS
from rundown_engine.cards import Cards

TEXTURE_FEATURES = 28


class _Texture(NamedTuple):
    paired: float
    paired_again: float
    flush: float
    four_of_a_suit: float
    straight: float
    straights: float
    low: float
    top_rank: float


@lru_cache(maxsize=256)
def texture(boards: tuple[Cards, ...]) -> Floats:
    """How the board stands, and what each of its last two cards changed. Two boards give their mean."""
    mean: Floats = np.mean([_features(board) for board in boards], axis=0, dtype=np.float32)
    return mean


def _features(board: Cards) -> list[float]:
    now, before, flop = _texture(board), _texture(board[: max(3, len(board) - 1)]), _texture(board[:3])
    ranks = sorted({card >> 2 for card in board}, reverse=True)
    suits = [card & 3 for card in board]
    to_come = len(board) < 5
    return [
        *now,
        *[new - old for new, old in zip(now, before, strict=True)],
        before.paired - flop.paired,
        before.flush - flop.flush,
        before.straight - flop.straight,
        to_come * sum(suits.count(suit) == 2 for suit in range(4)),
        to_come * float((STRAIGHTS[:, ranks].sum(axis=1) == 2).sum()) / 5,
        to_come * (len({*ranks} & {*LOW_RANKS}) == 2),
        ranks[0] == 12,
        ranks[min(1, len(ranks) - 1)] / 12,
        ranks[-1] / 12,
        sum(rank >= 8 for rank in ranks) / 3,
        len(board) == 4,
        len(board) == 5,
    ]


def _texture(board: Cards) -> _Texture:
    ranks = list({card >> 2 for card in board})
    longest_suit = max([card & 3 for card in board].count(suit) for suit in range(4))
    straights = int((STRAIGHTS[:, ranks].sum(axis=1) >= 3).sum())
    repeats = len(board) - len(ranks)
    has_low = len({*ranks} & {*LOW_RANKS}) >= 3
    return _Texture(
        repeats > 0,
        repeats > 1,
        longest_suit >= 3,
        longest_suit >= 4,
        straights > 0,
        straights / 3,
        has_low,
        max(ranks) / 12,
    )
