"""Every row that can be found in a damaged file, copied by column name."""

import sqlite3
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from rundown_engine.library import migrations, schema
from rundown_engine.library.recovery.lost_documents import set_changed_aside
from rundown_engine.library.recovery.pages import FilePages, StoredRow
from rundown_engine.library.recovery.row_finder import RowFinder
from rundown_engine.library.recovery.stored_schema import read_schema
from rundown_engine.library.schema import TableLayout, quoted
from rundown_engine.library.upgrade_report import REFUSED
from rundown_engine.progress import Progress

_LARGEST_ID = 2**31 - 1  # What Qt's signals can carry. Only damage makes a larger one.


class Gaps(NamedTuple):
    tables: set[str]
    """Those that may lack rows."""
    documents: set[str]
    """The names of those that are gone or have changed."""


def copy_rows(pages: FilePages, fresh: sqlite3.Connection, progress: Progress) -> Gaps:
    """Into an empty database, which gets the tables of the file's own version."""
    stored = read_schema(pages)
    finder = RowFinder(pages, stored.tables, stored.roots)
    migrations.run_scripts(fresh, 0, stored.version)
    for statement in stored.foreign_tables:
        fresh.execute(statement)
    triggers = fresh.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
    for name, _ in triggers:  # What they did when the rows were first written is among the rows.
        fresh.execute(f"DROP TRIGGER {quoted(name)}")
    targets, gaps = schema.tables_of(fresh), set()
    started: set[str] = set()
    clashing: list[tuple[TableLayout, StoredRow]] = []
    sequences: list[StoredRow] = []
    fresh.execute("DELETE FROM bankroll")
    for table, rows, are_sure in finder.rows(progress):
        if table.name == "sqlite_sequence":
            sequences += rows
            continue
        if table.name not in started:  # The file's own rows replace those that a new library starts with.
            started.add(table.name)
            fresh.execute(f"DELETE FROM {quoted(table.name)}")
        if _insert(fresh, table, targets[table.name], rows) < len(rows):
            if table.name == "records":
                clashing += [(table, row) for row in rows]
            elif are_sure:
                gaps.add(table.name)
    for table, row in clashing:  # A damaged rowid must not cost the record that rightly has it.
        body = dict(zip(table.names, row.values, strict=False)).get("body")
        if not fresh.execute("SELECT 1 FROM records WHERE hand_id = ? AND body = ?", (row.rowid, body)).fetchone():
            _insert(fresh, table, targets[table.name], [row._replace(rowid=_unused_id(fresh))])
    _restore_sequences(fresh, sequences)
    _undo_false_deletions(fresh, finder)
    lost_documents = set_changed_aside(fresh, dict(_indexed_documents(finder)))
    for _, statement in triggers:
        fresh.execute(statement)
    return Gaps(gaps | set(filter(finder.may_lack_rows, targets)), lost_documents)


def _indexed_documents(finder: RowFinder) -> Iterator[tuple[int, str]]:
    for entry in finder.entries_in("sqlite_autoindex_documents_1"):
        match entry:
            case [str(name), int(rowid)] if name.isprintable():
                yield rowid, name


def _insert(fresh: sqlite3.Connection, stored: TableLayout, target: TableLayout, rows: list[StoredRow]) -> int:
    """By column name. Returns how many went in; one that breaks a constraint does not."""
    by_width = defaultdict(list)
    for row in rows:
        if stored.name not in ("hands", "records") or 0 < (row.rowid or 0) <= _LARGEST_ID:
            by_width[len(row.values)].append(row)
    added, wanted = 0, set(target.names) - {stored.rowid_column}
    for width, alike in by_width.items():
        places = [at for at, name in enumerate(stored.names[:width]) if name in wanted]
        names = [stored.names[at] for at in places]
        values = [[row.values[at] for at in places] for row in alike]
        if stored.has_rowids:
            names.append(stored.rowid_column or "rowid")
            values = [[*each, row.rowid] for each, row in zip(values, alike, strict=True)]
        query = f"INSERT OR IGNORE INTO {quoted(target.name)} ({quoted(*names)}) VALUES ({', '.join('?' * len(names))})"
        added += fresh.executemany(query, values).rowcount
    return added


def _unused_id(fresh: sqlite3.Connection) -> int:
    query = "SELECT max(ifnull((SELECT max(id) FROM hands), 0), ifnull((SELECT max(hand_id) FROM records), 0))"
    return int(fresh.execute(query).fetchone()[0]) + 1


def _restore_sequences(fresh: sqlite3.Connection, rows: list[StoredRow]) -> None:
    """So that a new hand does not get the number of one that was lost or deleted."""
    for row in rows:
        match row.values:
            case [str(name), int(last)] if last < _LARGEST_ID // 2:
                fresh.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, name))


def _undo_false_deletions(fresh: sqlite3.Connection, finder: RowFinder) -> None:
    """One flipped bit marks a hand as deleted. Its index is a second witness."""
    confirmed = finder.rowids_in("deleted_hands")
    for hand_id, mark in fresh.execute("SELECT id, deleted FROM hands WHERE deleted IS NOT 0").fetchall():
        if mark != REFUSED and (mark != 1 or (confirmed is not None and hand_id not in confirmed)):
            fresh.execute("UPDATE hands SET deleted = 0 WHERE id = ?", (hand_id,))
