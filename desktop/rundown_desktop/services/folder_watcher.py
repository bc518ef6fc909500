"""Brings in the hands from watched folders in the background, for as long as its library is open."""

import logging
import time
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from PySide6.QtCore import QCoreApplication, QObject, QTimer, Signal

from rundown_desktop.services.documents import Documents
from rundown_desktop.services.hand_store import HandStore
from rundown_desktop.services.jobs import run_job
from rundown_engine.cores import usable_cores
from rundown_engine.errors import RundownError
from rundown_engine.library.store import Store
from rundown_engine.library.watched import WATCHED_FOLDERS, WatchedFolder, WatchedFolders
from rundown_engine.progress import Progress

if TYPE_CHECKING:
    from rundown_engine.library.watching import FolderStatus, FolderWatch

log = logging.getLogger(__name__)

LOOK_EVERY_MS = 2000
_LONGEST_WAIT_MS = 30_000
_WAIT_FOR_EACH_MS_OF_LISTING = 30  # A folder of very many files is looked at less often.


class _Outcome(NamedTuple):
    statuses: dict[str, "FolderStatus"]
    has_work: bool
    imported: int = 0
    completed: int = 0
    """Stored hands and tournaments of which more is now known."""


class FolderWatcher(QObject):
    """Each turn lists the folders in the background, and opens the library only if something is new."""

    changed = Signal()
    imported = Signal(int)
    """With the number of new hands."""

    def __init__(self, hand_store: HandStore, documents: Documents) -> None:
        super().__init__(documents)
        self.statuses: dict[str, FolderStatus] = {}
        """By path. A folder has none until it has been looked at."""
        self.new_hands = 0
        """Since the app started."""
        self.failure = ""
        """Why the library did not take the last turn's hands."""
        self._hand_store = hand_store
        self._watch: FolderWatch | None = None
        self._to_read_again: list[str] = []
        self._job: Progress | None = None
        """Of the turn that is under way."""
        self._is_wanted_again = False
        self._listing_ms = 0.0
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self.look)
        self._list = documents.open(WATCHED_FOLDERS)
        self._list.changed.connect(self.changed)
        self._list.loaded.connect(self.look)
        if app := QCoreApplication.instance():
            app.aboutToQuit.connect(self._cancel)

    # The list.

    @property
    def is_loaded(self) -> bool:
        return self._list.is_loaded

    @property
    def folders(self) -> tuple[WatchedFolder, ...]:
        return self._list.value.folders

    def covering(self, path: Path) -> WatchedFolder | None:
        """The watched folder that is this one, or holds it."""
        return next((folder for folder in self.folders if path.is_relative_to(folder.path)), None)

    def watch(self, path: Path, site: str = "") -> None:
        """It takes the place of any watched folders within it."""
        if not self.covering(path):
            others = [folder for folder in self.folders if not Path(folder.path).is_relative_to(path)]
            self._change([*others, WatchedFolder(str(path), site)])

    def stop_watching(self, path: str) -> None:
        self._cancel()  # First, or it would be the look that forgets the folder's files that is cancelled.
        self._change([folder for folder in self.folders if folder.path != path])

    def read_again(self, path: str) -> None:
        self._to_read_again.append(path)
        self.look()

    def has_news(self, folder: WatchedFolder) -> bool:
        """Whether it has skips or questions that the player has not been shown."""
        status = self.statuses.get(folder.path)
        return status is not None and status.noticed_at > folder.seen_until

    def note_seen(self) -> None:
        seen = {folder.path: self.statuses[folder.path].noticed_at for folder in self.folders if self.has_news(folder)}
        if seen:
            self._change([replace(each, seen_until=seen.get(each.path, each.seen_until)) for each in self.folders])

    def _change(self, folders: Sequence[WatchedFolder]) -> None:
        self._list.change(WatchedFolders(tuple(folders)))
        self.look()

    # One turn.

    def look(self) -> None:
        """Now, or as soon as the turn under way has ended."""
        self._is_wanted_again = self._job is not None
        if self._job or not (self.folders or self._watch):
            return
        self._timer.stop()
        self._job = Progress()
        if self._watch:
            self._read_own_names(self._watch, self._job)
        else:  # The sites' readers take long to load.
            run_job(self, partial(import_module, "rundown_engine.library.watching"), lambda _: self._load())

    def _load(self) -> None:
        from rundown_engine.library.watching import FolderWatch

        def begin(watch: FolderWatch) -> None:
            self._watch = watch
            self._end_turn(0)

        self._hand_store.work_aside(self, lambda store, _: FolderWatch(store), begin, self._fail)

    def _read_own_names(self, watch: "FolderWatch", job: Progress) -> None:
        """A library that has been closed gives no answer, and so the turns end with it."""
        from rundown_engine.library.own_names import own_names

        self._hand_store.read(
            self, own_names, partial(self._list_folders, watch, job), partial(self._end_turn, _LONGEST_WAIT_MS)
        )

    def _list_folders(self, watch: "FolderWatch", job: Progress, names: Sequence[str]) -> None:
        paths, to_read_again = [folder.path for folder in self.folders], list(self._to_read_again)

        def look() -> _Outcome:
            began = time.thread_time()
            has_work = watch.look(paths, time.time(), job)
            statuses = watch.statuses(names)
            self._listing_ms = 1000 * (time.thread_time() - began)
            return _Outcome(statuses, has_work or bool(to_read_again))

        def bring_in(store: Store, job: Progress) -> _Outcome:
            for path in to_read_again:
                watch.forget(store, path)
            report = watch.bring_in(store, time.time(), job, cores=usable_cores())
            has_work = watch.has_work or bool(to_read_again)
            return _Outcome(watch.statuses(names), has_work, report.imported, report.completed + report.summaries)

        def on_looked(outcome: _Outcome) -> None:
            self._show(outcome, self.failure if outcome.has_work else "")
            if outcome.has_work:
                self._hand_store.work_aside(self, bring_in, on_brought_in, self._fail, job)
            else:
                self._end_turn(self._usual_wait())

        def on_brought_in(outcome: _Outcome) -> None:
            del self._to_read_again[: len(to_read_again)]
            self._show(outcome, failure="")
            self._end_turn(0 if outcome.has_work else self._usual_wait())

        run_job(self, look, on_looked, self._fail, catch=Exception)

    def _show(self, outcome: _Outcome, failure: str) -> None:
        before = self.statuses, self.failure
        self.statuses, self.failure = outcome.statuses, failure
        self.new_hands += outcome.imported
        if outcome.imported or outcome.completed:
            self._hand_store.hands_changed.emit()
        if outcome.imported:
            self.imported.emit(outcome.imported)
        if outcome.imported or (self.statuses, self.failure) != before:
            self.changed.emit()

    def _fail(self, error: BaseException) -> None:
        """Try again later: a full disk or a lock may pass, and no file has been marked as read."""
        self._end_turn(_LONGEST_WAIT_MS)
        failure = str(error) if isinstance(error, RundownError) else f"Rundown failed: {error!r}"
        if failure != self.failure:
            log.warning("The watched folders could not be read: %s", error, exc_info=error)
        self.failure = failure
        self._hand_store.hands_changed.emit()  # Some hands may have been imported before the failure.
        self.changed.emit()

    def _usual_wait(self) -> int:
        return round(min(_LONGEST_WAIT_MS, max(LOOK_EVERY_MS, _WAIT_FOR_EACH_MS_OF_LISTING * self._listing_ms)))

    def _end_turn(self, wait_ms: int) -> None:
        self._job = None
        if self._is_wanted_again:
            self._timer.start(0)
        elif self.folders:
            self._timer.start(wait_ms)

    def _cancel(self) -> None:
        if self._job:
            self._job.cancel()
