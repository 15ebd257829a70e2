"""A product's ranking: sorted, filtered, compared and downloaded."""

from datetime import datetime
from typing import Annotated, Any, Literal

from fastapi import APIRouter, Depends, Query
from starlette.responses import Response

from crawlers.naver_blog.addresses import BlogAddress
from ipsomun.campaigns.memory.past import pasts_of
from ipsomun.collecting.progress import crawls_under_way
from ipsomun.messages.wording import Wording
from ipsomun.products.choices import product_named
from ipsomun.products.warnings import product_warnings
from ipsomun.ranking.list_lines import sentences
from ipsomun.ranking.matrix import blogger_summary
from ipsomun.ranking.product_list import EMPTY_LIST_NOTES, ranking_notes, ranking_rows, rows_and_sizes
from ipsomun.ranking.records import Line
from ipsomun.reports.tabular import Table
from ipsomun.web.filters import VisitorLimits, forgiving, read_filters
from ipsomun.web.forms import Percent, Text
from ipsomun.web.listing import in_order, page_of
from ipsomun.web.refusal import Refusal
from ipsomun.web.rendering import CurrentPage, Page
from ipsomun.web.selection import Selected, Selection
from scoring.influencers.settings import SIZE_BANDS

router = APIRouter()
LISTED = 100
ROWS_A_PAGE = 25
MOST_COMPARED = 5
FIGURES = ("daily_visitors", "post_count", "sponsored_share", "real_comment_share", "last_post_at")
SORTABLE = ("rank", "blog_id", "pcr_score", *FIGURES)
DOWNLOADED = (
    *("product", "rank", "blog_id", "nickname", "url", "pcr_score", "score_low", "score_high", "basis"),
    *("daily_visitors", "size_band", "post_count", "close_post_count"),
    *("sponsored_share", "ad_like_share", "real_comment_share"),
    *("last_post_at", "is_eligible", "reasons", "warnings", "method", "as_of", "is_provisional"),
)


class Filters(VisitorLimits):
    most_paid: Percent = None
    basis: Literal["", "observed", "predicted"] = ""
    ineligible: bool = False
    unknown_visitors: bool = False
    sort: Text = "rank"
    page: int = 1


def _filters(current: CurrentPage, given: Annotated[Filters, forgiving(Filters)]) -> Filters:
    """An address that names no list opens the last one."""
    if current.request.query_params.keys().isdisjoint(("product", *Filters.model_fields)):
        return read_filters(Filters, current.memory.filters)[0]
    return given


ListFilters = Annotated[Filters, Depends(_filters)]


@router.get("/ranking")
def ranking(current: CurrentPage, selected: Selected, filters: ListFilters) -> Response:
    crawl = crawls_under_way(current.workspace).get(selected.product)
    if not selected.is_ranked:
        return current.show("ranking", selected=selected, crawl=crawl)
    rows, by_size = _rows_and_sizes(current, selected, filters)
    current.memory.keep_filters(filters.model_dump(exclude_defaults=True))
    shown = page_of(rows, filters.page, ROWS_A_PAGE)
    return current.show(
        "ranking",
        selected=selected,
        shown_run=selected.dated(rows),
        crawl=crawl,
        filters=filters,
        size_bands=SIZE_BANDS,
        by_size=by_size,
        listed=LISTED,
        empty_list_notes=EMPTY_LIST_NOTES,
        most_compared=MOST_COMPARED,
        ranking=shown,
        pasts=pasts_of(current.workspace, [row["blog_id"] for row in shown.rows]),
        warnings=product_warnings(current.workspace, product_named(current.workspace, selected.product)),
        notes=ranking_notes(current.workspace, selected.product, selected.method),
    )


@router.get("/ranking.{suffix}")
def ranking_file(
    current: CurrentPage,
    selected: Selected,
    filters: Annotated[Filters, Query()],
    suffix: Literal["xlsx", "csv"],
) -> Response:
    _require_ranking(selected)
    t = current.wording
    heads = {column: f"common.column.{column}" for column in DOWNLOADED}
    heads["post_count"] = "ranking.compare.posts"
    rows, best = ([_in_words(row, t) for row in own] for own in _rows_and_sizes(current, selected, filters))
    by_size = {t("ranking.by_size"): Table(best, heads)}
    return current.table(f"{selected.product} {t('pages.menu.ranking')}", suffix, rows, heads, by_size)


@router.get("/compare")
def compare(
    current: CurrentPage,
    selected: Selected,
    filters: ListFilters,
    id: Annotated[list[Text] | None, Query()] = None,
) -> Response:
    """Ranks are those of the list that the bloggers were ticked in, which its filters decide."""
    _require_ranking(selected)
    blog_ids = list(dict.fromkeys(id or ()))
    if not 2 <= len(blog_ids) <= MOST_COMPARED:
        raise Refusal(400, "ranking.compare.choose", most=MOST_COMPARED)
    workspace, method = current.workspace, selected.method
    rows = [row for row in _rows(current, selected, filters) if row["blog_id"] in blog_ids]
    if unlisted := sorted(set(blog_ids) - {row["blog_id"] for row in rows}):
        others = ranking_rows(
            workspace, selected.product, top=None, method=method, blog_ids=unlisted, include_ineligible=True
        )
        rows += [{**row, "rank": None} for row in others]
    if unknown := set(blog_ids) - {row["blog_id"] for row in rows}:
        raise Refusal(404, "ranking.blogger.unknown", blog_id=", ".join(sorted(unknown)))
    usual = {blog_id: blogger_summary(workspace, blog_id, method) for blog_id in blog_ids}
    return current.show(
        "compare", selected=selected, shown_run=selected.dated(rows), filters=filters, rows=rows, usual=usual
    )


def _require_ranking(selected: Selection) -> None:
    if not selected.is_ranked:
        raise Refusal(404, "ranking.none_about")


def _rows(current: Page, selected: Selection, filters: Filters) -> list[Line]:
    rows = ranking_rows(
        current.workspace, selected.product, top=LISTED, method=selected.method, **_limits(filters)
    )
    return in_order(rows, filters.sort, SORTABLE)


def _rows_and_sizes(current: Page, selected: Selection, filters: Filters) -> tuple[list[Line], list[Line]]:
    rows, by_size = rows_and_sizes(
        current.workspace, selected.product, top=LISTED, method=selected.method, **_limits(filters)
    )
    return in_order(rows, filters.sort, SORTABLE), by_size


def _limits(filters: Filters) -> dict[str, Any]:
    return {
        "min_visitors": filters.min_visitors,
        "max_visitors": filters.max_visitors,
        "include_ineligible": filters.ineligible,
        "include_unknown_visitors": filters.unknown_visitors,
        "is_observed": filters.basis == "observed" if filters.basis else None,
        "max_sponsored_share": None if filters.most_paid is None else filters.most_paid / 100,
    }


def _in_words(row: Line, t: Wording) -> dict[str, object]:
    rounded = {name: round(value, 3) for name, value in row.items() if isinstance(value, float)}
    days = {name: value.date() for name, value in row.items() if isinstance(value, datetime)}
    return {
        **row,
        **rounded,
        **days,
        "url": BlogAddress(row["blog_id"]).url,
        "basis": t.term("ranking.name", row["basis"]),
        "size_band": row["size_band"] and t.term("ranking.band", row["size_band"]),
        "method": t.term("ranking.method", row["method"]),
        "reasons": sentences(row["reason_notes"], t),
        "warnings": sentences([*row["bars"], *row["warnings"]], t),
    }
