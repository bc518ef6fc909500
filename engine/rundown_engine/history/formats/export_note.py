"""The line that ends a hand exported as PokerStars text, with what that format has no place for.

Trackers need every hand to say that it is PokerStars' and to have a date, and they pass over a line that they do not
know. Its values are escaped as in a web address, so that no name can pass for the start of a hand.
"""

from dataclasses import replace
from urllib.parse import parse_qsl, urlencode

from rundown_engine.history.currencies import symbol_of
from rundown_engine.history.origin import POKERSTARS
from rundown_engine.history.record import HandRecord

_START = "\nRundown export: "
_VERSION = "1"
_LONGEST_VALUE = 200


def export_note(record: HandRecord) -> str:
    """Empty where the hand's first line tells it all."""
    origin, tourney = record.origin, record.origin.tourney
    currency = tourney.currency if tourney else origin.currency
    fits_header = (symbol_of(currency) or not currency) and (not tourney or (tourney.buy_in and tourney.id.isdecimal()))
    if origin.site == POKERSTARS and record.played_at and fits_header:
        return ""
    fields = {"site": origin.site, "sitting": origin.sitting, "currency": currency}
    fields |= {"tournament": tourney.id if tourney else "", "undated": "" if record.played_at else "1", "v": _VERSION}
    return f"{_START.lstrip()}{urlencode({name: value for name, value in fields.items() if value})}\n"


def with_noted_origin(record: HandRecord, text: str) -> HandRecord:
    """The hand as it was before the export, if its text has the note."""
    start = text.rfind(_START)
    if start < 0:
        return record
    line = text[start + len(_START) :].partition("\n")[0].strip()
    fields = {name: value[:_LONGEST_VALUE] for name, value in parse_qsl(line)}
    if fields.get("v") != _VERSION:  # It comes last, so a note that is cut off has none.
        return record
    origin = replace(record.origin, site=fields.get("site", ""), sitting=fields.get("sitting", ""))
    if origin.tourney:
        number = fields.get("tournament", origin.tourney.id)
        origin = replace(origin, tourney=replace(origin.tourney, id=number, currency=fields.get("currency", "")))
    else:
        origin = replace(origin, currency=fields.get("currency", ""))
    played_at = None if "undated" in fields else record.played_at
    return replace(record, origin=origin, played_at=played_at)
