"""The store as the window uses it: off the GUI thread, and never dropping a write that failed."""

from collections import deque
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import QObject, Signal

from rundown_desktop.services.settings import SETTINGS, Settings
from rundown_desktop.services.worker import Worker
from rundown_engine.documents import DocumentKind
from rundown_engine.ids import new_id
from rundown_engine.library import marks
from rundown_engine.library.database import DamagedStoreError, NewerStoreError, StoreError
from rundown_engine.library.store import LIBRARY_FILE, Store, TournamentResult
from rundown_engine.table.home import PRESETS, Presets
from rundown_engine.table.saved import SAVED_GAME, SavedGame

if TYPE_CHECKING:
    from rundown_desktop.widgets.waiting import Job
    from rundown_engine.history.record import HandRecord

T = TypeVar("T")


class Library(QObject):
    """The bankroll, the settings and the saved game are also held here, so that reading them never waits."""

    settings_changed = Signal()
    refilled = Signal()
    hand_stored = Signal(int)
    hands_changed = Signal()
    """Hands were imported, deleted or brought back."""
    marks_changed = Signal()
    grades_changed = Signal()
    write_failed = Signal(str)
    """What was not written is kept, in order, and tried again with the next write or `retry`."""
    all_written = Signal()
    notice = Signal(str)

    def __init__(self, folder: Path) -> None:
        super().__init__()
        self.folder = folder
        self._store = Store(folder / LIBRARY_FILE)
        self.opening_notices = [self._damage_notice()] if self._store.kept_aside else []
        try:
            self.bankroll = self._store.bankroll()
            self.settings = self._load(SETTINGS) or Settings()
            self.presets = self._load(PRESETS) or Presets()
            self.saved_game: SavedGame | None = self._load(SAVED_GAME)
        except StoreError:
            self._store.close()
            raise
        self._unwritten: deque[Callable[[Store], object]] = deque()
        self._worker = Worker("library", self)
        self._aside = Worker("library-jobs", self)
        self._jobs: list[Job] = []
        self._is_replaced = False

    def _load(self, kind: DocumentKind[T], tell: Callable[[str], object] | None = None) -> T | None:
        document = self._store.document(kind.name)
        try:
            return kind.read(document) if document else None
        except NewerStoreError:
            raise
        except StoreError as error:
            self._store.set_aside(kind.name)
            tell = tell or self.opening_notices.append
            tell(f"{error} A copy is kept in the library, and your hands and chips are safe.")
            return None

    def load(self, kind: DocumentKind[T], then: Callable[[T | None], object]) -> None:
        """A document that the first window does not need. One from a newer version gets a notice, and no answer."""
        self.read(lambda _: self._load(kind, self.notice.emit), then)

    def keep(self, kind: DocumentKind[T], value: T) -> None:
        document = kind.write(value)
        self._write(lambda store: store.put(document))

    def change_settings(self, **changes: Any) -> None:
        self.settings = replace(self.settings, **changes)
        self.keep(SETTINGS, self.settings)
        self.settings_changed.emit()

    def change_presets(self, presets: Presets) -> None:
        self.presets = presets
        self.keep(PRESETS, presets)

    def refill(self, amount: int) -> None:
        key = new_id()
        self._write(lambda store: store.transfer(key, "refill", amount))
        self.bankroll += amount
        self.refilled.emit()

    def save_game(self, game: SavedGame | None, together_with: Callable[[Store], object] = bool) -> None:
        """None says that no game is in progress. The other write shares its transaction."""
        self.saved_game = game
        document = SAVED_GAME.write(game) if game else None

        def write(store: Store) -> None:
            with store.transaction():
                together_with(store)
                if document:
                    store.put(document)
                else:
                    store.remove(SAVED_GAME.name)

        self._write(write)

    def set_game_aside(self) -> None:
        self.save_game(None, lambda store: store.set_aside(SAVED_GAME.name))

    def enter_tournament(self, key: str, buy_in: int, game: SavedGame) -> None:
        self.save_game(game, lambda store: store.transfer(f"buy-in {key}", "tournament buy-in", -buy_in))
        self.bankroll -= buy_in

    def finish_tournament(self, result: TournamentResult) -> None:
        self.save_game(None, lambda store: store.add_result(result))
        self.bankroll += result.prize

    def store_hand(self, sitting: str, record: "HandRecord", bankroll_change: int, game: SavedGame) -> None:
        """The hand, its bankroll change and the game as it stands after it, in one transaction."""
        ids: list[int] = []
        tags = [marks.HINTED] * game.table.hinted

        def add(store: Store) -> None:
            ids.append(store.add_hand(sitting, record, bankroll_change, tournament=game.tournament is not None))
            marks.add_tags(store, ids[-1:], tags)

        self.save_game(game, add)
        self._write(lambda _: self.hand_stored.emit(ids[-1]))
        self.bankroll += bankroll_change

    def read(self, query: Callable[[Store], T], then: Callable[[T], object]) -> None:
        """Runs after every write that came before it."""
        self._worker.run(lambda: self._despite_damage(query), then, lambda error: self._report(error, self.notice))

    def mark(self, write: Callable[[Store], object]) -> None:
        self._write(write)
        self.marks_changed.emit()

    def set_deleted(self, ids: Sequence[int], deleted: bool) -> None:
        self._write(lambda store: marks.set_deleted(store, ids, deleted))
        self.hands_changed.emit()

    def work_aside(
        self,
        work: Callable[[Store, "Job"], T],
        job: "Job",
        then: Callable[[T], object],
        failed: Callable[[BaseException], object],
    ) -> None:
        """Long work gets a thread and a connection of its own, so that lists and saves go on beside it."""

        def run() -> T:
            self._worker.wait()
            with closing(Store(self._store.path, repairs=False)) as store:
                return work(store, job)

        self._jobs.append(job)
        self._aside.run(run, then, failed)

    def restore(self, path: Path, then: Callable[[Path], object], failed: Callable[[BaseException], object]) -> None:
        """Once it has succeeded, this object holds old values and writes nothing more: open the folder again."""
        from rundown_engine.library import backup

        def refuse_newer(incoming: Store) -> None:
            kinds: tuple[DocumentKind[Any], ...] = (SETTINGS, PRESETS, SAVED_GAME)
            if any((found := incoming.document(kind.name)) and found.version > kind.version for kind in kinds):
                raise NewerStoreError(f"{path} comes from a newer version of Rundown. Your library is unchanged.")

        def replace_all() -> Path:
            self._flush()
            kept = backup.restore(self._store, path, refuse_newer)
            self._is_replaced = True
            return kept

        self._cancel_jobs()
        self._aside.run(int, lambda _: self._worker.run(replace_all, then, failed))

    def _cancel_jobs(self) -> None:
        while self._jobs:
            self._jobs.pop().cancelled.set()

    def retry(self) -> None:
        self._worker.run(self._flush, failed=lambda error: self._report(error, self.write_failed))

    def flush_now(self) -> bool:
        """For quitting: wait for the writes under way, and say whether everything is stored."""
        self._worker.run(self._flush, failed=lambda _: None)
        self._worker.wait()
        return not self._unwritten

    def close(self) -> None:
        self._cancel_jobs()
        self._aside.close(cancel=True)
        self._worker.close()
        with suppress(StoreError):  # They stay hidden, and go the next time.
            marks.purge(self._store)
        self._store.close()

    def _write(self, write: Callable[[Store], object]) -> None:
        self._unwritten.append(write)
        self.retry()

    def _flush(self) -> None:
        while self._unwritten:
            if not self._is_replaced:
                self._despite_damage(self._unwritten[0])
            self._unwritten.popleft()
        self.all_written.emit()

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
