"""Working the stored hands' rows out again from their records, for a migration or a repair."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing
from functools import partial
from itertools import groupby, tee
from operator import itemgetter

from rundown_engine.errors import RundownError
from rundown_engine.history.formats.date_order import with_date_order_noted
from rundown_engine.history.formats.reading import FORMATS
from rundown_engine.history.formats.text import Part
from rundown_engine.history.origin import RUNDOWN
from rundown_engine.library import checksums, document_rows, hand_rows, merging
from rundown_engine.library.hand_rows import FiledHand
from rundown_engine.library.upgrade_report import REFUSED, UPGRADE_REPORT, UpgradeReport
from rundown_engine.processes import mapped_if_many
from rundown_engine.progress import Progress

_LOTS_WORTH_PROCESSES = 15
_Record = tuple[int, str, str, bool]
"""The hand's id, the format, the text, and whether that fails its checksum."""
Reread = FiledHand | RundownError | None
"""The hand's rows, or why it is refused, or None for a damaged record."""


def reread_records(
    connection: sqlite3.Connection, progress: Progress, cores: int, *, as_an_import: bool
) -> Iterator[tuple[int, Reread]]:
    """An import also refuses a hand that can be replayed, but is cut off."""
    query = f"SELECT hand_id, format, body, {checksums.MISMATCH} FROM records WHERE hand_id BETWEEN ? AND ?"
    stretches = checksums.stretches(connection)
    lots = (connection.execute(query, stretch).fetchall() for stretch in stretches)
    with closing(mapped_if_many(partial(_reread_lot, as_an_import), lots, cores, _LOTS_WORTH_PROCESSES)) as results:
        for done, lot in enumerate(results):
            progress.checkpoint(done / len(stretches))
            yield from lot


def _reread_lot(as_an_import: bool, records: list[_Record]) -> list[tuple[int, Reread]]:
    return [(id_, None if is_damaged else _reread(name, body, as_an_import)) for id_, name, body, is_damaged in records]


def _reread(format_name: str, body: str, as_an_import: bool) -> Reread:
    try:
        record = FORMATS[format_name].read(body)
        if as_an_import and (check_whole := FORMATS[format_name].check_whole):
            check_whole(body, record)
        return hand_rows.file(record, format_name, body)
    except RundownError as error:
        return RundownError(str(error))  # Not every kind can be sent from one process to another.
    except Exception:  # Whatever a damaged text does to a reader, it must cost only its own hand.
        return None


def note_date_orders(connection: sqlite3.Connection) -> None:
    """Give the hands of a month-first file the note that an import now gives them.

    The library does not know their file. Hands of one site that came in one after the other stand in for it.
    """
    query = (
        "SELECT source, format, hand_id, body FROM records JOIN hands ON id = hand_id "
        f"WHERE format NOT IN ('phh', 'ohh') AND NOT {checksums.MISMATCH} ORDER BY hand_id"
    )
    noted = []
    for _, run in groupby(connection.execute(query), itemgetter(0, 1)):
        before, after = tee(Part(hand_id, body) for _, _, hand_id, body in run)
        noted += [new for old, new in zip(before, with_date_order_noted(after), strict=True) if new != old]
    connection.executemany(
        "UPDATE records SET body = ?, checksum = ? WHERE hand_id = ?",
        [(body, checksums.checksum_of(body), hand_id) for hand_id, body in noted],
    )


def refile_all(connection: sqlite3.Connection, progress: Progress, cores: int) -> None:
    """With today's readers, so it also puts right what an earlier version misread, and leaves a report of that."""
    entries = connection.execute("SELECT * FROM entries").fetchall()
    connection.execute("DELETE FROM entries")  # The first hand of a tournament writes its row.
    corrected = refused = 0
    for hand_id, reread in reread_records(connection, progress.part(0, 0.95), cores, as_an_import=True):
        if isinstance(reread, FiledHand):
            corrected += hand_rows.is_corrected_by(connection, hand_id, reread)
            hand_rows.refile(connection, hand_id, reread)
        elif reread:
            query = f"UPDATE hands SET deleted = {REFUSED} WHERE id = ? AND NOT deleted AND source != ?"
            refused += connection.execute(query, (hand_id, RUNDOWN)).rowcount
    connection.executemany("INSERT OR IGNORE INTO entries VALUES (?, ?, ?)", entries)
    merged = merging.merge_doubles(connection, progress.part(0.95, 1))
    if corrected or merged or refused:
        document_rows.write(connection, UPGRADE_REPORT.write(UpgradeReport(corrected, merged, refused)))
