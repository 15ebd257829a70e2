"""How each source fared when it was last crawled, and what to do about it."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from itertools import groupby
from typing import TypedDict

import sqlalchemy as sa

from crawlers.naver_blog import site
from crawlers.notes import Note
from crawlers.records.crawl import WORST_FIRST, CrawlReport, Outcome
from ipsomun.warehouse.tables.crawls import crawl_reports
from ipsomun.workspace import Workspace

FILL_RATE_FELL = "fill_rate_fell"
# A field that this share of records used to have has fallen when it drops below half of that.
USUAL_FILL_RATE = 0.5
FEWEST_RECORDS = 10
# These differ from one blogger to the next, so their fall proves nothing.
HABITS = ("Post.tags", "Post.links")
HEALTHY = (Outcome.FINISHED, Outcome.CAPPED, Outcome.HIDDEN, Outcome.GONE)


class SourceHealth(TypedDict):
    source: str
    state: str
    is_ok: bool
    detail: Note
    remedy: Note | None
    checked_at: datetime


def source_health(workspace: Workspace) -> list[SourceHealth]:
    """One row for each source that was ever crawled. Of the search routes, only those last tried."""
    columns = crawl_reports.c
    query = sa.select(*(columns[field.name] for field in fields(CrawlReport))).order_by(
        columns.source, columns.ended_at.desc(), columns.target
    )
    stored = (CrawlReport(**row) for row in workspace.warehouse.rows(query))
    rows = [
        _health(source, [list(crawl) for _, crawl in groupby(reports, lambda report: report.ended_at)])
        for source, reports in groupby(stored, lambda report: report.source)
    ]
    searched_at = max(
        (row["checked_at"] for row in rows if row["source"] in site.SEARCH_SOURCES), default=None
    )
    return [
        row for row in rows if row["source"] not in site.SEARCH_SOURCES or row["checked_at"] == searched_at
    ]


def alarm(health: SourceHealth) -> Note:
    return Note(
        "collecting.health.alarm",
        source=Note(f"collecting.source.{health['source']}"),
        state=Note(f"collecting.outcome.{health['state']}"),
        detail=health["detail"],
        remedy=health["remedy"],
    )


def what_was_not_read(reports: Sequence[CrawlReport]) -> list[Note]:
    """A statement for each source that fell short, with its cause and its remedy."""
    worst: dict[str, CrawlReport] = {}
    for report in sorted(reports, key=_gravity):
        if report.outcome not in (Outcome.FINISHED, Outcome.HIDDEN):
            worst.setdefault(report.source, report)
    remedies = [remedy_for(report.source, report.outcome) for report in worst.values()]
    return [
        Note(
            "collecting.health.shortfall",
            source=Note(f"collecting.source.{report.source}"),
            target=report.target,
            outcome=Note(f"collecting.outcome.{report.outcome}"),
            detail=report.detail,
            # A remedy that several sources share is given once, after the last of them.
            remedy=None if remedy in remedies[place:] else remedy,
        )
        for place, (report, remedy) in enumerate(zip(worst.values(), remedies, strict=True), 1)
    ]


def remedy_for(source: str, state: str) -> Note | None:
    if state in (Outcome.FINISHED, Outcome.HIDDEN):
        return None
    remedy = Note(f"collecting.remedy.{state}")
    if source in site.SEARCH_SOURCES and state not in HEALTHY:
        if source == site.API_SEARCH and state == Outcome.SIGN_IN_WANTED:
            remedy = Note("collecting.remedy.check_key")
        return Note("common.sentences", notes=[remedy, Note("collecting.meanwhile.search")])
    if state == Outcome.DISALLOWED:
        kind = source if source in (site.COMMENTS, site.LIKES, site.IMAGES) else "other"
        return Note("common.sentences", notes=[remedy, Note(f"collecting.meanwhile.{kind}")])
    return remedy


def _gravity(report: CrawlReport) -> int:
    return WORST_FIRST.index(report.outcome)


def _health(source: str, crawls: list[list[CrawlReport]]) -> SourceHealth:
    """`crawls` holds each crawl's reports, newest first."""
    latest = crawls[0]
    worst = min(latest, key=_gravity)
    state: str = worst.outcome
    records, requests = sum(r.record_count for r in latest), sum(r.request_count for r in latest)
    details = [Note("collecting.health.counts", records=records, requests=requests)]
    if state != Outcome.FINISHED:
        others = sum(report.outcome == state for report in latest) - 1
        targets = Note("collecting.health.and_more", target=worst.target, others=others)
        details.append(
            Note("collecting.about", subject=targets if others else worst.target, cause=worst.detail)
        )
    if falls := _falls(crawls):
        details.append(Note("collecting.health.fields_fell", falls=falls, count=len(falls)))
        state = FILL_RATE_FELL if state in (*HEALTHY, Outcome.DISALLOWED, Outcome.SIGN_IN_WANTED) else state
    return SourceHealth(
        source=source,
        state="ok" if state == Outcome.FINISHED else state,
        is_ok=state in HEALTHY,
        detail=Note("common.sentences", notes=details),
        remedy=remedy_for(source, state),
        checked_at=worst.ended_at,
    )


def _falls(crawls: list[list[CrawlReport]]) -> list[Note]:
    """Quiet nights read little, so the newest crawls are pooled until there are enough records to judge."""
    recent: list[CrawlReport] = []
    earlier: list[CrawlReport] = []
    for crawl in crawls:
        is_enough = sum(report.record_count for report in recent) >= FEWEST_RECORDS
        (earlier if is_enough else recent).extend(crawl)
    before, after = _pooled(earlier), _pooled(recent)
    return [
        Note("collecting.health.fall", field=name, before=before[name], after=rate)
        for name, rate in sorted(after.items())
        if name not in HABITS and before.get(name, 0) >= USUAL_FILL_RATE and rate < before[name] / 2
    ]


def _pooled(reports: Sequence[CrawlReport]) -> dict[str, float]:
    filled: dict[str, float] = defaultdict(float)
    counts: dict[str, int] = defaultdict(int)
    for report in reports:
        for name, rate in (report.fill_rates or {}).items():
            filled[name] += rate * report.record_count
            counts[name] += report.record_count
    return {name: filled[name] / count for name, count in counts.items() if count >= FEWEST_RECORDS}
