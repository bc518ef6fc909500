"""Ranking holdings against a sample of rivals, and moving rows between holdings and their buckets."""

from typing import Any

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.rundown_bots.loops.pointers import float32, float32s, int16s, int32s
from numpy.typing import NDArray

Array = NDArray[Any]


def unbeaten_shares(ranks: Array, rivals: Array, apart: Array) -> NDArray[np.float32]:
    """By board and hand: of the rivals that it can meet and whose rank is above 0, the share that does not beat it.

    `ranks` and `rivals` are by board. `apart` is by hand and rival, and is -1 where they can meet and else 0.
    """
    shares = np.empty(ranks.shape, np.float32)
    boards: cython.Py_ssize_t = ranks.shape[0]
    hands: cython.Py_ssize_t = ranks.shape[1]
    count: cython.int = rivals.shape[1]
    rank_at, rival_at, apart_at, share_at = int16s(ranks), int16s(rivals), int16s(apart), float32s(shares)
    with cython.nogil:
        for first in range(0, hands, 32):  # A block's rows of `apart` stay in the fastest cache.
            for board in range(boards):
                for hand in range(first, min(hands, first + 32)):
                    place = board * hands + hand
                    share_at[place] = _unbeaten(
                        rank_at[place], rival_at + board * count, apart_at + hand * count, count
                    )
    return shares


@cython.cfunc
@cython.nogil
@cython.inline
def _unbeaten(rank: cython.short, rivals: cython.p_short, apart: cython.p_short, count: cython.int) -> cython.float:
    met: cython.short = 0
    losses: cython.short = 0
    for place in range(count):
        rival: cython.short = rivals[place] & apart[place]
        met += rival > 0
        losses += rival > rank
    return 1 - cython.cast(cython.float, losses) / max(met, 1)


def into_buckets(lanes: Array, slots: Array, slot_count: int) -> NDArray[np.float32]:
    """Adds each hand's row of `lanes` to each of its `slots` that is not negative. A row is a multiple of 16 long."""
    sums = np.zeros((slot_count, lanes.shape[1]), np.float32)
    hands: cython.Py_ssize_t = slots.shape[0]
    cards: cython.Py_ssize_t = slots.shape[1]
    width: cython.Py_ssize_t = lanes.shape[1]
    lane_at, slot_at, sum_at = float32s(lanes), int32s(slots), float32s(sums)
    block = cython.declare(float32[16])
    with cython.nogil:
        for hand in range(hands):
            own = slot_at + hand * cards
            for first in range(0, width, 16):
                memcpy(block, lane_at + hand * width + first, 16 * cython.sizeof(cython.float))
                for card in range(cards):
                    if own[card] >= 0:
                        total = sum_at + own[card] * width + first
                        for lane in range(16):
                            total[lane] += block[lane]
    return sums


def out_of_buckets(lanes: Array, slots: Array) -> NDArray[np.float32]:
    """The other way: for each hand, the sum of its slots' rows."""
    sums = np.empty((slots.shape[0], lanes.shape[1]), np.float32)
    hands: cython.Py_ssize_t = slots.shape[0]
    cards: cython.Py_ssize_t = slots.shape[1]
    width: cython.Py_ssize_t = lanes.shape[1]
    lane_at, slot_at, sum_at = float32s(lanes), int32s(slots), float32s(sums)
    block = cython.declare(float32[16])
    with cython.nogil:
        for hand in range(hands):
            own = slot_at + hand * cards
            for first in range(0, width, 16):
                for lane in range(16):
                    block[lane] = 0
                for card in range(cards):
                    if own[card] >= 0:
                        row = lane_at + own[card] * width + first
                        for lane in range(16):
                            block[lane] += row[lane]
                memcpy(sum_at + hand * width + first, block, 16 * cython.sizeof(cython.float))
    return sums
