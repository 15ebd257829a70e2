"""Copying a whole warehouse. A backup is a SQLite file, whichever database it came from."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.revisions import is_newer, migrate, stored_revision
from ipsomun.warehouse.schema import Json, Moment

ROWS_PER_COPY = 500


def write_backup(warehouse: Warehouse, path: Path) -> None:
    """One snapshot, at the revision that the warehouse has. The file appears whole or not at all."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix=".backup-", dir=path.parent) as scratch:
        draft = Path(scratch, "draft.sqlite")
        if warehouse.is_sqlite:
            with warehouse.engine.connect() as connection:
                connection.exec_driver_sql("VACUUM INTO ?", (str(draft),))
        else:
            with _opened(draft) as copy, warehouse.read() as source, copy.write() as target:
                migrate(target, stored_revision(source) or "head")
                replace_rows(source, target)
        with draft.open("rb") as written:
            os.fsync(written.fileno())
        draft.chmod(0o600)
        draft.replace(path)


@contextmanager
def upgraded_copy(path: Path, scratch_folder: Path) -> Iterator[Warehouse]:
    """A checked copy of a backup, at this program's revision. The backup itself is only read."""
    if not path.is_file():
        raise UserError("operations.backup.no_file", path=str(path))
    with tempfile.TemporaryDirectory(prefix=".restore-", dir=scratch_folder) as scratch:
        copy_path = Path(scratch, "copy.sqlite")
        address = sa.URL.create(
            "sqlite", database=path.resolve().as_uri(), query={"mode": "ro", "uri": "true"}
        )
        try:
            with sa.create_engine(address, poolclass=sa.NullPool).connect() as backup:
                revision = stored_revision(backup)
                is_whole = backup.exec_driver_sql("PRAGMA quick_check").scalar() == "ok"
                is_ours = revision is not None and sa.inspect(backup).has_table("fact_posts")
                if is_whole and is_ours:
                    backup.exec_driver_sql("VACUUM INTO ?", (str(copy_path),))
        except sa.exc.OperationalError:
            raise
        except sa.exc.DatabaseError:
            is_whole = is_ours = False
        if not (is_whole and is_ours):
            raise UserError("operations.backup.damaged", path=str(path))
        if is_newer(revision):
            raise UserError("operations.backup.newer", path=str(path), revision=revision)
        with _opened(copy_path) as copy:
            with copy.write() as connection:
                migrate(connection)
            yield copy


def replace_rows(source: sa.Connection, target: sa.Connection) -> None:
    """Make `target` hold the rows of `source`. Both must be at one revision, which may be an old one."""
    tables = _reflected(source if source.dialect.name != "sqlite" else target)
    for table in reversed(tables):
        target.execute(table.delete())
    for table in tables:
        result = source.execute(sa.select(table), execution_options={"yield_per": ROWS_PER_COPY})
        names = [column.name for column in table.c]
        for rows in result.partitions(ROWS_PER_COPY):
            insert_rows(target, table, [dict(zip(names, row, strict=True)) for row in rows])


def _reflected(connection: sa.Connection) -> list[sa.Table]:
    """The stored tables, with the types that read and write alike on both databases."""
    stored = sa.MetaData()
    stored.reflect(connection, only=lambda name, _: name != "alembic_version")
    for table in stored.tables.values():
        for column in table.c:
            if isinstance(column.type, sa.DateTime):
                column.type = Moment()
            else:
                column.type = Json if isinstance(column.type, sa.JSON) else column.type.as_generic()
    return stored.sorted_tables


@contextmanager
def _opened(path: Path) -> Iterator[Warehouse]:
    warehouse = Warehouse(path)
    try:
        yield warehouse
    finally:
        warehouse.engine.dispose()
