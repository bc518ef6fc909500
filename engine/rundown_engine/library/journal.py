"""How commits reach the disk, in a way that is safe with every version of SQLite that Python may come with.

On a local disk the library uses a write-ahead log, so that a long check or backup holds up no save. The log needs
memory that all users of the file share, so in a network folder there is a rollback journal instead.

Before 3.51.3, SQLite could lose a transaction if one connection restarted the log just as another began to copy it into
the library (sqlite.org/wal.html#walresetbug). Only a writer restarts the log. So SQLite's automatic checkpoints are
off, and ours run while no connection of any process can write. The one at closing is safe as it is, since it runs only
for the last connection and under an exclusive lock.
"""

import sqlite3
from contextlib import closing, suppress
from pathlib import Path

from rundown_engine.library.network_folders import is_on_network

LONGEST_LOG_BYTES = 4_000_000


def uses_log(path: Path) -> bool:
    return not is_on_network(path.resolve().parent)


def set_up(connection: sqlite3.Connection, *, with_log: bool) -> None:
    connection.execute("PRAGMA wal_autocheckpoint = 0")
    connection.execute(f"PRAGMA journal_mode = {'WAL' if with_log else 'DELETE'}")
    connection.execute("PRAGMA synchronous = EXTRA")  # Builds differ in their default, and Apple's is weaker.
    connection.execute(f"PRAGMA journal_size_limit = {LONGEST_LOG_BYTES}")


def checkpoint_if_long(connection: sqlite3.Connection, path: Path) -> None:
    """Call it outside any transaction. If a writer or a full disk is in the way, the next commit tries again."""
    with suppress(FileNotFoundError, sqlite3.OperationalError):
        if Path(f"{path.resolve()}-wal").stat().st_size <= LONGEST_LOG_BYTES:
            return
        # SQLite's own blocking modes will not do: when the write lock is taken, they go on without it.
        with closing(sqlite3.connect(path, timeout=0, isolation_level=None)) as lock_holder:
            lock_holder.execute("BEGIN IMMEDIATE")
            connection.execute("PRAGMA wal_checkpoint(PASSIVE)").fetchall()
