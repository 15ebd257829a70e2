"""The bloggers that a product's searches found, and whose turn it is to be read."""

import hashlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from datetime import datetime, timedelta

from crawlers.naver_blog.crawl import estimates
from crawlers.naver_blog.crawl.estimates import Norms, Signs
from crawlers.naver_blog.plan import Hit, KnownBlog, KnownPost

# A list's first 20 places, with room for those whom analysis will bar or find off the subject.
CONTESTED_PLACES = 35
# Standard deviations below the last of those places: about one chance in a hundred.
HOPELESS = -2.3
# More posts on a product add next to nothing to a blogger's subject fit, and each adds less than the last.
TELLING_HITS, LESS_FOR_EACH_HIT = 8, 0.15
READINGS_BETWEEN_NORMS = 40


@dataclass(eq=False)
class Prospect:
    blog_id: str
    blog: KnownBlog
    hits: list[Hit] = field(default_factory=list)
    """The surest to be on the product first."""
    evidence: list[float] = field(default_factory=list)
    score: float = 0
    promise: float = 0
    """Standard deviations above the last contested place."""

    @property
    def posts(self) -> list[KnownPost]:
        return [self.blog.posts.setdefault(hit.log_no, KnownPost()) for hit in self.hits]

    @property
    def read_count(self) -> int:
        return sum(post.has_text or post.page_read_at is not None for post in self.posts)

    @property
    def lot(self) -> bytes:
        """Their place in the random order, which is the same on every night and machine."""
        return hashlib.sha256(f"lot {self.blog_id}".encode()).digest()

    def signs(self, now: datetime) -> Signs:
        posts = self.posts
        newest = max((post.posted_at for post in posts if post.posted_at), default=now)
        years = max((now - newest) / timedelta(days=365), 0)
        is_open = [post.state in (None, "live") for post in posts]
        evidence = [share for share, counts in zip(self.evidence, is_open, strict=True) if counts]
        return Signs(
            estimates.figures_of(self.blog, posts),
            estimates.showing_of(
                [hit.title or "" for hit in self.hits], min(hit.position for hit in self.hits), years
            ),
            estimates.kept_share(self.blog, sum(evidence[:TELLING_HITS]), years),
        )


class Prospects:
    def __init__(
        self, hits: Iterable[Hit], blogs: dict[str, KnownBlog], names: list[str], now: datetime
    ) -> None:
        self._now = now
        found: dict[str, Prospect] = {}
        weighed = [(estimates.evidence_of(hit.title, names), hit) for hit in hits]
        for evidence, hit in sorted(weighed, key=lambda pair: (-pair[0], pair[1].position)):
            prospect = found.setdefault(hit.blog_id, Prospect(hit.blog_id, blogs[hit.blog_id]))
            prospect.hits.append(hit)
            prospect.evidence.append(evidence)
        self.everyone = list(found.values())
        self._signs = {prospect: prospect.signs(now) for prospect in self.everyone}
        self._set_norms()

    def reconsider(self, prospect: Prospect) -> None:
        """After something of theirs was read."""
        if (signs := prospect.signs(self._now)) != self._signs[prospect]:
            self._signs[prospect] = signs
            self._readings += 1
        if self._readings >= READINGS_BETWEEN_NORMS:
            self._set_norms()
        self._place(prospect)

    def best_first(self, is_wanted: Callable[[Prospect], object]) -> list[Prospect]:
        return sorted(filter(is_wanted, self.everyone), key=lambda prospect: -prospect.score)

    def unread_by_lot(self) -> list[Prospect]:
        return sorted((each for each in self.everyone if not each.read_count), key=lambda each: each.lot)

    def _set_norms(self) -> None:
        self._readings, self._norms = 0, Norms(list(self._signs.values()))
        guesses = [self._norms.estimate(signs) for signs in self._signs.values()]
        self._last_place = estimates.score_at_place(guesses, CONTESTED_PLACES)
        for prospect in self.everyone:
            self._place(prospect)

    def _place(self, prospect: Prospect) -> None:
        prospect.score, spread = self._norms.estimate(self._signs[prospect])
        prospect.promise = (
            prospect.score - self._last_place
        ) / spread - LESS_FOR_EACH_HIT * prospect.read_count
