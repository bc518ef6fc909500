"""Choosing the backup that can make up for a loss. It is chosen at once, as any later one would have the loss in it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from rundown_engine.documents import Document, DocumentKind
from rundown_engine.errors import NewerStoreError, StoreError
from rundown_engine.library import automatic_backups, database, document_rows
from rundown_engine.library.automatic_backups import Backup, BackupReason
from rundown_engine.library.recovery.lost_documents import names_in, would_be_missed
from rundown_engine.library.recovery.outcome import REPAIR, Repair
from rundown_engine.table.saved import SAVED_GAME


def offered_backup(library: Path, repair: Repair) -> Backup | None:
    if not repair.fell_short or repair.backup == "":
        return None
    backups = automatic_backups.listed(library)
    named = [each for each in backups if each.path.name == repair.backup]
    return next(iter(named or [each for each in backups if each.reason is BackupReason.DAMAGE]), None)


def can_be_filled_in(name: str) -> bool:
    """An old saved game would deal again hands that have been played since."""
    return would_be_missed(name) and name != SAVED_GAME.name


def store_report(repaired: sqlite3.Connection, library: Path, repair: Repair) -> None:
    """With the newest backup that opens, if that can help. It also knows documents that have left no trace."""
    repair = replace(repair, backup="")
    for backup in automatic_backups.listed(library) if repair.fell_short else ():
        with suppress(StoreError), _opened(backup) as connection:
            missing = set(filter(can_be_filled_in, names_in(connection) - names_in(repaired)))
            if "documents" in repair.incomplete:
                repair = replace(repair, documents=tuple(sorted({*repair.documents, *missing})))
            can_help = missing & {*repair.documents} or replace(repair, documents=()).fell_short
            chosen = backup if can_help else None
            break
    else:
        chosen = None
    _store(repaired, library, repair, chosen)


def report_if_unreadable(connection: sqlite3.Connection, library: Path, kind: DocumentKind[Any]) -> bool:
    """If a backup has a readable copy of a document that the library cannot read, set it aside and report the loss."""
    document = document_rows.read(connection, kind.name)
    if document is None or not can_be_filled_in(kind.name) or _is_readable(kind, document):
        return False
    for backup in automatic_backups.listed(library):
        copy = None
        with suppress(StoreError), _opened(backup) as opened:
            copy = document_rows.read(opened, kind.name)
        if copy and copy.version in range(kind.version + 1) and _is_readable(kind, copy):
            with connection:
                document_rows.set_aside(connection, kind.name)
                _store(connection, library, Repair(0, documents=(kind.name,), is_file_sound=True), backup)
            return True
    return False


def _store(connection: sqlite3.Connection, library: Path, repair: Repair, backup: Backup | None) -> None:
    """An offer that still waits for its answer stands, since only its backup is from before both losses."""
    if backup:
        repair = replace(repair, backup=automatic_backups.protect(library, backup).path.name)
    document = document_rows.read(connection, REPAIR.name)
    if document and _is_readable(REPAIR, document) and offered_backup(library, earlier := REPAIR.read(document)):
        repair = repair.after(earlier)
    document_rows.write(connection, REPAIR.write(repair))


def _is_readable(kind: DocumentKind[Any], document: Document) -> bool:
    try:
        kind.read(document)
    except NewerStoreError:
        raise
    except StoreError:
        return False
    return True


@contextmanager
def _opened(backup: Backup) -> Iterator[sqlite3.Connection]:
    with database.explained(backup.path), closing(database.bare_connection(backup.path)) as connection:
        yield connection
