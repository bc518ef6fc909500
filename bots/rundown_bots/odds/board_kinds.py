"""Kinds, outs and the nuts for many holdings on a board. The supported names of `kinds.board`."""

from rundown_bots.odds.kinds.board import HighHits, LowHits

__all__ = ["HighHits", "LowHits"]
