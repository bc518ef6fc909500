"""A stored hand's text, and reading it."""

from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from rundown_engine.errors import RundownError, StoreError
from rundown_engine.library import checksums

if TYPE_CHECKING:
    from rundown_engine.history.record import HandRecord

SELECT_RECORD = (
    f"SELECT id, key, sitting, purse, format, body, {checksums.MISMATCH} "
    "FROM hands LEFT JOIN records ON hand_id = id WHERE id = ?"
)


class RecordError(StoreError):
    """One hand's record cannot be read. The rest of the library is sound."""


class StoredRecord(NamedTuple):
    """A row of `SELECT_RECORD`. Another process can read it, without the library."""

    id: int
    key: int
    sitting: str
    purse: str
    format: str | None
    body: str | None
    has_changed: bool

    def read(self) -> "HandRecord":
        from rundown_engine.history.formats.reading import FORMATS  # Opening the store need not load the readers.

        try:
            if self.format not in FORMATS:
                raise RundownError("it is missing")
            if self.has_changed:
                raise RundownError("it has changed since it was stored")
            record = FORMATS[str(self.format)].read(str(self.body))
        except RundownError as error:
            raise RecordError(f"Hand {self.id} cannot be replayed, because its record is damaged: {error}.") from error
        # Where another hand had its number, the text does not tell the key by which exports must know it.
        return record if record.origin.key == self.key else replace(record, origin=replace(record.origin, key=self.key))
