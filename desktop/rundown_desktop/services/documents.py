"""The library's documents: small stored values, such as the settings, drill scores and saved ranges."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from rundown_desktop.services.store_access import StoreAccess
from rundown_engine.documents import Document, DocumentKind
from rundown_engine.errors import NewerStoreError, StoreError
from rundown_engine.library.store import Store
from rundown_engine.table.saved import SAVED_GAME

T = TypeVar("T")


class Documents(QObject):
    loss_reported = Signal()
    """A document could not be read, and the library's repair document now says so."""

    def __init__(self, access: StoreAccess, store: Store, needed_at_opening: Iterable[DocumentKind[Any]]) -> None:
        """It reads from `store` directly, so it must be made before the first write."""
        super().__init__(access)
        self.opening_notices: list[str] = []
        self._access = access
        self._read_at_opening = {kind.name: store.document(kind.name) for kind in needed_at_opening}
        self._opened: dict[str, StoredDocument[Any]] = {}

    def at_opening(self, kind: DocumentKind[T]) -> T | None:
        """Once for each of the kinds that the first window needs."""
        return self._value_of(kind, self._read_at_opening.pop(kind.name), self.opening_notices.append)

    def open(self, kind: DocumentKind[T]) -> "StoredDocument[T]":
        """The same object for every caller, so that no screen writes over what another saved."""
        if kind.name not in self._opened:
            self._opened[kind.name] = StoredDocument(self, kind)
        return self._opened[kind.name]

    def _value_of(self, kind: DocumentKind[T], document: Document | None, tell: Callable[[str], object]) -> T | None:
        """What cannot be read whole is kept under another name, with a notice, before anything is written over it."""
        if document is None:
            return None
        value = None
        try:
            value = kind.read(document)
            if not (unread := kind.unread_fields(document)):
                return value
            trouble = f"Part of your {kind.name} could not be read: {', '.join(unread[:5])}."
        except NewerStoreError:
            raise
        except StoreError as error:
            trouble = str(error)
        readable_part = None if value is None else kind.write(value)

        def set_aside(store: Store) -> None:
            with store.transaction():
                if store.document(kind.name) == document:
                    store.set_aside(kind.name)
                    if readable_part:
                        store.put(readable_part)

        self._access.write(set_aside)
        is_game_over = kind.name == SAVED_GAME.name and value is None
        chips = "The chips that you had in it are back in your bankroll." if is_game_over else "Your chips are safe."
        tell(f"{trouble} A copy is kept in the library. {chips}")
        return value

    def load(self, kind: DocumentKind[T], then: Callable[[T | None], object]) -> None:
        """A document that the first window does not need. One from a newer version gets a notice, and no answer."""

        def read(store: Store) -> T | None:
            if store.report_if_unreadable(kind):
                self.loss_reported.emit()
            return self._value_of(kind, store.document(kind.name), self._access.notice.emit)

        self._access.read(self, read, then)

    def save(self, kind: DocumentKind[T], value: T) -> None:
        document = kind.write(value)
        self._access.write(lambda store: store.put(document))


class StoredDocument(QObject, Generic[T]):
    """Its value is the default until it has loaded. One that cannot load, such as a newer version's, is never saved."""

    changed = Signal()
    loaded = Signal()

    def __init__(self, documents: Documents, kind: DocumentKind[T]) -> None:
        super().__init__(documents)
        self.value = kind.shape()
        self.is_loaded = False
        self._documents, self._kind = documents, kind
        documents.load(kind, self._on_loaded)

    def change(self, value: T) -> None:
        self.value = value
        if self.is_loaded:
            self._documents.save(self._kind, value)
        self.changed.emit()

    def _on_loaded(self, stored: T | None) -> None:
        self.is_loaded = True
        if stored is not None:
            self.value = stored
        self.loaded.emit()
        self.changed.emit()
