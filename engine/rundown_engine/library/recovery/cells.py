"""The bytes of one SQLite row. See sqlite.org/fileformat.html, section 2.1."""

import struct
from functools import lru_cache

Value = int | float | str | bytes | None
Layout = list[tuple[int, int, int]]
"""Each value's kind, and where in the row it starts and ends."""

_FLOAT = 7
_CONSTANTS = {0: None, 8: 0, 9: 1}
_SIZES = {0: 0, 1: 1, 2: 2, 3: 3, 4: 4, 5: 6, 6: 8, _FLOAT: 8, 8: 0, 9: 0}
_FIRST_BLOB = 12


class BadCellError(Exception):
    """These bytes are no row."""


def varint(data: bytes, at: int) -> tuple[int, int]:
    """The number, and where it ends.

    >>> varint(bytes([0x81, 0x01]), 0)
    (129, 2)
    """
    number = 0
    for place, byte in enumerate(data[at : at + 9], 1):
        if place == 9:
            number = number << 8 | byte
            return number - (number >> 63 << 64), at + 9
        number = number << 7 | byte & 0x7F
        if byte < 0x80:
            return number, at + place
    raise BadCellError


@lru_cache(maxsize=4096)
def _layout(header: bytes, size: int) -> Layout:
    places, at, end = [], varint(header, 0)[1], len(header)
    while at < len(header) and end <= size:
        kind, at = varint(header, at)
        if kind < _FIRST_BLOB and kind not in _SIZES:
            raise BadCellError
        start, end = end, end + _SIZES.get(kind, (kind - _FIRST_BLOB) // 2)
        places.append((kind, start, end))
    if end != size:
        raise BadCellError
    return places


def layout_of(start: bytes, size: int) -> Layout:
    """A row states its size, and the size of each value. Bytes that are no row hardly ever make the two agree."""
    header_size, _ = varint(start, 0)
    if not 1 < header_size <= len(start):
        raise BadCellError
    return _layout(start[:header_size], size)


def values_of(payload: bytes, layout: Layout) -> list[Value]:
    """
    >>> payload = bytes([4, 0, 1, 17, 7]) + b"As"
    >>> values_of(payload, layout_of(payload, 7))
    [None, 7, 'As']
    """
    values: list[Value] = []
    for kind, start, end in layout:
        if kind in _CONSTANTS:
            values.append(_CONSTANTS[kind])
        elif kind < _FLOAT:
            values.append(int.from_bytes(payload[start:end], signed=True))
        elif kind == _FLOAT:
            values.append(struct.unpack(">d", payload[start:end])[0])
        else:
            values.append(payload[start:end].decode(errors="replace") if kind & 1 else payload[start:end])
    return values
