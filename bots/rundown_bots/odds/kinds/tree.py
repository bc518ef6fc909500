"""Holdings sorted into a tree of named kinds."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from rundown_bots.odds.arrays import Bools, Ints


class Labels(NamedTuple):
    """One name for each holding."""

    names: tuple[str, ...]
    """In the order to show them."""
    places: Ints
    """For each holding, its place in `names`."""

    def name_of(self, row: int) -> str:
        return self.names[int(self.places[row])]

    def is_among(self, names: Collection[str]) -> Bools:
        return np.array([name in names for name in self.names]).take(self.places)

    def is_at_least(self, name: str) -> Bools:
        """Of this kind or an earlier one, where the names run from best to worst."""
        return self.places <= self.names.index(name)


@dataclass(frozen=True, eq=False)
class KindNode:
    name: str
    rows: Ints
    """The places of its holdings in the array that was sorted."""
    children: tuple["KindNode", ...] = ()
    """If there are any, each of `rows` is in exactly one."""

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "KindNode"]]:
        """Itself and all below it in reading order, each after its depth."""
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)


def first_that_fits(tests: dict[str, Bools], otherwise: str) -> Labels:
    return Labels((*tests, otherwise), np.select(list(tests.values()), range(len(tests)), len(tests)))


def tree_of(levels: Sequence[Labels], rows: Ints | None = None) -> tuple[KindNode, ...]:
    """Each level divides the one before it. Empty kinds are left out, and a holding named "" skips that level."""
    if not levels:
        return ()
    names, places = levels[0]
    if rows is None:
        rows = np.arange(len(places))
    own = places[rows]
    kinds: list[KindNode] = []
    for place in np.flatnonzero(np.bincount(own)).tolist():
        members = rows[own == place]
        below = tree_of(levels[1:], members)
        kinds += [KindNode(names[place], members, below)] if names[place] else below
    return tuple(kinds)
