"""The crawl of Naver Blog, in order of worth, so that a spent budget costs the least."""

import logging
from collections.abc import Iterable, Iterator
from itertools import chain, zip_longest
from typing import TypeVar

from crawlers.engine.readings import Budget, Harvest, Reading
from crawlers.engine.replies import Steps
from crawlers.engine.spider import PoliteSpider, Stage
from crawlers.naver_blog.crawl.discovery import Discovery
from crawlers.naver_blog.crawl.fetching import Fetcher
from crawlers.naver_blog.crawl.keywords import keyword_stages
from crawlers.naver_blog.crawl.rounds import Errand, Round
from crawlers.naver_blog.crawl.visiting import Visitor
from crawlers.naver_blog.plan import BlogPlan, ProductPlan
from crawlers.naver_blog.search import Found
from crawlers.naver_blog.site import NAVER_BLOG
from crawlers.notes import Note
from crawlers.records.blog import SearchHit

log = logging.getLogger(__name__)

T = TypeVar("T")


class BlogSpider(PoliteSpider):
    name = NAVER_BLOG.name
    site = NAVER_BLOG

    def stages(self) -> Iterator[Stage]:
        self.plan: BlogPlan = self.job.plan
        self.round = Round(self, self.plan)
        self.fetcher, self.visitor = Fetcher(self.round), Visitor(self.round)
        yield (self.fetcher.post(Errand(post[0]), *post, again=True) for post in self.plan.posts_to_refetch)
        yield from self._whole_blogs()
        yield from self._products()
        yield from keyword_stages(self, self.round, self.fetcher)
        yield [self.round.closures.believed()]

    def _whole_blogs(self) -> Iterator[Stage]:
        blogs, limit, fetcher = self.plan.whole_blogs, self.plan.max_posts, self.fetcher
        yield (self.visitor.visit(Errand(blog_id), blog_id, limit) for blog_id in blogs)
        posts = _in_turns(
            [(blog_id, number) for number in (*named, *self.round.blogs[blog_id].latest(limit))]
            for blog_id, named in blogs.items()
        )
        yield (fetcher.post(Errand(post[0]), *post) for post in posts)

    def _products(self) -> Iterator[Stage]:
        products = self.plan.products
        self._leaders = {blog_id for product in products for blog_id in product.leaders}
        self._awaiting_visit: dict[str, list[tuple[Errand, str]]] = {}
        found: dict[str, list[tuple[str, str]]] = {}
        yield [self._search(found)]
        hits = _in_turns(
            [
                (Errand(product.name), *post)
                for post in dict.fromkeys((*found[product.name], *product.earlier_hits))
                if not self.plan.is_forgotten(post[0])
            ]
            for product in products
        )
        yield (self._read_hit(*hit) for hit in hits)
        yield (self._read_latest(*blog) for blog in dict.fromkeys(hit[:2] for hit in hits))
        budgets = [Budget(product.deepening_requests) for product in products]
        yield map(self._visit_leaders, products, budgets)
        yield map(self._deepen, products, budgets)

    def _search(self, found: dict[str, list[tuple[str, str]]]) -> Steps[None]:
        """One product after another: the searches share a host, and the browser has one tab."""
        discovery = Discovery(self, self._hit_item)
        for product in self.plan.products:
            found[product.name] = posts = yield from discovery.search(product.name, product.phrases)
            if posts:
                log.info(Note("collecting.progress.searched", product=product.name, posts=len(posts)))

    def _hit_item(self, reading: Reading, hit: SearchHit, found: Found) -> Harvest:
        if self.plan.is_forgotten(hit.blog_id):
            return reading.item()
        hit.observed_at = self.job.now()
        return reading.listed_item([found.post], [hit, *self.round.note(found.post), found.blogger])

    def _read_hit(self, errand: Errand, blog_id: str, log_no: str) -> Steps[None]:
        """The blog comes first, since its list has the likes. Hits that come meanwhile join its visit."""
        waiting = self._awaiting_visit.setdefault(blog_id, [])
        waiting.append((errand, log_no))
        if len(waiting) > 1:
            return
        blog, now, is_leader = self.round.blogs[blog_id], self.job.now(), blog_id in self._leaders
        if blog.is_visit_due(now, is_leader=is_leader):
            yield from self.visitor.visit(errand, blog_id, self.options.leader_posts)
        for payer, number in self._awaiting_visit.pop(blog_id):
            again = is_leader and number in blog.posts and blog.posts[number].is_stale(now)
            yield from self.fetcher.post(payer, blog_id, number, again=again)

    def _read_latest(self, errand: Errand, blog_id: str) -> Steps[None]:
        for log_no in self.round.blogs[blog_id].latest(self.options.first_posts):
            yield from self.fetcher.post(errand, blog_id, log_no)

    def _visit_leaders(self, product: ProductPlan, budget: Budget) -> Steps[None]:
        """Only a first visit counts as deepening."""
        for blog_id in product.leaders:
            blog = self.round.blogs[blog_id]
            if blog.is_visit_due(self.job.now(), is_leader=True) and (blog.visited_at or budget.left > 0):
                errand = Errand(product.name, None if blog.visited_at else budget)
                yield from self.visitor.visit(errand, blog_id, self.options.leader_posts)

    def _deepen(self, product: ProductPlan, budget: Budget) -> Steps[None]:
        """Read further back in the leaders' blogs, a little each night. A post once begun is finished."""
        for blog_id, log_no in _in_turns(
            [(blog_id, log_no) for log_no in self.round.blogs[blog_id].latest(self.options.leader_posts)]
            for blog_id in product.leaders
        ):
            if budget.left <= 0:
                return
            yield from self.fetcher.post(Errand(product.name, budget), blog_id, log_no)


def _in_turns(queues: Iterable[list[T]]) -> list[T]:
    """The first of each, then the second of each, and so on."""
    return [item for item in chain.from_iterable(zip_longest(*queues)) if item is not None]
