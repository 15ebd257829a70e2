"""The crawl of Naver Blog, in order of worth, so that a spent budget costs the least."""

import asyncio
import logging
from itertools import chain, zip_longest
from typing import Any

from crawlers.engine.manners import Budget
from crawlers.engine.spider import PoliteSpider, Reading
from crawlers.naver_blog.discovery import Discovery
from crawlers.naver_blog.fetching import Errand, Fetcher
from crawlers.naver_blog.plan import BlogPlan, ProductPlan
from crawlers.naver_blog.search import Found
from crawlers.naver_blog.site import NAVER_BLOG
from crawlers.notes import Note
from crawlers.records.blog import SearchHit

log = logging.getLogger(__name__)


class BlogSpider(PoliteSpider):
    name = NAVER_BLOG.name
    site = NAVER_BLOG

    async def follow(self, plan: BlogPlan) -> None:
        self.plan, self.fetcher = plan, Fetcher(self, plan)
        await self.each(
            plan.posts_to_refetch, lambda post: self.fetcher.post(Errand(post[0]), *post, again=True)
        )
        await self._read_whole_blogs()
        await self._read_products()

    async def _read_whole_blogs(self) -> None:
        blogs, limit, fetcher = self.plan.whole_blogs, self.plan.max_posts, self.fetcher
        await self.each(blogs, lambda blog_id: fetcher.visit(Errand(blog_id), blog_id, limit))
        posts = _in_turns(
            [(blog_id, number) for number in (*named, *fetcher.blogs[blog_id].latest(limit))]
            for blog_id, named in blogs.items()
        )
        await self.each(posts, lambda post: fetcher.post(Errand(post[0]), *post))

    async def _read_products(self) -> None:
        products, discovery = self.plan.products, Discovery(self, self._take_hit)
        found = await asyncio.gather(*(discovery.search(each.name, each.phrases) for each in products))
        for product, posts in zip(products, found, strict=True):
            if posts:
                log.info(Note("collecting.progress.searched", product=product.name, posts=len(posts)))
        hits = _in_turns(
            [
                (Errand(product.name), *post)
                for post in dict.fromkeys((*posts, *product.earlier_hits))
                if not self.plan.is_forgotten(post[0])
            ]
            for product, posts in zip(products, found, strict=True)
        )
        self._leaders = {blog_id for product in products for blog_id in product.leaders}
        await self.each(hits, lambda hit: self._read_hit(*hit))
        blogs = dict.fromkeys((errand, blog_id) for errand, blog_id, _ in hits)
        await self.each(blogs, lambda blog: self._read_latest(*blog, self.options.first_posts))
        await self.each(products, self._deepen)

    def _take_hit(self, reading: Reading, hit: SearchHit, found: Found) -> None:
        if not self.plan.is_forgotten(hit.blog_id):
            hit.observed_at = self.job.now()
            reading.count([found.post])
            reading.keep([], beside=[hit, *self.fetcher.note(found.post), found.blogger])

    async def _read_hit(self, errand: Errand, blog_id: str, log_no: str) -> None:
        blog, now, is_leader = self.fetcher.blogs[blog_id], self.job.now(), blog_id in self._leaders
        # The blog comes first, since its list has the likes.
        if blog.is_visit_due(now, is_leader=is_leader):
            await self.fetcher.visit(errand, blog_id, self.options.leader_posts)
        again = is_leader and log_no in blog.posts and blog.posts[log_no].is_stale(now)
        await self.fetcher.post(errand, blog_id, log_no, again=again)

    async def _read_latest(self, errand: Errand, blog_id: str, count: int) -> None:
        for log_no in self.fetcher.blogs[blog_id].latest(count):
            await self.fetcher.post(errand, blog_id, log_no)

    async def _deepen(self, product: ProductPlan) -> None:
        """Read further back in the leaders' blogs, a little each night. A post once begun is finished."""
        budget, fetcher = Budget(product.deepening_requests), self.fetcher
        errand = Errand(product.name, budget)
        for blog_id in product.leaders:
            blog = fetcher.blogs[blog_id]
            if blog.is_visit_due(self.job.now(), is_leader=True) and (blog.visited_at or budget.left > 0):
                payer = Errand(product.name) if blog.visited_at else errand
                await fetcher.visit(payer, blog_id, self.options.leader_posts)
        for blog_id, log_no in _in_turns(
            [(blog_id, log_no) for log_no in fetcher.blogs[blog_id].latest(self.options.leader_posts)]
            for blog_id in product.leaders
        ):
            if budget.left <= 0:
                return
            await fetcher.post(errand, blog_id, log_no)


def _in_turns(queues: Any) -> list[Any]:
    """The first of each, then the second of each, and so on."""
    return [item for item in chain.from_iterable(zip_longest(*queues)) if item is not None]
