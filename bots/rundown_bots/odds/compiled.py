"""Where the compiled C files lie, and whether each was made from today's source. Needs no numpy."""

import ctypes
import os
import sys
import zlib
from functools import cache
from pathlib import Path

SOLVER = Path(__file__).parents[1] / "solver" / "loops.c"
SOURCES = (SOLVER,)


def library_of(source: Path) -> Path:
    return source.with_name(f"{source.stem}.dll" if sys.platform == "win32" else f"lib{source.stem}.so")


def source_checksum(source: Path) -> int:
    return zlib.crc32(source.read_bytes())


@cache
def compiled(source: Path) -> ctypes.CDLL | None:
    """None where the numpy twin runs. RUNDOWN_KERNEL may say `numpy`, or name another build of one of the files."""
    wanted = os.environ.get("RUNDOWN_KERNEL")
    if wanted == "numpy":
        return None
    for path in filter(None, (wanted, str(library_of(source)))):
        try:
            library = ctypes.CDLL(path)
            library.source_checksum.restype = ctypes.c_uint32
        except (OSError, AttributeError):
            return None
        # A library left from an older source could read its arguments wrongly.
        if library.source_checksum() == source_checksum(source):
            return library
    return None
