"""Dataclasses as versioned JSON documents."""

from dataclasses import dataclass
from typing import Generic, TypeVar

import msgspec

from rundown_engine.errors import RundownError
from rundown_engine.history.database import NewerStoreError, StoreError
from rundown_engine.history.store import Document

T = TypeVar("T")


@dataclass(frozen=True)
class DocumentKind(Generic[T]):
    """A field with a default can be added to `shape` as it is; any other change needs a new version and a migration."""

    name: str
    version: int
    shape: type[T]

    def write(self, value: T) -> Document:
        return Document(self.name, self.version, msgspec.json.encode(value).decode())

    def read(self, document: Document) -> T:
        if document.version > self.version:
            raise NewerStoreError(
                f"Your {self.name} came from a newer version of Rundown, and all has been left as it is. "
                "Install that version to go on."
            )
        try:
            return msgspec.json.decode(document.body, type=self.shape)
        except (msgspec.DecodeError, RundownError) as error:
            raise StoreError(f"Your {self.name} could not be read: {error}.") from error
