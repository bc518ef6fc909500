"""The store as the window uses it: off the GUI thread, and never dropping a write that failed."""

from collections import deque
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar
from uuid import uuid4

from PySide6.QtCore import QObject, Signal

from rundown_desktop.settings import SETTINGS, Settings
from rundown_desktop.worker import Worker
from rundown_engine.history.database import DamagedStoreError, NewerStoreError, StoreError
from rundown_engine.history.documents import DocumentKind
from rundown_engine.history.record import HandRecord
from rundown_engine.history.store import Document, Store
from rundown_engine.table.saved import SAVED_GAME, SavedGame

LIBRARY_FILE = "rundown.sqlite3"

T = TypeVar("T")


class Library(QObject):
    """The bankroll, the settings and the saved game are also held here, so that reading them never waits."""

    settings_changed = Signal()
    refilled = Signal()
    hand_stored = Signal(int)
    write_failed = Signal(str)
    """What was not written is kept, in order, and tried again with the next write or `retry`."""
    notice = Signal(str)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._store = Store(folder / LIBRARY_FILE)
        self.opening_notices = [self._damage_notice()] if self._store.kept_aside else []
        try:
            self.bankroll = self._store.bankroll()
            self.settings = self._load(SETTINGS) or Settings()
            self.saved_game: SavedGame | None = self._load(SAVED_GAME)
        except StoreError:
            self._store.close()
            raise
        self._unwritten: deque[Callable[[Store], object]] = deque()
        self._worker = Worker("library", self)

    def _load(self, kind: DocumentKind[T]) -> T | None:
        document = self._store.document(kind.name)
        try:
            return kind.read(document) if document else None
        except NewerStoreError:
            raise
        except StoreError as error:
            if document:
                with self._store.transaction():
                    self._store.put(replace(document, name=f"damaged {kind.name} {uuid4().hex}"))
                    self._store.remove(kind.name)
            self.opening_notices.append(f"{error} A copy is kept in the library, and your hands and chips are safe.")
            return None

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        document = SETTINGS.write(self.settings)
        self._write(lambda store: store.put(document))
        self.settings_changed.emit()

    def refill(self, amount: int) -> None:
        key = uuid4().hex
        self._write(lambda store: store.transfer(key, "refill", amount))
        self.bankroll += amount
        self.refilled.emit()

    def save_game(self, game: SavedGame | None) -> None:
        document = self._remember(game)
        self._write(lambda store: _put_game(store, document))

    def store_hand(self, sitting: str, record: HandRecord, bankroll_change: int, game: SavedGame) -> None:
        """The hand, its bankroll change and the game as it stands after it, in one transaction."""
        document = self._remember(game)

        def write(store: Store) -> None:
            with store.transaction():
                hand_id = store.add_hand(sitting, record, bankroll_change)
                _put_game(store, document)
            self.hand_stored.emit(hand_id)

        self._write(write)
        self.bankroll += bankroll_change

    def read(self, query: Callable[[Store], T], then: Callable[[T], object]) -> None:
        """Runs after every write that came before it."""
        self._worker.run(lambda: self._despite_damage(query), then, lambda error: self._report(error, self.notice))

    def retry(self) -> None:
        self._worker.run(self._flush, failed=lambda error: self._report(error, self.write_failed))

    def flush_now(self) -> bool:
        """For quitting: wait for the writes under way, and say whether everything is stored."""
        self._worker.run(self._flush, failed=lambda _: None)
        self._worker.wait()
        return not self._unwritten

    def close(self) -> None:
        self._worker.close()
        self._store.close()

    def _remember(self, game: SavedGame | None) -> Document | None:
        self.saved_game = game
        return SAVED_GAME.write(game) if game else None

    def _write(self, write: Callable[[Store], object]) -> None:
        self._unwritten.append(write)
        self.retry()

    def _flush(self) -> None:
        while self._unwritten:
            self._despite_damage(self._unwritten[0])
            self._unwritten.popleft()

    def _despite_damage(self, job: Callable[[Store], T]) -> T:
        try:
            return job(self._store)
        except DamagedStoreError:
            self._store.recover()
            self.notice.emit(self._damage_notice())
            return job(self._store)

    def _damage_notice(self) -> str:
        return (
            f"Your library was damaged. It is kept, unchanged, as {self._store.kept_aside}. "
            f"A new one holds all that could still be read: {self._store.hand_count():,} hands, "
            f"and a bankroll of {self._store.bankroll():,}."
        )

    @staticmethod
    def _report(error: BaseException, signal: Any) -> None:
        if not isinstance(error, StoreError):
            raise error
        signal.emit(str(error))


def _put_game(store: Store, document: Document | None) -> None:
    if document:
        store.put(document)
    else:
        store.remove(SAVED_GAME.name)
