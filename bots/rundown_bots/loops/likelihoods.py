"""How likely each holding is to take each action, in the hands of a player who does not always follow the strategy.

Play reads ranges with these, and training narrows them with the same. likelihoods.pxd declares the C types.
"""

import cython
import numpy as np
from cython.cimports.rundown_bots.loops import rows as at
from cython.cimports.rundown_bots.loops.pointers import float32s, uint8s
from numpy.typing import NDArray

# How a player strays from the strategy. Temperatures are shares of the pot.
_LOOSE_TEMPERATURE = cython.declare(cython.const[cython.float], 0.15)
_UNUSUAL_SIZE_SHARE = cython.declare(cython.const[cython.float], 0.03)
_UNUSUAL_OPEN_TEMPERATURE = cython.declare(cython.const[cython.float], 0.04)
# Most limps are made by loose players, so a limp must be read as theirs. These are their shares of the seats.
_LOOSE_FIRST_IN = cython.declare(cython.const[cython.float], 0.1)
_LOOSE_BEHIND = cython.declare(cython.const[cython.float], 0.35)
_ZERO = cython.declare(cython.const[cython.float], 0)
_ONE = cython.declare(cython.const[cython.float], 1)


def likelihoods(
    uses: NDArray[np.uint8], frequencies: NDArray[np.float32], values: NDArray[np.float32], pot: float, slips: float
) -> NDArray[np.float32]:
    """By choice and holding. `strategy.trained.Play.likelihoods` says what they stand for."""
    size: cython.int = values.shape[1]
    found, scratch = np.zeros_like(values), np.empty((at.CHOICES + 2, size), dtype=np.float32)
    write_likelihoods(
        uint8s(uses), float32s(frequencies), float32s(values), pot, slips, size, float32s(found), float32s(scratch)
    )
    return found


def write_likelihoods(
    uses: cython.p_uchar,
    frequencies: cython.p_float,
    values: cython.p_float,
    pot: cython.float,
    slips: cython.float,
    size: cython.int,
    out: cython.p_float,
    scratch: cython.p_float,
) -> cython.void:
    left, raises, loose = scratch, scratch + size, scratch + 2 * size
    softmax(uses, at.SLIP, values, _ONE / (_LOOSE_TEMPERATURE * pot), size, loose, scratch)
    limps = loose + at.CALL * size
    limp = uses[at.CALL]
    limpers: cython.float = _LOOSE_FIRST_IN if limp == at.SLIP else _LOOSE_BEHIND if limp == at.LIMP_BEHIND else _ZERO
    for holding in range(size):
        left[holding], raises[holding] = _ONE - limpers * limps[holding], 0
    for choice in range(at.CHOICES):
        row, kept = choice * size, _ONE - slips if uses[choice] >= at.PLAYED else _ZERO
        for holding in range(size if uses[choice] >= at.SLIP else 0):
            out[row + holding] = slips * loose[row + holding]
        for holding in range(size if kept else 0):
            out[row + holding] += kept * frequencies[row + holding]
        for holding in range(size if uses[choice] >= at.SLIP and choice > at.CALL else 0):
            raises[holding] += out[row + holding]
    for choice in range(at.CHOICES):
        row = choice * size
        if uses[choice] == at.UNUSUAL_RERAISE:
            for holding in range(size):
                out[row + holding] = _UNUSUAL_SIZE_SHARE * raises[holding]
        elif uses[choice] == at.UNUSUAL_OPEN:
            sharpness = _ONE / (_UNUSUAL_OPEN_TEMPERATURE * pot)
            folding: cython.float = 0 if uses[at.FOLD] else -1e30
            for holding in range(size):
                gain = (values[row + holding] - max(folding, values[size + holding])) * sharpness
                raising, staying = _faded(min(_ZERO, gain)), _faded(min(_ZERO, -gain))
                out[row + holding] = _UNUSUAL_SIZE_SHARE * raising / (raising + staying)
        for holding in range(size if at.CLOSED < uses[choice] < at.SLIP else 0):
            left[holding] -= out[row + holding]
    for choice in range(at.CHOICES):
        for holding in range(size if uses[choice] >= at.SLIP else 0):
            out[choice * size + holding] *= left[holding]
    for holding in range(size):
        out[at.CALL * size + holding] += limpers * limps[holding]


@cython.cfunc
@cython.inline
def _faded(drop: cython.float) -> cython.float:
    """e to a power of at most 0. The C library's is not vectorised, and differs between systems."""
    least: cython.float = -30
    half: cython.float = 0.5
    part = max(drop, least) * (_ONE / 64)
    power = _ONE + part * (_ONE + part * (half + part * (_ONE / 6 + part * (_ONE / 24))))
    for _ in range(6):
        power *= power
    return power


def softmax(
    uses: cython.p_uchar,
    least_use: cython.int,
    scores: cython.p_float,
    sharpness: cython.float,
    size: cython.int,
    out: cython.p_float,
    scratch: cython.p_float,
) -> cython.void:
    best, total = scratch, scratch + size
    for holding in range(size):
        best[holding], total[holding] = -1e30, 0
    for choice in range(at.CHOICES):
        for holding in range(size if uses[choice] >= least_use else 0):
            best[holding] = max(best[holding], scores[choice * size + holding])
    for choice in range(at.CHOICES):
        for holding in range(size if uses[choice] >= least_use else 0):
            chance = _faded((scores[choice * size + holding] - best[holding]) * sharpness)
            out[choice * size + holding] = chance
            total[holding] += chance
    for choice in range(at.CHOICES):
        for holding in range(size if uses[choice] >= least_use else 0):
            out[choice * size + holding] /= total[holding]
