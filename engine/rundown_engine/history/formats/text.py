"""Text files as people really save them, read a block at a time and cut into hands."""

import codecs
import re
from collections.abc import Iterable, Iterator
from functools import partial
from itertools import chain
from typing import IO, NamedTuple

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats.limits import MAX_FILE_BYTES, MAX_HAND_CHARACTERS, MAX_LINE_CHARACTERS, MEGABYTE

_BLOCK_BYTES = 256 * 1024
_SNIFFED_BYTES = 400
_CP1252_FALLBACK = "rundown-cp1252"


class Part(NamedTuple):
    line: int
    text: str


class FileError(InvalidInputError):
    """Nothing after this line of the file can be read."""

    def __init__(self, cause: str, line: int = 1) -> None:
        super().__init__(cause)
        self.line = line


def _as_cp1252(error: UnicodeError) -> tuple[str, int]:
    """What is not UTF-8 is cp1252. Deciding byte by byte also reads files that were joined from both kinds."""
    if not isinstance(error, UnicodeDecodeError):
        raise error
    return error.object[error.start : error.end].decode("cp1252", "replace"), error.end


codecs.register_error(_CP1252_FALLBACK, _as_cp1252)


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    # Hand files are mostly ASCII, which UTF-16 pads with a zero byte.
    even, odd = start[0::2].count(0), start[1::2].count(0)
    if start.startswith(codecs.BOM_UTF16_LE) or (odd > len(start) // 4 and odd > 4 * even):
        return codecs.getincrementaldecoder("utf-16-le")("replace")
    if start.startswith(codecs.BOM_UTF16_BE) or (even > len(start) // 4 and even > 4 * odd):
        return codecs.getincrementaldecoder("utf-16-be")("replace")
    if even or odd:
        raise FileError("is not a text file")
    return codecs.getincrementaldecoder("utf-8")(_CP1252_FALLBACK)


def blocks(file: IO[bytes]) -> Iterator[str]:
    """Whole lines with `\\n` ends, from UTF-8, UTF-16 or cp1252, with or without byte-order marks."""
    first = file.read(_BLOCK_BYTES)
    decoder = _decoder(first[:_SNIFFED_BYTES])
    rest, size, line = "", 0, 1
    for data in chain([first], iter(partial(file.read, _BLOCK_BYTES), b"")):
        size += len(data)
        if size > MAX_FILE_BYTES:
            raise FileError(f"is larger than {MAX_FILE_BYTES // MEGABYTE} MB", line)
        text = rest + decoder.decode(data)
        end = max(text.rfind("\n"), text.rfind("\r", 0, len(text.rstrip("\r")))) + 1  # A last \r may have a \n to come.
        block, rest = _plain(text[:end]), text[end:]
        line += block.count("\n")
        yield block
        if len(rest) > MAX_LINE_CHARACTERS:
            raise FileError(f"has a line longer than {MAX_LINE_CHARACTERS // MEGABYTE} MB", line)
    yield _plain(rest + decoder.decode(b"", final=True))


def _plain(text: str) -> str:
    return text.replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def cut(text: Iterable[str], start: re.Pattern[str]) -> Iterator[Part]:
    """The text before the first match of the group `start`, which may be empty, and then from each match on."""
    held, line, searched = "", 1, 0
    for block in text:
        held += block
        begin = 0
        for found in start.finditer(held, searched):
            if found.lastgroup == "start":
                yield within_limit(Part(line, held[begin : found.start()]))
                line += held.count("\n", begin, found.start())
                begin, searched = found.start(), found.end()
        held, searched = held[begin:], searched - begin
        within_limit(Part(line, held))
    yield Part(line, held)


def within_limit(part: Part) -> Part:
    if len(part.text) > MAX_HAND_CHARACTERS:
        raise FileError(f"goes on for more than {MAX_HAND_CHARACTERS // MEGABYTE} MB without a new hand", part.line)
    return part
