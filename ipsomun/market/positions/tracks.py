"""Hired posts' positions by day. A day on which a search was not read is unknown, and is no fall."""

from dataclasses import dataclass
from datetime import date, datetime
from itertools import pairwise
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.records.search import TOP
from ipsomun.campaigns.store import Campaign
from ipsomun.market.positions.phrases import followed_for
from ipsomun.market.positions.readings import PostKey, Reading, Search, is_top, read_readings
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched, rows_by_key
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from ipsomun.warehouse.tables.market.positions import search_positions
from scoring.notes import Note


class HiredPost(NamedTuple):
    campaign: str
    blog_id: str
    log_no: str
    nickname: str | None
    title: str | None
    posted_at: datetime | None

    @property
    def key(self) -> PostKey:
        return self.blog_id, self.log_no


class Spot(NamedTuple):
    """Where a post stood on a day that was read. With no position, it was not among `result_count`."""

    day: date
    position: int | None
    result_count: int

    @property
    def text(self) -> Note:
        if self.position is None:
            return Note("positions.absent", count=self.result_count)
        return Note("positions.place", position=self.position)


class Fall(NamedTuple):
    before: Spot
    after: Spot


@dataclass(frozen=True)
class Track:
    post: HiredPost
    search: Search
    spots: list[Spot]
    """The oldest first."""

    @property
    def best(self) -> int | None:
        return min((spot.position for spot in self.spots if spot.position), default=None)

    @property
    def top_days(self) -> int:
        return sum(is_top(spot.position) for spot in self.spots)

    def spot_on(self, day: date) -> Spot | None:
        return next((spot for spot in reversed(self.spots) if spot.day == day), None)

    @property
    def fall(self) -> Fall | None:
        """Its latest fall, out of the top or out of the results, unless it has come back since."""
        for before, after in reversed(list(pairwise(self.spots))):
            if is_top(after.position):
                return None
            # From the last few places, a post leaves the results by the least slip.
            has_vanished = (
                before.position and not after.position and before.position <= after.result_count - TOP
            )
            if is_top(before.position) or (has_vanished and not self.spots[-1].position):
                return Fall(before, after)
        return None

    def fall_text(self, fall: Fall) -> Note:
        return Note(
            "positions.fall",
            who=self.post.nickname or self.post.blog_id,
            campaign=self.post.campaign,
            search=self.search.text,
            before=fall.before.text,
            before_day=fall.before.day.isoformat(),
            after=fall.after.text,
            after_day=fall.after.day.isoformat(),
        )


class Hold(NamedTuple):
    top_days: int
    text: Note


def hired_posts(connection: sa.Connection, campaign: Campaign) -> list[HiredPost]:
    keys = [(each.blog_id, each.log_no) for each in campaign.members(connection, "hired") if each.log_no]
    posts = rows_by_key(connection, fact_posts, keys)
    blogs = rows_by_key(connection, fact_bloggers, [key[:1] for key in keys])
    return [
        HiredPost(
            campaign.name,
            *key,
            nickname=blogs.get(key[:1], {}).get("nickname"),
            title=posts.get(key, {}).get("title"),
            posted_at=posts.get(key, {}).get("posted_at"),
        )
        for key in keys
    ]


def campaign_tracks(connection: sa.Connection, campaign: Campaign, until: date = date.max) -> list[Track]:
    """Each hired post in each search that was read for the campaign's keywords or its product."""
    readings = read_readings(connection, followed_for(connection, campaign), until=until)
    return tracks_of(connection, hired_posts(connection, campaign), readings) if readings else []


def tracks_of(
    connection: sa.Connection, posts: list[HiredPost], readings: dict[Search, list[Reading]]
) -> list[Track]:
    stored = search_positions.c
    places: dict[tuple[object, ...], int] = {}
    query = sa.select(*stored["blog_id", "log_no", "phrase", "route", "day", "position"])
    for batch in batched(posts, KEYS_PER_QUERY // 2):
        theirs = query.where(
            stored.blog_id.in_({post.blog_id for post in batch}),
            stored.log_no.in_({post.log_no for post in batch}),
        )
        places |= {tuple(key): position for *key, position in connection.execute(theirs)}
    tracks = []
    for post in posts:
        for search, days in readings.items():
            spots = [
                Spot(each.day, position, each.result_count)
                for each in days
                if (position := places.get((*post.key, *search, each.day))) or _would_show(each, post)
            ]
            tracks.append(Track(post, search, spots))
    return tracks


def best_holds(connection: sa.Connection, campaign: Campaign) -> dict[str, Hold]:
    """For each hired blogger whose post has reached the top, the search in which it stayed the most days.

    Where a search has no more results than the top has places, being there took nothing.
    """
    holds: dict[str, Hold] = {}
    for track in campaign_tracks(connection, campaign):
        days = sum(is_top(spot.position) and spot.result_count > TOP for spot in track.spots)
        if days > (holds[track.post.blog_id].top_days if track.post.blog_id in holds else 0):
            text = Note("positions.hold", days=days, count=len(track.spots), search=track.search.text)
            holds[track.post.blog_id] = Hold(days, text)
    return holds


def _would_show(reading: Reading, post: HiredPost) -> bool:
    return reading.has_top and (post.posted_at is None or post.posted_at <= reading.observed_at)
