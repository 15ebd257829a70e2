"""How old the results are, which every page says."""

from dataclasses import dataclass
from datetime import timedelta
from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.runs import publications, runs
from ipsomun.workspace import Workspace

CONSUMERS = "consumers"


@dataclass(frozen=True)
class Freshness:
    ranking: dict[str, Any] | None
    consumers: dict[str, Any] | None
    is_late: bool
    is_made_up: bool


def published_runs(workspace: Workspace) -> dict[str, dict[str, Any]]:
    """The run that readers see under each name."""
    query = sa.select(runs).join(publications, publications.c.run_id == runs.c.run_id).order_by(runs.c.name)
    return {run["name"]: run for run in workspace.warehouse.rows(query)}


def freshness(workspace: Workspace) -> Freshness:
    current = published_runs(workspace)
    consumers = current.pop(CONSUMERS, None)
    ranking = current.get(workspace.settings.ranking.method) or next(iter(current.values()), None)
    allowed = timedelta(hours=workspace.settings.notices.late_hours)
    is_late = ranking is not None and now() - ranking["published_at"] > allowed
    return Freshness(ranking, consumers, is_late, workspace.is_made_up)
