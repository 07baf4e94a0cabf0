"""Every table's rows as JSON values that are the same on SQLite and PostgreSQL, and back.

The tables are read from the database and not from the models, so any revision will do.
"""

import base64
import itertools
from collections.abc import Callable, Iterable, Iterator, Mapping
from datetime import date, datetime
from typing import Any

import sqlalchemy as sa
from sqlalchemy import Connection, MetaData, Table
from sqlalchemy.schema import AddConstraint, DropConstraint

from grader.web.storage.database import VERSION_TABLE, check_references

_BATCH = 50  # a row may hold an archive of many MiB
_DECODERS: dict[Any, Callable[[str], object]] = {
    sa.LargeBinary: base64.b64decode,
    sa.DateTime: datetime.fromisoformat,
    sa.Date: date.fromisoformat,
}


def tables_in(connection: Connection) -> dict[str, Table]:
    metadata = MetaData()
    metadata.reflect(connection)
    return {name: table for name, table in sorted(metadata.tables.items()) if name != VERSION_TABLE}


def read_rows(connection: Connection, table: Table) -> Iterator[list[object]]:
    # JSON travels as its text, which keeps JSON's null apart from SQL's.
    columns = [sa.cast(c, sa.Text) if isinstance(c.type, sa.JSON) else c for c in table.columns]
    query = sa.select(*columns).order_by(*table.primary_key).execution_options(yield_per=_BATCH)
    for row in connection.execute(query):
        yield [_encoded(value) for value in row]


def _encoded(value: object) -> object:
    if isinstance(value, bytes):
        return base64.b64encode(value).decode()
    return value.isoformat() if isinstance(value, date) else value


def replace_rows(
    connection: Connection, tables: Iterable[Table], rows: Callable[[Table], Iterable[Any]]
) -> None:
    """Foreign keys are checked at the end, since rows may refer to each other in any order."""
    tables, postgres = list(tables), connection.dialect.name == "postgresql"
    keys = [key for table in tables for key in table.foreign_key_constraints if postgres]
    for key in keys:
        connection.execute(DropConstraint(key))
    for table in tables:
        connection.execute(table.delete())  # what a migration put there
        _insert(connection, table, rows(table))
    for key in keys:
        connection.execute(AddConstraint(key))
    check_references(connection)


def _insert(connection: Connection, table: Table, rows: Iterable[Mapping[str, Any]]) -> None:
    columns = (sa.column(c.name, None if isinstance(c.type, sa.JSON) else c.type) for c in table.c)
    insert = sa.table(table.name, *columns).insert()
    decoders = {c.name: f for c in table.c for t, f in _DECODERS.items() if isinstance(c.type, t)}
    decoded = (
        {**row, **{name: f(row[name]) for name, f in decoders.items() if row[name] is not None}}
        for row in rows
    )
    while batch := list(itertools.islice(decoded, _BATCH)):
        connection.execute(insert, batch)


def last_id(connection: Connection, table: Table) -> int:
    """The highest id that was ever given out, which may be that of a deleted row."""
    if (column := table.autoincrement_column) is None:
        return 0
    query = "SELECT pg_sequence_last_value(pg_get_serial_sequence(:table, :column)::regclass)"
    if connection.dialect.name == "sqlite":
        query = "SELECT seq FROM sqlite_sequence WHERE name = :table"
    counted = connection.scalar(sa.text(query), {"table": table.name, "column": column.name})
    return max(counted or 0, connection.scalar(sa.select(sa.func.max(column))) or 0)


def set_last_id(connection: Connection, table: Table, last: int) -> None:
    if not last or (column := table.autoincrement_column) is None:
        return
    statements = ["SELECT setval(pg_get_serial_sequence(:table, :column), :last)"]
    if connection.dialect.name == "sqlite":
        statements = [
            "DELETE FROM sqlite_sequence WHERE name = :table",
            "INSERT INTO sqlite_sequence VALUES (:table, :last)",
        ]
    for each in statements:
        connection.execute(
            sa.text(each), {"table": table.name, "column": column.name, "last": last}
        )
