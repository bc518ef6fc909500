"""What the strategy knows of a holding on a board. Changing any of it needs newly trained tables.

A holding is as strong as its best two cards. So each of the 1,326 pairs is ranked once on each run-out, and any
number of holdings can then be described by looking their pairs up, with no random numbers.
"""

from functools import cache, lru_cache
from math import comb
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import BOARD_SIZE, DECK_SIZE, Floats, Ints, combinations_of, mask_of, masks_of, pairs_of
from rundown_bots.odds.ranking.grid import percentiles, strength_grid
from rundown_bots.odds.spare_memory import mark_as_spare
from rundown_bots.odds.starting_hands import top_fraction
from rundown_bots.strategy.ramps import ramps
from rundown_bots.strategy.texture import TEXTURE_FEATURES, texture
from rundown_engine.cards import Cards
from rundown_engine.games import Game, Half

_PAIRS = combinations_of(DECK_SIZE, 2)
_PAIR_MASKS = masks_of(_PAIRS)
_PAIR_HOLDS = (_PAIRS[:, :, None] == np.arange(DECK_SIZE)).any(axis=1).astype(np.float32)
_PAIR_NUMBERS = np.zeros((DECK_SIZE, DECK_SIZE), dtype=np.intp)
_PAIR_NUMBERS[_PAIRS[:, 0], _PAIRS[:, 1]] = _PAIR_NUMBERS[_PAIRS[:, 1], _PAIRS[:, 0]] = np.arange(len(_PAIRS))
# On the flop each unseen card is paired with the next three in this order, which is 147 of the 1,176 run-outs.
_SHUFFLED = np.arange(DECK_SIZE) * 23 % DECK_SIZE
_FLOP_ROUNDS = (1, 5, 11)
_LEVELS = 96
_SHARE_AT_LEVEL = 1 - (np.arange(_LEVELS) / (_LEVELS - 1)) ** 2
_SHARE_KNOTS = (0, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.78, 0.85, 0.9, 0.94, 0.97, 0.99, 1)
_HALF_KNOTS = (0, 0.3, 0.6, 0.8, 0.92, 1)
_SHARE_ROWS = np.vstack([_SHARE_AT_LEVEL, _SHARE_AT_LEVEL**4, ramps(_SHARE_AT_LEVEL, _SHARE_KNOTS)]).astype(np.float32)
_HALF_ROWS = ramps(_SHARE_AT_LEVEL, _HALF_KNOTS)
BOARD_FEATURES = 38 + TEXTURE_FEATURES


class _RankedPairs(NamedTuple):
    percentile: Floats
    """By pair and run-out, the share of the possible pairs that it beats. 0 for no low."""
    best: Floats
    """By run-out, the percentile of the nuts."""
    without_low: Floats
    """By run-out, the share of pairs that make no hand in this half."""
    blocking: Floats
    """By card, the share that it takes away of the very best pairs, and of the good ones."""


class BoardReading:
    """One board, or the two of a double board, ready to describe holdings."""

    def __init__(self, game: Game, boards: tuple[Cards, ...]) -> None:
        self._game, self._boards = game, boards
        seen = mask_of(card for board in boards for card in board)
        first = _run_outs(seen, BOARD_SIZE - len(boards[0]))
        run_outs = [np.roll(first, 17 * place, axis=0) for place in range(len(boards))]
        self._taken = np.bitwise_or.reduce([masks_of(cards) for cards in run_outs])
        self._pairs = [
            [_ranked_pairs(half, board, cards, seen) for half in game.halves]
            for board, cards in zip(boards, run_outs, strict=True)
        ]
        self._run_out_kinds = _run_out_kinds(boards[0], first)

    def features(self, holes: Ints) -> Floats:
        """A row for each feature, and a column for each holding."""
        whole, parts, nuts = self._shares(holes)
        possible = (masks_of(holes)[:, None] & self._taken == 0).astype(np.float32)
        chance = possible / possible.sum(axis=1, keepdims=True).clip(min=1)
        rows = np.zeros((BOARD_FEATURES, len(holes)), dtype=np.float32)
        rows[:16] = _SHARE_ROWS @ _levels(whole, chance)
        for place, part in enumerate(parts if len(parts) > 1 else ()):
            rows[16 + 5 * place : 21 + 5 * place] = _HALF_ROWS @ _levels(part, chance)
        rows[26], rows[27] = (nuts[0] * chance).sum(axis=1), (nuts[-1] * chance).sum(axis=1)
        # Its share where the board pairs, where a flush comes and where neither does tells a made hand from a draw.
        of_kind = (self._run_out_kinds @ chance.T) + 1e-4
        rows[28:31] = (self._run_out_kinds @ (whole * whole * chance).T + 1e-4 * rows[0] ** 2) / of_kind
        rows[31:33] = self._pairs[0][0].blocking[:, holes].sum(axis=2)
        rows[33:35] = self._pairs[-1][-1].blocking[:, holes].sum(axis=2)
        rows[35:38] = 1 - ramps(top_fraction(self._game, holes), (0, 0.05, 0.3, 1))
        rows[38:] = texture(self._boards)[:, None]
        return rows

    def _shares(self, holes: Ints) -> tuple[Floats, list[Floats], list[Floats]]:
        """The whole pot's, each part's (the halves, or with two boards the boards), and where each half is the nuts."""
        by_board: list[Floats] = []
        nuts: list[Floats] = []
        for ranked in self._pairs:
            halves: list[Floats] = []
            for half, pairs in zip(self._game.halves, ranked, strict=True):
                cards = holes[:, half.first_card : half.last_card]
                numbers = [_PAIR_NUMBERS[cards[:, one], cards[:, other]] for one, other in pairs_of(cards.shape[1])]
                percentile = pairs.percentile[numbers[0]]
                for more in numbers[1:]:
                    np.maximum(percentile, pairs.percentile[more], out=percentile)
                nuts.append(((percentile >= pairs.best) & (percentile > 0)).astype(np.float32))
                halves.append(percentile ** _independent_pairs(cards.shape[1]))
            whole = sum(halves[1:], halves[0]) / len(halves)
            if self._game.halves[-1].low:
                nobody_low = ranked[-1].without_low ** _independent_pairs(self._game.hole_size)
                whole = whole + (halves[1] == 0) * halves[0] * nobody_low / 2
            by_board.append(whole)
        return sum(by_board[1:], by_board[0]) / len(by_board), halves if len(by_board) == 1 else by_board, nuts


@lru_cache(maxsize=6)
def board_reading(game: Game, boards: tuple[Cards, ...]) -> BoardReading:
    return BoardReading(game, boards)


mark_as_spare(board_reading.cache_clear)


def _independent_pairs(cards: int) -> int:
    """A holding's pairs share cards, so together they are worth fewer separate tries."""
    return max(1, round(0.7 * comb(cards, 2)))


def _run_outs(seen: int, to_come: int) -> Ints:
    unseen = np.array([card for card in _SHUFFLED.tolist() if not seen >> card & 1], dtype=np.uint8)
    if to_come == 2:
        return np.concatenate([np.column_stack([unseen, np.roll(unseen, step)]) for step in _FLOP_ROUNDS])
    return unseen[:, None] if to_come else np.zeros((1, 0), dtype=np.uint8)


def _run_out_kinds(board: Cards, run_outs: Ints) -> Floats:
    cards = np.array(board)
    pairs = np.isin(run_outs >> 2, cards >> 2).any(axis=1)
    flushes = (np.bincount(cards & 3, minlength=4)[run_outs & 3] >= 2).any(axis=1)
    return np.array([pairs, flushes & ~pairs, ~flushes & ~pairs], dtype=np.float32)


@cache
def _game_of_pairs(two_and_three: bool, low: bool) -> Game:
    return Game("pairs", "", "", 2, (Half("low" if low else "high", "low" if low else "high", two_and_three, low),), 2)


def _ranked_pairs(half: Half, board: Cards, run_outs: Ints, seen: int) -> _RankedPairs:
    boards = np.column_stack([np.tile(np.array(board, dtype=np.uint8), (len(run_outs), 1)), run_outs])
    strengths = strength_grid(_game_of_pairs(half.two_and_three, half.low), _PAIRS, boards)[0]
    possible = (masks_of(run_outs) | np.uint64(seen))[:, None] & _PAIR_MASKS == 0
    percentile = percentiles(strengths, possible)
    without_low = np.zeros(len(boards), dtype=np.float32)
    if half.low:
        percentile *= strengths > 0
        without_low[:] = ((strengths == 0) & possible).sum(axis=1) / possible.sum(axis=1)
    powers, blocking = percentile[:DECK_SIZE].copy(), []  # One round of run-outs is enough for this.
    for squarings in (3, 3):
        for _ in range(squarings):
            np.maximum(powers, 1e-9, out=powers)  # Smaller numbers than a float holds are very slow.
            powers *= powers
        weights = powers.sum(axis=0)
        blocking.append(3 * weights @ _PAIR_HOLDS / (weights.sum() + 1e-3))
    return _RankedPairs(
        np.ascontiguousarray(percentile.T), percentile.max(axis=1), without_low, np.array(blocking[::-1])
    )


def _levels(shares: Floats, chance: Floats) -> Floats:
    """By level and holding, the chance of ending there. The levels are finest near the nuts."""
    count = len(shares)
    levels = (np.sqrt((1 - shares).clip(min=0)) * (_LEVELS - 1) + 0.5).astype(np.intp)
    levels += np.arange(count)[:, None] * _LEVELS
    totals = np.bincount(levels.ravel(), chance.ravel(), count * _LEVELS)
    return totals.reshape(count, _LEVELS).T.astype(np.float32)
