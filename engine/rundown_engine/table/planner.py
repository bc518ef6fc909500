"""Seating a tournament's field, and keeping its tables even as it shrinks (M2)."""

from collections.abc import Mapping, Sequence
from math import ceil
from typing import NamedTuple

from rundown_engine.pots import share_out


class TableChair(NamedTuple):
    table: int
    chair: int


def first_seating(entrants: int, chairs: int) -> list[TableChair]:
    """As few tables as hold the field, within one player of each other."""
    sizes = share_out(entrants, ceil(entrants / chairs))
    return [TableChair(table, chair) for table, size in enumerate(sizes, 1) for chair in range(size)]


def plan_moves(tables: Mapping[int, Sequence[int]], chairs: int) -> list[tuple[TableChair, TableChair]]:
    """Moves to make in order, each from a spot to a free one. Tables list their taken chairs, first to move first."""
    taken = {table: list(seated) for table, seated in tables.items() if seated}
    needed = ceil(sum(map(len, taken.values())) / chairs)
    by_size = sorted(taken, key=lambda table: (-len(taken[table]), table))
    staying, breaking = by_size[:needed], by_size[needed:]
    moves = []

    def size(table: int) -> int:
        return len(taken[table])

    def move_from(source: int) -> None:
        target = min(staying, key=size)
        free = next(chair for chair in range(chairs) if chair not in taken[target])
        moves.append((TableChair(source, taken[source].pop(0)), TableChair(target, free)))
        taken[target].append(free)

    for table in breaking:
        while taken[table]:
            move_from(table)
    while size(fullest := max(staying, key=size)) - min(map(size, staying)) > 1:
        move_from(fullest)
    return moves
