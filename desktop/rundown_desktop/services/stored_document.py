"""A stored document that loads when a screen first needs it."""

from typing import Generic, TypeVar

from PySide6.QtCore import QObject, Signal

from rundown_desktop.services.library import Library
from rundown_engine.documents import DocumentKind

T = TypeVar("T")


class Kept(QObject, Generic[T]):
    """What could not be loaded, such as a newer version's document, is never written over."""

    changed = Signal()
    loaded = Signal()

    def __init__(self, library: Library, kind: DocumentKind[T], parent: QObject) -> None:
        super().__init__(parent)
        self.value = kind.shape()
        self.is_loaded = False
        self._library, self._kind = library, kind
        library.load(kind, self._on_loaded)

    def change(self, value: T) -> None:
        self.value = value
        if self.is_loaded:
            self._library.keep(self._kind, value)
        self.changed.emit()

    def _on_loaded(self, stored: T | None) -> None:
        self.is_loaded = True
        if stored is not None:
            self.value = stored
        self.loaded.emit()
        self.changed.emit()
