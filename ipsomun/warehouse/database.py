"""Connections, transactions and locks, alike on SQLite and PostgreSQL."""

import json
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

import sqlalchemy as sa
import xxhash

from crawlers.korean_time import SEOUL
from ipsomun.errors import UserError
from ipsomun.warehouse.schema import Moment

if TYPE_CHECKING:
    import pandas as pd

WRITER_WAIT_SECONDS = 600
ROWS_PER_FRAME = 50_000


class Busy(Exception):
    """Another process holds a lock that was not to be waited for."""


class Warehouse:
    is_rehearsal = False

    def __init__(self, location: Path | str) -> None:
        """`location` is a SQLite file or a database address."""
        url = (
            sa.URL.create("sqlite", database=str(location)) if isinstance(location, Path) else _url(location)
        )
        self.is_sqlite = url.get_backend_name() == "sqlite"
        self.engine = sa.create_engine(
            url,
            connect_args={"timeout": WRITER_WAIT_SECONDS} if self.is_sqlite else {"connect_timeout": 10},
            json_serializer=partial(json.dumps, ensure_ascii=False),
            pool_pre_ping=not self.is_sqlite,
            hide_parameters=True,
        )
        if self.is_sqlite:
            sa.event.listen(self.engine, "connect", _prepare_sqlite)

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        """One snapshot: every query in the block sees the same data."""
        with self.engine.connect() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN")
            else:
                connection.execution_options(isolation_level="REPEATABLE READ")
            yield connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        """One transaction, as the only writer, so that read-then-write is safe. Keep it short. Never nest."""
        with self.engine.begin() as connection:
            if self.is_sqlite:
                connection.exec_driver_sql("BEGIN IMMEDIATE")
            else:
                connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_lock_id("writer"))))
            yield connection

    @contextmanager
    def lock(self, name: str, *, wait: bool = True) -> Iterator[None]:
        """Wait until no other process, on any worker, holds `name`. A process that dies lets go."""
        if self.is_sqlite:
            from filelock import FileLock, Timeout

            try:
                held = FileLock(f"{self.engine.url.database}.{name}.lock").acquire(blocking=wait)
            except Timeout:
                raise Busy from None
            with held:
                yield
        else:
            with self.engine.connect() as connection:
                connection.execution_options(isolation_level="AUTOCOMMIT")
                connection.detach()  # Closing it then ends the database session, and with it the lock.
                take = sa.func.pg_advisory_lock if wait else sa.func.pg_try_advisory_lock
                if connection.scalar(sa.select(take(_lock_id(name)))) is False:
                    raise Busy
                yield

    def rows(self, query: sa.Executable) -> list[dict[str, Any]]:
        with self.read() as connection:
            return read_rows(connection, query)

    def scalar(self, query: sa.Executable) -> Any:
        with self.read() as connection:
            return connection.scalar(query)

    def frame(self, query: Any) -> "pd.DataFrame":
        with self.read() as connection:
            return read_frame(connection, query)


class Rehearsal(Warehouse):
    """Reads and writes inside another's transaction, which is then rolled back."""

    is_rehearsal = True

    def __init__(self, warehouse: Warehouse, connection: sa.Connection) -> None:
        self.is_sqlite, self.engine, self._connection = warehouse.is_sqlite, warehouse.engine, connection

    @contextmanager
    def read(self) -> Iterator[sa.Connection]:
        yield self._connection

    @contextmanager
    def write(self) -> Iterator[sa.Connection]:
        with self._connection.begin_nested():
            yield self._connection


def read_rows(connection: sa.Connection, query: sa.Executable) -> list[dict[str, Any]]:
    result = connection.execute(query)
    names = [str(name) for name in result.keys()]  # noqa: SIM118
    return [dict(zip(names, row, strict=True)) for row in result.all()]


def read_frame(connection: sa.Connection, query: Any) -> "pd.DataFrame":
    """A table whose types follow the query, even when it is empty: `Int64`, `boolean`, `float64`, `str`."""
    import pandas as pd

    result = connection.execute(query)
    names = [str(name) for name in result.keys()]  # noqa: SIM118
    dtypes = {
        Moment: pd.DatetimeTZDtype("us", SEOUL),
        sa.Boolean: "boolean",
        sa.Integer: "Int64",
        sa.Float: "float64",
        sa.String: "str",
    }
    kinds = [
        next((dtype for kind, dtype in dtypes.items() if isinstance(column.type, kind)), object)
        for column in query.selected_columns
    ]

    def framed(rows: Sequence[Any]) -> pd.DataFrame:
        columns = list(zip(*rows, strict=True)) or [()] * len(names)
        named = zip(names, columns, kinds, strict=True)
        return pd.DataFrame({name: pd.Series(list(values), dtype=kind) for name, values, kind in named})

    # Rows as Python objects take many times the room of their columns.
    frames = list(map(framed, result.partitions(ROWS_PER_FRAME))) or [framed(())]
    return pd.concat(frames, ignore_index=True)


def _url(address: str) -> sa.URL:
    try:
        url = sa.make_url(address)
    except (sa.exc.ArgumentError, ValueError):
        raise UserError("operations.warehouse.bad_address") from None
    if url.get_backend_name() in ("postgres", "postgresql"):
        return url.set(drivername="postgresql+psycopg")
    if url.get_backend_name() != "sqlite":
        raise UserError("operations.warehouse.bad_kind", kind=url.get_backend_name())
    return url


def _prepare_sqlite(connection: Any, _record: Any) -> None:
    connection.isolation_level = None  # `read` and `write` begin their own transactions.
    for pragma in ("journal_mode=WAL", "synchronous=NORMAL", "foreign_keys=ON", "cache_size=-65536"):
        connection.execute(f"PRAGMA {pragma}")


def _lock_id(name: str) -> int:
    return xxhash.xxh3_64_intdigest(f"ipsomun {name}".encode()) >> 1
