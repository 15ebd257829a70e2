"""How old the results are, which every page says."""

from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import cast

import sqlalchemy as sa

from ipsomun.collecting.crawl_targets import last_fed_at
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
    late = ranking is not None and (is_late(workspace, ranking) or starved_since(workspace) is not None)
    return Freshness(ranking, consumers, late, workspace.is_made_up)


def is_late(workspace: Workspace, run: Run) -> bool:
    return _is_long_ago(workspace, run["published_at"])


def starved_since(workspace: Workspace) -> datetime | None:
    """When crawls last brought anything, if that is long ago. A ranking is only as fresh as its data."""
    with workspace.warehouse.read() as connection:
        fed_at = last_fed_at(connection)
    return fed_at if fed_at and _is_long_ago(workspace, fed_at) else None


def _is_long_ago(workspace: Workspace, moment: datetime) -> bool:
    return now() - moment > timedelta(hours=workspace.settings.notices.late_hours)
