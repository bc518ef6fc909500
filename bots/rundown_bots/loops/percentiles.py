"""How each hand ranks among the hands that are possible on a board."""

import cython
import numpy as np
from cython.cimports.libc.string import memset
from cython.cimports.rundown_bots.loops.pointers import float32s, uint8s, uint16, uint16s
from numpy.typing import NDArray


def of_grid(strengths: NDArray[np.uint16], possible: NDArray[np.bool_]) -> NDArray[np.float32]:
    """By board and hand: the share of the possible hands that it beats, with a tie as half. 0 if it is impossible."""
    shares = np.empty(strengths.shape, dtype=np.float32)
    board_count: cython.Py_ssize_t = strengths.shape[0]
    hand_count: cython.int = strengths.shape[1]
    strength_at, possible_at, share_at = uint16s(strengths), uint8s(possible), float32s(shares)
    with cython.nogil:
        for board in range(board_count):
            start = board * hand_count
            _of_board(strength_at + start, possible_at + start, hand_count, share_at + start)
    return shares


@cython.cfunc
@cython.nogil
def _of_board(
    strengths: cython.p_ushort,
    possible: cython.p_uchar,
    hand_count: cython.int,
    shares: cython.restrict[cython.p_float],
) -> cython.void:
    weaker = cython.declare(uint16[8193])  # Strengths are below 8,192.
    strongest: cython.ushort = 0
    for hand in range(hand_count):
        strongest = max(strongest, strengths[hand])
    memset(weaker, 0, (strongest + 2) * cython.sizeof(cython.ushort))
    for hand in range(hand_count):
        weaker[strengths[hand] + 1] += possible[hand]
    total: cython.ushort = 0
    for strength in range(1, strongest + 2):
        total += weaker[strength]
        weaker[strength] = total
    half: cython.float = 0.5
    scale: cython.float = half / total if total else 0
    for hand in range(hand_count):
        shares[hand] = (weaker[strengths[hand]] + weaker[strengths[hand] + 1]) * possible[hand] * scale
