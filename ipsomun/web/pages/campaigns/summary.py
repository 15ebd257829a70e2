"""The report for a client or a boss, on one printable page."""

from fastapi import APIRouter
from starlette.responses import Response

from ipsomun.campaigns.papers.summaries import summarise
from ipsomun.web.forms import Text
from ipsomun.web.pages.campaigns.frame import show_campaign
from ipsomun.web.pages.campaigns.paper_files import summary_file
from ipsomun.web.rendering import CurrentPage, download

router = APIRouter(prefix="/campaign")


@router.get("/summary")
def summary(current: CurrentPage, name: Text) -> Response:
    return show_campaign(current, "summary", name, summary=summarise(current.workspace, name))


@router.get("/summary.html")
def file(current: CurrentPage, name: Text) -> Response:
    content = summary_file(summarise(current.workspace, name), current.wording)
    return download(content, current.wording("papers.summary.title", name=name) + ".html")
