"""Opening the library's SQLite file safely: its versions, and what happens when it is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from rundown_engine.errors import RundownError

STARTING_BANKROLL = 25_000

# `user_version` is the number of these that have run. Add to the list; never change one that was released.
MIGRATIONS = [
    f"""
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        sitting TEXT NOT NULL,
        number TEXT NOT NULL,
        played_at TEXT NOT NULL,
        game TEXT NOT NULL,
        betting_limit TEXT NOT NULL,
        small_blind INTEGER NOT NULL,
        big_blind INTEGER NOT NULL,
        position TEXT NOT NULL,
        hole TEXT NOT NULL,
        board TEXT NOT NULL,
        pot INTEGER NOT NULL,
        net INTEGER NOT NULL,
        bankroll_change INTEGER NOT NULL,
        phh TEXT NOT NULL,
        UNIQUE (sitting, number)
    );
    CREATE TABLE bankroll (id INTEGER PRIMARY KEY CHECK (id = 1), chips INTEGER NOT NULL);
    INSERT INTO bankroll VALUES (1, {STARTING_BANKROLL});
    CREATE TABLE transfers (
        id INTEGER PRIMARY KEY,
        key TEXT NOT NULL UNIQUE,
        made_at TEXT NOT NULL,
        reason TEXT NOT NULL,
        amount INTEGER NOT NULL
    );
    CREATE TABLE tournaments (
        id TEXT PRIMARY KEY,
        finished_at TEXT NOT NULL,
        game TEXT NOT NULL,
        betting_limit TEXT NOT NULL,
        entrants INTEGER NOT NULL,
        buy_in INTEGER NOT NULL,
        place INTEGER NOT NULL,
        prize INTEGER NOT NULL
    );
    CREATE TABLE documents (name TEXT PRIMARY KEY, version INTEGER NOT NULL, body TEXT NOT NULL);
    """,
]
_TABLES = ("hands", "bankroll", "transfers", "tournaments", "documents")
_SIDE_FILES = ("-wal", "-shm")


class StoreError(RundownError):
    """The library could not be read or written. What it already holds is untouched."""


class DamagedStoreError(StoreError):
    pass


class NewerStoreError(StoreError):
    pass


@contextmanager
def explained(path: Path) -> Iterator[None]:
    """Turns the errors of SQLite and the file system into ones that a player can act on."""
    try:
        yield
    except sqlite3.DatabaseError as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB) or "no such table" in str(error):
            raise DamagedStoreError(f"The library {path} is damaged.") from error
        cause = {
            sqlite3.SQLITE_FULL: "the disk is full",
            sqlite3.SQLITE_READONLY: "it is read-only",
            sqlite3.SQLITE_CANTOPEN: "the file or its folder cannot be written to",
            sqlite3.SQLITE_IOERR: "the disk is full or failing",
            sqlite3.SQLITE_BUSY: "another program has it locked",
        }.get(code, str(error))
        raise StoreError(f"Rundown cannot use its library {path}: {cause}.") from error
    except OSError as error:
        raise StoreError(f"Rundown cannot write to {path.parent}: {error.strerror}.") from error


def connect(path: Path) -> sqlite3.Connection:
    """The database at its newest version, made if need be. One thread at a time may use it."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(path, check_same_thread=False, isolation_level="IMMEDIATE")
        try:
            _migrate(connection, path)
        except BaseException:
            connection.close()
            raise
    return connection


def _migrate(connection: sqlite3.Connection, path: Path) -> None:
    (version,) = connection.execute("PRAGMA user_version").fetchone()
    if version > len(MIGRATIONS):
        raise NewerStoreError(
            f"The library {path} was written by a newer version of Rundown, and has been left as it is. "
            "Install that version to open it."
        )
    if version <= 0 and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise DamagedStoreError(f"{path} is not a Rundown library.")
    connection.execute("PRAGMA journal_mode = WAL")
    for number, script in enumerate(MIGRATIONS[version:], version + 1):
        connection.executescript(f"BEGIN IMMEDIATE; {script} PRAGMA user_version = {number}; COMMIT;")
    for table in _TABLES:
        connection.execute(f"SELECT * FROM {table} LIMIT 1").fetchall()
    if not connection.execute("SELECT 1 FROM bankroll").fetchone():
        raise DamagedStoreError(f"The library {path} has lost its bankroll.")


def set_aside(path: Path) -> Path:
    """Rename a damaged library, with its side files, to a name that nothing else has."""
    stamp = datetime.now().strftime("%Y%m%d-%H%M%S")
    names = (path.with_stem(f"{path.stem}-damaged-{stamp}-{attempt}") for attempt in count(1))
    with explained(path):
        aside = next(name for name in names if not name.exists())
        for suffix in _SIDE_FILES:
            with suppress(FileNotFoundError):
                Path(f"{path}{suffix}").rename(f"{aside}{suffix}")
        path.rename(aside)
    return aside


def salvage(damaged: Path, fresh: sqlite3.Connection) -> None:
    """Copy every row that can still be read. The damaged file is only read."""
    uri = f"{damaged.resolve().as_uri()}?mode=ro"
    with suppress(sqlite3.DatabaseError), closing(sqlite3.connect(uri, uri=True)) as old, fresh:
        for table in _TABLES:
            for row in _readable_rows(old, table):
                with suppress(sqlite3.DatabaseError):
                    fresh.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _readable_rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    """Row by row, stepping over broken pages, until a long run of row ids gives nothing."""
    rowid, failures = 0, 0
    while failures < 10_000:
        try:
            row = connection.execute(f"SELECT rowid, * FROM {table} WHERE rowid > ? LIMIT 1", (rowid,)).fetchone()
        except sqlite3.DatabaseError:
            rowid, failures = rowid + 1, failures + 1
            continue
        if row is None or row[0] <= rowid:
            return
        rowid, failures = row[0], 0
        yield row[1:]
