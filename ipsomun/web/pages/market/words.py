"""The word analyses of a product."""

from datetime import datetime
from functools import lru_cache
from threading import Lock

from fastapi import APIRouter, FastAPI
from starlette.responses import HTMLResponse, Response

from ipsomun.errors import EXPLAINED_ERRORS
from ipsomun.operations.freshness import published_runs
from ipsomun.web.pages.market.frame import show_tab
from ipsomun.web.rendering import CurrentPage
from ipsomun.web.selection import Selected

router = APIRouter()
# The report has its styles and pictures inside it. The sandbox keeps it from Airflow's cookies.
REPORT_POLICY = (
    "default-src 'none'; style-src 'unsafe-inline'; img-src data:; frame-ancestors 'self'; sandbox"
)
KEPT_REPORTS = 32
_drawing = Lock()


@router.get("/words")
def words(current: CurrentPage, selected: Selected) -> Response:
    return show_tab(current, selected, "/words", "market/words")


@router.get("/words/report")
def report(current: CurrentPage, selected: Selected) -> Response:
    published = tuple(run["published_at"] for run in published_runs(current.workspace).values())
    try:
        html = _report(current.request.app, selected.product, current.wording.language, published)
    except EXPLAINED_ERRORS as error:
        return current.render("bare_notice", 200, message=current.wording(error.note))
    return HTMLResponse(html, headers={"Content-Security-Policy": REPORT_POLICY})


@lru_cache(KEPT_REPORTS)
def _report(app: FastAPI, product: str, language: str, _published: tuple[datetime, ...]) -> str:
    """Reading every post takes seconds, so a report is kept until the next run."""
    from ipsomun.market.word_report import word_report

    with _drawing:  # Matplotlib is not safe across threads.
        return word_report(app.state.workspace(), product, language).html
