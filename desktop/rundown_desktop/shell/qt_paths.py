"""Naming any folder to Qt, which can only spell names that are valid UTF-8."""

import os
import sys
from functools import cache
from pathlib import Path


@cache
def name_for_qt(folder: Path) -> str:
    """Of a folder that exists. Python's own `str` follows the locale, and stands in for bytes that it cannot decode."""
    if sys.platform == "win32":
        return str(folder)
    try:
        return os.fsencode(folder).decode()
    except UnicodeDecodeError:  # Only Linux allows such a name, and it can reach an open folder through /proc.
        return f"/proc/self/fd/{os.open(folder, os.O_RDONLY)}"
