"""What every crawl does: take its site's lock, run the spider, and store what it says."""

import logging
import time
from collections.abc import Callable
from datetime import datetime, timedelta
from typing import Any

import sqlalchemy as sa

from crawlers.engine.process import Job, run_job
from crawlers.korean_time import SEOUL
from crawlers.notes import Note
from crawlers.records.crawl import CrawlProgress, CrawlReport
from ipsomun.collecting.source_health import FILL_RATE_FELL, alarm, source_health
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.crawls import crawl_reports, host_pauses
from ipsomun.workspace import Workspace

log = logging.getLogger(__name__)


def run_crawl(
    workspace: Workspace,
    site: str,
    spider: str,
    make_plan: Callable[[datetime], Any],
    now: datetime | None = None,
    on_progress: Callable[[CrawlProgress], None] | None = None,
) -> list[CrawlReport]:
    """Crawl one site. The plan is made under the lock, so it knows what the crawl before it fetched.

    `spider` is the dotted path of a `PoliteSpider`. `now` replaces the clock, to simulate nights.
    """
    warehouse = workspace.warehouse

    def store(records: list[Any]) -> None:
        store_records(warehouse, records)
        for record in records:
            if on_progress and isinstance(record, CrawlProgress):
                on_progress(record)

    with warehouse.lock(f"crawl-{site}"):
        waited = _wait_for_a_new_second(workspace, now or datetime.now(SEOUL))
        now = now and now + waited
        plan = make_plan(now or datetime.now(SEOUL))
        job = Job(spider, plan, workspace.settings.crawl, now or datetime.now(SEOUL), asked_pauses(workspace))
        reports = run_job(job, store)
        store_records(warehouse, reports)
    requests, records = sum(r.request_count for r in reports), sum(r.record_count for r in reports)
    log.info(Note("collecting.progress.crawled", site=site, requests=requests, records=records))
    sources = {report.source for report in reports}
    for health in source_health(workspace):
        if health["state"] == FILL_RATE_FELL and health["source"] in sources:
            log.warning(alarm(health))
    return reports


def asked_pauses(workspace: Workspace) -> dict[str, datetime]:
    return {row["host"]: row["resume_at"] for row in workspace.warehouse.rows(sa.select(host_pauses))}


def _wait_for_a_new_second(workspace: Workspace, now: datetime) -> timedelta:
    """Times are stored to the second, and what this crawl sees must count as newer than what the last saw."""
    last = workspace.warehouse.scalar(sa.select(sa.func.max(crawl_reports.c.ended_at)))
    seconds = last.timestamp() + 1 - now.timestamp() if last else 0
    if not 0 < seconds <= 1:
        return timedelta()
    time.sleep(seconds)
    return timedelta(seconds=seconds)
