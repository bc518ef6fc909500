"""The whole library in one file, and back."""

import shutil
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path

from rundown_engine.errors import DamagedStoreError, NewerStoreError, StoreError
from rundown_engine.library import database, drafts
from rundown_engine.library.automatic_backups import SUFFIX
from rundown_engine.library.database import explained
from rundown_engine.library.exporting import draft_of
from rundown_engine.library.recovery.outcome import REPAIR
from rundown_engine.library.store import Store
from rundown_engine.library.verification import make_one_file, write_verified_copy
from rundown_engine.progress import Cancelled, Progress

_SQLITE_SIGN = b"SQLite format 3\0"


def back_up(
    store: Store,
    path: Path,
    progress: Progress | None = None,
    amend: Callable[[Store], object] | None = None,
) -> bool:
    """False if it was cancelled. That leaves no file, and nor does a library that turns out to be damaged.

    `amend` writes to the copy what the library itself could not take.
    """
    with suppress(Cancelled), draft_of(path, store) as draft:
        with explained(path):
            write_verified_copy(store.connection, store.path, draft, progress or Progress())
            if amend:
                with closing(Store(draft, repairs=False)) as copy:
                    amend(copy)
                    make_one_file(copy.connection)
            drafts.put_in_place(draft, path.resolve())
        return True
    return False


def restore(
    store: Store, path: Path, check: Callable[[Store], object] | None = None, progress: Progress | None = None
) -> Path:
    """Replace the library, after keeping it beside itself. Returns where. `check` may refuse the backup."""
    progress = progress or Progress()
    with opened_backup(path, store, progress.part(0, 0.6), check) as incoming:
        kept = drafts.unused_name(store.path.parent, "before-restore", SUFFIX)
        try:
            back_up(store, kept)
        except DamagedStoreError:
            store.recover()
            back_up(store, kept)
        store.copy_from(incoming, progress.part(0.8, 1))
    return kept


@contextmanager
def opened_backup(
    path: Path, store: Store, progress: Progress, check: Callable[[Store], object] | None = None
) -> Iterator[Store]:
    """A checked copy of it: opening brings a library up to this version, which must not happen to the backup itself."""
    library = store.path
    with explained(library), drafts.scratch_folder(library) as folder, ExitStack() as stack:
        copy = folder / library.name
        _copy_file(path, copy, library)
        try:
            # A `Store` would back it up before migrating it.
            database.connect(copy, progress.part(0, 0.5), cores=store.cores).close()
            incoming = stack.enter_context(closing(Store(copy, repairs=False)))
            incoming.verify(progress.part(0.5, 1))
            if check:
                check(incoming)
        except NewerStoreError as error:
            raise StoreError(f"{path} comes from a newer version of Rundown. Your library is unchanged.") from error
        except (DamagedStoreError, database.RefusedError) as error:
            raise StoreError(f"{path} is damaged, or no backup of Rundown’s. Your library is unchanged.") from error
        incoming.remove(REPAIR.name)  # That news was for the day on which the backup was made.
        yield incoming


def _copy_file(path: Path, copy: Path, library: Path) -> None:
    try:
        if path.samefile(library):
            raise StoreError(f"{path} is the library itself, not a backup of it.")
        with path.open("rb") as file:
            if file.read(len(_SQLITE_SIGN)) != _SQLITE_SIGN:
                raise StoreError(f"{path} is not a Rundown backup. Your library is unchanged.")
        shutil.copyfile(path, copy)
    except OSError as error:
        raise StoreError(f"{path} cannot be restored: {error.strerror}. Your library is unchanged.") from error
