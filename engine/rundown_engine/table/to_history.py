"""The table's only use of `history`. It is imported on first use, so play itself loads no file format."""

from rundown_engine.hand import Hand
from rundown_engine.history.record import HandRecord
from rundown_engine.table.state import TableState

__all__ = ["HandRecord", "hand_from_phh", "record_of"]


def record_of(state: TableState, hand: Hand, hero: int | None) -> HandRecord:
    chairs = state.lineup.chairs if state.lineup else ()
    return HandRecord(str(state.hand_number), hand, state.names, chairs, state.config.chairs, hero, state.started_at)


def hand_from_phh(text: str) -> Hand:
    """Version 0.1.0 saved the hand in progress as PHH."""
    from rundown_engine.history.formats.phh import read_hand

    return read_hand(text).hand
