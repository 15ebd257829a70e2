"""What a crawl is asked to do, what is already known, and when a thing is worth asking for again."""

from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import date, datetime, timedelta
from typing import NamedTuple

from crawlers.records.blog import Blogger

# A post gathers its edits in its first days.
SETTLED_AFTER = timedelta(days=7)
SOONEST_REREAD = timedelta(hours=36)
# The counter shows four finished days, so a visit every fourth night misses none.
LEADER_VISITS = timedelta(days=3, hours=12)
OTHER_VISITS = timedelta(days=28)
# A leading blogger's post may have been edited or deleted.
LEADER_POST_REREADS = timedelta(days=30)
# It may be all photos, or have been read while the layout was not understood.
TEXTLESS_REREADS = timedelta(days=14)


@dataclass(slots=True)
class KnownPost:
    posted_at: datetime | None = None
    state: str | None = None
    page_read_at: datetime | None = None
    comment_count: int | None = None
    comment_count_when_read: int | None = None
    like_count: int | None = None
    has_text: bool = False
    is_count_new: bool = False
    """This crawl saw its comment count change."""

    def is_page_due(self, now: datetime) -> bool:
        """Unread, or young when last read and at least twice as old now."""
        if self.page_read_at is None:
            return self.state in (None, "live")
        if self.state != "live" or self.posted_at is None:
            return False
        if not self.has_text and now - self.page_read_at >= TEXTLESS_REREADS:
            return True
        age_then = self.page_read_at - self.posted_at
        return age_then < SETTLED_AFTER and now - self.page_read_at >= max(age_then, SOONEST_REREAD)

    def is_stale(self, now: datetime) -> bool:
        return self.state != "gone" and now - (self.page_read_at or now) >= LEADER_POST_REREADS

    @property
    def are_comments_due(self) -> bool:
        """Also when the count has fallen to zero, to see that they are gone."""
        return self.comment_count not in (None, self.comment_count_when_read or 0)

    @property
    def have_comments_changed(self) -> bool:
        """Unlike comments that are due only because nobody has got to them."""
        return self.are_comments_due and (self.is_count_new or self.comment_count_when_read is not None)


@dataclass(slots=True)
class KnownBlog:
    blog_no: str | None = None
    visited_at: datetime | None = None
    """When its list of posts was read."""
    has_profile: bool = False
    is_counter_asked: bool = False
    daily_visitors: float | None = None
    neighbor_count: int | None = None
    posts: dict[str, KnownPost] = field(default_factory=dict)

    def learn(self, blogger: Blogger) -> None:
        self.blog_no = blogger.blog_no or self.blog_no
        if blogger.neighbor_count is not None:
            self.neighbor_count = blogger.neighbor_count

    def is_visit_due(self, now: datetime, *, is_leader: bool) -> bool:
        return not self.visited_at or now - self.visited_at >= (LEADER_VISITS if is_leader else OTHER_VISITS)

    def latest(self, count: int | None) -> list[str]:
        """Post numbers rise with time, and unlike dates every source gives them."""
        public = [number for number, post in self.posts.items() if post.state in (None, "live")]
        return sorted(public, key=lambda number: (len(number), number), reverse=True)[:count]


class Hit(NamedTuple):
    blog_id: str
    log_no: str
    position: int
    title: str | None


@dataclass(slots=True)
class ProductPlan:
    name: str
    phrases: list[str]
    aliases: list[str] = field(default_factory=list)
    earlier_hits: list[Hit] = field(default_factory=list)
    drawn: set[str] = field(default_factory=set)
    """The bloggers who were read by lot."""
    leaders: list[str] = field(default_factory=list)
    deepening_requests: int = 0
    is_first: bool = False
    """It has no list yet, or only a provisional one."""
    is_unfinished: bool = True
    """Its last crawl, if any, did not reach its end, so all its hits count as new."""
    deep_searches: dict[str, str] = field(default_factory=dict)
    """The day on which each phrase was last searched to the full depth."""

    @property
    def names(self) -> list[str]:
        return [*self.phrases, *self.aliases]

    def phrases_due(self, now: datetime, days: int) -> list[str]:
        """Those to search to the full depth."""
        last = {phrase: date.fromisoformat(day) for phrase, day in self.deep_searches.items()}
        return [each for each in self.phrases if each not in last or (now.date() - last[each]).days >= days]


@dataclass(slots=True)
class BlogPlan:
    products: list[ProductPlan] = field(default_factory=list)
    whole_blogs: dict[str, list[str]] = field(default_factory=dict)
    """Blogs to read, each with any posts that were named and so are read whatever `max_posts` says."""
    max_posts: int | None = None
    posts_to_refetch: list[tuple[str, str]] = field(default_factory=list)
    keywords: dict[str, list[str]] = field(default_factory=dict)
    """Campaigns' keywords, by product. Their order is kept, and only the posts at its top are read."""

    known: dict[str, KnownBlog] = field(default_factory=dict)
    settled_images: set[str] = field(default_factory=set)
    owed_images: dict[tuple[str, str], list[str]] = field(default_factory=dict)
    """The images, by post, that an earlier crawl did not get."""
    is_forgotten: Callable[[str], bool] = frozenset[str]().__contains__
