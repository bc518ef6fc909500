"""Finding each hand in a site's text, and naming it in errors."""

import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from rundown_engine.errors import InvalidInputError, RundownError
from rundown_engine.history.formats.text import Part, cut, with_plain_spaces
from rundown_engine.history.record import HandRecord

NO_FIRST_LINE = "a hand is cut off: its first line is missing, or it is in a format that Rundown does not read"

_LONGEST_LINE = 1000
_QUOTE_MARKS = re.compile(r"\n>(?: ?>)*")
_PLAY = re.compile(
    r"^[ \t]*+(?:(?P<heading>\*\*+ (?:HOLE CARDS|SUMMARY|Dealing down))"
    r"|(?!Seat)[^\n]{1,80}? (?i:posts|folds|calls|checks)\b)",
    re.MULTILINE,
)


class Numbered(NamedTuple):
    number: int
    text: str


def hand_parts(
    text: Iterable[str], start: re.Pattern[str], end: re.Pattern[str], *, is_json: bool = False
) -> Iterator[Part]:
    """The text of each hand. Play that lies outside any hand is a part too, so that it is reported."""
    parts = cut(text if is_json else map(with_plain_spaces, text), start)
    before = next(parts)
    yield from stray_play(before, 0)
    for part in parts:
        ending = end.search(part.text)
        stray = stray_play(part, ending.end()) if ending else []
        lines = part.text.split("\n", stray[0].line - part.line)[:-1] if stray else []
        yield Part(part.line, ("\n".join(lines) or part.text).rstrip())
        yield from stray


def stray_play(part: Part, after: int) -> list[Part]:
    """One line that looks like play may be chat."""
    found = list(_PLAY.finditer(part.text, after))
    if len(found) < 3 and not any(each["heading"] for each in found):
        return []
    return [Part(part.line + part.text.count("\n", 0, found[0].start()), "")]


def read_numbered(text: str, number: str, read: Callable[[list[Numbered]], HandRecord]) -> HandRecord:
    """Errors name the hand by the group of the pattern `number`."""
    lines = plain_lines(text)
    if not lines:
        raise InvalidInputError(NO_FIRST_LINE)
    try:
        if len(lines) == 1:
            raise InvalidInputError("it is cut off in its first line")
        return read(lines)
    except RundownError as error:
        raise named(error, text, number) from error


def plain_lines(text: str, longest: int = _LONGEST_LINE) -> list[Numbered]:
    """Without the blank ones, and without what a mail or a web page put around each."""
    stripped = enumerate(map(str.strip, _unquoted(with_plain_spaces(text).replace("\0", "")).split("\n")), 1)
    return [Numbered(place, line) for place, line in stripped if line and len(line) <= longest]


def _unquoted(text: str) -> str:
    """A reply to a mail or a post puts a mark before each line."""
    marks = _QUOTE_MARKS.match(text, max(0, text.find("\n")))
    return text.lstrip("> ").replace(marks[0], "\n") if marks else text


def named(error: RundownError, text: str, number: str, what: str = "hand") -> InvalidInputError:
    found = re.search(number, text)
    return InvalidInputError(f"{what} {found[1][:60]}: {error}" if found else str(error))
