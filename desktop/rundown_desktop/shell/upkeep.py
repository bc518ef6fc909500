"""The library's upkeep: upgrades, repairs, the offer of a backup, the daily backup and the watched folders."""

import logging
from collections.abc import Callable
from concurrent.futures import wait
from datetime import datetime
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEventLoop, QObject, QTimer
from PySide6.QtWidgets import QWidget

from rundown_desktop.services.jobs import JobQueue
from rundown_desktop.services.library import Library, opened_store
from rundown_desktop.widgets.messages import Message
from rundown_desktop.widgets.waiting import ProgressDialog
from rundown_engine.library.store import Upkeep
from rundown_engine.progress import Progress

if TYPE_CHECKING:
    from rundown_desktop.shell.window import Window

log = logging.getLogger(__name__)

FIRST_CHECK_AFTER_MS = 5000
_WATCH_AFTER_MS = 600
_BACKUP_CHECK_EVERY_MS = 10 * 60 * 1000
_UNSEEN_SECONDS = 0.3
_LOOK_EVERY_MS = 50
_WHY_IT_TAKES_LONG = {
    "": "Waiting for the disk, or for another program that is using the library.",
    Upkeep.UPGRADE: "It is backed up first. This happens once for this version of Rundown.",
    Upkeep.REPAIR: "It is damaged. All that can be read is being copied into a new one.",
}


def _waiting(parent: QWidget | None, upkeep: str) -> ProgressDialog:
    words = upkeep or "Opening your library", _WHY_IT_TAKES_LONG[upkeep]
    return ProgressDialog(parent, *words)  # type: ignore[arg-type,unused-ignore]  # Any dialog can do without a parent.


class _Opening:
    """Opens the store on another thread, behind a window with progress if that takes more than a moment."""

    def __init__(self, folder: Path) -> None:
        self._upkeep = self._shown = ""
        self._window: ProgressDialog | None = None
        self.store = JobQueue().submit(partial(opened_store, folder, Progress(self._report)))

    def _report(self, progress: Progress) -> None:
        self._upkeep = progress.status
        if window := self._window:
            window.progress.checkpoint(progress.fraction)

    def wait(self) -> None:
        wait([self.store], _UNSEEN_SECONDS)
        loop = QEventLoop()
        while not self.store.done():
            if self._window is None or (self._shown != self._upkeep and not self._window.progress.is_cancelled):
                self._show(self._upkeep)
            QTimer.singleShot(_LOOK_EVERY_MS, loop.quit)
            loop.exec()
        if self._window:
            self._window.finish()

    def _show(self, upkeep: str) -> None:
        earlier, self._window, self._shown = self._window, _waiting(None, upkeep), upkeep
        if earlier:
            earlier.finish()


def open_library(folder: Path) -> Library:
    """Raises `Cancelled` if the player stops an upgrade or a repair. The library is then as it was."""
    opening = _Opening(folder)
    opening.wait()
    return Library(folder, opening.store.result())


class Caretaker(QObject):
    """Looks after one window's library for as long as that window lives."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        self._window, self._library = window, window.library
        self._repairing: ProgressDialog | None = None
        self._library.repair_began.connect(self._show_repair)
        self._library.repair_ended.connect(self._end_repair)
        self._library.backup_offered.connect(self.tell)
        self._has_told_of_no_backup = False
        self._backup_timer = QTimer(self, interval=_BACKUP_CHECK_EVERY_MS)
        self._backup_timer.timeout.connect(self._back_up)
        QTimer.singleShot(FIRST_CHECK_AFTER_MS, self, self._begin)
        QTimer.singleShot(_WATCH_AFTER_MS, self, self._watch_folders)

    def _watch_folders(self) -> None:
        from rundown_desktop.shell.folder_news import FolderNews

        FolderNews(self._window)

    def _begin(self) -> None:
        self._library.check()
        self._back_up()
        self._backup_timer.start()

    def _back_up(self) -> None:
        self._library.back_up_if_due(datetime.now(), self._tell_of_no_backup)

    def _tell_of_no_backup(self, error: BaseException) -> None:
        """Once a run, and not in the middle of a game: the next try is only minutes away."""
        log.warning("There is no backup for today: %s", error)
        if not self._has_told_of_no_backup and self._window.play.table is None:
            self._has_told_of_no_backup = True
            self._window.tell(
                f"Today’s backup could not be made. {error}\n\nRundown keeps trying. "
                "Settings → Your library can write one to another disk."
            )

    def _show_repair(self) -> None:
        self._window.play.pause()
        self._repairing = _waiting(self._window, Upkeep.REPAIR)
        self._repairing.buttons["Cancel"].hide()  # Nothing can be saved until it is done.
        self._library.repair_progress = self._repairing.progress

    def _end_repair(self) -> None:
        if self._repairing:
            self._repairing.finish()
        self._repairing, self._library.repair_progress = None, Progress()

    def tell(self, news: str) -> None:
        """With the offer of a backup, if a repair fell short and there is one."""
        repair, backup = self._library.repair, self._library.offered_backup
        if not (repair and backup):
            self._window.tell(news)
            return
        transfers = self._window.transfers()
        offer = f"There is a backup from {backup.made_at.day} {backup.made_at:%B %Y, %H:%M}."
        answers: dict[str, Callable[[], object]] = {"No, thanks": self._library.decline_backup}
        if repair.hands or repair.without_record or "records" not in repair.incomplete:
            offer += " Rundown can add what is missing from it, and keep all that came since."
            if repair.documents:
                offer += " What you had to begin afresh gives way to the backup’s copy."
            answers["Add what is missing"] = partial(transfers.fill_in, backup.path, repair)
        else:
            answers["Restore it"] = partial(transfers.restore_from, backup.path)
        Message(self._window, "About your library", f"{news}\n\n{offer}", answers).open()
