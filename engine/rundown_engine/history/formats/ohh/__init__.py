"""Open Hand History: a JSON object for each hand."""

from rundown_engine.history.formats.ohh.reader import read_part, split
from rundown_engine.history.formats.ohh.writer import write_hand

__all__ = ["read_part", "split", "write_hand"]
