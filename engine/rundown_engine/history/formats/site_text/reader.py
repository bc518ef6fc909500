"""Finding the hands in a site's text, and reading each."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import replace

from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.events import Forced
from rundown_engine.history.formats.site_text.body import Body
from rundown_engine.history.formats.site_text.header import number_in, read_header
from rundown_engine.history.formats.site_text.summary import read_summary
from rundown_engine.history.formats.text import Part, cut
from rundown_engine.history.record import HandRecord
from rundown_engine.history.recorded.replay import replay

# A hand may start in the middle of a line, where the one before it was cut off or files were joined.
_OPENING = (
    r"(?:PokerStars|POKERSTARS)(?i:[ a-z]{0,16}?(?:Hand|Game)) ?#[0-9]"
    r"|(?<![ \t])Poker Hand #\w"
    r"|^[ \t]*+[A-Z][\w.' ]{0,30}? (?:Hand|Game) #[\w-]{1,40}:[^\n]{0,200}?\d{4}/\d\d/\d\d"
)
SIGN = re.compile(_OPENING, re.MULTILINE)
_START = re.compile(rf'said, "[^\n]{{0,1000}}"[ \t]*$|^Subject:.*|(?P<start>{_OPENING})', re.MULTILINE)
_LONGEST_LINE = 1000
_SUMMARY = re.compile(r"\*\*\* ?SUMMARY ?\*\*\*", re.IGNORECASE)
_HEADLESS = re.compile(r"^[ \t]*(?:\*\*\* (?:HOLE CARDS|SUMMARY) \*\*\*)", re.MULTILINE)


def split(text: Iterable[str]) -> Iterator[Part]:
    """A hand whose first line is lost is a part too, so that it is reported."""
    parts = cut(text, _START)
    before = next(parts)
    if headless := _HEADLESS.search(before.text):
        yield Part(before.line + before.text.count("\n", 0, headless.start()), headless[0])
    for line, part in parts:
        summary = _SUMMARY.search(part)
        headless = _HEADLESS.search(part, summary.end()) if summary else None
        yield Part(line, part[: headless.start() if headless else None].rstrip())
        if headless:
            yield Part(line + part.count("\n", 0, headless.start()), headless[0])


def read_part(text: str) -> HandRecord:
    lines = [line.strip(" \t\0") for line in text.replace("\xa0", " ").split("\n")]
    lines = [line for line in lines if line and len(line) <= _LONGEST_LINE]
    if not lines or _HEADLESS.match(lines[0]):
        raise InvalidInputError("a hand is cut off: its first line is missing")
    try:
        return _read(lines)
    except RundownError as error:
        number = number_in(lines[0])
        raise InvalidInputError(f"hand {number}: {error}" if number else str(error)) from error


def _read(lines: list[str]) -> HandRecord:
    end = next((place for place, line in enumerate(lines) if _SUMMARY.match(line)), None)
    if len(lines) == 1:
        raise InvalidInputError("it is cut off in its first line")
    transcript = read_header(lines[0])
    if any(line.lower() in ("hand cancelled", "hand canceled") for line in lines):
        raise InvalidInputError("it was cancelled")
    if end is None:
        raise InvalidInputError("it is cut off before its summary")
    body = Body(transcript)
    body.read(lines[1:end])
    read_summary(body, lines[end + 1 :])
    readings = [transcript]
    if body.late_small_blinds:  # They are dead on PokerStars, and live in some converters.
        posts = [
            post._replace(kind=Forced.SMALL_BLIND) if place in body.late_small_blinds else post
            for place, post in enumerate(transcript.posts)
        ]
        readings.append(replace(transcript, posts=posts))
    return replay(readings)
