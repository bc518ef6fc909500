"""Caches that a new hand has no use for: those of Odds, Study and earlier boards. The app empties them as it deals."""

from collections.abc import Callable

_emptiers: list[Callable[[], None]] = []


def mark_as_spare(*emptiers: Callable[[], None]) -> None:
    _emptiers.extend(emptiers)


def empty_spare_caches() -> None:
    for empty in _emptiers:
        empty()
