"""Work that must not hold up the window."""

from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from threading import Event
from typing import Any, TypeVar

# The PHH parser's allocator keeps its heap in the thread that loads it. If that is a worker, and the worker ends, the
# next hand that is read crashes the process. So it is loaded here, by the main thread.
import toml_rs  # noqa: F401
from PySide6.QtCore import QObject, Qt, Signal

T = TypeVar("T")


class Progress:
    """What a long job and the window know of each other. The job calls it as it goes, and stops on False."""

    def __init__(self) -> None:
        self.fraction = 0.0
        self.cancelled = Event()

    def __call__(self, fraction: float) -> bool:
        self.fraction = fraction
        return not self.cancelled.is_set()


class Worker(QObject):
    """Runs jobs in order on one thread, and hands each outcome back on the GUI thread."""

    _finished = Signal(object, object, object)

    def __init__(self, name: str, parent: QObject | None = None) -> None:
        super().__init__(parent)
        self._executor = ThreadPoolExecutor(1, name)
        self._closed = False
        self.destroyed.connect(partial(_abandon, self._executor))
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        job: Callable[[], T],
        then: Callable[[T], object] | None = None,
        failed: Callable[[BaseException], object] | None = None,
    ) -> None:
        """Without `failed`, an exception is raised on the GUI thread like any other."""
        if not self._closed:
            self._executor.submit(job).add_done_callback(partial(self._hand_over, then, failed))

    def _hand_over(self, then: object, failed: object, future: Future[Any]) -> None:
        with suppress(RuntimeError):  # Its screen was closed while the job ran.
            self._finished.emit(future, then, failed)

    def wait(self) -> None:
        """Block until the jobs given so far are done."""
        if not self._closed:
            self._executor.submit(int).result()

    def close(self, *, cancel: bool = False) -> None:
        """Wait for the jobs that were given, or with `cancel` only for the one under way. Outcomes are dropped."""
        self._closed = True
        self._executor.shutdown(cancel_futures=cancel)

    def _deliver(
        self,
        future: Future[Any],
        then: Callable[[Any], object] | None,
        failed: Callable[[BaseException], object] | None,
    ) -> None:
        if self._closed:
            return
        if failed and (error := future.exception()):
            failed(error)
            return
        result = future.result()
        if then:
            then(result)


def _abandon(executor: ThreadPoolExecutor, *_: object) -> None:
    executor.shutdown(wait=False, cancel_futures=True)
