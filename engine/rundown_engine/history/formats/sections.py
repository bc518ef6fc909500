"""Cutting a text where it goes on in another format."""

import re
from collections.abc import Iterator, Mapping

from rundown_engine.history.formats import signs
from rundown_engine.history.formats.limits import MAX_HAND_CHARACTERS, MEGABYTE
from rundown_engine.history.formats.refusals import why_no_hand
from rundown_engine.history.formats.signs import Sign
from rundown_engine.history.formats.text import FileError, with_plain_spaces

_HELD_BACK = 4000  # A sign, or the fields of a PHH hand above it, may lie across two blocks.
_ASIDE = re.compile(r"#|Subject:")
_TOML_LINE = re.compile(r"""[ \t]*(?:[\w"'-]+[ \t]*=.*|\[[^][]*\].*|#.*|)\n""")
_FIRST_LOOK = 2000


class Sections:
    """Call `next_format`, then use up `blocks`, and so on. Of two signs in one place, the first listed counts."""

    def __init__(self, text: Iterator[str], known: Mapping[str, Sign]) -> None:
        self._text, self._known = text, known
        self._held, self._format, self._next = "", "", ""
        self.lines_before = 0
        self.ends_with_blank_line = False
        """Of the text so far."""

    def _read_on(self) -> bool:
        block = next(self._text, None)
        if block:
            self.ends_with_blank_line = (self._held[-2:] + block[-9:]).rstrip(" \t").endswith("\n\n")
            self._held += block
        return block is not None

    def next_format(self) -> str:
        """Empty at the end, and where the text holds no sign at all."""
        if self._format:
            self._format, self._next = self._next, ""
            return self._format
        while (more := self._read_on()) or self._held:
            for length in (_FIRST_LOOK, MAX_HAND_CHARACTERS):
                if found := self._first_sign(self._held[:length], anywhere=True):
                    self._format = found[1]
                    return self._format
            if len(self._held) > MAX_HAND_CHARACTERS:
                limit = f"{MAX_HAND_CHARACTERS // MEGABYTE} MB"
                cause = f"no hand starts in its first {limit}, which is the limit for text before the first"
                raise FileError(f"{why_no_hand(self._held)}; {cause}")
            if not more:
                break
        return ""

    @property
    def start_of_text(self) -> str:
        return self._held[:_FIRST_LOOK]

    def blocks(self) -> Iterator[str]:
        more, start = True, 1  # Passing over the section's own first place ensures that each takes some text.
        while more:
            more = len(self._held) > 2 * _HELD_BACK or self._read_on()
            # A short look first, so that a text that changes format often is not searched to its end each time.
            found = self._first_sign(self._held[:_FIRST_LOOK], start) or self._first_sign(self._held, start)
            if found:
                end, self._next, more = *found, False
            else:
                end = self._held.rfind("\n", 0, max(0, len(self._held) - _HELD_BACK)) + 1 if more else len(self._held)
                if more and not end:
                    more = self._read_on()
                    end = 0 if more else len(self._held)
            block, self._held = self._held[:end], self._held[end:]
            start = 0 if block else start
            self.lines_before += block.count("\n")
            yield block

    def _first_sign(self, text: str, start: int = 0, *, anywhere: bool = False) -> tuple[int, str] | None:
        """Where the first format other than the present one starts, and its name."""
        best: tuple[int, str] | None = None
        text = with_plain_spaces(text)
        for name, sign in self._known.items():
            if name == self._format:
                continue
            for found in sign.found_in(text):
                if best and found.start() >= best[0]:
                    break
                is_sign = found.start() >= start and _stands_alone(text, found.start(), anywhere)
                if is_sign and not self._is_outranked(name, text, found):
                    best = found.start(), name
                    break
        if best and self._known[best[1]] is signs.PHH:
            return _above_toml(text, best[0]), best[1]
        return best

    def _is_outranked(self, name: str, text: str, found: re.Match[str]) -> bool:
        """PokerStars' sign is loose enough to fit the first lines of other sites."""
        if self._known[name] is not signs.POKERSTARS:
            return False
        line = text[text.rfind("\n", 0, found.start()) + 1 : found.end() + 200].partition("\n")[0].lstrip(" \t>")
        return any(sign.regex.match(line) for sign in self._known.values() if sign is not signs.POKERSTARS)


def _stands_alone(text: str, place: int, anywhere: bool) -> bool:
    """A sign in a name, in chat or in a mail's subject starts nothing."""
    window = text[max(0, place - _FIRST_LOOK) : place]
    before = window.rpartition("\n")[2]
    if _ASIDE.match(before):
        return False
    if anywhere or not before.strip() or before.endswith(("}", ">")):
        return True
    return '"' not in before and not before.endswith((" ", "'"))


def _above_toml(text: str, place: int) -> int:
    """A PHH hand may have other fields and a table's header above the one that gave it away."""
    while place and _TOML_LINE.fullmatch(text, above := text.rfind("\n", 0, place - 1) + 1, place):
        place = above
    return place
