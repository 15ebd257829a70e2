"""A product's waves, and what their posts disclose."""

from dataclasses import dataclass
from datetime import date
from typing import Literal

from ipsomun.market.brands.posts import Market
from ipsomun.market.brands.voice import Tally
from scoring.notes import Note
from scoring.subjects.brands.waves import DatedPost, find_waves

Disclosure = Literal["disclosed", "looks_undisclosed", "unchecked"]


@dataclass(frozen=True)
class Wave(Tally):
    brand: str
    is_ours: bool | None
    """None until somebody says which brand is."""
    start: date
    end: date

    @property
    def disclosure(self) -> Disclosure:
        if 2 * self.payments["paid"] >= len(self.posts):
            return "disclosed"
        return "looks_undisclosed" if 2 * self.payments["organic"] > len(self.posts) else "unchecked"

    @property
    def note(self) -> Note:
        """In careful words. A disclosure is often a picture, and a file of posts brings none."""
        unseen = sum(post.payment != "paid" and not post.has_seen_pictures for post in self.posts)
        return Note(
            f"brands.wave.{self.disclosure}",
            total=len(self.posts),
            paid=self.payments["paid"],
            organic=self.payments["organic"],
            pictures=Note("brands.wave.pictures_unseen", count=unseen) if unseen else None,
        )

    def row(self) -> dict[str, object]:
        head = {"brand": self.brand, "is_ours": self.is_ours, "start": self.start, "end": self.end}
        return (
            head
            | self.figures()
            | {"disclosure": self.disclosure, "posts": [post.url for post in self.posts]}
        )


def waves_in(market: Market, since: date | None = None, until: date | None = None) -> list[Wave]:
    """Those with a post in the period, the latest first. Posts after `until` are not looked at."""
    dated = [(post, post.day) for post in market.posts if post.day and post.is_within(None, until)]
    waves = []
    for places in find_waves([DatedPost(post.blog_id, day.toordinal(), post.brand) for post, day in dated]):
        posts, days = zip(*(dated[place] for place in sorted(places)), strict=True)
        if not since or days[0] >= since:
            waves.append(Wave(posts, posts[0].brand, market.is_ours(posts[0].brand), days[-1], days[0]))
    return sorted(waves, key=lambda wave: (-wave.end.toordinal(), wave.brand))
