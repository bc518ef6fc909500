"""The few verified backups that Rundown keeps unasked, in a folder beside the library."""

import re
import shutil
import sqlite3
from collections import Counter
from contextlib import suppress
from datetime import datetime
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from rundown_engine.library import drafts
from rundown_engine.library.database import StoreError, explained
from rundown_engine.library.progress import Report, ignore
from rundown_engine.library.verification import write_verified_copy

SUFFIX = ".rundown"
BUDGET_BYTES = 500_000_000
"""For all of them together. The newest of each reason stays even so."""
SPARE_BYTES = 100_000_000
"""A daily backup must leave this much of the disk free for the library itself."""

_FOLDER = "backups"
_STAMP = "%Y%m%d-%H%M%S"


class Reason(StrEnum):
    DAILY = "daily"
    UPGRADE = "before-upgrade"
    DAMAGE = "before-damage"
    """The newest when a repair fell short. Daily backups of the poorer library must not push it out."""


_MOST_KEPT = {Reason.DAILY: 3, Reason.UPGRADE: 1, Reason.DAMAGE: 2}


class Backup(NamedTuple):
    made_at: datetime
    reason: Reason
    path: Path


def listed(library: Path) -> list[Backup]:
    """The newest first. Other files in the folder are the player's own, and are never touched."""
    name = re.compile(rf"{re.escape(library.stem)}-(\d{{8}}-\d{{6}})-({'|'.join(Reason)}){re.escape(SUFFIX)}")
    found = []
    for path in library.with_name(_FOLDER).glob(f"*{SUFFIX}"):
        with suppress(ValueError):
            if match := name.fullmatch(path.name):
                found.append(Backup(datetime.strptime(match[1], _STAMP), Reason(match[2]), path))
    return sorted(found, reverse=True)


def is_due(library: Path, now: datetime) -> bool:
    return not any(each.made_at.date() == now.date() and each.reason is Reason.DAILY for each in listed(library))


def make(connection: sqlite3.Connection, library: Path, reason: Reason, now: datetime, report: Report = ignore) -> Path:
    """Older ones are removed only once the new one has been checked."""
    new = _named(library, reason, now)
    with explained(library):
        if reason is Reason.DAILY and shutil.disk_usage(library.parent).free < library.stat().st_size + SPARE_BYTES:
            raise StoreError(f"There is no room for a backup in {library.parent}.")
        with drafts.scratch_folder(library) as folder:
            write_verified_copy(connection, library, folder / "backup", report)
            new.path.parent.mkdir(exist_ok=True)
            drafts.put_in_place(folder / "backup", new.path)
    with suppress(OSError):  # They go the next time.
        _prune(library, new)
    return new.path


def protect_newest(library: Path) -> None:
    for newest in listed(library)[:1]:
        with suppress(OSError):
            newest.path.rename(_named(library, Reason.DAMAGE, newest.made_at).path)


def _named(library: Path, reason: Reason, made_at: datetime) -> Backup:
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
