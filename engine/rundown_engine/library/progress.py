"""How long work on the library says how far it has come."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress

Report = Callable[[float], object]
"""Is told the fraction done, and may stop the work by raising."""


class _CancelledError(Exception):
    pass


def ignore(*_: object) -> None:
    """For a callback that nobody has a use for."""


def part_of(report: Report, start: float, end: float) -> Report:
    """For a step that makes up this stretch of the whole.

    >>> part_of(print, 0.5, 1)(0.5)
    0.75
    """
    return lambda fraction: report(start + (end - start) * fraction)


@contextmanager
def until_cancelled(go_on: Callable[[float], bool]) -> Iterator[Report]:
    """A report that leaves the block once `go_on` says False."""

    def report(fraction: float) -> None:
        if not go_on(fraction):
            raise _CancelledError

    with suppress(_CancelledError):
        yield report
