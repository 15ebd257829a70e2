"""What one crawl of Naver Blog has learnt so far, and how its parts ask for things."""

from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from crawlers.engine.readings import Budget, Reading
from crawlers.engine.replies import Steps, Unread
from crawlers.engine.spider import PoliteSpider
from crawlers.naver_blog import site
from crawlers.naver_blog.crawl.closures import Closures
from crawlers.naver_blog.plan import BlogPlan, KnownBlog, KnownPost
from crawlers.records.blog import Post


@dataclass(frozen=True)
class Errand:
    """On whose behalf something is fetched, and from what budget beside the crawl's."""

    target: str
    budget: Budget | None = None
    priority: int = 0


class Round:
    def __init__(self, spider: PoliteSpider, plan: BlogPlan) -> None:
        self._spider, self.plan, self.now = spider, plan, spider.job.now
        self.blogs: dict[str, KnownBlog] = defaultdict(KnownBlog, plan.known)
        self.closed_blogs: set[str] = set()
        self.busy_blogs: set[str] = set()
        """Two products can find one blog, and only one of them reads it at a time."""
        self.leaders = {blog_id for product in plan.products for blog_id in product.leaders}
        self.closures = Closures()

    def note(self, listed: Post, *, is_from_own_list: bool = False) -> list[Post]:
        """Learn from a row of a search or a list, and give what to store of it.

        Its title and date are often rough, so they are stored undated, below whatever the page says.
        """
        known = self.blogs[listed.blog_id].posts.setdefault(listed.log_no, KnownPost())
        if is_from_own_list and known.state in ("private", "gone") and not listed.state:
            known.state = known.page_read_at = None  # It is public again. A search may only be out of date.
        known.state, known.posted_at = listed.state or known.state, known.posted_at or listed.posted_at
        known.is_count_new |= listed.comment_count not in (None, known.comment_count)
        for name in ("comment_count", "like_count"):
            if getattr(listed, name) is not None:
                setattr(known, name, getattr(listed, name))
        rough = Post(
            blog_id=listed.blog_id, log_no=listed.log_no, title=listed.title, posted_at=listed.posted_at
        )
        fresh = replace(listed, title=None, posted_at=None, observed_at=self.now())
        return [fresh] if known.has_text else [rough, fresh]

    def reading(self, source: str, errand: Errand) -> Reading:
        return self._spider.reading(source, errand.target, errand.budget, errand.priority)

    def store(self, record: object) -> None:
        """A record that counts in no report."""
        self._spider.send([record])


def mobile_or_desktop(read: Callable[[str], Steps[Any]], mobile: str, desktop: str) -> Steps[Any]:
    """The two hosts have a robots.txt each. A block on one, though, has already stopped both."""
    try:
        return (yield from read(mobile))
    except Unread as unread:
        if not unread.is_by_robots:
            raise
    return (yield from read(desktop))


def referer_of(path: str) -> dict[str, str]:
    return {"Referer": f"https://{site.MOBILE}/{path}"}
