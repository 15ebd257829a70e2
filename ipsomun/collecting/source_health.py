"""How each source fared when it was last crawled, and what to do about it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime, timedelta
from itertools import dropwhile, groupby
from typing import TypedDict

import sqlalchemy as sa

from crawlers.naver_blog import site
from crawlers.notes import Note
from crawlers.records.crawl import WORST_FIRST, CrawlReport, Outcome
from ipsomun.collecting.crawl_targets import crawl_targets
from ipsomun.collecting.source_changes import fallen_fields, silence
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.crawls import crawl_reports
from ipsomun.workspace import Workspace

FILL_RATE_FELL = "fill_rate_fell"
SILENT = "silent"
# Among hundreds of pages, one or two are odd on any night.
TOLERATED_SHARE = 0.05
# Nothing will ask again for a page that was crawled by hand, so its alarm would never end.
ONE_OFF_ALARM = timedelta(hours=26)
HEALTHY = (Outcome.FINISHED, Outcome.CAPPED, Outcome.HIDDEN, Outcome.GONE)
# These befall a whole site, whichever of its sources a crawl comes to ask. A block comes first.
SITE_FAULTS: tuple[str, ...] = (Outcome.BLOCKED, Outcome.FAILED)
ON_OTHER_HOSTS = (site.API_SEARCH, site.IMAGES)


class SourceHealth(TypedDict):
    source: str
    state: str
    is_ok: bool
    is_alarm: bool
    """Not for a source that robots.txt has always barred, nor one whose fault another's alarm tells."""
    detail: Note
    remedy: Note | None
    checked_at: datetime


def source_health(workspace: Workspace) -> list[SourceHealth]:
    """One row for each source that was ever crawled. Of the search routes, only those last tried."""
    columns = crawl_reports.c
    query = sa.select(*(columns[field.name] for field in fields(CrawlReport))).order_by(
        columns.source, columns.ended_at.desc(), columns.target
    )
    with workspace.warehouse.read() as connection:
        watched, given_up = crawl_targets(connection)
        stored = [CrawlReport(**row) for row in read_rows(connection, query) if row["target"] not in given_up]
    rows = [
        _health(source, _telling_crawls(list(reports)), watched)
        for source, reports in groupby(stored, lambda report: report.source)
    ]
    searched_at = max(
        (row["checked_at"] for row in rows if row["source"] in site.SEARCH_SOURCES), default=None
    )
    rows = [
        row for row in rows if row["source"] not in site.SEARCH_SOURCES or row["checked_at"] == searched_at
    ]
    outages = _past_outages(stored, searched_at)
    for row in rows:
        if row["source"] in site.SOURCES and row["state"] in SITE_FAULTS and row["checked_at"] in outages:
            row["is_alarm"], row["remedy"] = False, Note("collecting.remedy.not_asked_since")
    for name in {site_of(row["source"]) for row in rows}:
        _leave_one_alarm([row for row in rows if site_of(row["source"]) == name])
    return rows


def site_of(source: str) -> str:
    return site.NAVER_BLOG.name if source in site.SOURCES else source.partition(" ")[0]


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
    # Another way of searching is no remedy for a network that is down.
    if source in site.SEARCH_SOURCES and state not in (*HEALTHY, Outcome.FAILED):
        if source == site.API_SEARCH and state == Outcome.SIGN_IN_WANTED:
            remedy = Note("collecting.remedy.check_key")
        return Note("common.sentences", notes=[remedy, Note("collecting.meanwhile.search")])
    if state == Outcome.DISALLOWED:
        kind = source if source in (site.COMMENTS, site.LIKES, site.IMAGES) else "other"
        return Note("common.sentences", notes=[remedy, Note(f"collecting.meanwhile.{kind}")])
    return remedy


def _gravity(report: CrawlReport) -> int:
    return WORST_FIRST.index(report.outcome)


def _telling_crawls(reports: list[CrawlReport]) -> list[list[CrawlReport]]:
    """A source that has always been barred loses nothing when its robots.txt cannot be fetched."""
    crawls = [list(crawl) for _, crawl in groupby(reports, lambda report: report.ended_at)]
    answered = list(dropwhile(lambda crawl: all(each.outcome == Outcome.FAILED for each in crawl), crawls))
    is_barred = answered and all(each.outcome == Outcome.DISALLOWED for each in answered[0])
    is_of_a_blog = reports[0].source in site.SOURCES and reports[0].source not in site.SEARCH_SOURCES
    return answered if is_barred and is_of_a_blog and not any(r.record_count for r in reports) else crawls


def _past_outages(reports: list[CrawlReport], searched_at: datetime | None) -> set[datetime]:
    """When crawls ended that got nothing at all from Naver, of those that a later search has followed."""
    own = [each for each in reports if each.source in site.SOURCES and each.source != site.API_SEARCH]
    refused = {
        each.ended_at for each in own if each.source in site.SEARCH_SOURCES and each.outcome in SITE_FAULTS
    }
    return refused - {each.ended_at for each in own if each.record_count} - {searched_at}


def _leave_one_alarm(rows: list[SourceHealth]) -> None:
    """Of one site's sources that a block or an outage stopped, the latest speaks for all."""
    stopped = [row for row in rows if row["is_alarm"] and row["state"] in SITE_FAULTS]
    if not (own := [row for row in stopped if row["source"] not in ON_OTHER_HOSTS]):
        return
    order = {source: place for place, source in enumerate(site.SOURCES)}
    own.sort(key=lambda row: (SITE_FAULTS.index(row["state"]), order.get(row["source"], 0)))
    lead = max(own, key=lambda row: row["checked_at"])
    # Other hosts share only our own network with the site.
    outage = Outcome.FAILED, lead["checked_at"]
    others = [
        row
        for row in stopped
        if row is not lead
        and (row in own or (lead["state"] == Outcome.FAILED and (row["state"], row["checked_at"]) == outage))
    ]
    for row in others:
        row["is_alarm"] = False
        row["remedy"] = Note("collecting.remedy.shared", source=Note(f"collecting.source.{lead['source']}"))
    if others:
        sources = [Note(f"collecting.source.{row['source']}") for row in others]
        also = Note("collecting.health.also_unread", sources=sources)
        lead["detail"] = Note("common.sentences", notes=[lead["detail"], also])


def _health(source: str, crawls: list[list[CrawlReport]], watched: set[str]) -> SourceHealth:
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
    if silent := silence(source, crawls):
        details.append(silent)
        state, is_alarm = SILENT if state in HEALTHY else state, True
    elif falls := fallen_fields(crawls):
        details.append(Note("collecting.health.fields_fell", falls=falls, count=len(falls)))
        state = FILL_RATE_FELL if state in (*HEALTHY, Outcome.DISALLOWED, Outcome.SIGN_IN_WANTED) else state
        is_alarm = True
    else:
        # Shops show only so many reviews to those who are signed out.
        is_expected = state == Outcome.DISALLOWED or (
            state == Outcome.SIGN_IN_WANTED and source not in site.SOURCES
        )
        is_alarm = state not in HEALTHY and not is_expected and not _is_mostly_read(latest)
    is_one_off = not any(report.target in watched for report in latest)
    return SourceHealth(
        source=source,
        state="ok" if state == Outcome.FINISHED else state,
        is_ok=state in HEALTHY,
        is_alarm=is_alarm and not (is_one_off and now() - worst.ended_at > ONE_OFF_ALARM),
        detail=Note("common.sentences", notes=details),
        remedy=remedy_for(source, state),
        checked_at=worst.ended_at,
    )


def _is_mostly_read(reports: Sequence[CrawlReport]) -> bool:
    endings = sum((Counter(report.endings) for report in reports), Counter[str]())
    if not endings or endings[Outcome.BLOCKED] or endings[Outcome.SIGN_IN_WANTED]:
        return False
    return endings[Outcome.FAILED] + endings[Outcome.NOT_UNDERSTOOD] <= TOLERATED_SHARE * endings.total()
