"""Every text in the files, folders and zips that a player names."""

import io
import lzma
import os
import shutil
import stat
import tempfile
import zipfile
import zlib
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from pathlib import Path, PurePosixPath
from typing import IO, NamedTuple

from rundown_engine.history.formats import limits
from rundown_engine.history.formats.growing import Follower, Growing, Stage
from rundown_engine.history.formats.limits import MEGABYTE
from rundown_engine.history.formats.reading import Found, Piece, Refused, Unread, fault, split_any
from rundown_engine.history.formats.text import FileError, blocks, decoded

_ZIP_SIGNS = (b"PK\x03\x04", b"PK\x05\x06")
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, lzma.LZMAError, EOFError, NotImplementedError, ValueError)
_PASTED_AT_A_TIME = 256 * 1024
_LITTER = {".DS_Store", "Thumbs.db", "desktop.ini", "__MACOSX"}


class Pasted(NamedTuple):
    text: str


Source = Path | Pasted | Growing


class Reader:
    """Iterates over the hands of its sources in order, and knows how far it has come."""

    def __init__(self, sources: Sequence[Source], own_names: Sequence[str] = ()) -> None:
        """`own_names` are the player's, for logs that do not say whose they are."""
        self._sources, self._own_names = sources, own_names
        self.followed: dict[Path, Follower] = {}
        """What became of each `Growing` file."""
        self._bytes_in_all = self._bytes_done = self._unpacked = 0
        self._position: Callable[[], int] = int

    @property
    def fraction(self) -> float:
        return min(1, (self._bytes_done + self._position()) / max(1, self._bytes_in_all))

    def __iter__(self) -> Iterator[tuple[str, Found | Refused]]:
        return ((name, piece.read() if isinstance(piece, Unread) else piece) for name, piece in self.pieces())

    def pieces(self) -> Iterator[Piece]:
        sized = [(each, _size(each)) for source in self._sources for each in _expanded(source)]
        self._bytes_in_all = sum(size for _, size in sized)
        for source, size in sized:
            self._unpacked = 0
            if isinstance(source, Growing):
                follower = self.followed[source.path] = Follower(source)
                yield from follower.sifted(self._with_errors(source, size, follower))
            else:
                yield from self._with_errors(source, size)
            self._position = int
            self._bytes_done += size

    def _with_errors(self, source: Source, size: int, follower: Follower | None = None) -> Iterator[Piece]:
        name = "pasted text" if isinstance(source, Pasted) else str(_path(source))
        try:
            yield from self._source(name, source, size, follower)
        except OSError as error:
            if follower:
                follower.could_be_read = False
            yield name, Refused(1, f"cannot be read: {error.strerror or error}")
        except FileError as error:
            yield name, Refused(error.line, str(error))
        except Exception as error:
            yield name, Refused(1, fault(error))

    def _source(self, name: str, source: Source, size: int, follower: Follower | None) -> Iterator[Piece]:
        _check_size(size)
        if isinstance(source, Pasted):
            text = source.text.encode(errors="replace").decode()  # The clipboard may hold half a character.
            lines = io.StringIO(text, newline="")
            self._position = lines.tell
            pieces = blocks(iter(partial(lines.read, _PASTED_AT_A_TIME), ""))
            yield from ((name, piece) for piece in split_any(pieces, self._own_names))
            return
        if _path(source).is_dir():
            next(_path(source).iterdir(), None)  # Raises where the folder may not be listed.
            raise FileError("is a folder with no files")
        with _path(source).open("rb") as opened:
            file = opened if opened.seekable() else _read_whole(opened)
            self._position = lambda: size if file.closed else file.tell()
            if follower and not _is_zip(file):
                yield from ((name, piece) for piece in follower.split(file, self._own_names))
                return
            if follower and zipfile.is_zipfile(file):  # Its index is written last.
                follower.stage = Stage.AT_REST
                file.seek(0)
            elif follower:
                raise FileError("is a damaged zip")
            yield from self._file(name, file, depth=0)

    def _file(self, name: str, file: IO[bytes], depth: int) -> Iterator[Piece]:
        if not _is_zip(file):
            yield from ((name, piece) for piece in split_any(blocks(decoded(file)), self._own_names))
        elif depth >= limits.MAX_ZIP_DEPTH:
            raise FileError(f"lies within more than {limits.MAX_ZIP_DEPTH} zips")
        elif depth:
            with tempfile.TemporaryFile() as copy:  # Each seek in a packed file would unpack it from the start.
                shutil.copyfileobj(file, copy)
                yield from self._zip(name, copy, depth)
        else:
            yield from self._zip(name, file, depth)

    def _zip(self, name: str, file: IO[bytes], depth: int) -> Iterator[Piece]:
        try:
            archive = zipfile.ZipFile(file)
        except _ZIP_ERRORS as error:
            raise FileError("is a damaged zip") from error
        if len(archive.filelist) > limits.MAX_ZIP_ENTRIES:
            raise FileError(f"is a zip of more than {limits.MAX_ZIP_ENTRIES:,} files")
        entries = [entry for entry in archive.filelist if entry.file_size or not entry.filename.endswith("/")]
        entries = [entry for entry in entries if not is_litter(PurePosixPath(entry.filename).parts)]
        self._unpacked += sum(entry.file_size for entry in entries)
        if self._unpacked > limits.MAX_ZIP_BYTES:
            raise FileError(f"is a zip that unpacks to more than {limits.MAX_ZIP_BYTES // MEGABYTE:,} MB")
        if not entries:
            raise FileError("is a zip with no files")
        for entry in entries:
            inner = f"{name}/{entry.filename}"
            try:
                _check_size(entry.file_size)
                if entry.flag_bits & 1:
                    raise FileError("is locked with a password")
                with archive.open(entry) as unpacked:
                    yield from self._file(inner, unpacked, depth + 1)
            except FileError as error:
                yield inner, Refused(error.line, str(error))
            except (*_ZIP_ERRORS, OSError) as error:
                yield inner, Refused(1, f"cannot be unpacked: {error}")


def _path(source: Path | Growing) -> Path:
    return source.path if isinstance(source, Growing) else source


def _read_whole(pipe: IO[bytes]) -> IO[bytes]:
    data = pipe.read(limits.MAX_FILE_BYTES + 1)
    _check_size(len(data))
    return io.BytesIO(data)


def _is_zip(file: IO[bytes]) -> bool:
    start = file.read(4)
    file.seek(0)
    return start in _ZIP_SIGNS


def _check_size(size: int) -> None:
    if size > limits.MAX_FILE_BYTES:
        raise FileError(f"is larger than {limits.MAX_FILE_BYTES // MEGABYTE} MB")


def is_litter(parts: Iterable[str]) -> bool:
    """What file managers leave behind."""
    return any(part in _LITTER or part.startswith("._") for part in parts)


def _size(source: Source) -> int:
    if isinstance(source, Pasted):
        return len(source.text)
    try:
        return _path(source).stat().st_size
    except OSError:
        return 0  # Opening it will name the cause.


def _expanded(source: Source) -> list[Source]:
    """A folder's files, by name. A folder that gives none stands for itself, so that it is reported."""
    if not isinstance(source, Path) or not os.path.isdir(source):  # noqa: PTH112 - Path.is_dir can raise.
        return [source]
    found: list[Path] = []

    def unlisted(error: OSError) -> None:
        found.append(Path(error.filename))

    for folder, _, names in os.walk(source, onerror=unlisted):
        paths = (Path(folder, name) for name in names)
        found.extend(path for path in paths if not (is_litter(path.relative_to(source).parts) or _is_special(path)))
    return [*sorted(found)] or [source]


def _is_special(path: Path) -> bool:
    """A pipe or a device would never end."""
    try:
        return not stat.S_ISREG(path.stat().st_mode)
    except OSError:
        return False
