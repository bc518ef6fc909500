"""The sets of cards that two lists of hands have in common, which is all that can make two hands clash."""

from typing import Any

import cython
import numpy as np
from cython.cimports.rundown_bots.loops.pointers import int32s, uint8s, uint64, uint64s
from numpy.typing import NDArray

Array = NDArray[Any]
_MIXER = cython.declare(cython.const[cython.ulonglong], 0x9E3779B97F4A7C15)


def masks_of_sets(holes: Array, alike: Array) -> NDArray[np.uint64]:
    """By hand, a mask for each set of its cards, the empty set first and the whole hand last.

    `alike` has for each card a mask of the cards that count as the same. A set is written with the lowest of those.
    """
    count: cython.Py_ssize_t = holes.shape[0]
    size: cython.int = holes.shape[1]
    masks = np.zeros((count, 1 << size), np.uint64)
    cards, same, mask_at = uint8s(holes), uint64s(alike), uint64s(masks)
    for hand in range(count):
        row = mask_at + (hand << size)
        for place in range(size):
            for smaller in range(1 << place):
                free = same[cards[hand * size + place]] & ~row[smaller]
                row[(1 << place) + smaller] = row[smaller] | free & (~free + 1)
    return masks


def in_common(first: Array, second: Array) -> tuple[list[Array], list[Array], NDArray[np.uint64]]:
    """From two results of `masks_of_sets`. For each: where each hand's sets begin, and their numbers. Then the sets."""
    size: cython.Py_ssize_t = first.shape[1]
    lengths = cython.declare(uint64[2])
    lengths[0], lengths[1] = first.size, second.size
    bits: cython.int = int(first.size + second.size).bit_length()
    keys, marks = np.zeros(1 << bits, np.uint64), np.zeros(1 << bits, np.int32)
    slots = [np.empty(each.size, np.int32) for each in (first, second)]
    key_at, mark_at = uint64s(keys), int32s(marks)
    last: cython.Py_ssize_t = len(keys) - 1

    # 1. A hash table notes who has each set.
    side: cython.int
    for side in range(2):
        mask_at, slot_at = uint64s(second if side else first), int32s(slots[side])
        for place in range(lengths[side]):
            slot: cython.Py_ssize_t = mask_at[place] * _MIXER >> 64 - bits
            while mark_at[slot] and key_at[slot] != mask_at[place]:
                slot = slot + 1 & last
            key_at[slot], slot_at[place] = mask_at[place], slot
            mark_at[slot] |= 1 << side

    # 2. Those that both have are numbered, smaller sets of the first hands first.
    firsts = [np.zeros(len(each) + 1, np.int32) for each in (first, second)]
    shared = np.empty(first.size, np.uint64)
    shared_at = uint64s(shared)
    total: cython.int = 0
    for side in range(2):
        first_at, slot_at = int32s(firsts[side]), int32s(slots[side])
        kept: cython.int = 0
        for hand in range(lengths[side] // size):
            for place in range(hand * size, (hand + 1) * size):
                slot = slot_at[place]
                if mark_at[slot] == 3:
                    shared_at[total], mark_at[slot] = key_at[slot], ~total
                    total += 1
                slot_at[kept] = ~mark_at[slot]
                kept += mark_at[slot] < 0
            first_at[hand + 1] = kept
        slots[side] = slots[side][:kept].copy()
    return firsts, slots, shared[:total].copy()
