"""A workspace and the practice site that it crawls."""

import time
from dataclasses import replace
from datetime import datetime

import sqlalchemy as sa

from crawlers.engine.replies import Reply
from crawlers.korean_time import SEOUL
from crawlers.settings import CrawlSettings
from ipsomun.collecting.crawl_blogs import crawl_bloggers, crawl_products
from ipsomun.collecting.source_health import source_health
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from ipsomun.workspace import Workspace

BLOG = "madeup_001"
PRODUCT = "선크림"
POST_PAGE = r"^m\.blog\.naver\.com/[\w-]+/\d+$"
NOON = datetime(2026, 3, 10, 12, tzinfo=SEOUL)


class Rig:
    def __init__(self, site):
        self.site, self.workspace = site, Workspace.open()

    def set(self, **settings):
        crawl = CrawlSettings(**self.workspace.settings.crawl.model_dump() | settings)
        self.workspace = replace(
            self.workspace, settings=self.workspace.settings.model_copy(update={"crawl": crawl})
        )
        return self

    def watch(self, name=PRODUCT, **options):
        add_product(self.workspace, name, is_it=False, **options)
        return self

    def night(self):
        """The reports by source. The request log holds only this crawl."""
        self.site.requests.clear()
        return {report.source: report for report in crawl_products(self.workspace, now=self.site.now)}

    def blogger(self, address=BLOG, **options):
        self.site.requests.clear()
        reports = crawl_bloggers(self.workspace, [address], now=self.site.now, **options)
        return {report.source: report for report in reports}

    def rows(self, table):
        return self.workspace.warehouse.rows(sa.select(table).order_by(*table.primary_key))

    def posts(self):
        query = sa.select(fact_posts, fact_texts.c.text).outerjoin(
            fact_texts, fact_texts.c.text_key == fact_posts.c.text_key
        )
        return {(row["blog_id"], row["log_no"]): row for row in self.workspace.warehouse.rows(query)}

    def texts(self):
        return {key: row["text"] for key, row in self.posts().items() if row["text"] is not None}

    def true_texts(self, blog_id=BLOG):
        posts = self.site.blogs[blog_id].posts.values()
        return {(blog_id, post.log_no): post.text for post in posts if post.state == "live"}

    def health(self):
        return {row["source"]: row for row in source_health(self.workspace)}


def reply(body, url="", status=200):
    return Reply(url, body.encode() if isinstance(body, str) else body, NOON, status)


def wait_until(is_so, seconds=90):
    deadline = time.monotonic() + seconds
    while not is_so():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.02)
