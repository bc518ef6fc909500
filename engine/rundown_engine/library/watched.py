"""What the library keeps of watched folders: which they are, and what has been read of each file."""

import zlib
from collections import defaultdict
from collections.abc import Collection, Mapping
from dataclasses import dataclass, field, replace

from rundown_engine.documents import DocumentKind
from rundown_engine.errors import NewerStoreError, StoreError
from rundown_engine.library.store import Store

# A folder may hold 100,000 files. In one document, all of them would be written again for each new hand.
_PARTS = 64


@dataclass(frozen=True, slots=True)
class WatchedFolder:
    path: str
    site: str = ""
    seen_until: float = 0
    """The player has been shown the skips and questions that appeared up to this time."""


@dataclass(frozen=True, slots=True)
class WatchedFolders:
    folders: tuple[WatchedFolder, ...] = ()


@dataclass(frozen=True, slots=True)
class Skip:
    line: int
    reason: str
    inner_name: str = ""
    """What follows the file's own name, for a file in a zip."""


@dataclass(frozen=True, slots=True)
class OwnerQuestion:
    """As `importing.WhoseCards`."""

    candidates: tuple[str, ...]
    hands: int
    inner_name: str = ""


@dataclass(frozen=True, slots=True)
class ReadFile:
    size: int = -1
    modified_ns: int = 0
    stage: int = 0
    """The `growing.Stage` up to which there is nothing more to take from it."""
    fingerprints: bytes = b""
    """The fingerprints of the hands imported from it, end to end."""
    skips: tuple[Skip, ...] = ()
    questions: tuple[OwnerQuestion, ...] = ()
    noticed_at: float = 0
    """When its last new skip or question appeared."""
    readers: int = 0
    """The `watching.READERS_VERSION` that it was read with."""


@dataclass(frozen=True, slots=True)
class ReadFiles:
    by_path: dict[str, ReadFile] = field(default_factory=dict)


WATCHED_FOLDERS = DocumentKind("watched folders", 1, WatchedFolders)
READ_FILES = DocumentKind("read files", 1, ReadFiles)


def read_files(store: Store, paths: Collection[str] | None = None) -> dict[str, ReadFile]:
    """All of them, or at least those with these paths."""
    parts = range(_PARTS) if paths is None else {_part_of(path) for path in paths}
    return {path: file for part in parts for path, file in _read_part(store, part).items()}


def note_read(store: Store, changes: Mapping[str, ReadFile | None]) -> None:
    """None forgets a file."""
    by_part: dict[int, dict[str, ReadFile | None]] = defaultdict(dict)
    for path, file in changes.items():
        by_part[_part_of(path)][path] = file
    with store.transaction():
        for part, changed in by_part.items():
            files = {path: file for path, file in {**_read_part(store, part), **changed}.items() if file}
            if files:
                store.put(_kind_of(part).write(ReadFiles(files)))
            else:
                store.remove(_kind_of(part).name)


def _part_of(path: str) -> int:
    return zlib.crc32(path.encode()) % _PARTS


def _kind_of(part: int) -> DocumentKind[ReadFiles]:
    return replace(READ_FILES, name=f"{READ_FILES.name} {part}")


def _read_part(store: Store, part: int) -> dict[str, ReadFile]:
    """The files of a damaged part are simply read again."""
    kind = _kind_of(part)
    document = store.document(kind.name)
    try:
        return kind.read(document).by_path if document else {}
    except NewerStoreError:
        raise
    except StoreError:
        return {}
