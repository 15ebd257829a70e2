"""The revisions of the warehouse's format, and migrating between them."""

from pathlib import Path

import sqlalchemy as sa

from ipsomun.warehouse.schema import VIEWS, load_declarations

MIGRATIONS = Path(__file__).parent / "migrations"


def known_revisions() -> list[str]:
    """Read off the file names, because importing Alembic would slow down every command."""
    return sorted(path.name.split("_")[0] for path in (MIGRATIONS / "versions").glob("*/[0-9]*.py"))


def stored_revision(connection: sa.Connection) -> str | None:
    if not sa.inspect(connection).has_table("alembic_version"):
        return None
    return connection.exec_driver_sql("SELECT version_num FROM alembic_version").scalar()


def is_newer(revision: str | None) -> bool:
    return revision is not None and revision not in known_revisions()


def migrate(connection: sa.Connection, revision: str = "head") -> None:
    """Views hold no data, so they are dropped first and made again from their declarations."""
    from alembic import command
    from alembic.config import Config

    load_declarations()
    for name in reversed(VIEWS):
        connection.exec_driver_sql(f"DROP VIEW IF EXISTS {name}")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(MIGRATIONS).replace("%", "%%"))
    config.set_main_option("recursive_version_locations", "true")
    command.upgrade(config, revision)
    if revision == "head":
        for view in VIEWS.values():
            query = view.query.compile(connection, compile_kwargs={"literal_binds": True})
            connection.exec_driver_sql(f"CREATE VIEW {view.name} AS {query}")
