"""Putting hands into the library, each once."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rundown_engine.history.formats.reading import Unread
from rundown_engine.library import hand_rows, identity
from rundown_engine.library.checksums import checksum_of
from rundown_engine.library.hand_rows import FiledHand, among_stored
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


def known_by_their_texts(connection: sqlite3.Connection, pieces: Sequence[Unread]) -> dict[Unread, KnownHand]:
    query = "SELECT key FROM records JOIN hands ON id = hand_id WHERE (checksum, format, body, deleted) = (?, ?, ?, 0)"
    checksums = [checksum_of(piece.text) for piece in pieces]
    stored = among_stored(connection, "records", "checksum", checksums)
    return {
        piece: KnownHand(key)
        for piece, checksum in zip(pieces, checksums, strict=True)
        if checksum in stored
        for (key,) in connection.execute(query, (checksum, piece.format, piece.text)).fetchall()[:1]
    }


def put_away(connection: sqlite3.Connection, hands: Sequence[FiledHand | KnownHand]) -> StoredBatch:
    batch = StoredBatch()
    texts = [identity.text_of(each) for each in hands if isinstance(each, FiledHand)]
    news = zip(texts, identity.surely_new(connection, texts), strict=True)
    waiting: list[FiledHand] = []
    given_keys: set[int] = set()
    for filed in hands:
        if isinstance(filed, KnownHand):
            batch.keys.append(filed.key)
            continue
        new, is_surely_new = next(news)
        if not is_surely_new or filed.key in given_keys:
            hand_rows.add(connection, waiting)  # It may be one of these.
            waiting.clear()
            if found := identity.find_stored(connection, new):
                _put_on_stored(connection, filed, *found, batch)
                continue
            filed = filed._replace(key=identity.free_key(connection, new))
            given_keys.add(filed.key)
        waiting.append(filed)
        batch.keys.append(filed.key)
        batch.added += 1
    hand_rows.add(connection, waiting)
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
