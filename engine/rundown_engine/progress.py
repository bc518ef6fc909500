"""How long work says how far it has come, and learns that it should stop."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar
from threading import Event


class Cancelled(BaseException):
    """Not an `Exception`, so that code which survives a bot's or a file's faults does not swallow it."""


class Progress:
    """Shared by the work and whoever waits for it, on any threads.

    Work that has something to show for a part of the way calls `report` and looks at `is_cancelled`. Other work
    calls `checkpoint`, and its caller catches `Cancelled`.

    >>> progress = Progress()
    >>> progress.part(0.5, 1).report(0.5, "Solving")
    >>> progress.fraction, progress.status
    (0.75, 'Solving')
    """

    def __init__(self, on_report: Callable[["Progress"], object] | None = None) -> None:
        """`on_report` is called on the work's own thread."""
        self.fraction = 0.0
        self.status = ""
        self._on_report = on_report
        self._cancelled = Event()

    def cancel(self) -> None:
        self._cancelled.set()

    @property
    def is_cancelled(self) -> bool:
        return self._cancelled.is_set()

    def report(self, fraction: float, status: str | None = None) -> None:
        """The fraction done, from 0 to 1, and perhaps a few words for the user. Without them, the last ones stay."""
        self.fraction = fraction
        if status is not None:
            self.status = status
        if self._on_report:
            self._on_report(self)

    def checkpoint(self, fraction: float | None = None, status: str | None = None) -> None:
        """Report, if given a fraction, and raise `Cancelled` if the work should stop."""
        if fraction is not None:
            self.report(fraction, status)
        if self.is_cancelled:
            raise Cancelled

    def part(self, start: float, end: float) -> "Progress":
        """For a step that makes up this stretch of the whole. Cancelling either cancels both."""
        part = Progress(lambda step: self.report(start + (end - start) * step.fraction, step.status or None))
        part._cancelled = self._cancelled
        return part

    @contextmanager
    def as_current(self) -> Iterator[None]:
        """Within the block, on this thread, `current_progress` returns this object."""
        token = _current.set(self)
        try:
            yield
        finally:
            _current.reset(token)


_current: ContextVar[Progress] = ContextVar("progress")


def current_progress() -> Progress:
    """For work behind a call that takes no `Progress`, such as a bot's solve. Outside any block, a new one."""
    return _current.get(None) or Progress()
