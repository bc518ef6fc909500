"""The ranges that were listed last, so that changing one hand of a spot does not list the others again."""

from collections.abc import Callable, Hashable
from threading import Lock

from rundown_bots.odds.ranges import Range


class RangeCache:
    """Limited by holdings as well as by ranges, since one wide six-card range takes 22 MB."""

    def __init__(self, most_ranges: int, most_holdings: int) -> None:
        self._most_ranges, self._most_holdings = most_ranges, most_holdings
        self._oldest_first: dict[Hashable, Range] = {}
        self._lock = Lock()

    def get(self, key: Hashable, make: Callable[[], Range]) -> Range:
        with self._lock:
            found = self._oldest_first.pop(key, None)
        found = found or make()
        with self._lock:
            kept = self._oldest_first
            kept[key] = found
            while len(kept) > self._most_ranges or sum(map(len, kept.values())) > self._most_holdings:
                del kept[next(iter(kept))]
        return found

    def clear(self) -> None:
        with self._lock:
            self._oldest_first.clear()
