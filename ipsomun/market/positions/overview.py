"""A product's searches, as its page and its command show them."""

from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

import sqlalchemy as sa

from crawlers.records.search import as_searched
from ipsomun.errors import UserError
from ipsomun.market.positions.holders import Holders, read_holders
from ipsomun.market.positions.phrases import campaigns_for, followed_phrases, is_running
from ipsomun.market.positions.readings import ROUTES, PostKey, Reading, Search, read_readings
from ipsomun.market.positions.shares import Place, Share, count_of, read_top, shares_of
from ipsomun.market.positions.tracks import HiredPost, Spot, Track, hired_posts, tracks_of
from ipsomun.warehouse.products import StoredProduct, find_product
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.blog import fact_search_hits
from ipsomun.warehouse.tables.market.positions import fact_search_readings, search_positions
from ipsomun.workspace import Workspace
from scoring.notes import Note

PERIOD_DAYS = 30


@dataclass(frozen=True)
class Followed:
    """What is followed for a product."""

    product: StoredProduct
    phrases: list[str]
    readings: dict[Search, list[Reading]]
    hired: list[HiredPost]
    holders: Holders


@dataclass(frozen=True)
class SearchLine:
    search: Search
    last_day: date
    days_read: int
    places: list[Place]
    """The top, on the last day."""
    ours: int | None


@dataclass(frozen=True)
class Period:
    """One search, over the days up to one that was read."""

    search: Search
    since: date
    day: date
    top: dict[date, list[Place]]
    earlier: dict[PostKey, Spot]
    """Where the posts at the top of `day` stood at the reading before."""
    tracks: list[Track]
    previous_day: date | None
    next_day: date | None

    @cached_property
    def shares(self) -> list[Share]:
        return shares_of(self.top)

    @property
    def days(self) -> list[date]:
        return [self.since + timedelta(days=n) for n in range((self.day - self.since).days + 1)]


@dataclass(frozen=True)
class Positions:
    product: str
    searches: list[SearchLine]
    periods: list[Period]
    holders: Holders
    notes: list[Note]
    """What has not been read, and what to do about it."""


def read_followed(connection: sa.Connection, product: StoredProduct, until: date) -> Followed:
    campaigns = campaigns_for(connection, product)
    phrases = followed_phrases(product, [each for each in campaigns if is_running(each, until)])
    # Ended campaigns' keywords and earlier names keep their history. A saved page may be of a longer phrase.
    once = {*followed_phrases(product, campaigns), *map(as_searched, product["aliases"])}
    stored = connection.scalars(sa.select(fact_search_readings.c.phrase).distinct())
    others = sorted(each for each in stored if each in once or f" {phrases[0]} " in f" {each} ")
    readings = read_readings(connection, list(dict.fromkeys([*phrases, *others])), until=until)
    hired = [post for campaign in campaigns for post in hired_posts(connection, campaign)]
    return Followed(product, phrases, readings, hired, read_holders(connection, product, hired))


def product_positions(
    workspace: Workspace,
    name: str,
    *,
    phrase: str | None = None,
    route: str | None = None,
    day: date | None = None,
    days: int = PERIOD_DAYS,
    only_first: bool = False,
) -> Positions:
    """`periods` are of the searches with that phrase and route, each up to its last reading by `day`."""
    today = now().date()
    with workspace.warehouse.read() as connection:
        followed = read_followed(connection, find_product(connection, name), today)
        chosen = _chosen(followed, phrase, route, day or today)
        lines = [_line(connection, followed, search) for search in followed.readings]
        periods = [
            _period(connection, followed, search, day or today, days)
            for search in (chosen[:1] if only_first else chosen)
        ]
        notes = _notes(connection, followed)
    unknown = (
        stay.post
        for each in periods
        for share in each.shares
        for stay in share.stays
        if share.holder.side == "unknown"
    )
    if unread := {post.key for post in unknown if not post.is_read}:
        notes.append(Note("positions.posts_unread", count=len(unread)))
    return Positions(followed.product["name"], lines, periods, followed.holders, notes)


def _chosen(followed: Followed, phrase: str | None, route: str | None, day: date) -> list[Search]:
    """The most lately read first."""
    last_days = {
        search: max(each.day for each in readings if each.day <= day)
        for search, readings in followed.readings.items()
        if readings[0].day <= day
        and (not phrase or as_searched(phrase) == search.phrase)
        and (not route or route in (search.route, ROUTES[search.route]))
    }
    if followed.readings and not last_days:
        known = [
            Note("positions.read_since", search=search.text, day=readings[0].day.isoformat())
            for search, readings in followed.readings.items()
        ]
        raise UserError("positions.no_such_search", searches=known)
    return sorted(last_days, key=last_days.__getitem__, reverse=True)


def _line(connection: sa.Connection, followed: Followed, search: Search) -> SearchLine:
    readings = followed.readings[search]
    places = read_top(connection, search, readings[-1:], followed.holders).get(readings[-1].day, [])
    ours = count_of(places, "ours") if places and followed.holders.knows_ours else None
    return SearchLine(search, readings[-1].day, len(readings), places, ours)


def _period(connection: sa.Connection, followed: Followed, search: Search, day: date, days: int) -> Period:
    readings = followed.readings[search]
    *before, last = (each for each in readings if each.day <= day)
    since = max(last.day - timedelta(days=days - 1), readings[0].day)
    within = [each for each in (*before, last) if each.day >= since]
    top = read_top(connection, search, within, followed.holders)
    tracks = [track for track in tracks_of(connection, followed.hired, {search: within}) if track.spots]
    previous = next((each for each in reversed(before) if each.has_top), None)
    return Period(
        search=search,
        since=since,
        day=last.day,
        top=top,
        earlier=_spots(connection, search, previous, top.get(last.day, [])) if previous else {},
        tracks=sorted(tracks, key=_standing),
        previous_day=before[-1].day if before else None,
        next_day=next((each.day for each in readings if each.day > day), None),
    )


def _standing(track: Track) -> tuple[bool, int, int]:
    latest = track.spots[-1].position
    return not latest, latest or 0, -track.top_days


def _spots(
    connection: sa.Connection, search: Search, reading: Reading, places: list[Place]
) -> dict[PostKey, Spot]:
    stored = search_positions.c
    query = sa.select(stored.blog_id, stored.log_no, stored.position)
    rows = connection.execute(query.where(search.selects(search_positions), stored.day == reading.day))
    positions = {(blog_id, log_no): position for blog_id, log_no, position in rows}
    keys = (place.post.key for place in places)
    return {key: Spot(reading.day, positions.get(key), reading.result_count) for key in keys}


def _notes(connection: sa.Connection, followed: Followed) -> list[Note]:
    product, read = followed.product, {search.phrase for search in followed.readings}
    notes = []
    if unread := [phrase for phrase in followed.phrases if phrase not in read]:
        remedy = Note("positions.remedy.watched" if product["is_watched"] else "positions.remedy.unwatched")
        notes.append(Note("positions.unread", phrases=unread, remedy=remedy))
    if not read:
        hit = fact_search_hits.c
        filed = sa.select(sa.func.count()).where(hit.product_key == product["product_key"], hit.import_id > 0)
        if count := connection.scalar(filed):
            notes.append(Note("positions.only_files", count=count))
    elif not followed.holders.our_brands:
        notes.append(Note("positions.only_hired" if followed.hired else "positions.ours_unknown"))
    return notes
