"""Dataclasses as versioned JSON documents: the settings, the saved game and the like."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from rundown_engine.errors import NewerStoreError, RundownError, StoreError

T = TypeVar("T")
Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""Takes one version's decoded JSON, and returns the next version's."""


@dataclass(frozen=True, slots=True)
class Document:
    """A named piece of JSON with the version of its own format."""

    name: str
    version: int
    body: str


@dataclass(frozen=True)
class DocumentKind(Generic[T]):
    """A field with a default can be added to `shape` as it is; any other change needs a new version and a migration.

    >>> @dataclass
    ... class Look:
    ...     colour: str = "green"
    >>> kind = DocumentKind("look", 2, Look, migrations=(lambda old: {"colour": old["felt"]},))
    >>> kind.read(Document("look", 1, '{"felt": "blue"}'))
    Look(colour='blue')
    """

    name: str
    version: int
    shape: type[T]
    migrations: tuple[Migration, ...] = ()
    """The first leads from version 1 to 2, and so on."""

    def write(self, value: T) -> Document:
        return Document(self.name, self.version, msgspec.json.encode(value).decode())

    def read(self, document: Document) -> T:
        if document.version > self.version:
            raise NewerStoreError(
                f"Your {self.name} came from a newer version of Rundown, and all has been left as it is. "
                "Install that version to go on."
            )
        try:
            return msgspec.json.decode(self._migrated(document), type=self.shape)
        except (msgspec.DecodeError, RundownError) as error:
            raise StoreError(f"Your {self.name} could not be read: {error}.") from error

    def _migrated(self, document: Document) -> str | bytes:
        steps = self.migrations[max(0, document.version - 1) : self.version - 1]
        if not steps:
            return document.body
        fields = msgspec.json.decode(document.body, type=dict[str, Any])
        try:
            for migrate in steps:
                fields = migrate(fields)
        except (LookupError, TypeError, ValueError, AttributeError) as error:
            raise StoreError(f"it does not have the fields of version {document.version}") from error
        return msgspec.json.encode(fields)
