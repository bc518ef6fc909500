"""Reading a file that a site may still be writing: which of its hands are new, and which must wait."""

import re
from collections.abc import Iterable, Iterator, Sequence
from enum import IntEnum
from hashlib import blake2b
from pathlib import Path
from typing import IO, NamedTuple

from rundown_engine.history.formats.reading import FORMATS, POKERNOW, SIGNS, Piece, Refused, Unread, split_sections
from rundown_engine.history.formats.sections import Sections
from rundown_engine.history.formats.text import blocks, decoded
from rundown_engine.history.recorded.replay import has_worked_out_rake

FINGERPRINT_BYTES = 8


class Stage(IntEnum):
    """How long a file has gone unchanged. Libraries store these numbers."""

    WRITING = 0
    """The last hand is taken only if its text shows that it has ended."""
    PAUSED = 1
    """It is also taken if its sums prove that no chip is missing."""
    AT_REST = 2
    """The file is read like any other, and what is cut off is reported."""


class Growing(NamedTuple):
    path: Path
    stage: Stage = Stage.WRITING
    taken: frozenset[bytes] = frozenset()
    """The fingerprints of the hands to pass over. Unlike a place in the file, they hold when it is written anew."""
    size: int | None = None
    """If the file turns out to have another, it is being written, whatever `stage` says."""


class Follower:
    """One reading of a growing file."""

    def __init__(self, source: Growing) -> None:
        self._taken, self._size = source.taken, source.size
        self.stage = source.stage
        self.passed_on: list[tuple[str, int, bytes]] = []
        """The file's name, the line and the fingerprint of each new hand."""
        self.has_held_back = False
        self.could_be_read = True
        self._ends_with_blank_line = False

    def split(self, file: IO[bytes], own_names: Sequence[str]) -> Iterator[Unread | Refused]:
        text = Sections(blocks(decoded(file)), SIGNS)
        yield from split_sections(text, own_names)
        self._ends_with_blank_line = text.ends_with_blank_line
        if self._size is not None and file.tell() > self._size:
            self.stage = Stage.WRITING

    def sifted(self, pieces: Iterable[Piece]) -> Iterator[Piece]:
        for (name, piece), may_be_unfinished in _with_doubts(pieces):
            fingerprint = _fingerprint(piece.text) if isinstance(piece, Unread) else None
            if fingerprint in self._taken:
                continue
            if may_be_unfinished and not self._is_ready(piece):
                self.has_held_back = True
                continue
            if fingerprint:
                self.passed_on.append((name, piece.line, fingerprint))
            yield name, piece

    def _is_ready(self, piece: Unread | Refused) -> bool:
        if self.stage is Stage.AT_REST:
            return True
        found = piece.read() if isinstance(piece, Unread) else piece
        if isinstance(found, Refused) or not found.record.finished:
            return False
        kind = FORMATS[found.format]
        if kind.ends_at_blank_line and self._ends_with_blank_line:
            return True
        if kind.closing:
            return re.search(kind.closing, found.text) is not None
        # Where the rake is what the wins leave of the pot, a hand that lacks its last win can add up too.
        return self.stage is Stage.PAUSED and not has_worked_out_rake(found.record)


def _with_doubts(pieces: Iterable[Piece]) -> Iterator[tuple[Piece, bool]]:
    """The last piece may be unfinished. So may any of a PokerNow log, whose hands are not read in the file's order."""
    last: Piece | None = None
    for piece in pieces:
        if last:
            yield last, isinstance(last[1], Unread) and last[1].format == POKERNOW
        last = piece
    if last:
        yield last, True


def _fingerprint(text: str) -> bytes:
    return blake2b(text.encode(errors="replace"), digest_size=FINGERPRINT_BYTES).digest()
