from concurrent.futures import ThreadPoolExecutor
from datetime import date

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from crawlers.records.blog import Blogger
from ipsomun.settings import load_settings
from ipsomun.warehouse.database import Warehouse
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.revisions import known_revisions, migrate, stored_revision
from ipsomun.warehouse.schema import VIEWS, Moment, load_declarations
from ipsomun.warehouse.tables.blog import fact_bloggers
from ipsomun.warehouse.tables.crawls import NoteText
from ipsomun.workspace import SQLITE_FILE, Workspace
from tests.warehouse.samples import contents, day

pytestmark = pytest.mark.usefixtures("database")

VALUES = {Moment: day(1), sa.Date: date(2024, 3, 1), sa.Boolean: True, sa.Integer: 1, sa.Float: 0.5}
VALUES |= {sa.JSON: {"값": [1]}, sa.LargeBinary: b"\x00\xff", sa.String: "값"}


def old_warehouse(home, revision):
    """A warehouse at `revision` with one full row in every table, and those rows."""
    home.mkdir()
    url = load_settings(home).warehouse_url
    warehouse, rows = Warehouse(url.get_secret_value() if url else home / SQLITE_FILE), {}
    with warehouse.write() as connection:
        migrate(connection, revision)
        stored = sa.inspect(connection)
        for table in load_declarations().sorted_tables:
            if stored.has_table(table.name):
                kinds = {column["name"]: column["type"] for column in stored.get_columns(table.name)}
                texts = {name for name, kind in kinds.items() if isinstance(kind, sa.Text)}
                now_notes = {name for name in texts if isinstance(table.c[name].type, sa.JSON | NoteText)}
                types = {name: sa.Text() if name in now_notes else table.c[name].type for name in kinds}
                rows[table.name] = {
                    name: next(value for kind, value in VALUES.items() if isinstance(types[name], kind))
                    for name in types
                }
                connection.execute(
                    sa.table(table.name, *(sa.column(n, types[n]) for n in types)).insert(),
                    rows[table.name],
                )
                for name in now_notes:
                    code = (
                        "collecting.as_recorded"
                        if isinstance(table.c[name].type, NoteText)
                        else "common.text"
                    )
                    rows[table.name][name] = {"code": code, "text": rows[table.name][name]}
    warehouse.engine.dispose()
    return rows


def test_the_migrations_give_the_declared_tables_and_views(workspace):
    with workspace.warehouse.read() as connection:
        context = MigrationContext.configure(connection, opts={"compare_type": True})
        assert compare_metadata(context, load_declarations()) == []
        for view in VIEWS.values():
            assert connection.execute(sa.select(view.rows)).all() == []


@pytest.mark.parametrize("revision", known_revisions()[:-1])
def test_a_filled_warehouse_upgrades_whole_once_and_after_a_backup(home, cli, revision):
    rows = old_warehouse(home, revision)
    with ThreadPoolExecutor(3) as pool:
        upgraded, *_ = pool.map(lambda _: Workspace.open(), range(3))
    after = contents(upgraded)
    assert {name: {column: after[name][0][column] for column in row} for name, row in rows.items()} == rows
    [backup] = (home / "backups").iterdir()
    with Warehouse(backup).read() as connection:
        assert stored_revision(connection) == revision
    assert cli("restore", backup).code == 0
    assert contents(upgraded) == after


def test_a_newer_warehouse_is_refused(workspace, cli):
    with workspace.warehouse.write() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    ran = cli("product", "list")
    assert ran.code == 1
    assert "newer Ipsomun" in ran.err


def test_a_stored_date_in_the_future_no_longer_beats_every_crawl(home):
    old_warehouse(home, "0003")
    url = load_settings(home).warehouse_url
    with Warehouse(url.get_secret_value() if url else home / SQLITE_FILE).write() as connection:
        connection.execute(fact_bloggers.update().values(observed_at=day(365 * 100), neighbor_count=5))
    workspace = Workspace.open()
    assert workspace.warehouse.scalar(sa.select(fact_bloggers.c.neighbor_count)) == 5
    store_records(workspace.warehouse, [Blogger(blog_id="값", neighbor_count=3, observed_at=day(2))])
    assert workspace.warehouse.scalar(sa.select(fact_bloggers.c.neighbor_count)) == 3
