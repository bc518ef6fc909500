"""An SQLite file read without SQLite, trusting nothing in it. See sqlite.org/fileformat.html, section 1."""

import struct
from contextlib import suppress
from io import SEEK_END, BytesIO
from pathlib import Path
from typing import BinaryIO, NamedTuple

from rundown_engine.library.recovery.cells import BadCellError, Value, layout_of, values_of, varint
from rundown_engine.library.recovery.write_ahead_log import WriteAheadLog

_INDEX_BRANCH, _TABLE_BRANCH, _INDEX_LEAF, _TABLE_LEAF = 2, 5, 10, 13
_KINDS = (_INDEX_BRANCH, _TABLE_BRANCH, _INDEX_LEAF, _TABLE_LEAF)
_PAGE_SIZES = (4096, 512, 1024, 2048, 8192, 16384, 32768, 65536)  # The usual one wins a tie.
_FILE_HEADER = 100
_PAGE_HEADER = struct.Struct(">B3HB")
_SAMPLE_BYTES = 1 << 20
_SMALLEST_CELL = 4


class StoredRow(NamedTuple):
    rowid: int | None
    """None in an index, and in a table WITHOUT ROWID."""
    values: list[Value]


class TreePage(NamedTuple):
    """One page of a table's or an index's tree."""

    children: list[int]
    rows: list[StoredRow]
    is_sound: bool
    """Whether every cell could be read, and every byte is accounted for."""
    has_rowids: bool = True


class FilePages:
    def __init__(self, path: Path) -> None:
        self._file: BinaryIO = path.open("rb") if path.exists() else BytesIO()
        sample = self._read(0, _SAMPLE_BYTES)
        self.size = max(_PAGE_SIZES, key=lambda size: _tree_pages_in(sample, size))
        log, length = WriteAheadLog(path), self._file.seek(0, SEEK_END)
        # A damaged frame may name any page, but a log cannot add more pages than it holds.
        in_file, logged = -(-length // self.size), log.pages()
        self._logged = {number: page for number, page in logged.items() if number <= in_file + len(logged)}
        self.count = max([in_file, *self._logged])
        self.overflow: set[int] = set()
        """The pages seen so far that hold the rest of a long row."""
        self.lacks_latest = log.is_broken()
        self._has_header = self.page(1).startswith(b"SQLite format 3\0")
        self.is_cut = self.count < 2 or (self._has_header and self._header_field(28) > self.count)
        self.version = self._header_field(60) if self._has_header else 0

    def close(self) -> None:
        self._file.close()

    def page(self, number: int) -> bytes:
        """Short or empty where the file ends."""
        if number in self._logged:
            return self._logged[number]
        return self._read((number - 1) * self.size, self.size) if 0 < number <= self.count else b""

    def free_pages(self) -> set[int] | None:
        """They may hold deleted rows. None if the list of them is damaged."""
        free: set[int] = set()
        trunk = self._header_field(32)
        while trunk and trunk not in free and len(page := self.page(trunk)) == self.size:
            free.add(trunk)
            trunk, count = struct.unpack_from(">2I", page)
            free.update(struct.unpack_from(f">{min(count, self.size // 4 - 2)}I", page, 8))
        return free if self._has_header and len(free) == self._header_field(36) else None

    def children(self, number: int) -> list[int]:
        """Quick for a leaf, whose rows are not read."""
        top = _top_of(number)
        is_branch = self.page(number)[top : top + 1] in (bytes([_TABLE_BRANCH]), bytes([_INDEX_BRANCH]))
        return self.node(number).children if is_branch else []

    def node(self, number: int) -> TreePage:
        page, top = self.page(number), _top_of(number)
        if len(page) < top + 12 or page[top] not in _KINDS:
            return TreePage([], [], False)
        kind, first_free, count, content_start, used = _PAGE_HEADER.unpack_from(page, top)
        is_branch = kind in (_TABLE_BRANCH, _INDEX_BRANCH)
        children = [_number_at(page, top + 8)] if is_branch else []
        pointers_start, rows = top + (12 if is_branch else 8), []
        pointers = struct.unpack_from(f">{min(count, (len(page) - pointers_start) // 2)}H", page, pointers_start)
        for start in pointers:
            with suppress(BadCellError):
                at = start + 4 if is_branch else start
                if kind == _TABLE_BRANCH:
                    _, end = varint(page, at)
                else:
                    row, end = self._cell(page, at, has_rowid=kind == _TABLE_LEAF)
                    rows.append(row)
                if is_branch:
                    children.append(_number_at(page, start))
                used += max(_SMALLEST_CELL, end - start)
        is_sound = (content_start or 65536) + used + _free_bytes(page, first_free) == self.size
        return TreePage(children, rows, is_sound and len(set(pointers)) == count, kind in (_TABLE_BRANCH, _TABLE_LEAF))

    def carve(self, number: int, *, has_rowids: bool) -> list[StoredRow]:
        """For a page whose list of cells is damaged: try every byte as the start of a row."""
        page, at, rows = self.page(number), _top_of(number), []
        end = len(page.rstrip(b"\0"))
        while at < end:
            if page[at] < 2:
                at += 1
                continue
            try:
                row, cell_end = self._cell(page, at, has_rowid=has_rowids)
            except BadCellError:
                at += 1
                continue
            rows.append(row)
            # So short a row may be chance, and must not hide the start of a real one.
            at = cell_end if cell_end - at > 16 else at + 1
        return rows

    def _cell(self, page: bytes, at: int, *, has_rowid: bool) -> tuple[StoredRow, int]:
        size, at = varint(page, at)
        rowid = None
        if has_rowid:
            rowid, at = varint(page, at)
        end = at + self._bytes_on_page(size, has_rowid)
        if size < 2 or end > len(page):
            raise BadCellError
        payload = page[at:end]
        layout = layout_of(payload, size)
        if len(payload) < size:
            payload += self._overflow(_number_at(page, end), size - len(payload))
            end += 4
        return StoredRow(rowid, values_of(payload, layout)), end

    def _bytes_on_page(self, size: int, has_rowid: bool) -> int:
        """The format's own rule for how much of a long row stays in its cell."""
        most = self.size - 35 if has_rowid else (self.size - 12) * 64 // 255 - 23
        if size <= most:
            return size
        least = (self.size - 12) * 32 // 255 - 23
        filling_whole_pages = least + (size - least) % (self.size - 4)
        return filling_whole_pages if filling_whole_pages <= most else least

    def _overflow(self, number: int, size: int) -> bytes:
        pieces: dict[int, bytes] = {}
        while size > 0:
            page = self.page(number)
            if number in pieces or len(page) < min(self.size, 4 + size):
                raise BadCellError
            pieces[number] = page[4 : 4 + size]
            number, size = _number_at(page, 0), size - (self.size - 4)
        if not any(page):  # The last page has no pointer whose loss would show that it was wiped.
            raise BadCellError
        self.overflow.update(pieces)
        return b"".join(pieces.values())

    def _header_field(self, at: int) -> int:
        return _number_at(self.page(1), at)

    def _read(self, start: int, size: int) -> bytes:
        try:
            self._file.seek(start)
            return self._file.read(size)
        except OSError:  # A bad sector costs its own page only.
            return b""


def _top_of(number: int) -> int:
    return _FILE_HEADER if number == 1 else 0


def _number_at(page: bytes, at: int) -> int:
    return int.from_bytes(page[at : at + 4])


def _free_bytes(page: bytes, at: int) -> int:
    total = 0
    while 0 < at <= len(page) - 4:
        following, size = struct.unpack_from(">2H", page, at)
        total, at = total + size, following if following > at else 0
    return total


def _tree_pages_in(sample: bytes, size: int) -> int:
    """How many pages would make sense at this size. The file's own word for it may be damaged."""
    headers = (_PAGE_HEADER.unpack_from(sample, at) for at in range(size, len(sample) - size + 1, size))
    return sum(kind in _KINDS and 8 + 2 * count <= (start or 65536) <= size for kind, _, count, start, _ in headers)
