"""Working a stored hand's rows out again from its record, for a migration or a repair."""

import sqlite3
from collections.abc import Iterator

from rundown_engine.history.formats.reading import FORMATS
from rundown_engine.library import checksums, hand_rows
from rundown_engine.library.hand_rows import Filed
from rundown_engine.library.progress import Report


def filed_records(connection: sqlite3.Connection, report: Report) -> Iterator[tuple[int, Filed | None]]:
    """Each record's id and rows, or None for one that cannot be read."""
    query = f"SELECT hand_id, format, body, {checksums.MISMATCH} FROM records WHERE hand_id BETWEEN ? AND ?"
    for stretch in checksums.stretches(connection, report):
        for hand_id, name, body, is_damaged in connection.execute(query, stretch).fetchall():
            try:
                filed = None if is_damaged else hand_rows.file(FORMATS[name].read(body), name, body)
            except Exception:  # Whatever a damaged text does to a reader, it must cost only its own hand.
                filed = None
            yield hand_id, filed


def refile_all(connection: sqlite3.Connection, report: Report) -> None:
    for hand_id, filed in filed_records(connection, report):
        if filed:
            hand_rows.refile(connection, hand_id, filed)
