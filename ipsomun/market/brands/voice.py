"""Share of voice: how many of a product's posts each brand has, and how many of those were paid for."""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from datetime import date
from functools import cached_property

from ipsomun.market.brands.posts import BrandPost, Market


@dataclass(frozen=True)
class Tally:
    """Some posts, the newest first."""

    posts: Sequence[BrandPost]

    @cached_property
    def payments(self) -> Counter[str]:
        return Counter(post.payment for post in self.posts)

    @property
    def paid_posts(self) -> list[BrandPost]:
        return [post for post in self.posts if post.payment == "paid"]

    @property
    def blogger_count(self) -> int:
        return len({post.blog_id for post in self.posts})

    @property
    def agencies(self) -> list[tuple[str, int]]:
        """With their posts, the commonest first."""
        return Counter(post.agency for post in self.posts if post.agency).most_common()

    @property
    def last_day(self) -> date | None:
        return self.posts[0].day if self.posts else None

    def figures(self) -> dict[str, object]:
        """For a row of a table."""
        return {
            "post_count": len(self.posts),
            "paid_count": self.payments["paid"],
            "organic_count": self.payments["organic"],
            "unknown_count": self.payments["unknown"],
            "blogger_count": self.blogger_count,
            "agencies": [agency for agency, _ in self.agencies],
        }


@dataclass(frozen=True)
class Voice(Tally):
    brand: str
    is_ours: bool | None
    share: float
    """Of the posts that have a brand."""
    paid_share: float | None
    """Of the paid posts that have a brand; None where there is none."""

    def row(self) -> dict[str, object]:
        shares = {"share": round(self.share, 4), "paid_share": self.paid_share and round(self.paid_share, 4)}
        return {
            "brand": self.brand,
            "is_ours": self.is_ours,
            **shares,
            **self.figures(),
            "last_post_on": self.last_day,
        }


def voices(market: Market, posts: Iterable[BrandPost]) -> list[Voice]:
    """Those that paid for most posts first."""
    brands = grouped(posts, lambda post: post.brand)
    total = sum(market.weight_of(own.posts) for own in brands.values())
    paid = sum(market.weight_of(own.paid_posts) for own in brands.values())
    found = (
        Voice(
            own.posts,
            brand,
            market.is_ours(brand),
            market.weight_of(own.posts) / total,
            market.weight_of(own.paid_posts) / paid if paid else None,
        )
        for brand, own in brands.items()
    )
    return sorted(found, key=lambda voice: (-(voice.paid_share or 0), -voice.share, voice.brand))


def monthly_voices(market: Market, posts: Iterable[BrandPost]) -> dict[str, list[Voice]]:
    """By month, the latest first. Shares are of that month's posts."""
    return {month: voices(market, own.posts) for month, own in grouped(posts, month_of).items()}


def monthly_rows(market: Market, posts: Iterable[BrandPost]) -> list[dict[str, object]]:
    return [
        {"month": month, **voice.row()}
        for month, own in monthly_voices(market, posts).items()
        for voice in own
    ]


def grouped(posts: Iterable[BrandPost], by: Callable[[BrandPost], str | None]) -> dict[str, Tally]:
    groups = defaultdict(list)
    for post in posts:
        if key := by(post):
            groups[key].append(post)
    return {key: Tally(own) for key, own in groups.items()}


def month_of(post: BrandPost) -> str | None:
    return post.day.isoformat()[:7] if post.day else None


def last_months(market: Market, count: int) -> list[date]:
    """Their first days, up to the product's latest post. Empty where no post has a date."""
    if not (latest := Tally(market.posts).last_day):
        return []
    last = latest.year * 12 + latest.month - 1
    return [date(month // 12, month % 12 + 1, 1) for month in range(last - count + 1, last + 1)]
