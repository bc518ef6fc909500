"""The PHH fields that say where and when a hand was played."""

from collections.abc import Mapping, Sequence
from datetime import UTC, datetime, time
from decimal import Decimal
from typing import Any
from zoneinfo import ZoneInfo

import msgspec

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.currencies import currency_named
from rundown_engine.history.formats.limits import YEARS
from rundown_engine.history.formats.phh.fields import Fields
from rundown_engine.history.formats.phh.numbers import number
from rundown_engine.history.formats.phh.playback import Line
from rundown_engine.history.formats.times import at_zone
from rundown_engine.history.origin import (
    GGPOKER,
    POKERSTARS,
    RUNDOWN,
    Origin,
    Payout,
    Tourney,
    key_of,
    key_of_numbered,
    site_named,
)

_CONTENT = ("variant", "antes", "blinds_or_straddles", "starting_stacks", "players", "hand", "event", "table")


def read_time(fields: Fields) -> datetime | None:
    """None where the file gives no whole, real date: that is no reason to refuse a hand."""
    table = fields.table
    if isinstance(played_at := table.get("_played_at"), datetime):
        return played_at if played_at.year in YEARS else None
    if type(table.get("year")) is not int or table["year"] not in YEARS:
        return None
    try:
        day = datetime(table["year"], table["month"], table["day"])
        return _in_its_zone(datetime.combine(day, _time_of_day(table.get("time"))), table)
    except (KeyError, TypeError, ValueError, OverflowError):
        return None


def time_fields(played_at: datetime | None) -> dict[str, Any]:
    """PHH's own fields, for other programs, and `_played_at`, which also keeps an offset that has no zone's name."""
    if played_at is None:
        return {}
    moment = played_at.astimezone(UTC) if played_at.tzinfo else played_at
    fields = {
        "year": moment.year,
        "month": moment.month,
        "day": moment.day,
        "time": moment.time().replace(microsecond=0),
    }
    return fields | ({"time_zone": "UTC"} if played_at.tzinfo else {}) | {"_played_at": played_at}


def _time_of_day(value: object) -> time:
    """People also put it in quotes. Noon stands in where there is none."""
    try:
        return value if isinstance(value, time) else time.fromisoformat(str(value)).replace(tzinfo=None)
    except ValueError:
        return time(12)


def _in_its_zone(clock: datetime, table: Mapping[str, Any]) -> datetime:
    """`time_zone` should be a place, but people put abbreviations there too."""
    try:
        return clock.replace(tzinfo=ZoneInfo(table["time_zone"])).astimezone(UTC)
    except (KeyError, TypeError, ValueError, OSError):
        # Not moved to UTC: the date is part of the hand's key, which must not depend on this computer's zone.
        return at_zone(clock, str(table.get("time_zone_abbreviation") or table.get("time_zone", "")))


def read_origin(fields: Fields, played_at: datetime | None, lines: Sequence[Line | None]) -> Origin:
    table = fields.table
    site, hand = site_named(str(table.get("venue", ""))), str(table.get("hand", ""))
    day = played_at and played_at.date().isoformat()
    usual_sitting = f"{site} {day or ''}".strip() if site else ""
    sitting = str(table.get("_sitting") or table.get("event") or usual_sitting or day or "")
    if "_key" in table:
        key = key_of_numbered(RUNDOWN, str(table["_key"]))
    elif hand and site in (POKERSTARS, GGPOKER):
        key = key_of_numbered(site, hand)
    elif hand and site:  # A card room may count hands afresh for each event, day or table.
        key = key_of(site, hand, sitting, day or "", str(table.get("table", "")))
    else:
        content = [*map(table.get, _CONTENT), day, *filter(None, lines)]
        key = key_of(msgspec.json.encode(content).decode())
    return Origin(site, sitting, str(table.get("table", "")), fields.currency, _tourney(fields), key)


def _tourney(fields: Fields) -> Tourney | None:
    table = fields.table
    if "_tournament" not in table:
        return None
    try:
        payouts = msgspec.convert(table.get("_payouts", ()), tuple[Payout, ...])
    except msgspec.ValidationError as error:
        raise InvalidInputError(f"_payouts is not as Rundown writes it: {error}") from error
    for payout in payouts:
        number(payout.amount, "_payouts")
        number(payout.place, "_payouts")
    buy_in: Decimal | None = number(table["_buy_in"], "_buy_in") if "_buy_in" in table else None
    return Tourney(str(table["_tournament"]), buy_in, currency_named(str(table.get("_buy_in_currency", ""))), payouts)


def origin_fields(origin: Origin) -> dict[str, Any]:
    named = {"venue": origin.site, "table": origin.table, "currency": origin.currency, "_sitting": origin.sitting}
    fields: dict[str, Any] = {name: value for name, value in (named | {"_key": origin.key}).items() if value}
    if tourney := origin.tourney:
        fields["_tournament"] = tourney.id
        if tourney.buy_in is not None:
            fields["_buy_in"] = tourney.buy_in
        if tourney.currency:
            fields["_buy_in_currency"] = tourney.currency
        if tourney.payouts:
            fields["_payouts"] = [[name, kind.value, amount, place] for name, kind, amount, place in tourney.payouts]
    return fields
