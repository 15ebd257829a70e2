"""Crawling Naver Blog. A barred or blocked source is no error here: the reports say how each one ended.

`now` replaces the clock, to simulate nights against the practice site.
"""

import logging
from collections.abc import Callable, Iterable, Sequence
from datetime import datetime
from functools import partial

from crawlers.naver_blog.addresses import parse_address
from crawlers.naver_blog.plan import BlogPlan
from crawlers.naver_blog.site import NAVER_BLOG
from crawlers.notes import Note
from crawlers.records.crawl import CrawlProgress, CrawlReport
from ipsomun.collecting.crawl_plans import plan_products, with_knowledge
from ipsomun.collecting.spider_runs import run_crawl
from ipsomun.warehouse.products import all_products, find_product
from ipsomun.workspace import Workspace

log = logging.getLogger(__name__)


def crawl_products(
    workspace: Workspace,
    names: Sequence[str] | None = None,
    *,
    now: datetime | None = None,
    on_progress: Callable[[CrawlProgress], None] | None = None,
) -> list[CrawlReport]:
    """Search for the named products, by default all watched ones, and fetch what is new or still changing."""
    with workspace.warehouse.read() as connection:
        if names is None:
            products = [product for product in all_products(connection) if product["is_watched"]]
        else:
            found = (find_product(connection, name) for name in names)
            products = list({product["product_key"]: product for product in found}.values())
    if not products:
        log.info(Note("collecting.progress.none_watched"))
        return []
    return _crawl(workspace, partial(plan_products, workspace, products), now, on_progress)


def crawl_bloggers(
    workspace: Workspace,
    addresses: Iterable[str],
    *,
    max_posts: int | None = None,
    now: datetime | None = None,
) -> list[CrawlReport]:
    """Read each blog's figures and latest `max_posts` posts, by default all. Targets are blog ids."""
    plan = BlogPlan(max_posts=max_posts)
    for blog_id, log_no in map(parse_address, addresses):
        plan.whole_blogs.setdefault(blog_id, []).extend([log_no] if log_no else [])
    return _crawl(workspace, partial(with_knowledge, workspace, plan), now) if plan.whole_blogs else []


def crawl_posts(
    workspace: Workspace,
    posts: Iterable[tuple[str, str]],
    *,
    keywords: dict[str, list[str]] | None = None,
    now: datetime | None = None,
) -> list[CrawlReport]:
    """Fetch these posts afresh, with their comments and likes. Targets are blog ids.

    With them, `keywords` are searched for, to see where the posts stand.
    """
    addresses = (parse_address(f"{blog_id}/{log_no}") for blog_id, log_no in posts)
    plan = BlogPlan(posts_to_refetch=[(blog_id, log_no) for blog_id, log_no in addresses if log_no])
    plan.keywords = keywords or {}
    return _crawl(workspace, partial(with_knowledge, workspace, plan), now) if plan.posts_to_refetch else []


def _crawl(
    workspace: Workspace,
    make_plan: Callable[[datetime], BlogPlan],
    now: datetime | None,
    on_progress: Callable[[CrawlProgress], None] | None = None,
) -> list[CrawlReport]:
    return run_crawl(
        workspace, NAVER_BLOG.name, "crawlers.naver_blog.crawl.spider.BlogSpider", make_plan, now, on_progress
    )
