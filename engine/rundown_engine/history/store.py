"""The player's library: hands, bankroll, settings and the saved game, in one SQLite file."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING
from uuid import uuid4

from rundown_engine.cards import cards_text
from rundown_engine.errors import RundownError
from rundown_engine.history import database
from rundown_engine.history.database import DamagedStoreError, StoreError, explained

if TYPE_CHECKING:
    from rundown_engine.history.record import HandRecord


@dataclass(frozen=True, slots=True)
class HandSummary:
    """A row of the list, from the player's side. Reading it does not replay the hand."""

    id: int
    played_at: str
    game: str
    limit: str
    small_blind: int
    big_blind: int
    position: str
    hole: str
    board: str
    pot: int
    net: int


@dataclass(frozen=True, slots=True)
class TournamentResult:
    id: str
    finished_at: str
    game: str
    limit: str
    entrants: int
    buy_in: int
    place: int
    prize: int


@dataclass(frozen=True, slots=True)
class Document:
    """A named piece of JSON with the version of its own format."""

    name: str
    version: int
    body: str


class Store:
    """The bankroll counts every chip that the player owns, also those at a table.

    So a buy-in writes nothing, and no moment exists at which a crash could lose one.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.kept_aside: Path | None = None
        """Where a damaged library went when this one took its place."""
        try:
            self._connection = database.connect(path)
        except DamagedStoreError:
            self._start_afresh()

    def close(self) -> None:
        self._connection.close()

    def recover(self) -> None:
        """After a `DamagedStoreError`: keep the file aside, and go on with all that can be read from it."""
        self.close()
        self._start_afresh()

    def _start_afresh(self) -> None:
        self.kept_aside = database.set_aside(self.path)
        self._connection = database.connect(self.path)
        database.salvage(self.kept_aside, self._connection)

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything inside is stored together or not at all. Inner ones join the outermost."""
        connection = self._connection
        with explained(self.path):
            if connection.in_transaction:
                yield connection
                return
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                yield connection

    def _rows(self, query: str, *values: object) -> list[sqlite3.Row]:
        with explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def bankroll(self) -> int:
        return int(self._rows("SELECT chips FROM bankroll")[0][0])

    def transfer(self, key: str, reason: str, amount: int) -> None:
        """Change the bankroll outside a hand, once for each key."""
        with self.transaction() as connection:
            row = (key, datetime.now(UTC).isoformat(timespec="seconds"), reason, amount)
            if connection.execute("INSERT OR IGNORE INTO transfers VALUES (NULL, ?, ?, ?, ?)", row).rowcount:
                connection.execute("UPDATE bankroll SET chips = chips + ?", (amount,))

    def add_hand(self, sitting: str, record: "HandRecord", bankroll_change: int) -> int:
        """Store one of the player's hands together with its bankroll change, once. Returns its id."""
        from rundown_engine.history.formats.phh import write_hand  # Opening the store need not load the rules of play.

        hand, hero = record.hand, record.hero
        if hero is None or not hand.finished:
            raise StoreError("only a finished hand of the player's own can be stored")
        setup = hand.setup
        row = (
            sitting,
            record.id,
            (record.played_at or datetime.now()).astimezone(UTC).isoformat(timespec="seconds"),
            setup.game.name,
            setup.limit.value,
            setup.small_blind,
            setup.big_blind,
            setup.positions[hero],
            cards_text(hand.playing_cards(hero)),
            cards_text(hand.board),
            sum(pot.amount for pot in hand.middle.pots),
            hand.nets[hero],
            bankroll_change,
            write_hand(record),
        )
        with self.transaction() as connection:
            if known := self._rows("SELECT id FROM hands WHERE sitting = ? AND number = ?", sitting, record.id):
                return int(known[0][0])
            added = connection.execute(f"INSERT INTO hands VALUES (NULL{', ?' * len(row)})", row)
            connection.execute("UPDATE bankroll SET chips = chips + ?", (bankroll_change,))
            return added.lastrowid or 0

    def hand_count(self) -> int:
        return int(self._rows("SELECT count(*) FROM hands")[0][0])

    def summaries(self, limit: int, before: int | None = None) -> list[HandSummary]:
        """The newest hands first, or those older than a given id."""
        rows = self._rows(
            "SELECT id, played_at, game, betting_limit, small_blind, big_blind, position, hole, board, pot, net "
            "FROM hands WHERE id < ? ORDER BY id DESC LIMIT ?",
            2**63 - 1 if before is None else before,
            limit,
        )
        return [HandSummary(*row) for row in rows]

    def neighbours(self, hand_id: int) -> tuple[int | None, int | None]:
        """The ids of the hands just before and just after one."""
        query = "SELECT (SELECT max(id) FROM hands WHERE id < ?), (SELECT min(id) FROM hands WHERE id > ?)"
        earlier, later = self._rows(query, hand_id, hand_id)[0]
        return earlier, later

    def hand(self, hand_id: int) -> "HandRecord":
        from rundown_engine.history.formats.phh import read_hand

        rows = self._rows("SELECT phh FROM hands WHERE id = ?", hand_id)
        if not rows:
            raise StoreError(f"There is no hand {hand_id} in the library.")
        try:
            return read_hand(str(rows[0][0]))
        except RundownError as error:
            raise StoreError(f"Hand {hand_id} cannot be replayed, because its record is damaged: {error}.") from error

    def add_result(self, result: TournamentResult) -> None:
        """Keep a tournament's result and pay its prize, once."""
        with self.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(result))
            self.transfer(f"prize {result.id}", "tournament prize", result.prize)

    def results(self) -> list[TournamentResult]:
        """The newest first."""
        return [TournamentResult(*row) for row in self._rows("SELECT * FROM tournaments ORDER BY rowid DESC")]

    def document(self, name: str) -> Document | None:
        rows = self._rows("SELECT name, version, body FROM documents WHERE name = ?", name)
        return Document(*rows[0]) if rows else None

    def put(self, document: Document) -> None:
        with self.transaction() as connection:
            row = (document.name, document.version, document.body)
            connection.execute("INSERT OR REPLACE INTO documents VALUES (?, ?, ?)", row)

    def remove(self, name: str) -> None:
        with self.transaction() as connection:
            connection.execute("DELETE FROM documents WHERE name = ?", (name,))

    def set_aside(self, name: str) -> None:
        """Keep a document that cannot be read under another name."""
        with self.transaction() as connection:
            connection.execute("UPDATE documents SET name = ? WHERE name = ?", (f"damaged {name} {uuid4().hex}", name))
