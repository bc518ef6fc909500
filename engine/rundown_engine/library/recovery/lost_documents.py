"""Finding out, by name, which documents a damaged library has lost."""

import sqlite3
from collections.abc import Mapping

from rundown_engine.library import document_rows, schema
from rundown_engine.library.recovery.outcome import REPAIR
from rundown_engine.library.upgrade_report import UPGRADE_REPORT

# Watched folders are simply read again.
_NOT_MISSED = ("read files ", REPAIR.name, UPGRADE_REPORT.name, document_rows.SET_ASIDE)


def would_be_missed(name: str) -> bool:
    return not name.startswith(_NOT_MISSED)


def set_changed_aside(fresh: sqlite3.Connection, indexed: Mapping[int, str]) -> set[str]:
    """Returns the names of those that are changed or gone. `indexed` is what the damaged file's index calls each row.

    Where the index and the table disagree on a name, the checksum tells which is right. Tables from before checksums
    keep the document under both.
    """
    columns = schema.tables_of(fresh)["documents"].names
    mismatch = document_rows.MISMATCH if "checksum" in columns else "0"
    in_table = {rowid for (rowid,) in fresh.execute("SELECT rowid FROM documents")}
    fresh.executemany(
        f"INSERT OR IGNORE INTO documents SELECT * FROM (SELECT ? AS name, {', '.join(columns[1:])} FROM documents "
        f"WHERE rowid = ?) WHERE ({mismatch}) IS NOT 1",
        [(name, rowid) for rowid, name in indexed.items() if rowid in in_table],
    )
    changed = dict(fresh.execute(f"SELECT rowid, CAST(name AS TEXT) FROM documents WHERE {mismatch}"))
    for rowid in changed:
        fresh.execute("UPDATE documents SET name = ? WHERE rowid = ?", (f"row {rowid}", rowid))
        document_rows.set_aside(fresh, f"row {rowid}")
    doubtful = {name for rowid, name in {**changed, **indexed}.items() if rowid in changed or rowid not in in_table}
    return set(filter(would_be_missed, doubtful - names_in(fresh)))


def names_in(connection: sqlite3.Connection) -> set[str]:
    return {str(name) for (name,) in connection.execute("SELECT name FROM documents")}
