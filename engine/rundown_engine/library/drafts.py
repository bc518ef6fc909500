"""Files that are still being written, and clearing away those whose writer was killed."""

import os
import shutil
import sqlite3
import sys
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from rundown_engine.ids import new_id

SIDE_FILES = ("-wal", "-shm", "-journal")
_FOLDER = "unfinished"
_CLAIM = "claim"


@contextmanager
def scratch_folder(library: Path, draft_elsewhere: Path | None = None) -> Iterator[Path]:
    """On the library's disk, so that a finished file can be renamed into place.

    Its claim is a small database that stays locked until the block ends. The system lifts the lock of a process that
    dies, so `clear_abandoned` can tell on every system whether the folder is still in use.
    """
    folder = library.with_name(_FOLDER) / new_id()
    try:
        folder.mkdir(parents=True)
        with closing(sqlite3.connect(folder / _CLAIM, isolation_level=None)) as claim:
            claim.executescript("PRAGMA locking_mode = EXCLUSIVE; PRAGMA synchronous = OFF; CREATE TABLE drafts (path)")
            if draft_elsewhere:
                claim.execute("INSERT INTO drafts VALUES (?)", (bytes(draft_elsewhere),))
            yield folder
    finally:
        _remove_folder(folder)


@contextmanager
def cleared_after_a_kill(draft: Path, library: Path) -> Iterator[None]:
    """For a draft outside the data folder."""
    with ExitStack() as stack:
        with suppress(OSError, sqlite3.Error):  # A backup to another disk matters most when the library's is full.
            stack.enter_context(scratch_folder(library, draft))
        stack.callback(_remove_side_files, draft)
        yield


def clear_abandoned(library: Path) -> None:
    for folder in list(library.with_name(_FOLDER).glob("*")):
        try:
            with closing(sqlite3.connect(folder / _CLAIM, timeout=0)) as claim:
                drafts = [Path(os.fsdecode(path)) for (path,) in claim.execute("SELECT path FROM drafts")]
        except sqlite3.Error as error:
            if error.sqlite_errorcode == sqlite3.SQLITE_BUSY:
                continue
            drafts = []
        for draft in drafts:
            if draft.match(".rundown-*.part"):  # Whatever a claim says, nothing but a draft is deleted.
                with suppress(OSError):
                    _remove_side_files(draft)
                    draft.unlink()
        _remove_folder(folder)


def put_in_place(draft: Path, target: Path) -> None:
    """Even after a power cut, `target` is the old file or the whole of the new one."""
    with draft.open("r+b") as file:
        _sync(file.fileno())
    draft.replace(target)
    if sys.platform != "win32":
        with suppress(OSError):  # Not every file system can do this for a folder.
            folder = os.open(target.parent, os.O_RDONLY)
            try:
                _sync(folder)
            finally:
                os.close(folder)


def _sync(descriptor: int) -> None:
    os.fsync(descriptor)
    if sys.platform == "darwin":  # There, `fsync` leaves the data in the drive's own cache.
        import fcntl

        with suppress(OSError):  # Not every file system can do more.
            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)


def unused_name(folder: Path, stem: str, suffix: str) -> Path:
    """As `STEM-DATE-TIME-N.SUFFIX`."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    names = (folder / f"{stem}-{stamp}-{attempt}{suffix}" for attempt in count(1))
    return next(name for name in names if not name.exists())


def _remove_side_files(draft: Path) -> None:
    for suffix in SIDE_FILES:
        with suppress(OSError):
            Path(f"{draft}{suffix}").unlink()


def _remove_folder(folder: Path) -> None:
    shutil.rmtree(folder, ignore_errors=True)
    with suppress(OSError):  # Other work has a folder in it.
        folder.parent.rmdir()
