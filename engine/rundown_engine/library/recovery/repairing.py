"""Replacing a damaged library with a repaired one, so that a kill or a full disk at any moment loses nothing.

The repair is built in a scratch folder and checked. Renaming it to `NAME.repaired` is the point of no return: before
that the next start repairs again, and after it the next start finishes the swap.
"""

from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

from rundown_engine.errors import DamagedStoreError, NewerStoreError, StoreError
from rundown_engine.library import automatic_backups, database, document_rows, drafts, verification
from rundown_engine.library.database import explained
from rundown_engine.library.recovery import backup_offer
from rundown_engine.library.recovery.outcome import REPAIR, Repair
from rundown_engine.library.recovery.write_ahead_log import WriteAheadLog
from rundown_engine.progress import Progress


def has_broken_log(path: Path) -> bool:
    """Ask before SQLite opens the library, which would throw away all that follows the damage."""
    return WriteAheadLog(path).is_broken()


def refuse_if_lost(path: Path) -> None:
    """A library that was there once must not be started afresh as if it were a first run."""
    if _ready(path).exists():
        raise database.damaged(path)
    if not path.exists() and (Path(f"{path}-wal").exists() or automatic_backups.listed(path)):
        raise DamagedStoreError(f"The library {path} is missing.")


def repair(path: Path, progress: Progress, cores: int = 1) -> Path | None:
    """Returns where the damaged file is kept, if there was one. No connection to it may be open."""
    from rundown_engine.library.recovery.rebuilding import rebuild  # It loads the rules of play and every format.

    if _ready(path).exists():
        return finish(path)
    progress.checkpoint(0)
    try:
        with explained(path), drafts.scratch_folder(path) as folder:
            before, draft = _stamps(path), folder / path.name
            with closing(database.bare_connection(draft)) as fresh:
                fresh.executescript("PRAGMA journal_mode = MEMORY; PRAGMA synchronous = OFF")
                outcome = rebuild(path, fresh, progress.part(0, 0.9), cores)
                if any(before):
                    outcome = replace(outcome, kept_as=database.name_for_damaged(path).name)
                verification.verify(fresh, path, progress.part(0.9, 1))
                with fresh:
                    backup_offer.store_report(fresh, path, outcome)
            if _stamps(path) != before:
                raise StoreError("Another program is writing to it.")
            drafts.put_in_place(draft, _ready(path))
    except NewerStoreError:
        raise
    except StoreError as error:
        raise StoreError(
            f"Your library is damaged and could not be repaired, so it is left as it is. {error}"
        ) from error
    return finish(path)


def finish(path: Path) -> Path | None:
    """Swap in a repair that is ready, if there is one. Returns where the damaged file is kept."""
    with explained(path):
        if not _ready(path).exists():
            return None
        kept_as = _outcome_in(_ready(path)).kept_as
        aside = database.set_aside(path, path.with_name(kept_as) if kept_as else None)
        drafts.put_in_place(_ready(path), path)
    return aside if aside.exists() else None


def _outcome_in(repaired: Path) -> Repair:
    with suppress(StoreError), explained(repaired), closing(database.bare_connection(repaired)) as connection:
        if document := document_rows.read(connection, REPAIR.name):
            return REPAIR.read(document)
    return Repair(0)


def _ready(path: Path) -> Path:
    return path.with_name(f"{path.name}.repaired")


def _stamps(path: Path) -> list[tuple[int, int] | None]:
    files = (path, Path(f"{path}-wal"))
    return [(file.stat().st_size, file.stat().st_mtime_ns) if file.exists() else None for file in files]
