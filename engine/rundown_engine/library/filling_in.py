"""Adding from a backup what a repair could not save. Unlike restoring, this keeps all that came after the backup."""

import sqlite3
from pathlib import Path

from rundown_engine.library import document_rows, ledger, merging, schema
from rundown_engine.library.backup import opened_backup
from rundown_engine.library.recovery.backup_offer import can_be_filled_in
from rundown_engine.library.recovery.outcome import REPAIR, Repair
from rundown_engine.library.schema import TableLayout, quoted
from rundown_engine.library.store import Store
from rundown_engine.progress import Progress

# A hand is the same in both by its key. Its id may differ.
_PAIRS = """CREATE TEMP TABLE pairs AS
    SELECT old.id AS old_id, new.id AS new_id, old.bookmarked AS was_bookmarked,
        old.bankroll_change AS old_change, own.checksum IS NULL AS is_wanted
    FROM backup.hands AS old JOIN main.hands AS new USING (key) JOIN backup.records ON backup.records.hand_id = old.id
    LEFT JOIN main.records AS own ON own.hand_id = new.id"""


def fill_in(store: Store, backup: Path, repair: Repair, progress: Progress | None = None) -> int:
    """Returns how many hands came back. Only tables that lost rows gain any, so that deleted things stay deleted."""
    with opened_backup(backup, store, (progress or Progress()).part(0, 0.8)) as source:
        source.rows("PRAGMA wal_checkpoint(TRUNCATE)")
        in_backup = schema.tables_of(source.connection)
        store.rows("ATTACH ? AS backup", bytes(source.path))
        try:
            with store.transaction() as connection:
                connection.execute("PRAGMA defer_foreign_keys = ON")
                tables = {name: each for name, each in schema.tables_of(connection).items() if name in in_backup}
                store.remove(REPAIR.name)
                return _fill_in(connection, tables, repair)
        finally:
            store.rows("DETACH backup")


def _fill_in(connection: sqlite3.Connection, tables: dict[str, TableLayout], repair: Repair) -> int:
    connection.execute(  # Damage may have changed a key.
        "UPDATE OR IGNORE main.hands AS own SET key = old.key FROM backup.hands AS old WHERE own.key != old.key "
        "AND (own.id, own.number, own.by_cards) = (old.id, old.number, old.by_cards)"
    )
    if repair.lost or "records" in repair.incomplete:
        columns = tables["hands"].names
        for names in (quoted(*columns), quoted(*(name for name in columns if name != "id"))):  # With its id, if free.
            connection.execute(
                f"INSERT OR IGNORE INTO main.hands ({names}) SELECT {names} FROM backup.hands "
                "WHERE NOT deleted AND key NOT IN (SELECT key FROM main.hands)"
            )
    connection.execute(_PAIRS)
    connection.execute("CREATE INDEX temp.pairs_by_old_id ON pairs (old_id)")
    connection.execute("DELETE FROM main.records WHERE hand_id IN (SELECT new_id FROM pairs WHERE is_wanted)")
    if "hands" in repair.incomplete:
        connection.execute(
            "UPDATE main.hands SET bookmarked = max(bookmarked, was_bookmarked), bankroll_change = old_change "
            "FROM pairs WHERE id = new_id"
        )
    for name, table in tables.items():
        if table.hand_column:
            _add_rows_of_hands(connection, table, table.hand_column, of_all_hands=name in repair.incomplete)
        elif name == "documents":
            _add_documents(connection, repair)
        elif name == "entries" or (name in repair.incomplete and name != "hands"):
            _add_rows(connection, table)
    if repair.is_bankroll_estimated:
        ledger.set_bankroll_to_total(connection)
    merging.merge_doubles(connection, Progress())  # A lost hand may have been imported again since, in another form.
    ledger.balance(connection)
    (returned,) = connection.execute("SELECT total(is_wanted) FROM pairs").fetchone()
    connection.execute("DROP TABLE pairs")
    return int(returned)


def _add_rows_of_hands(connection: sqlite3.Connection, table: TableLayout, hand: str, *, of_all_hands: bool) -> None:
    """For the hands that have no row in it."""
    name, others = quoted(table.name), [column for column in table.names if column != hand]
    values = ", ".join(["new_id", *(f"old.{quoted(column)}" for column in others)])
    connection.execute(
        f"INSERT OR IGNORE INTO main.{name} ({quoted(hand, *others)}) "
        f"SELECT {values} FROM backup.{name} AS old JOIN pairs ON old_id = old.{quoted(hand)} "
        f"WHERE (is_wanted OR ?) AND new_id NOT IN (SELECT {quoted(hand)} FROM main.{name})",
        (of_all_hands,),
    )


def _add_rows(connection: sqlite3.Connection, table: TableLayout) -> None:
    """A row whose id a newer one has taken gets another."""
    name = quoted(table.name)
    for names in (table.names, [column for column in table.names if column != table.rowid_column]):
        connection.execute(
            f"INSERT OR IGNORE INTO main.{name} ({quoted(*names)}) SELECT {quoted(*names)} FROM backup.{name}"
        )


def _add_documents(connection: sqlite3.Connection, repair: Repair) -> None:
    """The whole copy takes the place of one that was begun afresh after the loss, which is kept under another name."""
    for (name,) in connection.execute("SELECT name FROM backup.documents").fetchall():
        if can_be_filled_in(name) and (name in repair.documents or "documents" in repair.incomplete):
            if name in repair.documents:
                document_rows.set_aside(connection, name)
            connection.execute(
                "INSERT OR IGNORE INTO main.documents SELECT * FROM backup.documents WHERE name = ?", (name,)
            )
