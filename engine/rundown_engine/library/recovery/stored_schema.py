"""Which version a damaged file has, how its rows are laid out, and where each table starts."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from typing import NamedTuple

from rundown_engine.library import database, migrations, schema
from rundown_engine.library.recovery.pages import FilePages
from rundown_engine.library.schema import TableLayout


class _SchemaRow(NamedTuple):
    """A row of `sqlite_master`."""

    kind: str
    name: str
    table: str
    root: int
    sql: str | None


class StoredSchema(NamedTuple):
    version: int
    tables: list[TableLayout]
    roots: dict[str, int]
    foreign_tables: list[str]
    """The SQL of tables that no migration made."""


def read_schema(pages: FilePages) -> StoredSchema:
    """The migrations say what that version's tables were, since any letter of the file's own SQL may be damaged."""
    entries = list(_entries(pages))
    with closing(database.bare_connection(":memory:")) as own:
        for entry in sorted(entries, key=lambda entry: entry.kind != "table"):
            if entry.sql and entry.sql.startswith("CREATE "):
                with suppress(sqlite3.Error, ValueError):
                    own.execute(entry.sql)
        own_tables = schema.tables_of(own)
        complete, possible = schema.versions_that_fit(schema.facts_of(own))
    versions = complete or possible
    version = pages.version if pages.version in versions else versions[-1]
    with closing(database.bare_connection(":memory:")) as model:
        migrations.run_scripts(model, 0, version)
        tables = schema.tables_of(model)

    roots, foreign = {"sqlite_master": 1}, []
    for entry in entries:
        if entry.kind in ("index", "trigger", "view") or entry.name.startswith("sqlite_autoindex"):
            name = entry.name
        else:
            name = entry.name if entry.name in tables or entry.table not in tables else entry.table
            if name not in tables and name == entry.table and name in own_tables and entry.sql:
                tables[name] = own_tables[name]
                foreign.append(entry.sql)
        if entry.root and (entry.kind == "index") != (name in tables):
            roots.setdefault(name, entry.root)
    for name, table in own_tables.items():
        if name in tables and set(table.names) >= set(tables[name].names):  # It has more columns, or another order.
            columns = {column.name: column for column in (*table.columns, *tables[name].columns)}
            tables[name] = tables[name]._replace(columns=tuple(map(columns.__getitem__, table.names)))
    return StoredSchema(version, list(tables.values()), roots, foreign)


def _entries(pages: FilePages) -> Iterator[_SchemaRow]:
    """From the first page's tree or, if that is broken, from every page that looks like part of it."""
    nodes = [pages.node(number) for number in (1, *pages.children(1))]
    rows = [row for node in nodes for row in node.rows]
    if not all(node.is_sound for node in nodes) or not rows or any(len(row.values) != 5 for row in rows):
        for number in range(1, pages.count + 1):
            if b"CREATE " in pages.page(number):
                rows += pages.carve(number, has_rowids=True)
    for row in rows:
        match row.values:
            case [str(kind), str(name), str(table), int(root), str() | None as sql]:
                yield _SchemaRow(kind, name, table, root, sql)
