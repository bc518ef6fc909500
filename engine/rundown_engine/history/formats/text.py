"""Text files as people really save them, read a block at a time and cut into hands."""

import codecs
import re
from collections.abc import Iterable, Iterator
from itertools import islice
from typing import IO, NamedTuple

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats.limits import MAX_FILE_BYTES, MAX_HAND_CHARACTERS, MAX_LINE_CHARACTERS, MEGABYTE

DASHES = "-‐‑‒–—−"

_BLOCK_BYTES = 256 * 1024
# Short hand files tell little, so more candidates than those that sites write would only bring wrong guesses.
_ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "cp1252", "cp1251")
_MIXED = "changes its text encoding half-way: it is damaged, or was joined from files that must be imported apart"
# What text in another encoding turns into. In UTF-8 it does not decode at all.
_GARBLED = {
    "windows-1252": re.compile("â‚¬|Â£|Ã[¡-¼]|Ð[°-¿]|ï»¿|ÿþ"),
    "windows-1251": re.compile("в‚¬|ВЈ|Г[¤©«¶ј]|п»ї|яю\0?.\0"),
    **dict.fromkeys(("utf-16", "utf-16-le", "utf-16-be"), re.compile(r"[^\0-\u08ff]{200}")),
}
_DASHES = str.maketrans(dict.fromkeys(DASHES, "-"))


class Part(NamedTuple):
    line: int
    text: str


class FileError(InvalidInputError):
    """Nothing after this line of the file can be read."""

    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.line = line


def decoded(file: IO[bytes]) -> Iterator[str]:
    """A last character that is only half written is left out."""
    import chardet  # Slow to load, and a stored hand needs no decoding.

    # The sample leaves out plain ASCII, which tells nothing. UTF-16 shows by its zero bytes from the start.
    telling = (data for place, data in enumerate(_byte_blocks(file)) if not data.isascii() or (not place and 0 in data))
    sample = b"".join(islice(telling, 2)).rstrip(b"\0")  # A crash can leave a file's end filled with zeros.
    guess = chardet.detect(sample, max_bytes=2 * _BLOCK_BYTES, include_encodings=_ENCODINGS)
    if (encoding := guess["encoding"]) is None:
        raise FileError(f"is not a text file, but {guess['mime_type']}")
    line, garbled = 1, _GARBLED.get(encoding.lower())
    try:
        for text in map(codecs.getincrementaldecoder(encoding)().decode, _byte_blocks(file)):
            if garbled and (found := garbled.search(text)):
                yield text[: found.start()]
                raise FileError(_MIXED, line + text.count("\n", 0, found.start()))
            line += text.count("\n")
            yield text
    except UnicodeDecodeError as error:
        raise FileError(_MIXED, line) from error


def _byte_blocks(file: IO[bytes]) -> Iterator[bytes]:
    file.seek(0)
    while data := file.read(_BLOCK_BYTES):
        if file.tell() > MAX_FILE_BYTES:  # A device has no size to refuse it by.
            raise FileError(f"is larger than {MAX_FILE_BYTES // MEGABYTE} MB")
        yield data


def blocks(pieces: Iterable[str]) -> Iterator[str]:
    """Whole lines with `\\n` ends."""
    rest, line = "", 1
    for piece in pieces:
        text = rest + piece
        end = max(text.rfind("\n"), text.rfind("\r", 0, len(text.rstrip("\r")))) + 1  # A last \r may have a \n to come.
        block, rest = _plain(text[:end]), text[end:]
        line += block.count("\n")
        yield block
        if len(rest) > MAX_LINE_CHARACTERS:
            raise FileError(f"has a line longer than {MAX_LINE_CHARACTERS // MEGABYTE} MB", line)
    yield _plain(rest)


def _plain(text: str) -> str:
    return text.replace("\ufeff", "").replace("\0", "").replace("\r\n", "\n").replace("\r", "\n")


def with_plain_spaces(text: str) -> str:
    """A web page or a mail may have made each space one that does not break."""
    return text.replace("\xa0", " ")


def with_plain_dashes(line: str) -> str:
    """A word processor or a blog may have made them typographic."""
    return line.translate(_DASHES)


def cut(text: Iterable[str], start: re.Pattern[str]) -> Iterator[Part]:
    """The text before the first match of the group `start`, which may be empty, and then from each match on.

    A line end is put before the text, so that a pattern may begin with one, which is quicker to find than `^`.
    """
    held, line, begin, searched = "\n", 1, 1, 0
    for block in text:
        held += block
        for found in start.finditer(held, searched):
            if found.lastgroup == "start":
                end = found.start("start")
                yield within_limit(Part(line, held[begin:end]))
                line += held.count("\n", begin, end)
                begin, searched = end, found.end()
        dropped = begin - 1
        held, begin, searched = held[dropped:], 1, searched - dropped
        within_limit(Part(line, held[1:]))
    yield Part(line, held[1:])


def within_limit(part: Part) -> Part:
    if len(part.text) > MAX_HAND_CHARACTERS:
        raise FileError(f"goes on for more than {MAX_HAND_CHARACTERS // MEGABYTE} MB without a new hand", part.line)
    return part
