"""Caches that only make Odds and Study quicker. The app empties them when a hand is dealt at its table."""

from collections.abc import Callable

_emptiers: list[Callable[[], None]] = []


def mark_as_spare(*emptiers: Callable[[], None]) -> None:
    _emptiers.extend(emptiers)


def empty_spare_caches() -> None:
    for empty in _emptiers:
        empty()
