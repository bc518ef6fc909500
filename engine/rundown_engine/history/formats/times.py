"""Dates and times as sites write them."""

import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats.limits import YEARS
from rundown_engine.history.formats.zones import in_zone, zone_named

_MONTHS = ("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec")
_MONTH = rf"(?i:{'|'.join(_MONTHS)})[a-z]*"
_TIME = r"(?P<hour>\d\d?):(?P<minute>\d\d?)(?::(?P<second>\d\d?)(?:\.\d+)?)?(?:\s?(?P<half>(?i:[AP]\.?M\b\.?)))?"
_ZONE = (
    r"(?P<zone>(?:[A-ZА-Я](?![a-z]))*)"
    r"(?:(?:(?<=UTC|GMT) )?(?P<offset>[+-](?:1[0-4]|0?\d))(?::?(?P<offset_minutes>[0-5]\d))?(?![\d/]))?"
)
_CLOCK = rf"{_TIME} *\(?{_ZONE}"
_YEAR_FIRST = r"(?P<year>\d{4})[/.-](?P<month>\d\d?)[/.-](?P<day>\d\d?)"
_DAY_FIRST = re.compile(rf"(?P<day>\d\d?)[ /.-](?P<month>\d\d?|{_MONTH})[ /.-](?P<year>\d{{4}})[ ,-]+{_CLOCK}")
_FORMS = (
    re.compile(rf"{_YEAR_FIRST}[ T,-]+{_CLOCK}"),
    _DAY_FIRST,
    re.compile(rf"(?P<month>{_MONTH}) +(?P<day>\d\d?),? +{_CLOCK}[^ ]* +(?P<year>\d{{4}})"),
    re.compile(rf"(?P<month>{_MONTH}) +(?P<day>\d\d?),? +(?P<year>\d{{4}})[ ,-]+{_CLOCK}"),
    re.compile(rf"{_CLOCK}[ )-]+{_YEAR_FIRST}"),
)
_SPELT_OUT = re.compile(r"(GMT|Eastern|Central|Mountain|Pacific) (?:Standard |Daylight )?Time")  # As Windows does.
_ZONE_BEFORE = re.compile(r"\b([A-Z]{2,5}) \Z")


def time_in(text: str, usual_zone: str = "") -> datetime | None:
    """In UTC; None where the text holds no date. `usual_zone` is the site's, for a time that names none.

    The day comes before the month, unless that cannot be. `date_order` turns round the dates of a month-first file.

    >>> [f"{time_in(text, 'UTC'):%d %b %H:%M}" for text in ("06 01 2014 21:05:48", "January 06, 16:33:56 EST 2014")]
    ['06 Jan 21:05', '06 Jan 21:33']
    """
    return split_at_time(text, usual_zone)[1]


def split_at_time(text: str, usual_zone: str = "") -> tuple[str, datetime | None]:
    """The text before its first time, and the time. Of one that is given in two zones, the surer counts."""
    for form in _FORMS:
        if times := list(form.finditer(text)):
            return text[: times[0].start()], _moment(max(reversed(times), key=_sureness), usual_zone)
    return text, None


def _sureness(found: re.Match[str]) -> tuple[bool, bool]:
    """Sites give their own time beside the player's, whose zone may have a name that the site made up."""
    return found["zone"] in ("UTC", "ET"), zone_named(found["zone"]) is not None


def _moment(found: re.Match[str], usual_zone: str) -> datetime:
    year, day, hour, minute, second = (int(found[part] or 0) for part in ("year", "day", "hour", "minute", "second"))
    try:
        month = int(found["month"]) if found["month"].isdecimal() else _MONTHS.index(found["month"][:3].lower()) + 1
        if month > 12 and found.re is _DAY_FIRST:
            month, day = day, month
        if found["half"]:
            hour = hour % 12 + (12 if found["half"][0] in "Pp" else 0)
        if year not in YEARS:
            raise ValueError(year)
        clock = datetime(year, month, day, hour, minute, second)
    except ValueError as error:
        raise InvalidInputError(f"{found[0].strip()!r} is not a date and time") from error
    if spelt := _SPELT_OUT.match(found.string, found.start("zone")):
        return in_zone(clock, spelt[1] + " Time").astimezone(UTC)
    return _placed(clock, found, _zone_before(found) or usual_zone).astimezone(UTC)


def _zone_before(found: re.Match[str]) -> str:
    """Unibet writes `UTC 18:25:00 2026/07/04`."""
    before = _ZONE_BEFORE.search(found.string, 0, found.start()) if found.start() == found.start("hour") else None
    return before[1] if before else ""


def at_zone(clock: datetime, zone: str) -> datetime:
    """For a zone in a field of its own: an abbreviation, an offset, or nothing."""
    found = re.fullmatch(_ZONE, zone.strip().upper())
    return _placed(clock, found, "") if found else in_zone(clock, "")


def _placed(clock: datetime, found: re.Match[str], usual_zone: str) -> datetime:
    return clock.replace(tzinfo=_offset(found)) if found["offset"] else in_zone(clock, found["zone"] or usual_zone)


def _offset(found: re.Match[str]) -> tzinfo:
    """Such as `-05`, `GMT+3` or `+05:30`."""
    distance = timedelta(hours=abs(int(found["offset"])), minutes=int(found["offset_minutes"] or 0))
    return timezone(-distance if found["offset"].startswith("-") else distance)
