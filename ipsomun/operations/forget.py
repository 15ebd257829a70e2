"""Erasing a person, and keeping them out of later crawls and imports."""

import logging
from collections import Counter

import sqlalchemy as sa

from crawlers.naver_blog.addresses import parse_address
from ipsomun.errors import EXPLAINED_ERRORS, UserError
from ipsomun.warehouse.checks import expect_fall
from ipsomun.warehouse.erasing import erase_forgotten
from ipsomun.warehouse.forgotten import add_forgotten
from ipsomun.warehouse.publishing import drop_runs
from ipsomun.warehouse.tables.runs import publications, runs
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)


def forget(workspace: Workspace, person: str) -> Counter[str]:
    """Erase a blogger (any form of address) or a reviewer (their id), and count the rows by table."""
    if not person.strip():
        raise UserError("operations.forget.nobody")
    person = parse_address(person).blog_id if "naver." in person.lower() else person.strip()
    with workspace.warehouse.write() as connection:
        add_forgotten(connection, person)
        erased = erase_forgotten(connection)
    if erased:
        clear_traces(workspace)
    return erased


def clear_traces(workspace: Workspace) -> None:
    """Others' results can name an erased person as evidence, so all are made anew and the old ones go."""
    from ipsomun.subjects.upkeep import update_index

    update_index(workspace, purge=True)
    with workspace.warehouse.write() as connection:
        expect_fall(connection)
        names = sorted(connection.scalars(sa.select(publications.c.name)))
        old_runs = list(connection.scalars(sa.select(runs.c.run_id)))
    current = {_republish(workspace, name) for name in names}
    with workspace.warehouse.write() as connection:
        drop_runs(connection, [run_id for run_id in old_runs if run_id not in current])
    _overwrite_freed_space(workspace)


def _republish(workspace: Workspace, name: str) -> str | None:
    log.info(Note("operations.forget.again", results=Note(f"operations.results.{name}")))
    try:
        if name == "consumers":
            from ipsomun.consumers.refresh import refresh_consumers

            refresh_consumers(workspace)
        else:
            from ipsomun.ranking.publish import publish_rankings

            publish_rankings(workspace, name)
    except EXPLAINED_ERRORS as error:
        log.info(
            Note("operations.forget.not_again", results=Note(f"operations.results.{name}"), cause=error.note)
        )
        return None
    return workspace.warehouse.scalar(sa.select(publications.c.run_id).where(publications.c.name == name))


def _overwrite_freed_space(workspace: Workspace) -> None:
    """Deleted rows stay readable in SQLite's file until it is rebuilt. PostgreSQL vacuums by itself."""
    if workspace.warehouse.is_sqlite:
        with workspace.warehouse.engine.connect() as connection:
            connection.exec_driver_sql("VACUUM")
            connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)")
