"""The line that ends a hand exported as PokerStars text, with what that format has no place for.

Trackers need every hand to say that it is PokerStars' and to have a date, and they pass over a line that they do not
know.
"""

from dataclasses import replace
from typing import Literal

import msgspec

from rundown_engine.history.currencies import currency_named, symbol_of
from rundown_engine.history.origin import POKERSTARS
from rundown_engine.history.record import HandRecord

_START = "Rundown export: "


class _ExportNote(msgspec.Struct, omit_defaults=True):
    version: Literal[1]
    site: str = ""
    sitting: str = ""
    currency: str = ""
    tournament: str = ""
    is_undated: bool = False


def export_note(record: HandRecord) -> str:
    """Empty where the hand's first line tells it all."""
    origin, tourney = record.origin, record.origin.tourney
    currency = tourney.currency if tourney else origin.currency
    fits_header = (symbol_of(currency) or not currency) and (not tourney or (tourney.buy_in and tourney.id.isdecimal()))
    if origin.site == POKERSTARS and record.played_at and fits_header:
        return ""
    note = _ExportNote(1, origin.site, origin.sitting, currency, tourney.id if tourney else "", not record.played_at)
    text = msgspec.json.encode(note).decode().replace("#", r"\u0023")  # So that no name can start a hand.
    return f"{_START}{text}\n"


def with_noted_origin(record: HandRecord, text: str) -> HandRecord:
    """The hand as it was before the export, if its text has a whole note."""
    if f"\n{_START}" not in text:  # Far quicker than a search from the end.
        return record
    rest = text.rpartition(f"\n{_START}")[2]
    try:
        note = msgspec.json.decode(rest.partition("\n")[0], type=_ExportNote)
    except msgspec.DecodeError:
        return record
    origin, currency = replace(record.origin, site=note.site, sitting=note.sitting), currency_named(note.currency)
    if tourney := origin.tourney:
        origin = replace(origin, tourney=replace(tourney, id=note.tournament or tourney.id, currency=currency))
    else:
        origin = replace(origin, currency=currency)
    return replace(record, origin=origin, played_at=None if note.is_undated else record.played_at)
