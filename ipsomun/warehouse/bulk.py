"""Many rows at once: `executemany` on SQLite and `COPY` on PostgreSQL."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import islice
from typing import TYPE_CHECKING, Any, Literal, TypeVar

import sqlalchemy as sa

if TYPE_CHECKING:
    import pandas as pd

T = TypeVar("T")
OnConflict = Literal["fail", "ignore", "replace"]
KEYS_PER_QUERY = 2_000


def batched(items: Iterable[T], size: int) -> Iterator[list[T]]:
    iterator = iter(items)
    while batch := list(islice(iterator, size)):
        yield batch


def insert_rows(
    connection: sa.Connection,
    table: sa.Table,
    rows: "Sequence[Mapping[str, Any]] | pd.DataFrame",
    on_conflict: OnConflict = "fail",
) -> None:
    """Insert rows that all have the same fields. `replace` overwrites those fields where the key exists."""
    if len(rows) == 0:
        return
    columns = plain_columns(rows)
    for name, values in columns.items():
        kind = table.c[name].type
        if connection.dialect.name != "sqlite" and isinstance(kind, sa.JSON | sa.LargeBinary):
            kind = sa.JSON(none_as_null=True) if isinstance(kind, sa.JSON) else sa.types.NullType()
        if convert := kind.dialect_impl(connection.dialect).bind_processor(connection.dialect):
            columns[name] = [None if value is None else convert(value) for value in values]
    quote = connection.dialect.identifier_preparer.quote
    target, names = quote(table.name), ", ".join(map(quote, columns))
    conflict = _conflict_clause(table, list(columns), on_conflict, quote)
    tuples = list(zip(*columns.values(), strict=True))
    if connection.dialect.name == "sqlite":
        marks = ", ".join("?" * len(columns))
        connection.exec_driver_sql(f"INSERT INTO {target} ({names}) VALUES ({marks}) {conflict}", tuples)
    elif on_conflict == "fail":
        _copy(connection, f"{target} ({names})", tuples)
    else:
        connection.exec_driver_sql(f"CREATE TEMP TABLE incoming AS SELECT {names} FROM {target} LIMIT 0")
        _copy(connection, "incoming", tuples)
        connection.exec_driver_sql(f"INSERT INTO {target} ({names}) SELECT * FROM incoming {conflict}")
        connection.exec_driver_sql("DROP TABLE incoming")


def rows_by_key(
    connection: sa.Connection, table: sa.Table, keys: Iterable[tuple[Any, ...]]
) -> dict[Any, Any]:
    """The stored rows that have these primary keys, as dicts."""
    key_columns = list(table.primary_key)
    names = [str(name) for name in table.c.keys()]  # noqa: SIM118
    found = {}
    for batch in batched(sorted(set(keys)), KEYS_PER_QUERY):
        # SQLite uses no index for a list of tuples, so the first part is also listed alone.
        query = sa.select(table).where(key_columns[0].in_({key[0] for key in batch}))
        if len(key_columns) > 1:
            query = query.where(sa.tuple_(*key_columns).in_(batch))
        for values in connection.execute(query):
            row = dict(zip(names, values, strict=True))
            found[tuple(row[column.name] for column in key_columns)] = row
    return found


def delete_by_key(connection: sa.Connection, table: sa.Table, keys: Iterable[tuple[Any, ...]]) -> None:
    names = [f"key_{column.name}" for column in table.primary_key]
    if rows := [dict(zip(names, key, strict=True)) for key in keys]:
        is_row = [column == sa.bindparam(name) for column, name in zip(table.primary_key, names, strict=True)]
        connection.execute(table.delete().where(*is_row), rows)


def plain_columns(rows: "Sequence[Mapping[str, Any]] | pd.DataFrame") -> dict[str, list[Any]]:
    """With None for what is unknown."""
    if isinstance(rows, Sequence):
        return {name: [row[name] for row in rows] for name in rows[0]}
    return {name: rows[name].astype(object).where(rows[name].notna(), None).tolist() for name in rows}


def _conflict_clause(table: sa.Table, names: list[str], on_conflict: OnConflict, quote: Any) -> str:
    if on_conflict == "fail":
        return ""
    keys = [quote(column.name) for column in table.primary_key]
    changes = [f"{name} = excluded.{name}" for name in map(quote, names) if name not in keys]
    if on_conflict == "ignore" or not changes:
        return "ON CONFLICT DO NOTHING"
    return f"ON CONFLICT ({', '.join(keys)}) DO UPDATE SET {', '.join(changes)}"


def _copy(connection: sa.Connection, target: str, tuples: list[tuple[Any, ...]]) -> None:
    cursor: Any = connection.connection.cursor()
    with cursor, cursor.copy(f"COPY {target} FROM STDIN") as copy:
        for row in tuples:
            copy.write_row(row)
