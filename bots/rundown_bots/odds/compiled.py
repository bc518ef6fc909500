"""Where the compiled kernel lies, and whether it was made from today's kernel.c. Needs no numpy."""

import ctypes
import os
import sys
import zlib
from functools import cache
from pathlib import Path

SOURCE = Path(__file__).with_name("kernel.c")
LIBRARY = SOURCE.with_name("kernel.dll" if sys.platform == "win32" else "libkernel.so")


def source_checksum() -> int:
    return zlib.crc32(SOURCE.read_bytes())


@cache
def compiled_kernel() -> ctypes.CDLL | None:
    """None where the numpy twin runs. RUNDOWN_KERNEL may say `numpy`, or name another build of kernel.c."""
    wanted = os.environ.get("RUNDOWN_KERNEL")
    if wanted == "numpy":
        return None
    try:
        library = ctypes.CDLL(wanted or str(LIBRARY))
        library.source_checksum.restype = ctypes.c_uint32
        # A library left from an older source could read its arguments wrongly.
        return library if library.source_checksum() == source_checksum() else None
    except (OSError, AttributeError):
        return None


def kernel_name() -> str:
    return "C" if compiled_kernel() else "numpy"
