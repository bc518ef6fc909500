"""The oldest macOS that a program or library says it runs on."""

import struct
from pathlib import Path

Version = tuple[int, int]

_PROCESSORS = {"x86_64": 0x01000007, "arm64": 0x0100000C}
_UNIVERSAL, _SINGLE = b"\xca\xfe\xba\xbe", b"\xcf\xfa\xed\xfe"
_HEADER_SIZE = 32
# For each load command that states it, where in the command it stands: LC_BUILD_VERSION and LC_VERSION_MIN_MACOSX.
_VERSION_AT = {0x32: 12, 0x24: 8}


def oldest_macos(path: Path, processor: str) -> Version | None:
    """None if the file holds no code for that processor."""
    content = path.read_bytes()
    starts = [0]
    if content.startswith(_UNIVERSAL):
        (count,) = struct.unpack_from(">I", content, 4)
        starts = [struct.unpack_from(">5I", content, 8 + 20 * place)[2] for place in range(count)]
    for start in starts:
        if content.startswith(_SINGLE + struct.pack("<I", _PROCESSORS[processor]), start):
            return _stated_version(content, start)
    return None


def _stated_version(content: bytes, start: int) -> Version | None:
    (commands,), at = struct.unpack_from("<I", content, start + 16), start + _HEADER_SIZE
    for _ in range(commands):
        kind, size = struct.unpack_from("<2I", content, at)
        if kind in _VERSION_AT:
            _patch, minor, major = struct.unpack_from("<BBH", content, at + _VERSION_AT[kind])
            return major, minor
        at += size
    return None
