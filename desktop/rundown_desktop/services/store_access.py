"""The store off the GUI thread: never dropping a write that failed, and repairing damage wherever it shows."""

import logging
import time
from collections import deque
from collections.abc import Callable, Hashable
from contextlib import closing, suppress
from functools import partial
from itertools import count
from math import inf
from threading import Lock
from typing import NamedTuple, TypeVar
from weakref import WeakSet

from PySide6.QtCore import QObject, QTimer, Signal

from rundown_desktop.services.jobs import JobQueue, OnError, drop_jobs, run_job
from rundown_engine.errors import DamagedStoreError, RundownError, StoreError
from rundown_engine.library.database import RefusedError
from rundown_engine.library.store import Store
from rundown_engine.progress import Cancelled, Progress

log = logging.getLogger(__name__)

T = TypeVar("T")

RETRY_MS = 2000
_PATIENCE_SECONDS = 5
_PATIENCE_WHEN_QUITTING = 1
_SECONDS_BETWEEN_REPAIRS = 120


class _Write(NamedTuple):
    """`change` may run more than once, and also on a backup. So all else belongs in `afterwards`."""

    number: int
    change: Callable[[Store], object]
    afterwards: Callable[[], object]


def _is_permanent(error: Exception) -> bool:
    """Whether trying again cannot help. It can after a full disk or a lock."""
    return isinstance(error, RefusedError) or not isinstance(error, StoreError)


def ignore(*_: object) -> None:
    """For a callback that nobody has a use for."""


class StoreAccess(QObject):
    write_failed = Signal(str)
    """What was not written is kept, in order, and tried again every few seconds."""
    all_written = Signal()
    notice = Signal(str)
    repair_began = Signal()
    repair_ended = Signal(bool)
    """With whether it succeeded."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.repair_progress = Progress()
        self._store = store
        store.patience = _PATIENCE_SECONDS
        store.progress = Progress(lambda repair: self.repair_progress.report(repair.fraction))
        self._queue, self._aside = JobQueue(), JobQueue()
        self._unwritten: deque[_Write] = deque()
        self._numbers = count()
        self._failures = self._retried_at = 0
        self._is_replaced = self._is_closed = False
        self._retry_timer = QTimer(self, singleShot=True, interval=RETRY_MS)
        self._retry_timer.timeout.connect(self._queue_flush)
        self._jobs: WeakSet[Progress] = WeakSet()
        self._running_aside: tuple[Progress, Store] | None = None
        self._file_in_use = Lock()
        """Held by work aside while it has the file open, and by a repair, which replaces the file."""
        self._repairs = 0
        self._failed_repair: tuple[StoreError, float] | None = None
        self._last_error_told: BaseException | None = None

    # Reading.

    def read(
        self,
        owner: QObject,
        query: Callable[[Store], T],
        then: Callable[[T], object],
        failed: Callable[[], object] | None = None,
        *,
        key: Hashable = None,
    ) -> None:
        """A job, as in `run_job`, that runs after every write that came before it.

        Without `failed`, the library's trouble becomes a notice. A closed library gives no answer.
        """
        if not self._is_closed:
            work, on_error = partial(self._despite_damage, query), partial(self._on_read_failed, failed)
            run_job(owner, work, then, on_error, key=key, queue=self._queue, catch=StoreError)

    def _on_read_failed(self, failed: Callable[[], object] | None, error: BaseException) -> None:
        if failed:
            log.warning("%s", error)
            failed()
        elif error is not self._last_error_told:  # Many reads fail with the same failed repair.
            self._last_error_told = error
            self.notice.emit(str(error))

    # Writing.

    def write(self, change: Callable[[Store], object], afterwards: Callable[[], object] = ignore) -> None:
        """Returns at once. Writes happen in order, and `afterwards` runs on their thread."""
        self._unwritten.append(_Write(next(self._numbers), change, afterwards))
        self._queue_flush()

    def retry(self) -> None:
        """Try the held writes again. From now on, only failures of this try or a later one are reported."""
        self._failed_repair, self._retried_at = None, next(self._numbers)
        self._run_write(partial(self._flush, self._retried_at), partial(self._on_write_failed, self._retried_at))

    def flush_now(self) -> bool:
        """For quitting: wait for the writes under way, and say whether everything is stored."""
        self._store.patience = min(self._store.patience, _PATIENCE_WHEN_QUITTING)
        self._run_write(self._flush, lambda _: self._retry_timer.start())
        self._queue.wait()
        return not self._unwritten

    def _queue_flush(self) -> None:
        """Flush only the writes so far. Later ones must not overtake a read that is queued before them."""
        last, failures_before = next(self._numbers), self._failures

        def flush() -> None:
            if self._failures == failures_before:  # Otherwise each queued flush would wait for the same lock.
                self._flush(last)

        self._run_write(flush, partial(self._on_write_failed, last))

    def _run_write(self, flush: Callable[[], None], failed: OnError) -> None:
        if not self._is_closed:
            run_job(self, flush, failed=failed, queue=self._queue, catch=Exception)

    def _flush(self, last: float = inf) -> None:
        while self._unwritten and self._unwritten[0].number < last:
            write = self._unwritten[0]
            try:
                if not self._is_replaced:
                    self._despite_damage(write.change)
                    write.afterwards()
            except Exception as error:
                if not _is_permanent(error):
                    self._store.patience = 0  # The player has been told, and reads should not wait behind retries.
                    self._failures += 1
                    raise
                log.exception("A write can never succeed, and is left out")
                self.notice.emit(f"One change could not be saved, and is left out. All else is safe.\n\n{error}")
            self._unwritten.popleft()
        if not self._unwritten:
            self._store.patience = _PATIENCE_SECONDS
            self.all_written.emit()

    def _on_write_failed(self, tried_at: int, error: BaseException) -> None:
        if self._unwritten and tried_at >= self._retried_at:
            self._retry_timer.start()
            self.write_failed.emit(str(error))

    def _held_writes(self) -> Callable[[Store], None] | None:
        """A function that applies the unsaved writes to a copy of the library, or None if all is saved."""
        held = list(self._unwritten)

        def write_to(copy: Store) -> None:
            for write in held:
                with suppress(RefusedError):
                    write.change(copy)

        return write_to if held else None

    # Long work.

    def work_aside(
        self,
        owner: QObject,
        work: Callable[[Store, Progress], T],
        then: Callable[[T], object],
        failed: OnError,
        progress: Progress | None = None,
    ) -> None:
        """Long work gets a queue and a connection of its own, so that lists and saves go on beside it.

        If it meets damage, the library is repaired and the work begins again. `failed` gets any error, and
        `Cancelled` too.
        """
        job = progress or Progress()

        def attempt() -> T:
            with self._file_in_use, closing(Store(self._store.path, repairs=False)) as store:
                self._running_aside = job, store
                try:
                    return work(store, job)
                finally:
                    self._running_aside = None

        def run() -> T:
            self._queue.wait()
            if self._is_closed:
                raise Cancelled
            repairs_before = self._repairs
            try:
                return attempt()
            except DamagedStoreError:
                self._repair_from_aside(repairs_before)
                return attempt()

        if not self._is_closed:
            self._jobs.add(job)
            run_job(owner, run, then, failed, queue=self._aside, catch=BaseException, progress=job)

    def _cancel_jobs(self) -> None:
        for job in self._jobs:
            job.cancel()
        self._stop_running_job()

    def _stop_running_job(self) -> None:
        if running := self._running_aside:
            job, store = running
            job.cancel()
            store.patience = 0

    def _stop_threads(self) -> None:
        self._is_closed = True
        self._retry_timer.stop()
        self._cancel_jobs()
        self._aside.wait()
        self._store.patience = min(self._store.patience, _PATIENCE_WHEN_QUITTING)
        self._queue.wait()
        drop_jobs(self)
        self._store.patience = 0

    # Damage.

    def _despite_damage(self, job: Callable[[Store], T]) -> T:
        try:
            return job(self._store)
        except DamagedStoreError:
            pass
        except Exception as error:
            # Damage can also show as a missing table, a broken constraint, or a value that makes no sense.
            is_unexplained = isinstance(error, RefusedError) or not isinstance(error, RundownError)
            if not is_unexplained or self._is_sound():
                raise
        self._repair()
        try:
            return job(self._store)
        except DamagedStoreError as error:  # The disk is failing. A repair at every retry would only fill it.
            self._hold_off_repairs(error)
            raise

    def _hold_off_repairs(self, error: StoreError) -> None:
        self._failed_repair = error, time.monotonic() + _SECONDS_BETWEEN_REPAIRS

    def _is_sound(self) -> bool:
        try:
            self._store.verify()
        except DamagedStoreError:
            return False
        return True

    def _repair_from_aside(self, repairs_before: int) -> None:
        def repair_if_still_needed() -> None:
            if self._repairs == repairs_before:
                self._repair()

        self._queue.submit(repair_if_still_needed).result()

    def _repair(self) -> None:
        if (failure := self._failed_repair) and time.monotonic() < failure[1]:
            raise failure[0]
        self.repair_began.emit()
        self._stop_running_job()
        repairs_before = self._repairs
        try:
            with self._file_in_use:
                self._store.recover()
                self._repairs += 1
        except StoreError as error:
            self._hold_off_repairs(error)
            raise
        finally:
            self.repair_ended.emit(self._repairs > repairs_before)
