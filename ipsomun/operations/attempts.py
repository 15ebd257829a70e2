"""A night that does not publish leaves a trace, even when it is killed. Publishing clears it."""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.messages.wording import Message
from ipsomun.ranking.stored_run import chosen_method
from ipsomun.reports.tabular import plain
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.runs import run_attempts
from ipsomun.workspace import Workspace
from scoring.notes import Note


class Attempt(NamedTuple):
    noted_at: datetime
    cause: Message | None

    @property
    def is_held_back(self) -> bool:
        """By the check for a collapse, which a person may overrule."""
        return self.cause is not None and self.cause["code"] == "operations.checks.fell"


def unpublished_attempts(workspace: Workspace) -> dict[str, Attempt]:
    """By method."""
    rows = workspace.warehouse.rows(sa.select(run_attempts))
    return {row["name"]: Attempt(row["noted_at"], row["cause"]) for row in rows}


def begin_attempt(workspace: Workspace, method: str | None) -> None:
    _note(workspace, chosen_method(workspace, method), None)


@contextmanager
def noting_failure(workspace: Workspace, method: str | None) -> Iterator[None]:
    """Only our own messages are kept: they hold no secret."""
    name = chosen_method(workspace, method)
    try:
        yield
    except Exception as error:
        cause = error.note if isinstance(error, EXPLAINED_ERRORS) else Note("operations.status.crashed")
        with suppress(sa.exc.OperationalError):  # The warehouse may be what failed.
            _note(workspace, name, plain(cause))
        raise


def _note(workspace: Workspace, name: str, cause: Message | None) -> None:
    with workspace.warehouse.write() as connection:
        insert_rows(connection, run_attempts, [{"name": name, "noted_at": now(), "cause": cause}], "replace")
