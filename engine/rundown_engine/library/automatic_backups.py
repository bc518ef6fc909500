"""The few verified backups that Rundown keeps unasked, in a folder beside the library."""

import re
import shutil
import sqlite3
from collections import Counter
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from math import ceil
from pathlib import Path
from typing import NamedTuple

from rundown_engine.errors import StoreError
from rundown_engine.library import drafts
from rundown_engine.library.database import explained
from rundown_engine.library.verification import write_verified_copy
from rundown_engine.progress import Progress

SUFFIX = ".rundown"
BUDGET_BYTES = 500_000_000
"""For all of them together. The newest of each reason stays even so."""
SPARE_BYTES = 8_000_000
"""A daily backup leaves this much of the disk free for the library to grow, or a smaller library's own size."""

_FOLDER = "backups"
_STAMP = "%Y%m%d-%H%M%S"


class BackupReason(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    DAMAGE = "before-damage"
    """The one that holds what a repair could not save."""


_MOST_KEPT = {BackupReason.DAILY: 3, BackupReason.UPGRADE: 1, BackupReason.DAMAGE: 2}


class Backup(NamedTuple):
    made_at: datetime
    reason: BackupReason
    path: Path


def listed(library: Path) -> list[Backup]:
    """The newest first. Other files in the folder are the player's own, and are never touched."""
    name = re.compile(rf"{re.escape(library.stem)}-(\d{{8}}-\d{{6}})-({'|'.join(BackupReason)}){re.escape(SUFFIX)}")
    found = []
    for path in library.with_name(_FOLDER).glob(f"*{SUFFIX}"):
        with suppress(ValueError):
            if match := name.fullmatch(path.name):
                found.append(Backup(datetime.strptime(match[1], _STAMP), BackupReason(match[2]), path))
    return sorted(found, reverse=True)


def is_due(library: Path, now: datetime) -> bool:
    return not any(each.made_at.date() == now.date() and each.reason is BackupReason.DAILY for each in listed(library))


def has_anything_to_keep(connection: sqlite3.Connection, library: Path) -> bool:
    """Whether the library holds more than settings."""
    query = (
        "SELECT 1 FROM hands WHERE deleted = 0 UNION ALL SELECT 1 FROM tournament_summaries "
        "UNION ALL SELECT 1 FROM documents WHERE name != 'settings' LIMIT 1"
    )
    with explained(library):
        return bool(connection.execute(query).fetchall())


def make(
    connection: sqlite3.Connection, library: Path, reason: BackupReason, now: datetime, progress: Progress | None = None
) -> Path:
    """Older ones are removed only once the new one has been checked."""
    new = _named(library, reason, now)
    with explained(library):
        if reason is BackupReason.DAILY:
            _make_room(connection, library)
        with drafts.scratch_folder(library) as folder:
            write_verified_copy(connection, library, folder / "backup", progress or Progress())
            new.path.parent.mkdir(exist_ok=True)
            drafts.put_in_place(folder / "backup", new.path)
    with suppress(OSError):  # They go the next time.
        _prune(library, new)
    return new.path


def _make_room(connection: sqlite3.Connection, library: Path) -> None:
    """Older daily backups go, if that is enough. The newest stays until the next has been checked."""
    ((size,),) = connection.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size")
    lacking = size + min(size, SPARE_BYTES) - shutil.disk_usage(library.parent).free
    older = [each.path for each in listed(library) if each.reason is BackupReason.DAILY][1:]
    if lacking > (can_go := sum(path.stat().st_size for path in older)):
        megabytes = ceil((lacking - can_go) / 1e6)
        raise StoreError(f"There is no room for it in {library.parent}, which needs {megabytes:,} MB more.")
    while lacking > 0:
        lacking -= older[-1].stat().st_size
        older.pop().unlink()


def protect(library: Path, backup: Backup) -> Backup:
    """So that daily backups do not push it out."""
    protected = _named(library, BackupReason.DAMAGE, backup.made_at)
    with suppress(OSError):
        backup.path.replace(protected.path)
        return protected
    return backup


def _named(library: Path, reason: BackupReason, made_at: datetime) -> Backup:
    return Backup(made_at, reason, library.with_name(_FOLDER) / f"{library.stem}-{made_at:{_STAMP}}-{reason}{SUFFIX}")


def _prune(library: Path, new: Backup) -> None:
    # The new one comes first by name, since a clock that was set back would date it before the others.
    backups = [new, *(each for each in listed(library) if each.path != new.path)]
    firsts = {each.reason: each for each in reversed(backups)}
    kept, used = Counter(firsts.keys()), sum(each.path.stat().st_size for each in firsts.values())
    for each in backups:
        if each is firsts[each.reason]:
            continue
        size = each.path.stat().st_size
        if kept[each.reason] < _MOST_KEPT[each.reason] and used + size <= BUDGET_BYTES:
            kept[each.reason] += 1
            used += size
        else:
            each.path.unlink()
