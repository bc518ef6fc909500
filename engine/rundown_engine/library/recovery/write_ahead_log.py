"""SQLite's write-ahead log, which holds the latest pages after a kill. See sqlite.org/fileformat.html, section 4."""

import struct
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

_HEADER = struct.Struct(">4I8s2I")
_FRAME = struct.Struct(">2I8s2I")
_USUAL_PAGE_SIZE = 4096
_MOST_BYTES_CHECKED = 32_000_000  # A usual log has 4 MB. Summing a far longer one in Python would delay the start.


class _Frame(NamedTuple):
    start: int
    page: int
    pages_after_commit: int
    """0 unless the frame ends a transaction."""
    checksum: tuple[int, int]


class WriteAheadLog:
    def __init__(self, library: Path) -> None:
        self._bytes = b""
        with suppress(OSError):
            self._bytes = Path(f"{library.resolve()}-wal").read_bytes()
        header = self._bytes[: _HEADER.size + _FRAME.size].ljust(_HEADER.size + _FRAME.size, b"\0")
        magic, _, page_size, _, salt, first, second = _HEADER.unpack_from(header)
        self._words = struct.Struct(">2I" if magic & 1 else "<2I")
        self._checksum = first, second
        self._has_header = bool(magic) and self._summed(header[:24], (0, 0)) == self._checksum
        if not self._has_header:
            page_size, salt = _USUAL_PAGE_SIZE, _FRAME.unpack_from(header, _HEADER.size)[2]
        self._step = _FRAME.size + page_size
        # The file is used again and again. Frames with another salt are from before, and are in the library by now.
        self._frames: list[_Frame] = []
        for start in range(_HEADER.size, len(self._bytes) - self._step + 1, self._step):
            page, pages_after_commit, own_salt, first, second = _FRAME.unpack_from(self._bytes, start)
            if own_salt == salt:
                self._frames.append(_Frame(start, page, pages_after_commit, (first, second)))
        self._commits = [place for place, frame in enumerate(self._frames) if frame.pages_after_commit]

    def pages(self) -> dict[int, bytes]:
        """The latest committed form of each, also from beyond a damaged frame."""
        committed = self._frames[: self._commits[-1] + 1] if self._commits else []
        return {frame.page: self._content(frame) for frame in committed}

    def is_broken(self) -> bool:
        """Whether SQLite would stop reading it early, and drop finished transactions without a word.

        The very last one does not count: a power cut may tear it before it is finished.
        """
        if len(self._commits) < 2 or len(self._bytes) > _MOST_BYTES_CHECKED:
            return False
        checksum = self._checksum
        for place, frame in enumerate(self._frames[: self._commits[-2] + 1]):
            checksum = self._summed(self._bytes[frame.start : frame.start + 8] + self._content(frame), checksum)
            if checksum != frame.checksum or frame.start != _HEADER.size + place * self._step:
                return True
        return not self._has_header

    def _content(self, frame: _Frame) -> bytes:
        return self._bytes[frame.start + _FRAME.size : frame.start + self._step]

    def _summed(self, content: bytes, before: tuple[int, int]) -> tuple[int, int]:
        first, second = before
        for one, other in self._words.iter_unpack(content):
            first = (first + one + second) & 0xFFFFFFFF
            second = (second + other + first) & 0xFFFFFFFF
        return first, second
