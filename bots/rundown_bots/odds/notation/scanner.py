"""Stepping through the text of a range, and saying where it is wrong."""

import re

from rundown_engine.cards import SUIT_SYMBOLS, SUITS
from rundown_engine.errors import InvalidInputError

_TO_PLAIN = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤–−", SUITS * 2 + "--")
_IGNORED = "\ufe0e\ufe0f"  # These follow a suit symbol that was typed on a phone.


class RangeSyntaxError(InvalidInputError):
    def __init__(self, problem: str, position: int) -> None:
        super().__init__(f"at position {position}, {problem}")
        self.problem, self.position = problem, position
        """The position counts characters from 1."""


class RangeScanner:
    """Text without its spaces and letter case, which remembers where each character stood."""

    def __init__(self, text: str) -> None:
        self._original = text
        self._places = [place for place, each in enumerate(text) if not each.isspace() and each not in _IGNORED]
        self._text = "".join(text[place].lower()[0] for place in self._places).translate(_TO_PLAIN)
        self._read = 0

    @property
    def is_done(self) -> bool:
        return self._read == len(self._text)

    @property
    def next(self) -> str:
        return self._text[self._read : self._read + 1]

    @property
    def position(self) -> int:
        return 1 + (len(self._original) if self.is_done else self._places[self._read])

    def take(self, characters: str) -> str:
        taken = self.next if self.next in characters else ""
        self._read += len(taken)
        return taken

    def peek(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        return pattern.match(self._text, self._read)

    def take_match(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        if found := self.peek(pattern):
            self._read = found.end()
        return found

    def unexpected(self) -> RangeSyntaxError:
        problem = "something is missing" if self.is_done else f"{self._original[self.position - 1]!r} is not expected"
        return RangeSyntaxError(problem, self.position)
