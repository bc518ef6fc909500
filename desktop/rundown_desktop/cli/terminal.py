"""Columns of figures, and progress on a terminal."""

import sys
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

from rundown_desktop.services.complaints import printable
from rundown_engine.progress import Progress

_SECONDS_BETWEEN_UPDATES = 0.2


def columns(rows: Sequence[Sequence[str]], text_columns: int = 1) -> str:
    """The first columns are flush left, and the figures flush right."""
    widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
    return "\n".join(
        "  ".join(
            printable(cell).ljust(width) if place < text_columns else cell.rjust(width)
            for place, (cell, width) in enumerate(zip(row, widths, strict=True))
        ).rstrip()
        for row in rows
    )


@contextmanager
def progress_line(doing: str = "") -> Iterator[Progress]:
    """One line on standard error that is rewritten as work goes on, and wiped at the end.

    It shows the work's own status, or else what it is `doing` and the percent done.
    """
    shown, last = "", time.monotonic()

    def show(progress: Progress) -> None:
        nonlocal shown, last
        if sys.stderr.isatty() and time.monotonic() - last >= _SECONDS_BETWEEN_UPDATES:
            text = progress.status or f"{doing} {progress.fraction:.0%}".lstrip()
            shown, last = text.ljust(len(shown)), time.monotonic()
            print(f"\r{shown}", end="", file=sys.stderr, flush=True)

    try:
        yield Progress(show)
    finally:
        if shown:
            print(f"\r{' ' * len(shown)}\r", end="", file=sys.stderr, flush=True)
