"""How each hand ranks among the hands that are possible on a board."""

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.rundown_bots.loops.pointers import float32s, lowest_bit, uint8s, uint16, uint16s, uint64
from numpy.typing import NDArray


def of_grid(strengths: NDArray[np.uint16], possible: NDArray[np.bool_]) -> NDArray[np.float32]:
    """By board and hand: the share of the possible hands that it beats, with a tie as half. 0 if it is impossible."""
    shares = np.empty(strengths.shape, dtype=np.float32)
    board_count: cython.Py_ssize_t = strengths.shape[0]
    hand_count: cython.int = strengths.shape[1]
    strength_at, possible_at, share_at = uint16s(strengths), uint8s(possible), float32s(shares)
    counts = cython.declare(uint16[8192])  # By strength.
    with cython.nogil:
        memset(counts, 0, cython.sizeof(counts))
        for board in range(board_count):
            start = board * hand_count
            _of_board(strength_at + start, possible_at + start, hand_count, counts, share_at + start)
    return shares


@cython.cfunc
@cython.nogil
def _of_board(
    strengths: cython.p_ushort,
    possible: cython.p_uchar,
    hand_count: cython.int,
    counts: cython.restrict[cython.p_ushort],
    shares: cython.restrict[cython.p_float],
) -> cython.void:
    """A board has few different strengths, so only those are visited. It leaves `counts` empty, as it finds it."""
    seen = cython.declare(uint16[8193])
    is_seen = cython.declare(uint64[128])  # A bit for each strength.
    seen_count: cython.int = 0
    for hand in range(hand_count):
        seen[seen_count] = strengths[hand]
        seen_count += possible[hand] > counts[strengths[hand]]
        counts[strengths[hand]] += possible[hand]
    memset(is_seen, 0, cython.sizeof(is_seen))
    for index in range(seen_count):
        is_seen[seen[index] >> 6] |= cython.cast(cython.ulonglong, 1) << (seen[index] & 63)
    # Each count becomes twice the number of weaker hands, plus the number of equal ones.
    total: cython.int = 0
    for word in range(128):
        bits = is_seen[word]
        while bits:
            strength = 64 * word + lowest_bit(bits)
            bits &= bits - 1
            equal = counts[strength]
            counts[strength] += 2 * total
            total += equal
    half: cython.float = 0.5
    scale: cython.float = half / total if total else 0
    for hand in range(hand_count):
        shares[hand] = counts[strengths[hand]] * possible[hand] * scale
    for index in range(seen_count):
        counts[seen[index]] = 0
