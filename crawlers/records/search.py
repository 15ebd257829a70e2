"""Records of the order in which a search gave its results."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime

from crawlers.korean_time import SEOUL

TOP = 10
"""The places that marketers pay for (상위노출)."""


@dataclass(slots=True, kw_only=True)
class SearchReading:
    """A phrase's results were read from the first on. A day without one says nothing of any post."""

    phrase: str
    route: str
    day: date
    result_count: int
    has_top: bool
    observed_at: datetime


@dataclass(slots=True, kw_only=True)
class SearchPosition:
    phrase: str
    route: str
    day: date
    position: int
    blog_id: str
    log_no: str
    observed_at: datetime


def as_searched(phrase: str) -> str:
    """Spaces between words stay, since Naver orders 캡슐세제 and 캡슐 세제 differently."""
    return " ".join(phrase.lstrip("# ").lower().split())


def order_records(
    phrase: str, route: str, posts: Sequence[tuple[str, str]], at: datetime, *, is_whole: bool
) -> list[SearchReading | SearchPosition]:
    """`is_whole` says that no result follows these."""
    phrase, day = as_searched(phrase), at.astimezone(SEOUL).date()
    has_top = is_whole or len(posts) >= TOP
    reading = SearchReading(
        phrase=phrase, route=route, day=day, result_count=len(posts), has_top=has_top, observed_at=at
    )
    positions = (
        SearchPosition(
            phrase=phrase, route=route, day=day, position=place, blog_id=blog, log_no=number, observed_at=at
        )
        for place, (blog, number) in enumerate(posts, 1)
    )
    return [reading, *positions]
