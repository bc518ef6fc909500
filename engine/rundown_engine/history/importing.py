"""Bringing hands from files into the library."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from rundown_engine.errors import InvalidInputError
from rundown_engine.history import filing
from rundown_engine.history.formats.files import Reader, Source
from rundown_engine.history.formats.reading import Found, Refused
from rundown_engine.history.store import Store

_HANDS_A_TRANSACTION = 500
_HANDS_A_REPORT = 50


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
    store: Store, sources: Sequence[Source], go_on: Callable[[float], bool] = lambda _: True
) -> ImportReport:
    """`go_on` is told the fraction done, and may cancel. Hands are stored in whole batches, so a kill does no harm."""
    report, reader = ImportReport(), Reader(sources)
    batch: list[filing.Filed] = []

    def store_batch() -> None:
        with store.transaction() as connection:
            added = filing.put_away(connection, batch)
        report.imported += added
        report.duplicates += len(batch) - added
        report.keys += [filed.key for filed in batch]
        batch.clear()

    for count, (name, outcome) in enumerate(reader, 1):
        filed = _filed(outcome) if isinstance(outcome, Found) else outcome
        if isinstance(filed, Refused):
            report.skipped.append(Skipped(name, *filed))
        else:
            batch.append(filed)
        if len(batch) == _HANDS_A_TRANSACTION:
            store_batch()
        if count % _HANDS_A_REPORT == 0 and not go_on(reader.fraction):
            report.cancelled = True
            break
    store_batch()
    return report


def _filed(found: Found) -> filing.Filed | Refused:
    record, hand = found.record, found.record.hand
    try:
        if not record.finished or not (hand.finished or hand.middle.to_show is not None):
            raise InvalidInputError(f"it is cut off, or its result is not known: it waits for {hand.phase}")
        if record.recorded_nets and sum(record.recorded_nets) > 0:
            raise InvalidInputError("it is inconsistent: the players end with more than they began with")
        return filing.file(record, found.format, found.text)
    except InvalidInputError as error:
        return Refused(found.line, f"hand {record.id}: {error}")
