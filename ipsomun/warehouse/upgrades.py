"""Bringing a warehouse to this program's revision: by itself, once, after a backup."""

from pathlib import Path

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.schema import VIEWS, load_declarations, now

MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions() -> list[str]:
    """Read off the file names, because importing Alembic would slow down every command."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("[0-9]*.py"))


def stored_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def refuse_newer(revision: str | None, what: str) -> None:
    if revision is not None and revision not in known_revisions():
        raise UserError(f"{what} was written by a newer Ipsomun (revision {revision}). Upgrade this program.")


def ensure_current(warehouse: Warehouse, backups: Path) -> None:
    if _checked_revision(warehouse) == known_revisions()[-1]:
        return
    with warehouse.lock("upgrade"):
        revision = _checked_revision(warehouse)
        if revision == known_revisions()[-1]:
            return
        if revision is not None:
            from ipsomun.warehouse.backups import write_backup

            write_backup(warehouse, backups / f"before-upgrade-{revision}-{now():%Y%m%d-%H%M%S}.sqlite")
        with warehouse.write() as connection:
            migrate(connection)


def migrate(connection: sa.Connection, revision: str = "head") -> None:
    """Views hold no data, so they are dropped first and made again from their declarations."""
    from alembic import command
    from alembic.config import Config

    load_declarations()
    for name in reversed(VIEWS):
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {name}")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    command.upgrade(config, revision)
    if revision == "head":
        for view in VIEWS.values():
            query = view.query.compile(connection, compile_kwargs={"literal_binds": True})
            connection.exec_driver_sql(f"CREATE VIEW {view.name} AS {query}")


def _checked_revision(warehouse: Warehouse) -> str | None:
    with warehouse.read() as connection:
        revision = stored_revision(connection)
    refuse_newer(revision, "The warehouse")
    return revision
