"""Documents as rows. Each carries a checksum of its name, version and text."""

import sqlite3

from rundown_engine.documents import Document
from rundown_engine.ids import new_id
from rundown_engine.progress import Progress

SET_ASIDE = "damaged "
"""How the name of a document starts that is kept only so that nothing is thrown away."""
_CHECKSUM = "crc32(CAST(name || ' ' || version || ' ' || body AS BLOB))"
MISMATCH = f"checksum != {_CHECKSUM}"
"""As an SQL condition. A document without a checksum does not meet it."""


def is_intact(connection: sqlite3.Connection, name: str) -> bool:
    """Also true if there is none. The index must agree with the table, or a flipped bit in it would hide a document."""
    query = (
        "SELECT (SELECT rowid FROM documents WHERE name = ?1) IS "
        f"(SELECT iif({MISMATCH}, -1, rowid) FROM documents NOT INDEXED WHERE name = ?1)"
    )
    return connection.execute(query, (name,)).fetchall() == [(1,)]


def all_match(connection: sqlite3.Connection) -> bool:
    return not connection.execute(f"SELECT 1 FROM documents WHERE {MISMATCH}").fetchall()


def read(connection: sqlite3.Connection, name: str) -> Document | None:
    rows = connection.execute("SELECT name, version, body FROM documents WHERE name = ?", (name,)).fetchall()
    return Document(*rows[0]) if rows else None


def write(connection: sqlite3.Connection, document: Document) -> None:
    connection.execute(
        f"INSERT OR REPLACE INTO documents (name, version, body, checksum) SELECT *, {_CHECKSUM} "
        "FROM (SELECT ? AS name, ? AS version, ? AS body)",
        (document.name, document.version, document.body),
    )


def set_aside(connection: sqlite3.Connection, name: str) -> None:
    query = "UPDATE documents SET name = ?, checksum = NULL WHERE name = ?"
    connection.execute(query, (f"{SET_ASIDE}{name} {new_id()}", name))


def fill_checksums(connection: sqlite3.Connection, _progress: Progress) -> None:
    connection.execute(f"UPDATE documents SET checksum = {_CHECKSUM} WHERE checksum IS NULL")
