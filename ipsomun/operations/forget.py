"""Erasing a person, and keeping them out of later crawls and imports."""

import logging
from collections import Counter
from contextlib import nullcontext
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.operations.mentions import erase_rejected_mentions, erase_stored_mentions
from ipsomun.operations.people import has_namesake, people_meant
from ipsomun.operations.portraits import blogs_like, blogs_of_mail, portrait
from ipsomun.warehouse.checks import expect_fall
from ipsomun.warehouse.erasing import erase_forgotten
from ipsomun.warehouse.forgotten import add_forgotten
from ipsomun.warehouse.publishing import drop_runs
from ipsomun.warehouse.tables.runs import publications, runs
from ipsomun.workspace import Workspace
from scoring.notes import Note

log = logging.getLogger(__name__)

SUMMED_TABLES = ("fact_posts", "fact_comments", "fact_reviews", "fact_opinions", "fact_outcomes")


class Erasure(NamedTuple):
    rows: Counter[str]
    """By table."""
    has_namesake: bool
    """A reviewer has this blog's id as a name, and stays."""
    name: str
    who: Note | None
    other_blogs: list[Note]
    """Stored blogs that may have been meant, and stay."""

    @property
    def summary(self) -> list[Note]:
        named = [
            Note(f"operations.forget.rows.{table}", count=self.rows[table])
            for table in SUMMED_TABLES
            if self.rows[table]
        ]
        return [*named, Note("operations.forget.rows.all", count=self.rows.total())]


def forget(workspace: Workspace, typed: str, *, is_reviewer: bool = False, dry_run: bool = False) -> Erasure:
    """Erase a blogger, by any form of address, or a reviewer, by id, e-mail address or phone number."""
    with (
        workspace.rehearsed() if dry_run else nullcontext(workspace) as target,
        target.warehouse.write() as connection,
    ):
        person, *aliases = people_meant(connection, typed, is_reviewer=is_reviewer)
        who = portrait(connection, [person, *aliases])
        add_forgotten(connection, [person, *aliases])
        rows = erase_forgotten(connection) + erase_stored_mentions(connection, person.name)
        others = blogs_of_mail(connection, person.name)
        if not (who or others or is_reviewer):
            others = blogs_like(connection, person.name)
        erasure = Erasure(rows, has_namesake(connection, person), person.name, who, others)
    if not dry_run:
        erase_rejected_mentions(workspace, person.name)
        if rows:
            clear_traces(workspace)
    return erasure


def clear_traces(workspace: Workspace) -> None:
    """Others' results can name an erased person as evidence, so all are made anew and the old ones go."""
    from ipsomun.market.topics.refresh import refresh_topics
    from ipsomun.subjects.upkeep import update_index

    update_index(workspace, purge=True)
    with workspace.warehouse.write() as connection:
        expect_fall(connection)
        names = sorted(connection.scalars(sa.select(publications.c.name)))
        old_runs = list(connection.scalars(sa.select(runs.c.run_id)))
    current = {_republish(workspace, name) for name in names}
    with workspace.warehouse.write() as connection:
        drop_runs(connection, [run_id for run_id in old_runs if run_id not in current])
    refresh_topics(workspace)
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
