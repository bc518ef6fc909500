"""The whole library in one file, and back."""

import shutil
import sqlite3
import tempfile
from collections.abc import Callable
from contextlib import closing, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from rundown_engine.library.database import DamagedStoreError, NewerStoreError, StoreError, explained
from rundown_engine.library.exporting import draft_of
from rundown_engine.library.store import Store

SUFFIX = ".rundown"
_SQLITE_SIGN = b"SQLite format 3\0"


class _CancelledError(Exception):
    pass


def back_up(store: Store, path: Path, go_on: Callable[[float], bool] = lambda _: True) -> bool:
    """False if `go_on` stopped it, which leaves no file."""

    def report(fraction: float) -> None:
        if not go_on(fraction):
            raise _CancelledError

    with suppress(_CancelledError), draft_of(path, store) as draft:
        with explained(path), closing(sqlite3.connect(draft)) as copy:
            store.copy_to(copy, report)
            copy.execute("PRAGMA journal_mode = DELETE")  # So that it is one file, also while it is read.
        draft.replace(path.resolve())
        return True
    return False


def restore(store: Store, path: Path, check: Callable[[Store], object] = bool) -> Path:
    """Replace the library, after backing it up beside itself. Returns where. `check` may refuse the backup."""
    with (
        explained(store.path),
        tempfile.TemporaryDirectory(dir=store.path.parent) as folder,
        closing(_opened_copy(path, Path(folder, store.path.name))) as incoming,
    ):
        check(incoming)
        stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
        names = (store.path.with_name(f"before-restore-{stamp}-{attempt}{SUFFIX}") for attempt in count(1))
        kept = next(name for name in names if not name.exists())
        back_up(store, kept)
        store.copy_from(incoming)
    return kept


def _opened_copy(path: Path, copy: Path) -> Store:
    """Opening brings a library up to this version, which must not happen to the backup itself."""
    try:
        with path.open("rb") as file:
            if file.read(len(_SQLITE_SIGN)) != _SQLITE_SIGN:
                raise StoreError(f"{path} is not a Rundown backup. Your library is unchanged.")
        shutil.copyfile(path, copy)
    except OSError as error:
        raise StoreError(f"{path} cannot be restored: {error.strerror}. Your library is unchanged.") from error
    incoming = None
    try:
        incoming = Store(copy, repairs=False)
        if incoming.rows("PRAGMA quick_check") != [("ok",)]:
            raise DamagedStoreError
    except StoreError as error:
        if incoming:
            incoming.close()
        cause = (
            "comes from a newer version of Rundown"
            if isinstance(error, NewerStoreError)
            else "is damaged, or no backup of Rundown’s"
        )
        raise StoreError(f"{path} {cause}. Your library is unchanged.") from error
    return incoming
