"""Keeping the process as small as what it holds. Only Linux needs telling, so elsewhere these do nothing."""

import ctypes
import sys

_TRIM_THRESHOLD, _MMAP_THRESHOLD, _ARENA_MAX = -1, -3, -8  # From glibc's malloc.h.
_SET_THP_DISABLE = 41  # From Linux's prctl.h.
_MEGABYTE = 1 << 20


def _call_glibc(name: str, *arguments: int) -> None:
    if sys.platform == "linux" and (function := getattr(ctypes.CDLL(None), name, None)):
        function(*arguments)


def share_one_heap() -> None:
    """Call before the threads that do heavy work start.

    glibc gives each thread a heap of its own, which stays as large as that thread's largest job. Once a large array
    has been freed, it also takes arrays of up to 32 MB from those heaps and not from the system.
    """
    _call_glibc("mallopt", _ARENA_MAX, 1)
    _call_glibc("mallopt", _MMAP_THRESHOLD, 2 * _MEGABYTE)
    _call_glibc("mallopt", _TRIM_THRESHOLD, 16 * _MEGABYTE)


def keep_to_small_pages() -> None:
    """Linux may hand out memory 2 MB at a time, however little of that is used."""
    _call_glibc("prctl", _SET_THP_DISABLE, 1, 0, 0, 0)


def give_back_freed_memory() -> None:
    """Also the gaps inside the heap, which glibc would keep."""
    _call_glibc("malloc_trim", 0)
