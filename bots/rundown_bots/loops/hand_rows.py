"""The rows of the solver and of training, which have a number for every hand: making them, and the arithmetic on them.

Each sum is a plain loop that the compiler turns into vector instructions. The rows of a decision's actions lie one
after the other. hand_rows.pxd declares the C types.
"""

from typing import TYPE_CHECKING, Any

import cython
import numpy as np
from cython.cimports.libc.string import memcpy
from cython.cimports.rundown_bots.loops.pointers import float32, float32s, int32s, prefetch, uint8s, uint64s

if TYPE_CHECKING:
    from cython.cimports.rundown_bots.loops.hand_rows import LANES

ZERO = cython.declare(cython.const[cython.float], 0)
TINY = cython.declare(cython.const[cython.float], 1e-20)
GONE = cython.declare(cython.const[cython.float], 1e-14)  # Products of less would leave a float's range, which is slow.
_AHEAD = cython.declare(cython.const[cython.int], 1024)  # Hands.
COUNTED = cython.declare(cython.const[cython.float], 1 << 26)


# The pointers that these give are good while the list `kept` lives.


def aligned_zeros(count: Any) -> Any:
    """They start on a cache line, so that no set of lanes lies across two."""
    spare = np.zeros(count + LANES, np.float32)
    start = -cython.cast(cython.Py_ssize_t, float32s(spare)) >> 2 & LANES - 1
    return spare[start : start + count]


def kept_zeros(kept: list[Any], count: Any) -> cython.p_float:
    kept.append(zeros := aligned_zeros(max(1, count)))
    return float32s(zeros)


def kept_ints(kept: list[Any], numbers: Any) -> cython.p_int:
    kept.append(array := np.array(numbers, np.int32))
    return int32s(array)


def kept_addresses(kept: list[Any], arrays: Any, kind: Any) -> cython.p_ulonglong:
    """An array that is None or empty gets the address 0."""
    for each in arrays:
        if each is not None and not (each.dtype == kind and each.flags.c_contiguous):
            raise TypeError(f"a loop was given an array of {each.dtype}, or one with gaps")
    table = np.zeros(len(arrays), np.uint64)
    addresses = uint64s(table)
    for place, each in enumerate(arrays):
        if each is not None and each.size:
            addresses[place] = cython.cast(cython.ulonglong, uint8s(each.view(np.uint8)))
    kept.extend([table, *arrays])
    return addresses


def kept_rows(kept: list[Any], arrays: Any) -> cython.pointer[cython.p_float]:
    return cython.cast(cython.pointer[cython.p_float], kept_addresses(kept, arrays, np.float32))


def multiply(out: cython.p_float, one: cython.p_float, other: cython.p_float, count: cython.int) -> cython.void:
    for hand in range(count):
        out[hand] = one[hand] * other[hand]


def divide(out: cython.p_float, row: cython.p_float, least: cython.float, count: cython.int) -> cython.void:
    for hand in range(count):
        out[hand] /= max(row[hand], least)


def add_one(out: cython.p_float, scale: cython.float, row: cython.p_float, count: cython.int) -> cython.void:
    for hand in range(count):
        out[hand] += scale * row[hand]


def add_two(
    out: cython.p_float,
    scale: cython.float,
    one: cython.p_float,
    other: cython.p_float,
    count: cython.int,
) -> cython.void:
    for hand in range(count):
        out[hand] += scale * one[hand] * other[hand]


@cython.cfunc
@cython.nogil
@cython.inline
def _add_to_block(
    out: cython.p_float,
    width: cython.int,
    row: cython.p_float,
    matrix: cython.p_float,
    length: cython.int,
    columns: cython.int,
) -> cython.void:
    block = cython.declare(float32[96])
    for column in range(width):
        block[column] = out[column]
    for place in range(length):
        for column in range(width):
            block[column] += row[place] * matrix[column]
        matrix += columns
    for column in range(width):
        out[column] = block[column]


def add_row_times_matrix(
    out: cython.p_float,
    row: cython.p_float,
    matrix: cython.p_float,
    length: cython.int,
    columns: cython.int,
) -> cython.void:
    """The columns are a multiple of 32. The registers hold the sums of up to 96 at a time."""
    for first in range(0, columns, 96):
        if columns - first >= 96:
            _add_to_block(out + first, 96, row, matrix + first, length, columns)
        elif columns - first == 64:
            _add_to_block(out + first, 64, row, matrix + first, length, columns)
        else:
            _add_to_block(out + first, 32, row, matrix + first, length, columns)


# Regret matching. Each action is taken in proportion to its preference, where that is above 0.


@cython.cfunc
@cython.nogil
@cython.inline
def _counted(reach: cython.float) -> cython.int:
    """Reach is summed in whole numbers, which can be added in any order. It is rounded up, so that none is lost."""
    return cython.cast(cython.int, reach * COUNTED) + (reach > ZERO)


def total_of(row: cython.p_float, count: cython.int) -> cython.float:
    total: cython.int = 0
    for hand in range(count):
        total += _counted(row[hand])
    return total / COUNTED


@cython.cfunc
@cython.nogil
@cython.inline
def _inverse_sums_of_block(
    block: cython.restrict[cython.p_float],
    scale: cython.p_float,
    preferences: cython.p_float,
    actions: cython.int,
    count: cython.int,
) -> cython.void:
    for hand in range(16):
        block[hand] = max(preferences[hand], TINY)
    for action in range(1, actions):
        row = preferences + action * count
        for hand in range(16):
            block[hand] += max(row[hand], TINY)
    for hand in range(16):
        block[hand] = (scale[hand] if scale else 1) / block[hand]


def inverse_sums(
    out: cython.p_float, scale: cython.p_float, preferences: cython.p_float, actions: cython.int, count: cython.int
) -> cython.void:
    """`scale`, divided by the sum of each hand's preferences."""
    block, own = cython.declare(float32[16]), cython.declare(float32[16])
    for first in range(0, count, 16):
        for action in range(actions):  # Strategies are too large for the cache, and the next decision's come next.
            prefetch(preferences + (actions + action) * count + first)
        memcpy(own, scale + first, LANES * cython.sizeof(cython.float))
        _inverse_sums_of_block(block, own, preferences + first, actions, count)
        memcpy(out + first, block, LANES * cython.sizeof(cython.float))


def branch(out: cython.p_float, preferences: cython.p_float, scale: cython.p_float, count: cython.int) -> cython.float:
    """The reach after one action, from `inverse_sums` of the reach before. Returns its total."""
    total: cython.int = 0
    for hand in range(count):
        reach = max(preferences[hand], TINY) * scale[hand]
        reach = reach if reach > GONE else ZERO
        out[hand] = reach
        total += _counted(reach)
    return total / COUNTED


def add_to_average(
    average: cython.p_float, weight: cython.float, reach: cython.p_float, count: cython.int
) -> cython.void:
    block = cython.declare(float32[16])
    for first in range(0, count, 16):
        prefetch(average + first + _AHEAD)
        for hand in range(16):
            block[hand] = average[first + hand] + weight * reach[first + hand]
        memcpy(average + first, block, LANES * cython.sizeof(cython.float))


def best_of(out: cython.p_float, values: cython.p_float, actions: cython.int, count: cython.int) -> cython.void:
    memcpy(out, values, count * cython.sizeof(cython.float))
    for action in range(1, actions):
        worth = values + action * count
        for hand in range(count):
            out[hand] = max(out[hand], worth[hand])


@cython.cfunc
@cython.nogil
@cython.inline
def _mean_of_block(
    block: cython.restrict[cython.p_float],
    preferences: cython.p_float,
    values: cython.p_float,
    actions: cython.int,
    count: cython.int,
) -> cython.void:
    scale = cython.declare(float32[16])
    _inverse_sums_of_block(scale, cython.NULL, preferences, actions, count)
    for hand in range(16):
        block[hand] = 0
    for action in range(actions):
        liked, worth = preferences + action * count, values + action * count
        for hand in range(16):
            block[hand] += max(liked[hand], TINY) * scale[hand] * worth[hand]


def mean_of(
    out: cython.p_float, preferences: cython.p_float, values: cython.p_float, actions: cython.int, count: cython.int
) -> cython.void:
    block = cython.declare(float32[16])
    for first in range(0, count, 16):
        _mean_of_block(block, preferences + first, values + first, actions, count)
        memcpy(out + first, block, LANES * cython.sizeof(cython.float))


def learn(
    out: cython.p_float,
    regrets: cython.p_float,
    values: cython.p_float,
    actions: cython.int,
    count: cython.int,
    gains_kept: cython.float,
    losses_kept: cython.float,
) -> cython.void:
    """As `mean_of`, and then each action's regret is discounted and gains what that action is worth above the mean."""
    mean, block = cython.declare(float32[16]), cython.declare(float32[16])
    for first in range(0, count, 16):
        _mean_of_block(mean, regrets + first, values + first, actions, count)
        for action in range(actions):
            own, worth = regrets + action * count + first, values + action * count + first
            prefetch(own - actions * count)  # Decisions are learnt from last to first.
            for hand in range(16):
                regret = own[hand]
                kept = gains_kept if regret > ZERO else losses_kept if regret < -TINY else ZERO
                block[hand] = regret * kept + (worth[hand] - mean[hand])
            memcpy(own, block, LANES * cython.sizeof(cython.float))
        memcpy(out + first, mean, LANES * cython.sizeof(cython.float))
