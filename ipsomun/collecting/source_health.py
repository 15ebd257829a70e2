"""How each source fared when it was last crawled, and what to do about it."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from typing import Any

import sqlalchemy as sa

from crawlers.naver_blog import site
from crawlers.records.crawl import WORST_FIRST, CrawlReport, Outcome
from ipsomun.warehouse.tables.crawls import crawl_reports
from ipsomun.workspace import Workspace

Row = dict[str, Any]

FILL_RATE_FELL = "fill_rate_fell"
# A field that this share of records used to have has fallen when it drops below half of that.
USUAL_FILL_RATE = 0.5
FEWEST_RECORDS = 10
# These differ from one blogger to the next, so their fall proves nothing.
HABITS = ("Post.tags", "Post.links")
HEALTHY = (Outcome.FINISHED, Outcome.CAPPED, Outcome.HIDDEN, Outcome.GONE)

SEARCH_REMEDY = (
    "Set a Naver search API key (IPSOMUN_CRAWL__NAVER_HUB_KEY_ID and IPSOMUN_CRAWL__NAVER_HUB_KEY), "
    "paste blog addresses (`ipsomun crawl blogger ADDRESS...`), "
    "or import a file (`ipsomun import posts FILE`)."
)
_PERMISSION = "With the site's permission, list its host in crawl.permitted_hosts."
_REMEDIES = {
    Outcome.GONE: "Check the address.",
    Outcome.CAPPED: "The next crawl goes on from there. If the budget ended it, raise crawl.request_budget.",
    Outcome.BLOCKED: "Wait a day, and raise crawl.delay_seconds. Ipsomun does not work around a block.",
    Outcome.SIGN_IN_WANTED: "Ipsomun never signs in. Save the pages from your browser, and import them.",
    Outcome.NOT_UNDERSTOOD: "The layout may have changed. Upgrade Ipsomun, then run `ipsomun parse --kept`.",
    Outcome.FAILED: "The next crawl tries again. If it goes on failing, check this machine's network.",
    FILL_RATE_FELL: "The layout may have changed. Try `ipsomun parse` on a saved page, and upgrade Ipsomun.",
}
_WHEN_BARRED = {
    site.COMMENTS: "Comment counts are read all the same. For texts, use `ipsomun import comments FILE`.",
    site.LIKES: "The likes of each blog's latest posts come from its post list all the same.",
    site.IMAGES: "Until then, a disclosure that stands only in an image is missed.",
}


def source_health(workspace: Workspace) -> list[Row]:
    """One row for each source that was ever crawled. Of the search routes, only those last tried."""
    columns = crawl_reports.c
    query = sa.select(crawl_reports).order_by(columns.source, columns.ended_at.desc(), columns.target)
    rows = [
        _health(source, [list(crawl) for _, crawl in groupby(reports, lambda report: report["ended_at"])])
        for source, reports in groupby(workspace.warehouse.rows(query), lambda report: report["source"])
    ]
    searched_at = max(
        (row["checked_at"] for row in rows if row["source"] in site.SEARCH_SOURCES), default=None
    )
    return [
        row for row in rows if row["source"] not in site.SEARCH_SOURCES or row["checked_at"] == searched_at
    ]


def fill_rate_falls(workspace: Workspace, sources: set[str]) -> list[str]:
    return [
        f"{row['source']}: {row['detail']} {row['remedy']}"
        for row in source_health(workspace)
        if row["state"] == FILL_RATE_FELL and row["source"] in sources
    ]


def what_was_not_read(reports: Sequence[CrawlReport]) -> list[str]:
    """A statement for each source that fell short, with its cause and its remedy."""
    statements = {}
    for report in sorted(reports, key=lambda report: WORST_FIRST.index(report.outcome)):
        if report.outcome not in (Outcome.FINISHED, Outcome.HIDDEN) and report.source not in statements:
            is_named = report.outcome.replace("_", " ") in report.detail
            ending = report.detail if is_named else f"{report.outcome}. {report.detail}"
            cause = f"{report.source} of {report.target}: {ending}"
            statements[report.source] = cause, remedy_for(report.source, report.outcome) or ""
    # A remedy that several sources share is given once, after the last of them.
    last = {remedy: cause for cause, remedy in statements.values()}
    return [
        f"{cause} {remedy}".strip() if last[remedy] == cause else cause
        for cause, remedy in statements.values()
    ]


def remedy_for(source: str, state: str) -> str | None:
    if source == site.API_SEARCH and state == Outcome.SIGN_IN_WANTED:
        return f"Check the key, and that it is allowed to search blogs. {SEARCH_REMEDY}"
    if source in site.SEARCH_SOURCES and state in _REMEDIES and state not in HEALTHY:
        return f"{_REMEDIES[state]} Meanwhile: {SEARCH_REMEDY}"
    if state == Outcome.DISALLOWED:
        if source in site.SEARCH_SOURCES:
            return f"{SEARCH_REMEDY} {_PERMISSION}"
        return (
            f"{_PERMISSION} {_WHEN_BARRED.get(source, 'Or import a file or saved pages (`ipsomun import`).')}"
        )
    return _REMEDIES.get(state)


def _health(source: str, crawls: list[list[Row]]) -> Row:
    """`crawls` holds each crawl's reports, newest first."""
    latest = crawls[0]
    worst = min(latest, key=lambda report: WORST_FIRST.index(report["outcome"]))
    state = worst["outcome"]
    records, requests = (sum(report[name] for report in latest) for name in ("record_count", "request_count"))
    detail = f"Records: {records:,}. Requests: {requests:,}."
    if state != Outcome.FINISHED:
        others = sum(report["outcome"] == state for report in latest) - 1
        detail += f" {worst['target']}{f' and {others} more' if others else ''}: {worst['detail']}"
    if falls := _falls(crawls):
        detail += f" Fewer records have these fields than before: {', '.join(falls)}."
        state = FILL_RATE_FELL if state in (*HEALTHY, Outcome.DISALLOWED, Outcome.SIGN_IN_WANTED) else state
    return {
        "source": source,
        "state": "ok" if state == Outcome.FINISHED else state,
        "is_ok": state in HEALTHY,
        "detail": detail,
        "remedy": remedy_for(source, state),
        "checked_at": latest[0]["ended_at"],
    }


def _falls(crawls: list[list[Row]]) -> list[str]:
    """Quiet nights read little, so the newest crawls are pooled until there are enough records to judge."""
    recent: list[Row] = []
    earlier: list[Row] = []
    for crawl in crawls:
        is_enough = sum(report["record_count"] for report in recent) >= FEWEST_RECORDS
        (earlier if is_enough else recent).extend(crawl)
    before, after = _pooled(earlier), _pooled(recent)
    return [
        f"{name} {before[name]:.0%} to {rate:.0%}"
        for name, rate in sorted(after.items())
        if name not in HABITS and before.get(name, 0) >= USUAL_FILL_RATE and rate < before[name] / 2
    ]


def _pooled(reports: Sequence[Row]) -> dict[str, float]:
    filled: dict[str, float] = defaultdict(float)
    counts: dict[str, int] = defaultdict(int)
    for report in reports:
        for name, rate in (report["fill_rates"] or {}).items():
            filled[name] += rate * report["record_count"]
            counts[name] += report["record_count"]
    return {name: filled[name] / count for name, count in counts.items() if count >= FEWEST_RECORDS}
