"""The player's library: hands, bankroll, settings and the saved game, in one SQLite file."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import astuple, dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Any

from rundown_engine.documents import Document as Document
from rundown_engine.errors import RundownError
from rundown_engine.ids import new_id
from rundown_engine.library import database
from rundown_engine.library.database import DamagedStoreError, StoreError, explained

if TYPE_CHECKING:
    from rundown_engine.history.record import HandRecord


LIBRARY_FILE = "rundown.sqlite3"
_PAGES_A_REPORT = 2000


class RecordError(StoreError):
    """One hand's record cannot be read. The rest of the library is sound."""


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


class Store:
    """The bankroll counts every chip that the player owns, also those at a table.

    So a buy-in writes nothing, and no moment exists at which a crash could lose one.
    """

    def __init__(self, path: Path, *, repairs: bool = True) -> None:
        """Only the one owner of the file may repair it, since that replaces the file."""
        self.path = path
        self.kept_aside: Path | None = None
        """Where a damaged library went when this one took its place."""
        try:
            self._connection = database.connect(path)
        except DamagedStoreError:
            if not repairs:
                raise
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

    def rows(self, query: str, *values: object) -> list[Any]:
        with explained(self.path):
            return self._connection.execute(query, values).fetchall()

    def copy_to(self, other: sqlite3.Connection, report: Callable[[float], object] = bool) -> None:
        """`report` is told the fraction done, and may stop the copy by raising."""
        with explained(self.path):
            self._connection.backup(
                other, pages=_PAGES_A_REPORT, progress=lambda _, left, total: report(1 - left / total)
            )

    def copy_from(self, other: "Store") -> None:
        """Replace everything, in one transaction."""
        other.copy_to(self._connection)

    def bankroll(self) -> int:
        return int(self.rows("SELECT chips FROM bankroll")[0][0])

    def transfer(self, key: str, reason: str, amount: int) -> None:
        """Change the bankroll outside a hand, once for each key."""
        with self.transaction() as connection:
            row = (key, datetime.now(UTC).isoformat(timespec="seconds"), reason, amount)
            if connection.execute("INSERT OR IGNORE INTO transfers VALUES (NULL, ?, ?, ?, ?)", row).rowcount:
                connection.execute("UPDATE bankroll SET chips = chips + ?", (amount,))

    def add_hand(self, sitting: str, record: "HandRecord", bankroll_change: int, *, tournament: bool = False) -> int:
        """Store a hand that was played here together with its bankroll change, once. Returns its id."""
        from rundown_engine.library import hand_rows  # Opening the store need not load the rules of play.

        if record.hero is None or not record.hand.finished:
            raise StoreError("only a finished hand of the player's own can be stored")
        filed = hand_rows.played_here(sitting, record, bankroll_change, tournament=tournament)
        with self.transaction() as connection:
            if hand_rows.put_away(connection, [filed]):
                connection.execute("UPDATE bankroll SET chips = chips + ?", (bankroll_change,))
            return int(self.rows("SELECT id FROM hands WHERE key = ?", filed.key)[0][0])

    def hand_count(self) -> int:
        return int(self.rows("SELECT count(*) FROM hands WHERE deleted = 0")[0][0])

    def hand(self, hand_id: int) -> "HandRecord":
        from rundown_engine.history.formats.reading import FORMATS

        query = "SELECT format, body FROM hands LEFT JOIN records ON hand_id = id WHERE id = ?"
        if not (rows := self.rows(query, hand_id)):
            raise StoreError(f"There is no hand {hand_id} in the library.")
        name, body = rows[0]
        try:
            if name not in FORMATS:
                raise RundownError("it is missing")
            return FORMATS[name].read(str(body))
        except RundownError as error:
            raise RecordError(f"Hand {hand_id} cannot be replayed, because its record is damaged: {error}.") from error

    def add_result(self, result: TournamentResult) -> None:
        """Keep a tournament's result and pay its prize, once."""
        with self.transaction() as connection:
            connection.execute("INSERT OR IGNORE INTO tournaments VALUES (?, ?, ?, ?, ?, ?, ?, ?)", astuple(result))
            self.transfer(f"prize {result.id}", "tournament prize", result.prize)

    def results(self) -> list[TournamentResult]:
        """The newest first."""
        return [TournamentResult(*row) for row in self.rows("SELECT * FROM tournaments ORDER BY rowid DESC")]

    def document(self, name: str) -> Document | None:
        rows = self.rows("SELECT name, version, body FROM documents WHERE name = ?", name)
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
            connection.execute("UPDATE documents SET name = ? WHERE name = ?", (f"damaged {name} {new_id()}", name))
