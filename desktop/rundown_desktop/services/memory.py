"""Keeping the process as small as what it holds."""

import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # From glibc's malloc.h.
_MEGABYTE = 1 << 20


def give_back_freed_memory() -> None:
    """Call before the threads that do heavy work start.

    glibc gives each thread a heap of its own, which stays as large as that thread's largest job. Once a large array
    has been freed, it also takes arrays of up to 32 MB from those heaps and not from the system.
    """
    if sys.platform == "linux" and (mallopt := getattr(ctypes.CDLL(None), "mallopt", None)):
        mallopt(_ARENA_MAX, 1)
        mallopt(_MMAP_THRESHOLD, _MEGABYTE)
        mallopt(_TRIM_THRESHOLD, 8 * _MEGABYTE)
