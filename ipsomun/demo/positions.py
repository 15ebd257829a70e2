"""The search positions that earlier nights would have kept, had the demo been running."""

from datetime import timedelta

from crawlers.naver_blog.site import MOBILE_SEARCH
from crawlers.records.search import order_records
from ipsomun.demo.campaign import KEYWORD
from ipsomun.demo.site.practice import PracticeSite
from ipsomun.warehouse.records import store_records
from ipsomun.workspace import Workspace

NIGHTS = 20
MISSED_NIGHT = 5
"""So that the pages show a day that is unknown."""


def seed_positions(workspace: Workspace, site: PracticeSite) -> None:
    phrases = [KEYWORD, *(each for one in site.products for each in (one.name, *one.search_phrases))]
    depth, records = workspace.settings.crawl.search_depth, []
    for at in (site.now - timedelta(days=ago) for ago in range(1, NIGHTS + 1) if ago != MISSED_NIGHT):
        for phrase in phrases:
            if posts := [(post.blog_id, post.log_no) for post in site.search(phrase, at)]:
                records += order_records(
                    phrase, MOBILE_SEARCH, posts[:depth], at, is_whole=len(posts) < depth
                )
    store_records(workspace.warehouse, records)
