"""A sound library from whatever a damaged file still holds."""

import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from pathlib import Path

from rundown_engine.library import checksums, database, hand_rows, ledger, migrations, refiling, schema
from rundown_engine.library.hand_rows import Filed
from rundown_engine.library.progress import Report, ignore, part_of
from rundown_engine.library.recovery.outcome import Repair
from rundown_engine.library.recovery.pages import Pages, Row
from rundown_engine.library.recovery.row_finder import RowFinder
from rundown_engine.library.recovery.stored_schema import StoredSchema, read_schema
from rundown_engine.library.schema import Table, quoted

# Losing rows of these costs nothing: the records, the coach or SQLite make them again. Any other table counts.
_REMADE = {"seats", "unsettled_all_ins", "entries", "payouts", "reviews", "mistakes", "sqlite_sequence"}
_LARGEST_ID = 2**31 - 1


def rebuild(damaged: Path, fresh: sqlite3.Connection, report: Report = ignore) -> Repair:
    """`fresh` is an empty database. Rows go into the tables of the file's own version, which are then migrated."""
    with closing(Pages(damaged)) as pages, fresh:
        database.refuse_newer(pages.version, damaged)
        stored = read_schema(pages)
        finder = RowFinder(pages, stored.tables, stored.roots)
        fresh.execute("BEGIN")
        gaps = _copy_rows(stored, finder, fresh, part_of(report, 0, 0.25))
        _undo_false_deletions(fresh, finder)
    migrations.migrate(fresh, part_of(report, 0.25, 0.3))
    with fresh:
        _refile_hands(fresh, part_of(report, 0.3, 1))
        return _settle(fresh, gaps)


def _copy_rows(stored: StoredSchema, finder: RowFinder, fresh: sqlite3.Connection, report: Report) -> set[str]:
    """Returns the tables that may lack rows."""
    migrations.run_scripts(fresh, 0, stored.version)
    for statement in stored.foreign_tables:
        fresh.execute(statement)
    triggers = fresh.execute("SELECT name, sql FROM sqlite_master WHERE type = 'trigger'").fetchall()
    for name, _ in triggers:  # What they did when the rows were first written is among the rows.
        fresh.execute(f"DROP TRIGGER {quoted(name)}")
    targets, gaps = schema.tables_of(fresh), set()
    started: set[str] = set()
    clashing: list[tuple[Table, Row]] = []
    sequences: list[Row] = []
    fresh.execute("DELETE FROM bankroll")
    for table, rows, are_sure in finder.rows(report):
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
    for _, statement in triggers:
        fresh.execute(statement)
    return gaps | set(filter(finder.may_lack_rows, targets))


def _insert(fresh: sqlite3.Connection, stored: Table, target: Table, rows: list[Row]) -> int:
    """By column name. Returns how many went in; one that breaks a constraint does not."""
    by_width = defaultdict(list)
    for row in rows:
        if stored.name not in ("hands", "records") or 0 < (row.rowid or 0) <= _LARGEST_ID:
            by_width[len(row.values)].append(row)
    added = 0
    for width, alike in by_width.items():
        places = [at for at, name in enumerate(stored.names[:width]) if name in {*target.names} - {stored.rowid_column}]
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


def _restore_sequences(fresh: sqlite3.Connection, rows: list[Row]) -> None:
    """So that a new hand does not get the number of one that was lost or deleted."""
    for row in rows:
        match row.values:
            case [str(name), int(last)] if last < _LARGEST_ID // 2:
                fresh.execute("UPDATE sqlite_sequence SET seq = max(seq, ?) WHERE name = ?", (last, name))


def _undo_false_deletions(fresh: sqlite3.Connection, finder: RowFinder) -> None:
    """One flipped bit marks a hand as deleted. Its index is a second witness."""
    confirmed = finder.rowids_in("deleted_hands")
    for hand_id, mark in fresh.execute("SELECT id, deleted FROM hands WHERE deleted IS NOT 0").fetchall():
        if mark != 1 or (confirmed is not None and hand_id not in confirmed):
            fresh.execute("UPDATE hands SET deleted = 0 WHERE id = ?", (hand_id,))


def _refile_hands(fresh: sqlite3.Connection, report: Report) -> None:
    """Where a record and the other rows of its hand disagree, the record is right."""
    fresh.execute(f"DELETE FROM records WHERE {checksums.MISMATCH}")
    checksums.fill(fresh, ignore)
    done: set[int] = set()
    for hand_id, filed in refiling.filed_records(fresh, report):
        if filed and _claim_row(fresh, hand_id, filed, done):
            done.add(hand_id)
            _drop_doubtful_luck(fresh, hand_id, filed)
            hand_rows.refile(fresh, hand_id, filed)
        else:  # It stays, in case a later version can read it. Without a checksum, an import may replace it.
            fresh.execute("UPDATE records SET checksum = NULL WHERE hand_id = ?", (hand_id,))
    fresh.execute("DELETE FROM records WHERE hand_id NOT IN (SELECT id FROM hands)")


def _claim_row(fresh: sqlite3.Connection, hand_id: int, filed: Filed, done: set[int]) -> bool:
    """See that `hands` has a row with this id. False for a second copy of a record, which needs none."""
    (holder,) = fresh.execute("SELECT id FROM hands WHERE key = ?", (filed.key,)).fetchone() or (None,)
    if holder == hand_id:
        return True
    has_row = bool(fresh.execute("SELECT 1 FROM hands WHERE id = ?", (hand_id,)).fetchone())
    if holder in done:
        return has_row
    if holder is not None:  # The row's id or the record's is damaged.
        fresh.execute("UPDATE OR REPLACE hands SET id = ? WHERE id = ?", (hand_id, holder))
    elif has_row:
        fresh.execute("UPDATE hands SET key = ? WHERE id = ?", (filed.key, hand_id))
    else:
        hand_rows.add_row(fresh, filed, hand_id)
        fresh.execute(
            "UPDATE hands SET luck = ifnull((SELECT luck FROM seats WHERE hand_id = id AND seat = hands.seat), 0), "
            "bankroll_change = iif(is_own AND source = 'Rundown' AND purse = 'chips', net, 0) WHERE id = ?",
            (hand_id,),
        )
    return True


def _drop_doubtful_luck(fresh: sqlite3.Connection, hand_id: int, filed: Filed) -> None:
    """An all-in whose odds may be missing or damaged is worked out again."""
    fresh.execute("DELETE FROM seats WHERE hand_id = ? AND seat NOT BETWEEN 0 AND ?", (hand_id, len(filed.seats) - 1))
    query = (
        "SELECT count(*), total(abs(seats.luck)) FROM seats JOIN hands ON id = hand_id "
        "WHERE hand_id = ? AND typeof(seats.luck) = 'real' AND abs(seats.luck) <= pot"
    )
    seats, luck = fresh.execute(query, (hand_id,)).fetchone()
    if seats < len(filed.seats) or not filed.ran_out or not luck:
        fresh.execute("UPDATE seats SET luck = 0 WHERE hand_id = ? AND luck IS NOT 0", (hand_id,))
        fresh.execute("UPDATE hands SET luck = 0 WHERE id = ? AND luck IS NOT 0", (hand_id,))
        if filed.ran_out:
            fresh.execute("INSERT OR IGNORE INTO unsettled_all_ins VALUES (?)", (hand_id,))


def _settle(fresh: sqlite3.Connection, gaps: set[str]) -> Repair:
    """Remove what belongs to lost hands, see to the bankroll, and count."""
    traces = Counter(
        each for (each,) in fresh.execute("SELECT hand_id FROM seats WHERE hand_id NOT IN (SELECT id FROM hands)")
    )
    if "hands" not in gaps:
        gaps -= {"records"}  # Every hand is still listed, so the count of those without a record is exact.
    gaps |= _remove_orphans(fresh)
    if gaps & {"reviews", "mistakes"}:  # A review without all its mistakes would never be made again.
        fresh.execute("DELETE FROM reviews")
        fresh.execute("DELETE FROM mistakes")
    is_estimated = not fresh.execute("SELECT 1 FROM bankroll WHERE typeof(chips) = 'integer'").fetchone()
    if is_estimated:
        fresh.execute("INSERT OR REPLACE INTO bankroll VALUES (1, ?)", (max(0, ledger.total(fresh)),))
    ledger.balance(fresh)
    listed, readable = fresh.execute(
        "SELECT count(*), count(checksum) FROM hands LEFT JOIN records ON hand_id = id WHERE NOT deleted"
    ).fetchone()
    lost = sum(seats > 1 for seats in traces.values())  # One seat alone is a damaged id, not a hand.
    return Repair(readable, listed - readable, lost, tuple(sorted(gaps - _REMADE - {"bankroll"})), is_estimated)


def _remove_orphans(fresh: sqlite3.Connection) -> set[str]:
    """Rows that refer to a row which is gone, and then those that referred to them. Returns their tables."""
    touched: set[str] = set()
    while broken := fresh.execute("SELECT DISTINCT `table`, fkid FROM pragma_foreign_key_check").fetchall():
        for name, reference in broken:
            query = "SELECT `table`, `from`, `to` FROM pragma_foreign_key_list(?) WHERE id = ? ORDER BY seq"
            parents, own, theirs = zip(*fresh.execute(query, (name, reference)), strict=True)
            if None in theirs:
                query = "SELECT name FROM pragma_table_info(?) WHERE pk ORDER BY pk"
                theirs = tuple(column for (column,) in fresh.execute(query, parents[:1]))
            existing = f"SELECT {quoted(*theirs)} FROM {quoted(parents[0])}"
            if not fresh.execute(f"DELETE FROM {quoted(name)} WHERE ({quoted(*own)}) NOT IN ({existing})").rowcount:
                return touched
            touched.add(name)
    return touched
