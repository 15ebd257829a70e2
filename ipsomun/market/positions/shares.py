"""Who holds the top of one search: each day's places, and each brand's share of them."""

from collections import defaultdict
from dataclasses import dataclass
from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.records.search import TOP
from ipsomun.market.positions.holders import Holder, Holders, Side
from ipsomun.market.positions.readings import PostKey, Reading, Search
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.warehouse.tables.market.positions import search_positions
from scoring.sponsorship.evidence import PAID


class ListedPost(NamedTuple):
    blog_id: str
    log_no: str
    nickname: str | None
    title: str | None
    sponsorship: str
    is_read: bool
    holder: Holder
    campaign: str | None
    """The one that hired it."""

    @property
    def key(self) -> PostKey:
        return self.blog_id, self.log_no

    @property
    def is_paid(self) -> bool:
        return self.sponsorship in PAID


class Place(NamedTuple):
    day: date
    position: int
    post: ListedPost


class Stay(NamedTuple):
    post: ListedPost
    days: int
    best: int
    last_day: date


@dataclass(frozen=True)
class Share:
    """Of a period's places: one post on one day is one place."""

    holder: Holder
    stays: list[Stay]
    all_places: int
    latest_places: int

    @property
    def places(self) -> int:
        return sum(stay.days for stay in self.stays)

    @property
    def share(self) -> float:
        return self.places / self.all_places


def read_top(
    connection: sa.Connection, search: Search, readings: list[Reading], holders: Holders
) -> dict[date, list[Place]]:
    """For each of the days whose whole top was read. A forgotten blogger's place stays empty."""
    stored = search_positions.c
    top: dict[date, list[Place]] = {each.day: [] for each in readings if each.has_top}
    query = sa.select(*stored["day", "position", "blog_id", "log_no"]).order_by(stored.day, stored.position)
    query = query.where(search.selects(search_positions), stored.day.in_(top), stored.position <= TOP)
    rows = connection.execute(query).all()
    posts = _described(connection, {(row.blog_id, row.log_no) for row in rows}, holders)
    for day, position, blog_id, log_no in rows:
        top[day].append(Place(day, position, posts[blog_id, log_no]))
    return top


def shares_of(top: dict[date, list[Place]]) -> list[Share]:
    """The largest first, and the posts of no known brand last."""
    by_post: dict[ListedPost, list[Place]] = defaultdict(list)
    for place in (place for places in top.values() for place in places):
        by_post[place.post].append(place)
    stays: dict[Holder, list[Stay]] = defaultdict(list)
    for post, places in sorted(by_post.items(), key=lambda pair: (-len(pair[1]), pair[0].key)):
        stays[post.holder].append(Stay(post, len(places), min(p.position for p in places), places[-1].day))
    total, last_day = sum(map(len, by_post.values())), max(top, default=None)
    shares = [
        Share(holder, own, total, sum(stay.last_day == last_day for stay in own))
        for holder, own in stays.items()
    ]
    return sorted(shares, key=lambda each: (each.holder.side == "unknown", -each.places, each.holder.key))


def count_of(places: list[Place], side: Side) -> int:
    return sum(place.post.holder.side == side for place in places)


def _described(connection: sa.Connection, keys: set[PostKey], holders: Holders) -> dict[PostKey, ListedPost]:
    post, blog_ids = fact_posts.c, {blog_id for blog_id, _ in keys}
    query = sa.select(post.blog_id, post.log_no, post.title, verdicts.sponsorship, post.text_key.is_not(None))
    query = query.select_from(verdicts.judged_posts).where(
        post.blog_id.in_(blog_ids), post.log_no.in_({log_no for _, log_no in keys})
    )
    known: dict[PostKey, tuple[str | None, str, bool]] = {
        row[:2]: row[2:] for row in connection.execute(query)
    }
    blogs = rows_by_key(connection, fact_bloggers, [(blog_id,) for blog_id in blog_ids])
    held, described = holders.of_posts(connection, keys), {}
    for key in keys:
        title, sponsorship, is_read = known.get(key, (None, "unknown", False))
        nickname = blogs.get(key[:1], {}).get("nickname")
        described[key] = ListedPost(
            *key, nickname, title, sponsorship, is_read, held[key], holders.hired.get(key)
        )
    return described
