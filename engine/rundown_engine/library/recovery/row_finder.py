"""Finding each table's rows in a damaged file: down its tree while that holds, and then by their shape."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence

from rundown_engine.library.recovery.cells import Value
from rundown_engine.library.recovery.pages import FilePages, StoredRow, TreePage
from rundown_engine.library.schema import Column, TableLayout
from rundown_engine.progress import Progress

_TYPES: dict[str, tuple[type, ...]] = {"INTEGER": (int,), "REAL": (int, float), "TEXT": (str,), "BLOB": (bytes,)}


def _has_width(table: TableLayout, row: StoredRow) -> bool:
    """A row that was written before a column was added does not store it."""
    left_out = table.columns[len(row.values) :]
    return (
        table.has_rowids == (row.rowid is not None)
        and len(row.values) <= len(table.columns)
        and all(column.has_default or not column.is_required for column in left_out)
    )


def _has_shape(table: TableLayout, row: StoredRow) -> bool:
    def suits(column: Column, value: Value) -> bool:
        if column.name == table.rowid_column:
            return value is None
        return not column.is_required if value is None else isinstance(value, _TYPES.get(column.type, object))

    return _has_width(table, row) and all(map(suits, table.columns, row.values))


def _is_foreign(table: TableLayout | None, node: TreePage) -> bool:
    """A disk can write a sound page to the wrong place, where only the shape of its rows gives it away."""
    rows = node.rows
    if table and node.has_rowids != table.has_rowids:
        return True
    if table:
        return bool(rows) and not any(_has_shape(table, row) for row in rows)
    # The tree is an index, whose rows have no rowid, or the schema, whose rows start with a word.
    return any(row.rowid is not None and row.values[0] not in ("table", "index", "trigger", "view") for row in rows)


class RowFinder:
    def __init__(self, pages: FilePages, tables: Sequence[TableLayout], roots: Mapping[str, int]) -> None:
        """`roots` has the first page of each table and index that the file still lists."""
        self._pages, self._tables, self._roots = pages, {table.name: table for table in tables}, roots
        free = pages.free_pages()
        self._free = free or set()
        # With the free pages known, a stray page must belong to some tree, even if each looks whole.
        self._may_adopt = set() if free is None else {table.name for table in tables if table.has_rowids}
        self._bad_pages: dict[str, set[int]] = defaultdict(set)
        self._with_strays: set[str] = set()
        self._has_unknown_losses = pages.is_cut
        self._owners = self._walk_trees()

    def _walk_trees(self) -> dict[int, str]:
        """A page that two trees claim, or a tree and the free list, is a stray until its rows have been looked at."""
        claims: dict[int, list[str]] = defaultdict(list)
        for name, root in self._roots.items():
            waiting = [root]
            while waiting:
                number = waiting.pop()
                if name in claims[number] or number in self._free:
                    self._bad_pages[name].add(number)
                    self._free.discard(number)
                else:
                    claims[number].append(name)
                    waiting += self._pages.children(number)
        for number, names in claims.items():
            for name in names if len(names) > 1 else ():
                self._bad_pages[name].add(number)
        return {number: names[0] for number, names in claims.items() if len(names) == 1}

    def rows(self, progress: Progress) -> Iterator[tuple[TableLayout, list[StoredRow], bool]]:
        """Page by page, the surest first, and with whether they are sure. Unsure ones may repeat earlier ones."""
        strays = [number for number in range(1, self._pages.count + 1) if number not in self._owners]
        unsound, reading = [], progress.part(0, 0.9)
        for done, (number, name) in enumerate(sorted(self._owners.items())):
            reading.checkpoint(done / (len(self._owners) + len(strays)))
            node, table = self._pages.node(number), self._tables.get(name)
            rows = [row for row in node.rows if table and _has_width(table, row)]
            if not node.is_sound or _is_foreign(table, node) or (table and len(rows) < len(node.rows)):
                self._bad_pages[name].add(number)
                unsound.append(number)
            if table and rows:
                yield table, rows, node.is_sound
        for done, number in enumerate(strays, len(self._owners)):
            reading.checkpoint(done / (len(self._owners) + len(strays)))
            if number not in self._free and number not in self._pages.overflow:
                node = self._pages.node(number)
                yield from self._adopted(number, node.rows, self._may_adopt)
                if not node.is_sound:
                    unsound.append(number)
        for done, number in enumerate(unsound):
            progress.checkpoint(0.9 + 0.1 * done / len(unsound))
            if number not in self._pages.overflow:
                self._has_unknown_losses |= number not in self._owners and number > 1
                kinds = {table.has_rowids for table in self._broken_tables()}
                carved = [row for kind in kinds for row in self._pages.carve(number, has_rowids=kind)]
                yield from self._adopted(number, carved)

    def _broken_tables(self) -> list[TableLayout]:
        return [table for name, table in self._tables.items() if name not in self._roots or self._bad_pages[name]]

    def _adopted(
        self, number: int, rows: list[StoredRow], also: Iterable[str] = ()
    ) -> Iterator[tuple[TableLayout, list[StoredRow], bool]]:
        """The rows go to the broken table that they suit best. If two suit equally, a guess could do harm."""
        broken = self._broken_tables()
        candidates = (*broken, *map(self._tables.__getitem__, also))
        fitting = {table: [row for row in rows if _has_shape(table, row)] for table in candidates}

        def suitability(table: TableLayout) -> tuple[int, bool, bool, bool]:
            values = sum(len(row.values) for row in fitting[table])
            is_full_width = all(len(row.values) == len(table.columns) for row in fitting[table])
            return values, self._owners.get(number) == table.name, table in broken, is_full_width

        if not any(fitting.values()):
            return
        best, *others = sorted(fitting, key=suitability, reverse=True)
        if others and suitability(others[0]) == suitability(best):
            self._has_unknown_losses = True
            return
        if number not in self._owners:
            self._with_strays.add(best.name)
        yield best, fitting[best], False

    def may_lack_rows(self, name: str) -> bool:
        """Ask after `rows`. A root that only pointed to other pages took no row with it."""
        bad_pages, root = self._bad_pages[name], self._roots.get(name)
        if self._pages.lacks_latest:
            return True
        if root is None:
            return self._has_unknown_losses
        if bad_pages == {root} and name in self._with_strays:
            return self._has_unknown_losses
        return bool(bad_pages)

    def rowids_in(self, index: str) -> set[Value] | None:
        """None if the index is damaged. Ask after `rows`."""
        if index not in self._roots or self._bad_pages[index]:
            return None
        return {entry[-1] for entry in self.entries_in(index)}

    def entries_in(self, index: str) -> list[tuple[Value, ...]]:
        """As many as can be read. Each ends in its rowid."""
        numbers = [number for number, name in self._owners.items() if name == index]
        return [tuple(row.values) for number in numbers for row in self._pages.node(number).rows if row.values]
