"""Text files as people really save them."""

import codecs
from pathlib import Path

from rundown_engine.errors import InvalidInputError

MAX_FILE_BYTES = 256 * 1024 * 1024


def read_text(path: Path) -> str:
    """A file's text with `\\n` line ends, from UTF-8, UTF-16 or cp1252, with or without a byte-order mark."""
    try:
        with path.open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except OSError as error:
        raise InvalidInputError(f"cannot be read: {error.strerror}") from error
    if len(data) > MAX_FILE_BYTES:
        raise InvalidInputError(f"is larger than {MAX_FILE_BYTES >> 20} MB")
    return _decode(data).replace("\ufeff", "").replace("\r\n", "\n").replace("\r", "\n")


def _decode(data: bytes) -> str:
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encodings = ["utf-16"]
    elif b"\0" in data[:2]:  # Hand files open with an ASCII character, which UTF-16 pads with a zero byte.
        encodings = ["utf-16-be" if data[0] == 0 else "utf-16-le"]
    else:
        encodings = ["utf-8", "cp1252"]
    for encoding in encodings:
        try:
            return data.decode(encoding)
        except UnicodeDecodeError:
            continue
    raise InvalidInputError("is not a text file")
