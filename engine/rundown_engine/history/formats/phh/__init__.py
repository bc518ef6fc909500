"""PHH, the Poker Hand History format, with the extensions that docs/formats.md lists."""

from rundown_engine.history.formats.phh.reader import (
    fields_as_written,
    read_hand,
    read_hands,
    read_part,
    read_parts,
    split,
    with_file_lines,
)
from rundown_engine.history.formats.phh.writer import write_hand

__all__ = [
    "fields_as_written",
    "read_hand",
    "read_hands",
    "read_part",
    "read_parts",
    "split",
    "with_file_lines",
    "write_hand",
]
