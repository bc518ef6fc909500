"""Bringing hands from files into the library."""

from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass, field
from itertools import chain, islice
from typing import NamedTuple

from rundown_engine.errors import InvalidInputError
from rundown_engine.history.formats.files import Piece, Reader, Source
from rundown_engine.history.formats.reading import Found, Refused, Unread
from rundown_engine.library import hand_rows
from rundown_engine.library.store import Store

_HANDS_A_TRANSACTION = 500
_HANDS_A_LOT = 50
_LOTS_WORTH_PROCESSES = 60
_MOST_PROCESSES = 6  # More would only wait for the one that stores.


class Skipped(NamedTuple):
    file: str
    line: int
    reason: str

    def __str__(self) -> str:
        return f"{self.file}{f', line {self.line}' * (self.line > 1)}: {self.reason}"


@dataclass(slots=True)
class ImportReport:
    imported: int = 0
    duplicates: int = 0
    skipped: list[Skipped] = field(default_factory=list)
    cancelled: bool = False
    keys: list[int] = field(default_factory=list)
    """Of the new hands and the duplicates alike, in the order read."""


def import_hands(
    store: Store, sources: Sequence[Source], go_on: Callable[[float], bool] = lambda _: True, *, cores: int = 1
) -> ImportReport:
    """`go_on` is told the fraction done, and may cancel. Hands are stored in whole batches, so a kill does no harm."""
    report, reader = ImportReport(), Reader(sources)
    batch: list[hand_rows.Filed] = []

    def store_batch() -> None:
        with store.transaction() as connection:
            added = hand_rows.put_away(connection, batch)
        report.imported += added
        report.duplicates += len(batch) - added
        report.keys += [filed.key for filed in batch]
        batch.clear()

    with closing(_read_in_lots(reader.pieces(), cores)) as lots:
        for lot in lots:
            batch += [each for each in lot if isinstance(each, hand_rows.Filed)]
            report.skipped += [each for each in lot if isinstance(each, Skipped)]
            if len(batch) >= _HANDS_A_TRANSACTION:
                store_batch()
            if len(lot) == _HANDS_A_LOT and not go_on(reader.fraction):
                report.cancelled = True
                break
    store_batch()
    return report


def _read_in_lots(pieces: Iterator[Piece], cores: int) -> Generator[list[hand_rows.Filed | Skipped], None, None]:
    lots = iter(lambda: list(islice(pieces, _HANDS_A_LOT)), [])
    first = list(islice(lots, _LOTS_WORTH_PROCESSES * (cores > 1)))
    if len(first) < _LOTS_WORTH_PROCESSES:
        yield from map(_read_lot, chain(first, lots))
    else:
        from rundown_engine.processes import mapped

        yield from mapped(_read_lot, chain(first, lots), min(cores, _MOST_PROCESSES))


def _read_lot(pieces: list[Piece]) -> list[hand_rows.Filed | Skipped]:
    lot: list[hand_rows.Filed | Skipped] = []
    for name, piece in pieces:
        outcome = piece.read() if isinstance(piece, Unread) else piece
        filed = _filed(outcome) if isinstance(outcome, Found) else outcome
        lot.append(Skipped(name, *filed) if isinstance(filed, Refused) else filed)
    return lot


def _filed(found: Found) -> hand_rows.Filed | Refused:
    record, hand = found.record, found.record.hand
    try:
        if not record.finished or not (hand.finished or hand.middle.to_show is not None):
            raise InvalidInputError(f"it is cut off, or its result is not known: it waits for {hand.phase}")
        if record.recorded_nets and sum(record.recorded_nets) > 0:
            raise InvalidInputError("it is inconsistent: the players end with more than they began with")
        return hand_rows.file(record, found.format, found.text)
    except InvalidInputError as error:
        return Refused(found.line, f"hand {record.id}: {error}")
