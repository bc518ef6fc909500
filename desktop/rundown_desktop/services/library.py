"""The open library: it makes the narrow services that screens are given, and does its own backups and repairs."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cached_property, partial
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

from PySide6.QtCore import Signal

from rundown_desktop.services.account import Account
from rundown_desktop.services.documents import Documents
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import OnError, run_job
from rundown_desktop.services.preferences import Preferences
from rundown_desktop.services.profile import PROFILE_KINDS, ProfileStore
from rundown_desktop.services.repair_notice import repair_notice, upgrade_notice
from rundown_desktop.services.settings import SETTINGS, Experience
from rundown_desktop.services.store_access import StoreAccess, ignore, log
from rundown_engine.cores import usable_cores
from rundown_engine.documents import DocumentKind
from rundown_engine.errors import DamagedStoreError, StoreError
from rundown_engine.library import automatic_backups, marks
from rundown_engine.library.automatic_backups import Backup, BackupReason
from rundown_engine.library.recovery.backup_offer import offered_backup
from rundown_engine.library.recovery.outcome import REPAIR, Repair
from rundown_engine.library.store import LIBRARY_FILE, Store
from rundown_engine.library.upgrade_report import UPGRADE_REPORT
from rundown_engine.progress import Cancelled, Progress
from rundown_engine.table.home import PRESETS
from rundown_engine.table.saved import SAVED_GAME

if TYPE_CHECKING:
    from rundown_desktop.services.folder_watcher import FolderWatcher

T = TypeVar("T")
_READ_AT_OPENING: tuple[DocumentKind[Any], ...] = (
    SETTINGS,
    PRESETS,
    SAVED_GAME,
    REPAIR,
    UPGRADE_REPORT,
    *PROFILE_KINDS.values(),
)


def opened_store(folder: Path, progress: Progress | None = None) -> Store:
    """Upgraded or repaired as far as the first window needs. Either can take long, so any thread may call this."""
    store = Store(folder / LIBRARY_FILE, progress=progress, cores=usable_cores())
    try:
        try:
            _refuse_newer(store)
            store.unsettled_buy_in()
        except DamagedStoreError:
            store.recover()
            _refuse_newer(store)
        for kind in _READ_AT_OPENING:
            store.report_if_unreadable(kind)
    except BaseException:
        store.close()
        raise
    return store


def _refuse_newer(store: Store) -> None:
    for kind in _READ_AT_OPENING:
        if document := store.document(kind.name):
            kind.refuse_newer(document)


class Library(StoreAccess):
    """Only the shell holds this."""

    backup_offered = Signal(str)
    """In place of a `notice` of a repair, when `offered_backup` may hold what the repair could not save."""

    def __init__(self, folder: Path, store: Store | None = None) -> None:
        """`store` is from `opened_store`, if that has been called already."""
        super().__init__(store or opened_store(folder))
        self.folder = folder
        self.repair: Repair | None = None
        self.offered_backup: Backup | None = None
        # All is read before the first write, since from then on the connection belongs to the other thread.
        bankroll, unsettled = self._store.bankroll(), self._store.unsettled_buy_in()
        is_used = self._store.holds_more_than(SETTINGS.name)
        documents = self.documents = Documents(self, self._store, _READ_AT_OPENING)
        self.opening_notices = documents.opening_notices
        self.preferences = Preferences(documents)
        if is_used and self.preferences.settings.experience is None:
            self.preferences.settings = replace(self.preferences.settings, experience=Experience.NOT_ASKED)
        self.profile = ProfileStore(self, documents)
        self.hand_store = HandStore(self)
        self.account = Account(self, bankroll, documents.at_opening(SAVED_GAME), self.profile, self.hand_store)
        if unsettled and not self.account.saved_game:
            self.account.refund_buy_in(*unsettled)
            self.opening_notices.append(
                f"Your tournament cannot go on, so its buy-in of {unsettled[1]:,} is back in your bankroll."
            )
        if upgrade := documents.at_opening(UPGRADE_REPORT):
            self.opening_notices.append(upgrade_notice(upgrade))
            self.write(lambda store: store.remove(UPGRADE_REPORT.name))
        if repair := documents.at_opening(REPAIR):
            self.opening_notices.insert(0, self._take_in(repair))
        self.repair_ended.connect(self._on_repair_ended)
        documents.loss_reported.connect(self._on_loss_reported)

    @cached_property
    def watcher(self) -> "FolderWatcher":
        """It starts when it is first asked for."""
        from rundown_desktop.services.folder_watcher import FolderWatcher

        return FolderWatcher(self.hand_store, self.documents)

    # Backups.

    def back_up(self, path: Path, job: Progress, then: Callable[[bool], object], failed: OnError) -> None:
        """With the writes that are still held. `then` is told False if the job was cancelled."""
        from rundown_engine.library.backup import back_up

        self.work_aside(self, lambda store, job: back_up(store, path, job, self._held_writes()), then, failed, job)

    def check(self) -> None:
        """Read all of it in the background, to find damage while the backups are still good."""

        def verify(store: Store, job: Progress) -> None:
            with suppress(Cancelled):
                store.verify(job)

        self.work_aside(self, verify, ignore, partial(log.warning, "The library could not be checked: %s"))

    def back_up_if_due(self, now: datetime, failed: OnError = ignore) -> None:
        def back_up(store: Store, job: Progress) -> None:
            if automatic_backups.is_due(store.path, now) and automatic_backups.has_anything_to_keep(
                store.connection, store.path
            ):
                with suppress(Cancelled):
                    automatic_backups.make(store.connection, store.path, BackupReason.DAILY, now, job)

        self.work_aside(self, back_up, ignore, failed)

    def restore(
        self, path: Path, then: Callable[[Path], object], failed: OnError, progress: Progress | None = None
    ) -> None:
        """Once it has succeeded, this object holds old values and writes nothing more: open the folder again."""
        from rundown_engine.library.backup import restore

        self._replace_contents(lambda store: restore(store, path, _refuse_newer, progress), then, failed)

    def fill_in(
        self, path: Path, repair: Repair, then: Callable[[int], object], failed: OnError, progress: Progress
    ) -> None:
        """Add from a backup what a repair could not save. Afterwards, as after `restore`, open the folder again."""
        from rundown_engine.library.filling_in import fill_in

        self._replace_contents(lambda store: fill_in(store, path, repair, progress), then, failed)

    def _replace_contents(self, change: Callable[[Store], T], then: Callable[[T], object], failed: OnError) -> None:
        def run() -> T:
            self._flush()
            with self._file_in_use:
                result = change(self._store)
            self._is_replaced = True
            return result

        self._cancel_jobs()
        replace_now = partial(run_job, self, run, then, failed, queue=self._queue, catch=BaseException)
        run_job(self, ignore, lambda _: replace_now(), queue=self._aside)  # Once the long work has wound up.

    # Repairs.

    def _on_repair_ended(self, has_succeeded: bool) -> None:
        """What the services hold in memory is right, so it is saved over whatever the repair found."""
        if not has_succeeded:
            return
        for service in (self.account, self.preferences, self.profile):
            service.save_again()
        self.documents.load(REPAIR, self._note_what_was_put_back)
        self.hand_store.hands_changed.emit()

    def _note_what_was_put_back(self, repair: Repair | None) -> None:
        if repair:
            repair = repair.without(
                [kind.name for kind in _READ_AT_OPENING], self.repair if self.offered_backup else None
            )
            self.documents.save(REPAIR, repair)
            self._tell_of_repair(repair)

    def _on_loss_reported(self) -> None:
        self.documents.load(REPAIR, self._tell_of_repair)

    def _tell_of_repair(self, repair: Repair | None) -> None:
        if repair:
            text = self._take_in(repair)
            (self.backup_offered if self.offered_backup else self.notice).emit(text)

    def _take_in(self, repair: Repair) -> str:
        self.repair, self.offered_backup = repair, offered_backup(self._store.path, repair)
        return repair_notice(repair, self.folder, self.account.chips_off_table)

    def decline_backup(self) -> None:
        """An offer that gets no answer is made again at the next start."""
        self.offered_backup = None
        self.write(lambda store: store.remove(REPAIR.name))

    def close(self) -> None:
        self._stop_threads()
        with suppress(StoreError):  # If this fails, both are done at the next close.
            if self.repair and not self.offered_backup:
                self._store.remove(REPAIR.name)
            marks.purge(self._store)
        self._store.close()
