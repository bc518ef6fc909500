"""Telling a text's format from its content, and reading its hands one by one."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from typing import NamedTuple

from rundown_engine.errors import RundownError
from rundown_engine.history.formats import ohh, phh, signs, site_text
from rundown_engine.history.formats.date_order import with_date_order_noted, with_day_first
from rundown_engine.history.formats.sections import Sections
from rundown_engine.history.formats.sites import (
    ignition,
    ipoker,
    partypoker,
    poker888,
    pokernow,
    pokernow_log,
    winamax,
    winning,
)
from rundown_engine.history.formats.text import FileError, Part
from rundown_engine.history.record import HandRecord


class Format(NamedTuple):
    sign: re.Pattern[str]
    split: Callable[[Iterable[str]], Iterator[Part]]
    read_part: Callable[[str], HandRecord]
    closing: str = ""
    """A pattern that only a whole hand holds."""
    ends_at_blank_line: bool = True

    def read(self, text: str) -> HandRecord:
        """One hand's text, as an import found it or a library keeps it."""
        return self.read_part(with_day_first(text))


POKERNOW = "pokernow"
# The library stores these names.
FORMATS = {
    "winamax": Format(signs.WINAMAX.regex, winamax.split, winamax.read_part),
    "888poker": Format(signs.POKER_888.regex, poker888.split, poker888.read_part),
    "partypoker": Format(signs.PARTYPOKER.regex, partypoker.split, partypoker.read_part, r"\nGame #\d+ starts"),
    "ipoker": Format(signs.IPOKER.regex, ipoker.split, ipoker.read_part, r"</round>\s*</game>", False),
    "winning": Format(signs.WINNING.regex, winning.split, winning.read_part, "\nGame ended at"),
    "ignition": Format(signs.IGNITION.regex, ignition.split, ignition.read_part),
    POKERNOW: Format(signs.POKERNOW.regex, pokernow_log.split, pokernow.read_part, ends_at_blank_line=False),
    "site": Format(site_text.SIGN, site_text.split, site_text.read_part),
    "ohh": Format(signs.OHH.regex, ohh.split, ohh.read_part, r"\}[],\s]*\Z", False),
    "phh": Format(signs.PHH.regex, phh.split, phh.read_part, ends_at_blank_line=False),
}
SIGNS = signs.READABLE | signs.UNREADABLE
READABLE = (
    "Rundown reads PokerStars, GGPoker, Winamax, 888poker, partypoker, iPoker, Winning, Ignition, Bovada, PokerNow, "
    "CoinPoker, Open Hand History and PHH files"
)
_WITH_FIXED_DATES = ("phh", "ohh")
FAULT = "Rundown failed on it"
_SOME_ROOM = re.compile(r"^\W*(\w[\w .'-]{1,30}?)[ -]+(?:Hand|Game) ?(?:#|History|ID|No)", re.MULTILINE | re.IGNORECASE)


class Found(NamedTuple):
    line: int
    format: str
    text: str
    record: HandRecord


class Refused(NamedTuple):
    line: int
    reason: str


class Unread(NamedTuple):
    """The text of one hand."""

    line: int
    format: str
    text: str

    def read(self) -> Found | Refused:
        """The hand or the reason why not, so that one bad hand spoils no other."""
        try:
            return Found(*self, FORMATS[self.format].read(self.text))
        except RundownError as error:
            return Refused(self.line, phh.with_file_lines(str(error), self.line))
        except Exception as error:
            return Refused(self.line, fault(error))


Piece = tuple[str, Unread | Refused]
"""With the name of its file."""


def fault(error: Exception) -> str:
    """The reason for an error that no reader foresaw, which must not cost the other hands of an import."""
    return f"{FAULT}: {type(error).__name__}: {str(error)[:120]}"


def split_any(text: Iterable[str], own_names: Sequence[str] = ()) -> Iterator[Unread | Refused]:
    return split_sections(Sections(iter(text), SIGNS), own_names)


def split_sections(text: Sections, own_names: Sequence[str] = ()) -> Iterator[Unread | Refused]:
    lines_before = 0
    try:
        name = text.next_format()
        if not name:
            room = _SOME_ROOM.search(text.start_of_text)
            raise FileError(f"seems to be from {room[1]}; {READABLE}" if room else f"holds no hand; {READABLE}")
        while name:
            lines_before, is_empty = text.lines_before, True
            if name in FORMATS:
                parts = FORMATS[name].split(text.blocks())
                for part in parts if name in _WITH_FIXED_DATES else with_date_order_noted(parts):
                    body = pokernow_log.with_owner(part.text, own_names) if name == POKERNOW else part.text
                    yield Unread(lines_before + part.line, name, body)
                    is_empty = False
            elif "".join(block[:1] for block in text.blocks()):
                yield Refused(lines_before + 1, f"{'goes on as' if lines_before else 'is'} {name}; {READABLE}")
                is_empty = False
            name = text.next_format()
            if is_empty and not lines_before and not name:
                raise FileError(f"holds no hand; {READABLE}")
    except FileError as error:
        yield Refused(lines_before + error.line, str(error))
