"""Whether 04/12/2026 is in April or December: the other dates of its file tell.

A library keeps each hand's text alone, so a hand of a month-first file gets a closing note, which `with_day_first`
acts on.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from rundown_engine.history.formats.text import FileError, Part

_NOTE = "\n# Rundown: the month comes before the day in this file."
_DATE = re.compile(r"(?<!\d)(\d\d?)([ /.-])(\d\d?)(?=[ /.-](\d{4})[ ,-]+\d\d?:\d)")
_HEADING_CHARACTERS = 400


class _Date(NamedTuple):
    first: int
    second: int
    year: int

    @property
    def tells_the_order(self) -> bool:
        return max(self.first, self.second) > 12


def with_date_order_noted(parts: Iterable[Part]) -> Iterator[Part]:
    """Hands whose dates can be read both ways wait for the first date that cannot, or for the end of the file."""
    waiting: list[tuple[Part, _Date | None]] = []
    is_month_first: bool | None = None
    failure = None
    try:
        for part in parts:
            date = _date_of(part)
            if date and date.tells_the_order:
                is_month_first = date.second > 12
            waiting.append((part, date))
            if is_month_first is not None or waiting[0][1] is None:
                yield from _noted(waiting, is_month_first=bool(is_month_first))
                waiting.clear()
    except FileError as error:  # The hands before a fault are still good.
        failure = error
    dates = [date for _, date in waiting if date]
    yield from _noted(waiting, is_month_first=_are_closer_month_first(dates))
    if failure:
        raise failure


def with_day_first(text: str) -> str:
    """A hand's text as its reader wants it."""
    return _DATE.sub(r"\3\2\1", text.replace(_NOTE, "")) if _NOTE in text else text


def _date_of(part: Part) -> _Date | None:
    found = _DATE.search(part.text, 0, _HEADING_CHARACTERS)
    return _Date(int(found[1]), int(found[3]), int(found[4])) if found else None


def _noted(parts: Iterable[tuple[Part, _Date | None]], *, is_month_first: bool) -> Iterator[Part]:
    for part, date in parts:
        needs_note = is_month_first and date and not date.tells_the_order
        yield part._replace(text=part.text + _NOTE) if needs_note else part


def _are_closer_month_first(dates: Sequence[_Date]) -> bool:
    """Hands of 04/11 and 04/12 were played on two days running, rather than a month apart to the day."""
    day_first = [(date.year * 12 + date.second) * 31 + date.first for date in dates]
    month_first = [(date.year * 12 + date.first) * 31 + date.second for date in dates]
    return bool(dates) and max(month_first) - min(month_first) < max(day_first) - min(day_first)
