"""Asking each of Naver Blog's sources for about one page, to see which of them work."""

from collections.abc import Iterator

from crawlers.engine.readings import Harvest, Reading
from crawlers.engine.replies import Steps
from crawlers.engine.spider import PoliteSpider, Stage
from crawlers.naver_blog.crawl.discovery import Discovery
from crawlers.naver_blog.crawl.fetching import Fetcher
from crawlers.naver_blog.crawl.rounds import Errand, Round
from crawlers.naver_blog.crawl.visiting import Visitor
from crawlers.naver_blog.plan import BlogPlan
from crawlers.naver_blog.search import Found
from crawlers.naver_blog.site import NAVER_BLOG
from crawlers.records.blog import Post, SearchHit


class ProbeSpider(PoliteSpider):
    """Its plan has one product. Where no search works, a post of `posts_to_refetch` is read instead."""

    name = NAVER_BLOG.name
    site = NAVER_BLOG

    def stages(self) -> Iterator[Stage]:
        self.plan: BlogPlan = self.job.plan
        self._found: list[Post] = []
        yield [self._probe()]

    def _probe(self) -> Steps[None]:
        [product], crawl = self.plan.products, Round(self, self.plan)
        discovery = Discovery(self, self._take, keeps_order=False)
        yield from discovery.search(product.name, [product.name], by_every_route=True)
        # A post with comments lets their source be tried too.
        found = sorted(self._found, key=lambda post: not post.comment_count)
        for blog_id, log_no in [
            *((post.blog_id, post.log_no) for post in found),
            *self.plan.posts_to_refetch,
        ][:1]:
            yield from Visitor(crawl).visit(Errand(product.name), blog_id, 1)
            yield from Fetcher(crawl).post(Errand(product.name), blog_id, log_no, again=True)

    def _take(self, reading: Reading, _hit: SearchHit, found: Found) -> Harvest:
        if not self.plan.is_forgotten(found.post.blog_id):
            self._found.append(found.post)
        return reading.listed_item([found.post], [])
