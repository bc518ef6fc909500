"""Work that must not hold up the window: `run_job`, and the few calls that go with it."""

from collections import defaultdict, deque
from collections.abc import Callable, Hashable
from concurrent.futures import Future, ThreadPoolExecutor, wait
from contextvars import ContextVar
from dataclasses import dataclass, field
from functools import cache, partial
from threading import Lock
from typing import Any, TypeVar
from weakref import WeakKeyDictionary

# The PHH parser's allocator keeps its heap in the thread that loads it. If that thread ends, the next hand that is read
# crashes the process. So the main thread loads it here.
import toml_rs  # noqa: F401
from PySide6.QtCore import QObject, Qt, Signal

from rundown_engine.errors import RundownError
from rundown_engine.progress import Cancelled, Progress

T = TypeVar("T")
OnError = Callable[[BaseException], object]
ErrorKinds = type[BaseException] | tuple[type[BaseException], ...]

# A thread starts only when all others are busy. The limit is above the number of queues that can be busy at once.
_threads = ThreadPoolExecutor(32, "job")


class JobQueue:
    """Runs its calls one at a time, in order. Different queues run side by side."""

    def __init__(self) -> None:
        self._calls: deque[tuple[Callable[[], Any], Future[Any]]] = deque()
        self._lock = Lock()
        self._is_draining = False

    def submit(self, call: Callable[[], T]) -> Future[T]:
        """Any thread may call this. The window's thread uses `run_job`."""
        future: Future[T] = Future()
        with self._lock:
            self._calls.append((call, future))
            if not self._is_draining:
                self._is_draining = True
                _threads.submit(self._drain)
        return future

    def wait(self) -> None:
        """Block until the calls so far are done."""
        self.submit(int).result()

    def _drain(self) -> None:
        while True:
            with self._lock:
                if not self._calls:
                    self._is_draining = False
                    return
                call, future = self._calls.popleft()
            try:
                future.set_result(call())
            except BaseException as error:
                future.set_exception(error)


@dataclass(eq=False)
class _Job:
    key: Hashable
    progress: Progress
    work: Callable[[], Any]
    then: Callable[[Any], object] | None
    failed: OnError | None
    catch: ErrorKinds
    is_dropped: bool = False

    def run(self) -> Any:
        if self.is_dropped:
            return None
        token = _running.set(self)
        try:
            with self.progress.as_current():
                return self.work()
        finally:
            _running.reset(token)

    def deliver(self, outcome: Future[Any]) -> None:
        error = outcome.exception()
        if error is None:
            if self.then:
                self.then(outcome.result())
        elif self.failed and isinstance(error, self.catch):
            self.failed(error)
        elif not isinstance(error, Cancelled):
            raise error


@dataclass
class _OwnedJobs:
    wanted: list[_Job] = field(default_factory=list)
    queues: defaultdict[Hashable, JobQueue] = field(default_factory=lambda: defaultdict(JobQueue))

    def with_key(self, key: Hashable) -> list[_Job]:
        return [job for job in self.wanted if key is None or job.key == key]

    def drop(self, key: Hashable = None) -> None:
        for job in self.with_key(key):
            job.is_dropped = True
            job.progress.cancel()
            self.wanted.remove(job)


class _WindowThread(QObject):
    call = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.call.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def _call(self, callback: Callable[[], object]) -> None:
        callback()


_window_thread = cache(_WindowThread)
_owned: WeakKeyDictionary[QObject, _OwnedJobs] = WeakKeyDictionary()
_unfinished: set[Future[Any]] = set()
_running: ContextVar[_Job] = ContextVar("job")


def run_job(
    owner: QObject,
    work: Callable[[], T],
    then: Callable[[T], object] | None = None,
    failed: OnError | None = None,
    *,
    key: Hashable = None,
    queue: JobQueue | None = None,
    catch: ErrorKinds = RundownError,
    progress: Progress | None = None,
) -> Progress:
    """Run `work` on another thread, and `then` with its result on the window's.

    A job is dropped when its owner is deleted, or starts another with the same `key`. A dropped job is skipped or
    cancelled, and nothing more is heard from it.

    An owner's jobs with the same key, or with none, run in order, and never wait for any others. Jobs of several
    owners that must stay in order share a `queue`.

    `failed` gets errors of the kinds in `catch`. Any other error is a bug, and is raised on the window's thread, where
    `shell.crashes` logs it and tells the player.

    The work finds the returned `Progress` with `current_progress()`. Cancelling that asks the work to end early, and
    what it has by then still goes to `then`.
    """
    if owner not in _owned:
        _owned[owner] = _OwnedJobs()
        owner.destroyed.connect(partial(_on_destroyed, _owned[owner]))
    owned, window_thread = _owned[owner], _window_thread()
    if key is not None:
        owned.drop(key)
    job = _Job(key, progress or Progress(), work, then, failed, catch)
    owned.wanted.append(job)
    outcome = (queue or owned.queues[key]).submit(job.run)
    _unfinished.add(outcome)
    outcome.add_done_callback(lambda done: window_thread.call.emit(partial(_finish, owned, job, done)))
    return job.progress


def send_to_window(callback: Callable[..., object], *arguments: object) -> None:
    """From within a job's work: hand over a partial result, unless the job is dropped before it arrives."""
    job = _running.get()
    _window_thread().call.emit(lambda: job.is_dropped or callback(*arguments))


def has_jobs(owner: QObject, key: Hashable = None) -> bool:
    """Whether a result is still to come, under this key or without one under any."""
    return owner in _owned and bool(_owned[owner].with_key(key))


def drop_jobs(owner: QObject, key: Hashable = None) -> None:
    """Those with this key, or without one all of the owner's."""
    if owner in _owned:
        _owned[owner].drop(key)


def drop_all_jobs() -> None:
    """For closing the window. Waits for the work under way to wind up."""
    for owned in list(_owned.values()):
        owned.drop()
    wait(_unfinished)


def _on_destroyed(owned: _OwnedJobs, *_: object) -> None:
    owned.drop()


def _finish(owned: _OwnedJobs, job: _Job, outcome: Future[Any]) -> None:
    _unfinished.discard(outcome)
    try:
        if not job.is_dropped:
            owned.wanted.remove(job)
            job.deliver(outcome)
    finally:
        # These may hold the last reference to a Qt object, which the job's thread must not be the one to delete.
        job.work, job.then, job.failed = int, None, None
