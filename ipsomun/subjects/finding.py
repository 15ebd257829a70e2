"""The posts closest to a description, among those that pass a person's filters."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import date, datetime, time
from functools import cached_property
from typing import Any

import numpy as np
import sqlalchemy as sa

from crawlers.korean_time import SEOUL
from ipsomun.errors import UserError
from ipsomun.market.brands.names import is_linked_to, spellings_of
from ipsomun.subjects.index import ClosePost, SubjectIndex
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts, fact_texts
from ipsomun.warehouse.tables.blog_views import bloggers
from ipsomun.warehouse.tables.corrections import blogger_overrides
from scoring.subjects.description import Description
from scoring.subjects.search_scores import as_search
from scoring.text.appended_ocr import split_appended_ocr
from scoring.text.normalise import squeezed
from scoring.text.phrases import find_names

FIRST_ROUND, ROUND_GROWTH = 1_000, 3
# A post is not looked at if it covers less of a description than this, nor in a later round if it covers
# less than this share of what the best match does.
LEAST_COVER, LEAST_COVER_SHARE = 0.03, 0.3
# MeCab hides some brands inside longer words, so this many of the closest posts are read in any case.
ALWAYS_READ_FOR_BRAND = 200
CONTEXT = 20

_post = fact_posts.c
post_text = sa.select(fact_texts.c.text).where(fact_texts.c.text_key == _post.text_key).scalar_subquery()


def visitors_of(blog_id: Any) -> Any:
    return sa.select(bloggers.c.daily_visitors).where(bloggers.c.blog_id == blog_id).scalar_subquery()


@dataclass(frozen=True)
class SearchFilters:
    """What is unknown of a post or a blogger meets no demand, though it exceeds no maximum."""

    since: date | None = None
    brand: str | None = None
    is_paid: bool | None = None
    min_visitors: float | None = None
    max_visitors: float | None = None

    def __post_init__(self) -> None:
        if self.max_visitors is not None and (self.min_visitors or 0) > self.max_visitors:
            raise UserError("ranking.error.limits_crossed")

    @property
    def is_about_posts(self) -> bool:
        return bool(self.since or self.brand or self.is_paid is not None)

    def on_blogger(self, blog_id: Any) -> list[Any]:
        ruling = blogger_overrides.c
        blogger = fact_bloggers.alias().c
        conditions = [
            blog_id.not_in(sa.select(ruling.blog_id).where(~ruling.is_eligible)),
            ~sa.exists().where(blogger.blog_id == blog_id, blogger.state != "live"),
        ]
        if self.min_visitors:
            conditions.append(visitors_of(blog_id) >= self.min_visitors)
        if self.max_visitors is not None:
            conditions.append(sa.func.coalesce(visitors_of(blog_id), 0) <= self.max_visitors)
        return conditions

    def on_post(self) -> list[Any]:
        """Conditions on `judged_posts`. The brand is not among them: see `names_brand`."""
        conditions = self.on_blogger(_post.blog_id)
        if self.since:
            conditions.append(_post.posted_at >= datetime.combine(self.since, time(), SEOUL))
        if self.is_paid:
            conditions.append(verdicts.is_paid)
        elif self.is_paid is not None:
            conditions += [~verdicts.is_paid, verdicts.sponsorship != "unknown"]
        return conditions

    @property
    def brand_columns(self) -> list[Any]:
        """What `names_brand` reads beside the title."""
        return [post_text.label("text"), is_linked_to(self.brand)] if self.brand else [sa.null(), sa.null()]

    def names_brand(self, title: str | None, text: str | None, is_linked: bool | None = False) -> bool:
        """The phrase matcher is slow on a whole post, so it sees only the places that have the letters."""
        if not self.brand or is_linked:
            return True
        whole = f"{title or ''}.\n{split_appended_ocr(text or '')[0]}"
        letters = self._brand_letters.finditer(whole)
        around = (whole[max(found.start() - CONTEXT, 0) : found.end() + CONTEXT] for found in letters)
        return any(find_names([self.brand], part) for part in around)

    @cached_property
    def _brand_letters(self) -> re.Pattern[str]:
        """Ignoring letter case makes the scan several times slower, and Korean has none."""
        letters = squeezed(self.brand or "")
        flags = re.NOFLAG if letters == letters.upper() else re.IGNORECASE
        return re.compile(r"[\s\u200b]*".join(map(re.escape, letters)), flags)


def closest_posts(
    index: SubjectIndex, description: Description, filters: SearchFilters, count: int, *, of_bloggers: bool
) -> list[ClosePost]:
    """Closest first: at least `count` posts, or those of `count` bloggers, where there are so many."""
    cover, conditions = index.cover(as_search(description)), filters.on_post()
    found: list[Any] = []
    best = 0.0
    for places in _rounds(_worth_reading(index, cover, filters)):
        if cover[places].max() < LEAST_COVER_SHARE * best:
            break
        if filters.brand:
            places = _naming_brand(index, places, filters)
        found += index.candidates(places, conditions)
        if len({row[1] for row in found} if of_bloggers else found) >= count:
            break
        best = cover[index.places_of(np.array([row[0] for row in found], int))].max(initial=0)
    return index.scored(description, cover, found) if found else []


def _worth_reading(index: SubjectIndex, cover: np.ndarray, filters: SearchFilters) -> np.ndarray:
    """For each post, how soon to look at it; zero for never."""
    if filters.brand and (brand := index.describe(filters.brand)).ideas:
        is_close = cover >= np.sort(cover)[-ALWAYS_READ_FOR_BRAND:].min()
        spelled = [brand, *map(index.describe, spellings_of(index.connection, filters.brand))]
        cover = cover * (is_close | np.any([index.cover(name) > 0 for name in spelled if name.ideas], axis=0))
    return np.where(cover >= LEAST_COVER, cover, 0).round(4)


def _rounds(worth: np.ndarray) -> Iterator[np.ndarray]:
    """Ever more places, best first. Equal ones stay together, so the order of indexing changes nothing."""
    left, size = np.flatnonzero(worth), FIRST_ROUND
    while len(left):
        values = worth[left]
        is_taken = values >= np.partition(values, -min(size, len(left)))[-min(size, len(left))]
        yield left[is_taken]
        left, size = left[~is_taken], size * ROUND_GROWTH


def _naming_brand(index: SubjectIndex, places: np.ndarray, filters: SearchFilters) -> np.ndarray:
    rows = index.rows_at(places, [_post.title, *filters.brand_columns], filters.on_post())
    return index.places_of(np.array([row.number for row in rows if filters.names_brand(*row[-3:])], int))
