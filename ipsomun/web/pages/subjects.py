"""Search: bloggers or posts by what they are about, filtered and downloaded."""

from datetime import date
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from pydantic import BeforeValidator, Field
from starlette.responses import Response

from ipsomun.campaigns.memory.past import pasts_of
from ipsomun.errors import UserError
from ipsomun.messages.wording import Wording
from ipsomun.ranking.list_lines import sentences
from ipsomun.subjects.finding import SearchFilters
from ipsomun.subjects.found_lines import FoundLine, found_lines
from ipsomun.subjects.search import Results, search
from ipsomun.web.filters import VisitorLimits, forgiving
from ipsomun.web.forms import Text
from ipsomun.web.listing import page_of
from ipsomun.web.rendering import CurrentPage, Page

router = APIRouter()
LISTED = 100
ROWS_A_PAGE = 20
LONGEST_FILE_NAME = 40
HEADS = {
    **{name: f"common.column.{name}" for name in ("rank", "blog_id", "nickname", "daily_visitors")},
    **{name: f"subjects.column.{name}" for name in ("score", "title", "snippet", "posted_at", "sponsorship")},
    "url": "common.column.url",
    "bars": "common.column.warnings",
}


class Asked(VisitorLimits):
    q: Text = ""
    id: list[Text] = Field([])
    """Bloggers to be like."""
    show: Literal["bloggers", "posts"] = "bloggers"
    since: Annotated[date | None, BeforeValidator(lambda typed: typed or None)] = None
    brand: Text = ""
    payment: Literal["", "paid", "unpaid"] = ""
    page: int = 1


@router.get("/search")
def results(current: CurrentPage, asked: Annotated[Asked, forgiving(Asked)]) -> Response:
    if not asked.q.strip() and not asked.id:
        return current.show("search", asked=asked, found=None)
    try:
        found = _search(current, asked)
    except UserError as error:
        return current.show("search", 400, asked=asked, found=None, problem=current.wording(error.note))
    shown = page_of(found.hits, asked.page, ROWS_A_PAGE)
    start = (shown.number - 1) * ROWS_A_PAGE
    lines = found_lines(current.workspace, found, start, start + ROWS_A_PAGE)
    pasts = pasts_of(current.workspace, [line["blog_id"] for line in lines])
    return current.show(
        "search", asked=asked, found=shown, lines=lines, pasts=pasts, listed=LISTED, notes=found.notes
    )


@router.get("/search.{suffix}")
def results_file(
    current: CurrentPage, asked: Annotated[Asked, Query()], suffix: Literal["xlsx", "csv"]
) -> Response:
    t = current.wording
    rows = (_in_words(line, t) for line in found_lines(current.workspace, _search(current, asked)))
    name = " ".join([*(asked.q or " ".join(asked.id))[:LONGEST_FILE_NAME].split(), t("common.search")])
    return current.table(name, suffix, rows, HEADS)


def _search(current: Page, asked: Asked) -> Results:
    is_paid = asked.payment == "paid" if asked.payment else None
    filters = SearchFilters(
        asked.since, asked.brand.strip() or None, is_paid, asked.min_visitors, asked.max_visitors
    )
    return search(
        current.workspace, asked.q, like=asked.id, posts=asked.show == "posts", top=LISTED, filters=filters
    )


def _in_words(line: FoundLine, t: Wording) -> dict[str, object]:
    return {
        **line,
        "snippet": line["snippet"] and line["snippet"].text,
        "posted_at": line["posted_at"] and line["posted_at"].date(),
        "daily_visitors": line["daily_visitors"] and round(line["daily_visitors"]),
        "sponsorship": line["sponsorship"] and t.term("analysis.verdict", line["sponsorship"]),
        "bars": sentences(line["bars"], t),
    }
