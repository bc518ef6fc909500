"""Checking the whole of a library, and making a copy that is known to be sound."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from rundown_engine.library import checksums, database, document_rows, schema, summary_rows
from rundown_engine.progress import Progress

_PAGES_A_REPORT = 2000
_INSTRUCTIONS_A_REPORT = 200_000
# The result of the seat that a hand is listed from is stored twice. A repair works both out again from the record.
_RESULTS_THAT_DISAGREE = """SELECT 1 FROM hands JOIN seats ON (hand_id, seats.seat) = (id, hands.seat)
    WHERE (hands.net, hands.traits) != (seats.net, seats.traits) LIMIT 1"""


def verify(connection: sqlite3.Connection, path: Path, progress: Progress) -> None:
    """Raises `DamagedStoreError`, naming `path`, unless every page, index, reference and checksum is right."""
    with database.explained(path):
        database.check_tables(connection, path)
        with _interruptible(connection, progress):
            is_sound = connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
            is_sound = is_sound and not connection.execute("SELECT 1 FROM pragma_foreign_key_check LIMIT 1").fetchall()
        is_sound = is_sound and not connection.execute(_RESULTS_THAT_DISAGREE).fetchall()
        tables = schema.tables_of(connection)  # The backup before an upgrade is of an older version.
        if is_sound and "checksum" in tables["documents"].names:
            is_sound = document_rows.all_match(connection) and summary_rows.all_match(connection)
        if is_sound and "checksum" in tables["records"].names:
            is_sound = checksums.all_match(connection, progress.part(0.5, 1))
    if not is_sound:
        raise database.damaged(path)


@contextmanager
def _interruptible(connection: sqlite3.Connection, progress: Progress) -> Iterator[None]:
    """Lets `progress` stop one long statement. SQLite would swallow its exception, so that is carried round it."""
    raised: list[BaseException] = []

    def should_stop() -> bool:
        try:
            progress.checkpoint(0)
        except BaseException as error:
            raised.append(error)
        return bool(raised)

    connection.set_progress_handler(should_stop, _INSTRUCTIONS_A_REPORT)
    try:
        yield
    finally:
        connection.set_progress_handler(None, 0)
        if raised:
            raise raised[0]


def copy_pages(source: sqlite3.Connection, target: sqlite3.Connection, progress: Progress) -> None:
    def on_step(status: int, left: int, total: int) -> None:
        if status == sqlite3.SQLITE_BUSY:  # Python would try again for ever.
            raise database.LockedStoreError("Another program has the library locked.")
        progress.checkpoint(1 - left / max(1, total))

    # Without a snapshot to read from, each write by another connection would start the copy again.
    source.execute("SAVEPOINT snapshot")
    try:
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        source.backup(target, pages=_PAGES_A_REPORT, progress=on_step)
    finally:
        if source.in_transaction:
            source.execute("RELEASE snapshot")


def write_verified_copy(source: sqlite3.Connection, library: Path, draft: Path, progress: Progress) -> None:
    """It is the copy that is checked, which finds damage in the library and in the copying alike."""
    with closing(database.bare_connection(draft)) as copy:
        copy_pages(source, copy, progress.part(0, 0.4))
        make_one_file(copy)
        verify(copy, library, progress.part(0.4, 1))


def make_one_file(copy: sqlite3.Connection) -> None:
    """In the library's own mode, even reading a backup would put side files beside it."""
    copy.execute("PRAGMA journal_mode = DELETE")
