"""Putting hands into the library, each once."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rundown_engine.library import hand_rows, identity
from rundown_engine.library.checksums import checksum_of
from rundown_engine.library.hand_rows import FiledHand
from rundown_engine.library.identity import HandText, Likeness


@dataclass(slots=True)
class StoredBatch:
    added: int = 0
    """With those that came back, having been deleted or lost their record."""
    completed: int = 0
    """The duplicates that took the place of a text that told less."""
    keys: list[int] = field(default_factory=list)
    """What the library calls each of the hands."""


class KnownHand(NamedTuple):
    """The library has this very text, so it need not be read."""

    key: int


def known_by_its_text(connection: sqlite3.Connection, format_name: str, text: str) -> KnownHand | None:
    query = "SELECT key FROM records JOIN hands ON id = hand_id WHERE (checksum, format, body, deleted) = (?, ?, ?, 0)"
    rows = connection.execute(query, (checksum_of(text), format_name, text)).fetchall()
    return KnownHand(*rows[0]) if rows else None


def put_away(connection: sqlite3.Connection, hands: Sequence[FiledHand | KnownHand]) -> StoredBatch:
    batch = StoredBatch()
    for filed in hands:
        if isinstance(filed, KnownHand):
            batch.keys.append(filed.key)
            continue
        new = identity.text_of(filed)
        if found := identity.find_stored(connection, new):
            _put_on_stored(connection, filed, *found, batch)
        else:
            batch.keys.append(identity.free_key(connection, new))
            hand_rows.add(connection, filed._replace(key=batch.keys[-1]))
            batch.added += 1
    return batch


def _put_on_stored(
    connection: sqlite3.Connection, filed: FiledHand, stored: HandText, match: Likeness, batch: StoredBatch
) -> None:
    """The stored hand keeps its key and its marks."""
    was_hidden = connection.execute("UPDATE hands SET deleted = 0 WHERE id = ? AND deleted", (stored.id,)).rowcount
    if match is Likeness.FULLER:
        hand_rows.replace_record(connection, stored.id, filed)
    if was_hidden or stored.body is None:
        batch.added += 1
    elif match is Likeness.FULLER:
        batch.completed += 1
    batch.keys.append(stored.key)
