"""PHH, the Poker Hand History format, with the extensions that docs/formats.md lists."""

from rundown_engine.history.formats.phh.reader import read_hand, read_hands
from rundown_engine.history.formats.phh.writer import write_hand

__all__ = ["read_hand", "read_hands", "write_hand"]
