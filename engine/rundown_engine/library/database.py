"""Opening the library's SQLite file safely: its versions, and what happens when it is damaged."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from datetime import datetime
from itertools import count
from pathlib import Path

from rundown_engine.errors import DamagedStoreError as DamagedStoreError
from rundown_engine.errors import NewerStoreError as NewerStoreError
from rundown_engine.errors import StoreError as StoreError

STARTING_BANKROLL = 25_000

_HAND = "hand_id INTEGER NOT NULL REFERENCES hands ON DELETE CASCADE"
# A hand repeats them for the seat that it is listed from, so that the list and the player's graph read one table.
_SEAT_COLUMNS = """
    seat INTEGER NOT NULL,
    name TEXT NOT NULL,
    position TEXT NOT NULL,
    net INTEGER NOT NULL,
    traits INTEGER NOT NULL,
    attacks INTEGER NOT NULL,
    responses INTEGER NOT NULL,
    luck REAL NOT NULL DEFAULT 0
"""

# `user_version` is the number of these that have run. Add to the list; never change one that was released.
MIGRATIONS = [
    f"""
    CREATE TABLE hands (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        key INTEGER NOT NULL UNIQUE,
        source TEXT NOT NULL,
        sitting TEXT NOT NULL,
        number TEXT NOT NULL,
        played_at INTEGER,
        game TEXT NOT NULL,
        betting_limit TEXT NOT NULL,
        purse TEXT NOT NULL,
        decimals INTEGER NOT NULL,
        stakes TEXT NOT NULL,
        big_blind INTEGER NOT NULL,
        pot INTEGER NOT NULL,
        board TEXT NOT NULL,
        is_own INTEGER NOT NULL,
        hole TEXT NOT NULL,
        hole_ranks INTEGER NOT NULL,
        {_SEAT_COLUMNS},
        bankroll_change INTEGER NOT NULL,
        bookmarked INTEGER NOT NULL DEFAULT 0,
        deleted INTEGER NOT NULL DEFAULT 0
    );
    CREATE INDEX hands_by_time ON hands (played_at) WHERE deleted = 0;
    CREATE INDEX hands_by_sitting ON hands (sitting);
    CREATE INDEX deleted_hands ON hands (deleted) WHERE deleted > 0;
    CREATE TABLE records ({_HAND} PRIMARY KEY, format TEXT NOT NULL, body TEXT NOT NULL);
    CREATE TABLE seats ({_HAND}, {_SEAT_COLUMNS}, PRIMARY KEY (hand_id, seat)) WITHOUT ROWID;
    CREATE TABLE unsettled_all_ins ({_HAND} PRIMARY KEY);
    CREATE TABLE notes ({_HAND} PRIMARY KEY, note TEXT NOT NULL);
    CREATE TABLE tags ({_HAND}, tag TEXT NOT NULL COLLATE NOCASE, PRIMARY KEY (hand_id, tag));
    CREATE TABLE entries (sitting TEXT PRIMARY KEY, buy_in TEXT, currency TEXT NOT NULL);
    CREATE TABLE payouts (
        {_HAND}, name TEXT NOT NULL, kind TEXT NOT NULL, amount TEXT NOT NULL, place INTEGER NOT NULL
    );
    CREATE INDEX payouts_by_hand ON payouts (hand_id);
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
    f"""
    CREATE TABLE reviews ({_HAND} PRIMARY KEY, version INTEGER NOT NULL, worst INTEGER);
    CREATE TABLE mistakes (
        {_HAND},
        place INTEGER NOT NULL,
        street INTEGER NOT NULL,
        kind TEXT NOT NULL,
        loss REAL NOT NULL,
        body TEXT NOT NULL,
        PRIMARY KEY (hand_id, place)
    );
    CREATE TABLE puzzles (
        {_HAND}, place INTEGER NOT NULL, streak INTEGER NOT NULL, due_at INTEGER NOT NULL, PRIMARY KEY (hand_id, place)
    );
    """,
]
# Reviews and their mistakes are not saved from a damaged library, since the coach makes them again.
_OF_HANDS = ("records", "seats", "unsettled_all_ins", "notes", "tags", "payouts", "puzzles")
# Each with the whole number that it can be read in the order of.
_TABLES = dict.fromkeys(("hands", "bankroll", "transfers", "tournaments", "documents", "entries"), "rowid")
_TABLES |= dict.fromkeys(_OF_HANDS, "hand_id")
_PATIENCE_SECONDS = 30
_SIDE_FILES = ("-wal", "-shm")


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
    except UnicodeEncodeError as error:
        raise StoreError(f"{error.object!a} is not text that the library can hold.") from error
    except OSError as error:
        raise StoreError(f"Rundown cannot write to {path.parent}: {error.strerror}.") from error


def connect(path: Path) -> sqlite3.Connection:
    """The database at its newest version, made if need be. One thread at a time may use it."""
    with explained(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        connection = sqlite3.connect(
            path, timeout=_PATIENCE_SECONDS, check_same_thread=False, isolation_level="IMMEDIATE"
        )
        connection.text_factory = lambda text: text.decode(errors="replace")  # One bad byte must not fail a list.
        connection.create_function("folded", 1, lambda text: str(text).casefold(), deterministic=True)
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
    connection.execute("PRAGMA foreign_keys = ON")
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
        old.execute("SELECT 1 FROM sqlite_master")  # Without its list of tables, no row can be found.
        for table in _TABLES:
            for row in _readable_rows(old, table):
                with suppress(sqlite3.DatabaseError):
                    fresh.execute(f"INSERT OR REPLACE INTO {table} VALUES ({', '.join('?' * len(row))})", row)


def _readable_rows(connection: sqlite3.Connection, table: str) -> Iterator[tuple[object, ...]]:
    """Row by row, stepping over broken pages, until a long run of row ids gives nothing."""
    rowid, failures, key = 0, 0, _TABLES[table]
    query = f"SELECT {key}, * FROM {table} WHERE {key} = (SELECT min({key}) FROM {table} WHERE {key} > ?)"
    while failures < 10_000:
        try:
            rows = connection.execute(query, (rowid,)).fetchall()
        except sqlite3.DatabaseError:
            rowid, failures = rowid + 1, failures + 1
            continue
        if not rows or not isinstance(rows[0][0], int) or rows[0][0] <= rowid:
            return
        rowid, failures = rows[0][0], 0
        yield from (row[1:] for row in rows)
