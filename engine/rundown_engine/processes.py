"""Work spread over processes, with its results in order and only a little of it held at a time."""

import multiprocessing
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Generator, Iterator
from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor
from contextlib import contextmanager, suppress
from typing import TypeVar

from rundown_engine.cores import keep_numpy_to_one_thread

Job = TypeVar("Job")
Result = TypeVar("Result")
SPAWN = multiprocessing.get_context("spawn")
_JOBS_AHEAD = 4


@contextmanager
def worker_pool(processes: int, set_up: Callable[[], None] | None = None) -> Iterator[ProcessPoolExecutor]:
    """Its workers leave Ctrl-C to this process and end with it. Leaving the block drops the jobs not yet begun."""
    keep_numpy_to_one_thread()
    pool = ProcessPoolExecutor(processes, SPAWN, _start_worker, (set_up,))
    try:
        yield pool
    finally:
        pool.shutdown(cancel_futures=True)


def mapped(work: Callable[[Job], Result], jobs: Iterator[Job], processes: int) -> Generator[Result, None, None]:
    """Close it to stop. Where processes cannot be started, or one is lost, the rest is done here."""
    waiting: deque[Job] = deque()
    with suppress(BrokenExecutor, OSError, NotImplementedError), worker_pool(processes) as pool:
        futures: deque[Future[Result]] = deque()
        for job in jobs:
            waiting.append(job)
            futures.append(pool.submit(work, job))
            if len(futures) > _JOBS_AHEAD * processes:
                yield futures.popleft().result()
                waiting.popleft()
        while futures:
            yield futures.popleft().result()
            waiting.popleft()
    yield from map(work, waiting)
    yield from map(work, jobs)


def _start_worker(set_up: Callable[[], None] | None) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the parent to act on.
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if set_up:
        set_up()


def _end_with_parent() -> None:
    """Once that is killed, a worker would wait for jobs for ever."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
