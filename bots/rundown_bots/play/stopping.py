"""A way to give up a bot's or the coach's solve once nobody waits for it. Needs no numpy."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from contextvars import ContextVar

from rundown_engine.progress import current_progress

_is_unwanted: ContextVar[Callable[[], bool]] = ContextVar("is_unwanted")


class _Stopped(BaseException):
    """No `Exception`, so that code which survives a bot's or the coach's faults does not take it for one."""


@contextmanager
def stopped_when(is_unwanted: Callable[[], bool]) -> Iterator[None]:
    """Once that is true, a solve in this block ends, and the rest of the block is skipped."""
    token = _is_unwanted.set(is_unwanted)
    try:
        with suppress(_Stopped):
            yield
    finally:
        _is_unwanted.reset(token)


def stop_if_unwanted() -> bool:
    """Returns False, so that it serves as a solver's `is_cancelled`."""
    current_progress().checkpoint()
    if _is_unwanted.get(bool)():
        raise _Stopped
    return False
