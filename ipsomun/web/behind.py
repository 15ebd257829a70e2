"""Whether the results on a page are behind an edit, or are left over from before a failed run."""

from dataclasses import dataclass

from ipsomun.consumers.changes import needs_refresh
from ipsomun.operations import freshness
from ipsomun.operations.attempts import unpublished_attempts
from ipsomun.operations.edits import edits_since
from ipsomun.warehouse.tables.runs import Run
from ipsomun.web import host
from ipsomun.workspace import Workspace
from scoring.notes import Note


@dataclass(frozen=True)
class Lag:
    note: Note | None = None
    has_failed: bool = False
    under_way: host.Run | None = None


def lag_of(workspace: Workspace, server: host.Host, shown: Run | None) -> Lag:
    if shown is None:
        return Lag()
    if shown["name"] == freshness.CONSUMERS:
        dag_id, note = host.CONSUMERS, Note("pages.behind.consumers") if needs_refresh(workspace) else None
    else:
        edits = edits_since(workspace, shown)
        dag_id, note = host.NIGHTLY, Note("pages.behind.ranking", edits=edits) if edits else None
    attempt = unpublished_attempts(workspace).get(shown["name"])
    under_way = next((run for run in server.runs(dag_id) if run.is_active), None) if note else None
    return Lag(note, bool(attempt and attempt.cause), under_way)
