"""The state of the data, of its sources and of the runs."""

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.operations.freshness import freshness
from ipsomun.operations.status import status_rows
from ipsomun.ranking.blogger_facts import rulings
from ipsomun.web.host import DAGS
from ipsomun.web.listing import page_of
from ipsomun.web.rendering import CurrentPage
from scoring.influencers.wording import say

router = APIRouter()
RECENT_RUNS = 8
RULINGS_A_PAGE = 10


@router.get("/health")
def health(current: CurrentPage, page: int = 1) -> Response:
    runs = [run for dag_id in DAGS for run in current.host.runs(dag_id)]
    ranking = freshness(current.workspace).ranking
    return current.show(
        "health",
        rows=status_rows(current.workspace),
        notes={say(note): note for note in ranking["summary"]["note_codes"]} if ranking else {},
        runs=sorted(runs, key=lambda run: run.queued_at, reverse=True)[:RECENT_RUNS],
        rulings=page_of(rulings(current.workspace), page, RULINGS_A_PAGE),
    )
