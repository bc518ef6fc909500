"""Telling a text's format from its content, and reading its hands one by one."""

import re
from collections.abc import Callable, Iterable, Iterator
from itertools import chain
from typing import NamedTuple

from rundown_engine.errors import RundownError
from rundown_engine.history.formats import ohh, phh, site_text
from rundown_engine.history.formats.limits import MAX_HAND_CHARACTERS
from rundown_engine.history.formats.text import FileError, Part
from rundown_engine.history.record import HandRecord


class Format(NamedTuple):
    sign: re.Pattern[str]
    split: Callable[[Iterable[str]], Iterator[Part]]
    read: Callable[[str], HandRecord]


# The library stores these names.
FORMATS = {
    "site": Format(site_text.SIGN, site_text.split, site_text.read_part),
    "ohh": Format(ohh.SIGN, ohh.split, ohh.read_part),
    "phh": Format(phh.SIGN, phh.split, phh.read_part),
}
_USUAL_HEAD = 2000
_ASIDES = re.compile(r"^(?:#|Subject:).*", re.MULTILINE)
READABLE = "Rundown reads PokerStars, GGPoker, Open Hand History and PHH files"
_OTHER_TEXTS = {
    r"PokerStars (Zoom )?Tournament #|^Tournament #\d+, .*\s+Buy-in:": "a tournament summary, which holds no hands",
    r"PokerStars.{0,30}(Nr\.|n[º°o.]+ ?\d|№)|Раздача PokerStars": "a PokerStars history that is not in English",
    r"888poker|Pacific ?Poker|Cassava": "an 888poker hand history",
    r"\*{5} Hand History for Game": "a partypoker hand history",
    r"Full ?Tilt ?Poker": "a Full Tilt Poker hand history",
    r"Winamax Poker": "a Winamax hand history",
    r"<session sessioncode|^GAME #\d+ Version:": "an iPoker hand history",
    r"(Ignition|Bovada|Bodog)[\w.]* Hand #": "an Ignition or Bovada hand history",
    r"^(Game )?Hand #\d+ - |^Game started at: ": "a Winning Poker Network hand history",
    r"^entry,at,order": "a PokerNow log",
}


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


def split_any(text: Iterable[str]) -> Iterator[Unread | Refused]:
    try:
        name, text = _sniffed(iter(text))
        yield from (Unread(part.line, name, part.text) for part in FORMATS[name].split(text))
    except FileError as error:
        yield Refused(error.line, str(error))


def _sniffed(text: Iterator[str]) -> tuple[str, Iterable[str]]:
    """The format whose sign comes first."""
    head = ""
    for block in text:
        head += block
        for length in (_USUAL_HEAD, MAX_HAND_CHARACTERS):
            top = _ASIDES.sub("", head[:length])
            signs = [(found.start(), name) for name, each in FORMATS.items() if (found := each.sign.search(top))]
            if signs:
                return min(signs)[1], chain([head], text)
        if len(head) > MAX_HAND_CHARACTERS:
            break
    for sign, what in _OTHER_TEXTS.items():
        if re.search(sign, head[:10_000], re.MULTILINE | re.IGNORECASE):
            raise FileError(f"is {what}; {READABLE}")
    raise FileError(f"holds no hand; {READABLE}")
