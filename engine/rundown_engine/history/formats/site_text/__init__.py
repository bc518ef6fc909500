"""The text that PokerStars writes, and GGPoker, trackers and converters after it."""

from rundown_engine.history.formats.site_text.reader import SIGN, read_part, split
from rundown_engine.history.formats.site_text.writer import with_plain_names, write_hand

__all__ = ["SIGN", "read_part", "split", "with_plain_names", "write_hand"]
