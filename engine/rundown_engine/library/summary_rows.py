"""Tournament summaries as rows: the site's text, and what it tells, so that totals need not read thousands again."""

import sqlite3
from collections.abc import Iterator
from contextlib import suppress
from datetime import datetime
from decimal import Decimal
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from rundown_engine.errors import RundownError

if TYPE_CHECKING:
    from rundown_engine.history.tournament_summary import TournamentSummary

_CHECKSUM = "crc32(CAST(sitting || format || body || facts AS BLOB))"
MISMATCH = f"checksum IS NOT {_CHECKSUM}"


class SummaryFacts(msgspec.Struct, frozen=True):
    """As `TournamentSummary`. It is part of the tables' version."""

    site: str
    game: str
    started_at: datetime | None
    currency: str
    buy_in: Decimal | None
    entrants: int | None
    player: str
    entries: int
    rebuys: Decimal | None
    place: int | None
    prize: Decimal | None
    bounties: Decimal | None
    completeness: tuple[int, int]

    @staticmethod
    def of(summary: "TournamentSummary") -> "SummaryFacts":
        told: dict[str, Any] = {name: getattr(summary, name) for name in SummaryFacts.__struct_fields__}
        told["game"] = summary.game.name if summary.game else ""
        return SummaryFacts(**told)


class StoredSummary(NamedTuple):
    sitting: str
    format: str
    body: str
    facts: SummaryFacts

    def read(self, player: str = "") -> "TournamentSummary":
        """`player` is for a text that lists everyone without saying who the user is."""
        from rundown_engine.history.formats.summaries import read_summary  # Totals seldom need the readers.

        return read_summary(self.format, self.body, player)

    def facts_for(self, player: str) -> SummaryFacts:
        with suppress(RundownError):
            return SummaryFacts.of(self.read(player))
        return self.facts


def put(connection: sqlite3.Connection, new: StoredSummary) -> bool:
    """One stands for each tournament, the more complete or else the later. Returns whether the library gained by it."""
    old = next(stored(connection, new.sitting), None)
    if old and (old.facts == new.facts or old.facts.completeness > new.facts.completeness):
        return False
    connection.execute(
        f"INSERT OR REPLACE INTO tournament_summaries SELECT *, {_CHECKSUM} "
        "FROM (SELECT ? AS sitting, ? AS format, ? AS body, ? AS facts)",
        (new.sitting, new.format, new.body, msgspec.json.encode(new.facts).decode()),
    )
    return True


def stored(connection: sqlite3.Connection, sitting: str | None = None) -> Iterator[StoredSummary]:
    """That of one tournament, or all. One that is damaged is left out until the library's check has it repaired."""
    chosen, values = ("1", ()) if sitting is None else ("sitting = ?", (sitting,))
    query = f"SELECT sitting, format, body, facts FROM tournament_summaries WHERE {chosen} AND NOT ({MISMATCH})"
    for name, format_name, body, facts in connection.execute(query, values).fetchall():
        with suppress(msgspec.DecodeError):
            yield StoredSummary(name, format_name, body, msgspec.json.decode(facts, type=SummaryFacts))


def all_match(connection: sqlite3.Connection) -> bool:
    return not connection.execute(f"SELECT 1 FROM tournament_summaries WHERE {MISMATCH}").fetchall()
