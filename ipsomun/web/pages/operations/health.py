"""The state of the data, of its sources and of the runs."""

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.operations.attempts import unpublished_attempts
from ipsomun.operations.status import status_rows
from ipsomun.ranking.blogger_facts import rulings
from ipsomun.web.host import DAGS
from ipsomun.web.listing import page_of
from ipsomun.web.rendering import CurrentPage

router = APIRouter()
RECENT_RUNS = 8
RULINGS_A_PAGE = 10


@router.get("/health")
def health(current: CurrentPage, page: int = 1) -> Response:
    runs = [run for dag_id in DAGS for run in current.host.runs(dag_id)]
    attempts = unpublished_attempts(current.workspace)
    return current.show(
        "health",
        rows=status_rows(current.workspace),
        held_back=[name for name, attempt in attempts.items() if attempt.is_held_back],
        runs=sorted(runs, key=lambda run: run.queued_at, reverse=True)[:RECENT_RUNS],
        rulings=page_of(rulings(current.workspace), page, RULINGS_A_PAGE),
    )
