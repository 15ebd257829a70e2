"""Trying each source, under the usual manners. Nothing that is read is stored."""

from dataclasses import dataclass, field
from typing import Any

import sqlalchemy as sa

from crawlers.engine.process import Job, run_job
from crawlers.naver_blog import site
from crawlers.naver_blog.plan import BlogPlan, ProductPlan
from crawlers.records.crawl import CrawlReport, HostPause, KeptPage, Outcome
from crawlers.shops.addresses import parse_shop_address
from crawlers.shops.visit import Errand
from ipsomun.collecting.crawl_reviews import OTHER_SHOPS, SPIDER, pages_by_shop, watched_pages
from ipsomun.collecting.source_health import FILL_RATE_FELL, remedy_for
from ipsomun.collecting.spider_runs import asked_pauses
from ipsomun.errors import UserError
from ipsomun.operations.doctor.checks import Check
from ipsomun.warehouse.database import Busy
from ipsomun.warehouse.forgotten import read_forgotten
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.workspace import Workspace
from scoring.notes import Note

PROBE = "crawlers.naver_blog.crawl.probe.ProbeSpider"
COMMON_PHRASE = "선크림"
ROWS_OF_A_PAGE = 5
# Every record of the source has these, unless its layout has changed.
NEEDED_FIELDS = {
    site.API_SEARCH: ("Post.title", "Post.posted_at"),
    site.MOBILE_SEARCH: ("Post.title", "Post.comment_count", "Post.like_count"),
    site.BROWSER_SEARCH: ("Post.title",),
    site.POSTS: ("Post.title", "Post.text", "Post.posted_at"),
    site.POST_LISTS: ("Post.title", "Post.comment_count"),
    site.PROFILES: ("Blogger.nickname", "Blogger.neighbor_count"),
    site.COMMENTS: ("Comment.written_at",),
}
NEEDED_OF_A_SHOP = ("Listing.name", "Review.rating", "Review.written_at")


@dataclass
class Probe:
    reports: list[CrawlReport] = field(default_factory=list)
    misread: list[KeptPage] = field(default_factory=list)


def probe_sources(workspace: Workspace) -> Probe:
    """Naver is asked about a watched product, and each shop that has a watched page about that page."""
    with workspace.warehouse.read() as connection:
        name = next((each["name"] for each in all_products(connection) if each["is_watched"]), COMMON_PHRASE)
        stored = (
            sa.select(fact_posts.c.blog_id, fact_posts.c.log_no).where(fact_posts.c.state == "live").limit(1)
        )
        plan = BlogPlan([ProductPlan(name, [name])], is_forgotten=read_forgotten(connection).__contains__)
        plan.posts_to_refetch = [(blog_id, log_no) for blog_id, log_no in connection.execute(stored)]
    probe = Probe()
    _run(workspace, site.NAVER_BLOG.name, PROBE, plan, probe)
    for shop, (url, *_) in pages_by_shop(watched_pages(workspace)).items():
        if shop != OTHER_SHOPS:
            _run(workspace, shop, SPIDER, [Errand(parse_shop_address(url), None, 1, None)], probe)
    return probe


def source_checks(probe: Probe, *, is_crawl_needed: bool) -> list[Check]:
    """A night that crawls needs one search and the posts' pages. Any other source only adds to it."""
    checks = {report.source: _check(report) for report in probe.reports}
    untried = Note("operations.doctor.untried")
    for source in site.SOURCES:
        detail = Note("operations.doctor.no_key") if source == site.API_SEARCH else untried
        checks.setdefault(source, Check(source, "untried", detail))
    # A search that gives only its first results limits the night, but does not stop it.
    searched = {each.source for each in probe.reports if _is_cut_short(each)} & set(site.SEARCH_SOURCES)
    working = searched | {source for source, check in checks.items() if check.state == "ok"}
    for needed in (site.SEARCH_SOURCES, (site.POSTS,)):
        if is_crawl_needed and working.isdisjoint(needed):
            checks |= {source: checks[source]._replace(weight="stops") for source in needed}
    return [checks[source] for source in dict.fromkeys([*site.SOURCES, *checks])]


def _is_cut_short(report: CrawlReport) -> bool:
    return bool(report.record_count) and report.outcome != Outcome.FINISHED


def _run(workspace: Workspace, name: str, spider: str, plan: Any, probe: Probe) -> None:
    def keep(records: list[Any]) -> None:
        probe.misread += [record for record in records if isinstance(record, KeptPage)]
        store_records(workspace.warehouse, [record for record in records if isinstance(record, HostPause)])

    settings = workspace.settings.crawl.model_copy(update={"search_depth": ROWS_OF_A_PAGE, "retries": 0})
    try:
        with workspace.warehouse.lock(f"crawl-{name}", wait=False):
            probe.reports += run_job(Job(spider, plan, settings, now(), asked_pauses(workspace)), keep)
    except Busy:
        raise UserError("operations.doctor.busy") from None


def _check(report: CrawlReport) -> Check:
    source, outcome = report.source, report.outcome
    if not report.record_count or outcome not in (Outcome.FINISHED, Outcome.CAPPED):
        state = "none" if outcome == Outcome.FINISHED else outcome
        detail = report.detail or Note("operations.doctor.gave_nothing")
        return Check(source, state, detail, remedy_for(source, outcome), "limits")
    if empty := [
        name for name in NEEDED_FIELDS.get(source, NEEDED_OF_A_SHOP) if report.fill_rates.get(name) == 0
    ]:
        fields = [Note(f"operations.doctor.field.{name.partition('.')[2]}") for name in empty]
        detail = Note("operations.doctor.empty_fields", fields=fields)
        return Check(source, FILL_RATE_FELL, detail, remedy_for(source, FILL_RATE_FELL), "limits")
    return Check(
        source,
        "ok",
        Note("collecting.health.counts", records=report.record_count, requests=report.request_count),
    )
