"""What a player does to stored hands: bookmarks, tags, notes, and deleting."""

import json
from collections.abc import Iterable, Sequence

from rundown_engine.documents import storable
from rundown_engine.library import ledger
from rundown_engine.library.store import Store

HINTED = "hints"
"""The tag of a hand in which the player was shown advice."""
CAREER = "career"
"""The tag of a hand that was played for the career's chips."""
_CHOSEN = "IN (SELECT value FROM json_each(?))"


def bookmark(store: Store, ids: Sequence[int], marked: bool) -> None:
    with store.transaction() as connection:
        connection.execute(f"UPDATE hands SET bookmarked = ? WHERE id {_CHOSEN}", (marked, json.dumps(ids)))


def tags_in(text: str) -> list[str]:
    """
    >>> tags_in(" bluff,  bad   river ,,")
    ['bluff', 'bad river']
    """
    return [tag for part in text.split(",") if (tag := " ".join(part.split()))]


def add_tags(store: Store, ids: Sequence[int], tags: Iterable[str]) -> None:
    with store.transaction() as connection:
        for tag in tags:
            query = f"INSERT OR IGNORE INTO tags SELECT id, ? FROM hands WHERE id {_CHOSEN}"
            connection.execute(query, (storable(tag), json.dumps(ids)))


def annotate(store: Store, hand_id: int, tags: Iterable[str], note: str) -> None:
    """In place of the tags and the note that it had."""
    with store.transaction() as connection:
        for table in ("tags", "notes"):
            connection.execute(f"DELETE FROM {table} WHERE hand_id = ?", (hand_id,))
        add_tags(store, [hand_id], tags)
        if note.strip():
            connection.execute("INSERT INTO notes SELECT id, ? FROM hands WHERE id = ?", (storable(note), hand_id))


def set_deleted(store: Store, ids: Sequence[int], deleted: bool) -> None:
    """A deleted hand is only hidden until `purge`, so that it can come back as it was. The bankroll stays."""
    with store.transaction() as connection:
        connection.execute(f"UPDATE hands SET deleted = ? WHERE id {_CHOSEN}", (deleted, json.dumps(ids)))


def purge(store: Store) -> None:
    if store.rows("SELECT 1 FROM hands WHERE deleted > 0 LIMIT 1"):
        with store.transaction() as connection:
            connection.execute("DELETE FROM hands WHERE deleted > 0")
            ledger.balance(connection)
