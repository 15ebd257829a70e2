"""What every crawl does: take its site's lock, run the spider, and store what it says."""

import logging
from collections.abc import Callable
from datetime import datetime
from functools import partial
from typing import Any

import sqlalchemy as sa

from crawlers.engine.process import Job, run_job
from crawlers.korean_time import SEOUL
from crawlers.records.crawl import CrawlReport
from ipsomun.steps.crawl_health import fill_rate_falls
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.crawls import host_pauses
from ipsomun.workspace import Workspace

log = logging.getLogger(__name__)


def run_crawl(
    workspace: Workspace,
    site: str,
    spider: str,
    make_plan: Callable[[datetime], Any],
    now: datetime | None = None,
) -> list[CrawlReport]:
    """Crawl one site. The plan is made under the lock, so it knows what the crawl before it fetched.

    `spider` is the dotted path of a `PoliteSpider`. `now` replaces the clock, to simulate nights.
    """
    warehouse = workspace.warehouse
    with warehouse.lock(f"crawl-{site}"):
        plan = make_plan(now or datetime.now(SEOUL))
        pauses = {row["host"]: row["resume_at"] for row in warehouse.rows(sa.select(host_pauses))}
        job = Job(spider, plan, workspace.settings.crawl, now or datetime.now(SEOUL), pauses)
        reports = run_job(job, partial(store_records, warehouse))
        store_records(warehouse, reports)
    requests, records = sum(r.request_count for r in reports), sum(r.record_count for r in reports)
    log.info("Crawled %s: %s requests, %s records", site, f"{requests:,}", f"{records:,}")
    for fall in fill_rate_falls(workspace, {report.source for report in reports}):
        log.warning("%s", fall)
    return reports
