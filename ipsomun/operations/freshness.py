"""How old the results are, which every page says."""

from dataclasses import dataclass
from datetime import timedelta
from typing import cast

import sqlalchemy as sa

from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.runs import Run, publications, runs
from ipsomun.workspace import Workspace

CONSUMERS = "consumers"


@dataclass(frozen=True)
class Freshness:
    ranking: Run | None
    consumers: Run | None
    is_late: bool
    is_made_up: bool


def published_runs(workspace: Workspace) -> dict[str, Run]:
    """The run that readers see under each name."""
    query = sa.select(runs).join(publications, publications.c.run_id == runs.c.run_id).order_by(runs.c.name)
    return {run["name"]: cast(Run, run) for run in workspace.warehouse.rows(query)}


def freshness(workspace: Workspace) -> Freshness:
    current = published_runs(workspace)
    consumers = current.pop(CONSUMERS, None)
    ranking = current.get(workspace.settings.ranking.method) or next(iter(current.values()), None)
    late = ranking is not None and is_late(workspace, ranking)
    return Freshness(ranking, consumers, late, workspace.is_made_up)


def is_late(workspace: Workspace, run: Run) -> bool:
    return now() - run["published_at"] > timedelta(hours=workspace.settings.notices.late_hours)
