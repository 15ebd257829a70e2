"""The stored order of searches. Each route has an order of its own, so no figure mixes two."""

from collections import defaultdict
from collections.abc import Collection
from datetime import date, datetime
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.naver_blog import site
from crawlers.records.search import TOP
from ipsomun.warehouse.tables.market.positions import fact_search_readings
from scoring.notes import Note

ROUTES = {site.BROWSER_SEARCH: "browser", site.MOBILE_SEARCH: "mobile", site.API_SEARCH: "api"}
"""Each with its name in the settings. The nearest to what a reader sees comes first."""

PostKey = tuple[str, str]


class Search(NamedTuple):
    phrase: str
    route: str

    @property
    def route_text(self) -> Note:
        return Note(f"positions.route.{ROUTES[self.route]}")

    @property
    def route_about(self) -> Note:
        return Note(f"positions.route_about.{ROUTES[self.route]}")

    @property
    def text(self) -> Note:
        return Note("positions.search", phrase=self.phrase, route=self.route_text)

    def selects(self, rows: sa.FromClause) -> sa.ColumnElement[bool]:
        return (rows.c.phrase == self.phrase) & (rows.c.route == self.route)


class Reading(NamedTuple):
    day: date
    result_count: int
    has_top: bool
    observed_at: datetime


def is_top(position: int | None) -> bool:
    return position is not None and position <= TOP


def read_readings(
    connection: sa.Connection, phrases: Collection[str], since: date = date.min, until: date = date.max
) -> dict[Search, list[Reading]]:
    """In the order of the phrases and then of the routes, each with its oldest day first."""
    stored, found = fact_search_readings.c, defaultdict(list)
    query = sa.select(*stored[(*Search._fields, *Reading._fields)]).order_by(stored.day)
    query = query.where(stored.phrase.in_(phrases), stored.day.between(since, until))
    for phrase, route, *reading in connection.execute(query):
        found[Search(phrase, route)].append(Reading(*reading))
    searches = (Search(phrase, route) for phrase in phrases for route in ROUTES)
    return {search: found[search] for search in searches if search in found}
