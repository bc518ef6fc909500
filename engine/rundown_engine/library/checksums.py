"""Each record carries a checksum, since SQLite cannot tell that a byte inside a text has changed."""

import sqlite3
from collections.abc import Iterator
from zlib import crc32

from rundown_engine.progress import Progress

_RECORDS_A_REPORT = 200
MISMATCH = "checksum != crc32(CAST(body AS BLOB))"
"""As an SQL condition on `records`. A record without a checksum does not meet it."""


def checksum_of(body: str) -> int:
    return crc32(body.encode())


def add_function(connection: sqlite3.Connection) -> None:
    connection.create_function("crc32", 1, lambda body: crc32(body or b""), deterministic=True)


def stretches(connection: sqlite3.Connection) -> list[tuple[int, int]]:
    """The first and last id of each batch of records."""
    ids = [hand_id for (hand_id,) in connection.execute("SELECT hand_id FROM records ORDER BY hand_id")]
    batches = (ids[start : start + _RECORDS_A_REPORT] for start in range(0, len(ids), _RECORDS_A_REPORT))
    return [(batch[0], batch[-1]) for batch in batches]


def _reported_stretches(connection: sqlite3.Connection, progress: Progress) -> Iterator[tuple[int, int]]:
    every = stretches(connection)
    for done, stretch in enumerate(every):
        progress.checkpoint(done / len(every))
        yield stretch


def fill(connection: sqlite3.Connection, progress: Progress) -> None:
    query = "UPDATE records SET checksum = crc32(CAST(body AS BLOB)) WHERE checksum IS NULL AND hand_id BETWEEN ? AND ?"
    for stretch in _reported_stretches(connection, progress):
        connection.execute(query, stretch)


def all_match(connection: sqlite3.Connection, progress: Progress) -> bool:
    query = f"SELECT 1 FROM records WHERE hand_id BETWEEN ? AND ? AND {MISMATCH}"
    return not any(connection.execute(query, each).fetchall() for each in _reported_stretches(connection, progress))
