"""Searching for campaigns' keywords. Their results are no product's hits: only their order is wanted."""

from collections.abc import Iterator

from crawlers.engine.readings import Harvest, Reading
from crawlers.engine.replies import Steps
from crawlers.engine.spider import PoliteSpider, Stage
from crawlers.naver_blog.crawl.discovery import Discovery
from crawlers.naver_blog.crawl.fetching import Fetcher
from crawlers.naver_blog.crawl.rounds import Errand, Round
from crawlers.naver_blog.search import Found
from crawlers.records.blog import SearchHit
from crawlers.records.search import TOP


def keyword_stages(spider: PoliteSpider, crawl: Round, fetcher: Fetcher) -> Iterator[Stage]:
    """The searches, and then the posts at their top, whose texts say which brand holds each place."""
    top: dict[tuple[str, str], Errand] = {}

    def take(reading: Reading, hit: SearchHit, found: Found) -> Harvest:
        if crawl.plan.is_forgotten(hit.blog_id) or (hit.position or 0) > TOP:
            return reading.listed_item([found.post], [])
        top[hit.blog_id, hit.log_no] = Errand(hit.product)
        return reading.listed_item([found.post], [*crawl.note(found.post), found.blogger])

    def search() -> Steps[None]:
        for product, keywords in crawl.plan.keywords.items():
            yield from Discovery(spider, take).search(product, keywords, shallow=keywords)

    if crawl.plan.keywords:
        yield [search()]
        yield (fetcher.post(errand, *post) for post, errand in top.items())
