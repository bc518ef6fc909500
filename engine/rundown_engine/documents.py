"""Dataclasses as versioned JSON documents: the settings, the saved game and the like."""

import json
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

import msgspec

from rundown_engine.errors import NewerStoreError, StoreError

T = TypeVar("T")
Migration = Callable[[dict[str, Any]], dict[str, Any]]
"""Takes one version's decoded JSON, and returns the next version's."""


def storable(text: str) -> str:
    """UTF-8 cannot hold half of a surrogate pair, which a paste or a cut-off emoji can leave in a text.

    >>> storable("ace \\ud83d") == "ace \\N{REPLACEMENT CHARACTER}"
    True
    """
    return text.encode("utf-16", "surrogatepass").decode("utf-16", "replace")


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
    >>> kind.unread_fields(Document("look", 2, '{"felt": "blue"}'))
    ['felt']
    """

    name: str
    version: int
    shape: type[T]
    migrations: tuple[Migration, ...] = ()
    """The first leads from version 1 to 2, and so on."""

    def write(self, value: T) -> Document:
        try:
            body = msgspec.json.encode(value).decode()
        except UnicodeEncodeError:
            body = storable(json.dumps(msgspec.to_builtins(value), ensure_ascii=False))
        return Document(self.name, self.version, body)

    def refuse_newer(self, document: Document) -> None:
        if isinstance(document.version, int) and document.version > self.version:
            raise NewerStoreError(
                f"Your {self.name} came from a newer version of Rundown, and all has been left as it is. "
                "Install that version to go on."
            )

    def read(self, document: Document) -> T:
        self.refuse_newer(document)
        try:
            return msgspec.json.decode(self.migrated(document), type=self.shape)
        except Exception as error:  # A shape's own checks may fail in any way on values that nobody foresaw.
            raise StoreError(f"Your {self.name} could not be read: {error}.") from error

    def unread_fields(self, document: Document) -> list[str]:
        """What a readable document holds that `shape` has no place for, and that the next write would drop."""
        stored, kept = self.migrated(document), self.write(self.read(document)).body
        return list(_fields_lost(msgspec.json.decode(stored), msgspec.json.decode(kept)))

    def migrated(self, document: Document) -> str | bytes:
        """The document's JSON as this version would have written it."""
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


def _fields_lost(stored: object, kept: object, path: str = "") -> Iterator[str]:
    if isinstance(stored, dict) and isinstance(kept, dict):
        for name, value in stored.items():
            if name in kept:
                yield from _fields_lost(value, kept[name], f"{path}{name}.")
            else:
                yield f"{path}{name}"
    elif isinstance(stored, list) and isinstance(kept, list):
        for place, pair in enumerate(zip(stored, kept, strict=False)):
            yield from _fields_lost(*pair, f"{path}{place}.")
