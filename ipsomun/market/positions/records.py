"""A blogger's record of reaching the top, in the searches that were followed."""

from datetime import date
from typing import NamedTuple

import sqlalchemy as sa

from crawlers.records.search import TOP
from ipsomun.market.positions.readings import ROUTES, Search, is_top
from ipsomun.warehouse.bulk import rows_by_key
from ipsomun.warehouse.tables.blog import fact_posts, fact_search_hits
from ipsomun.warehouse.tables.market.positions import search_positions
from ipsomun.workspace import Workspace
from scoring.notes import Note


class Showing(NamedTuple):
    """One post in one search."""

    log_no: str
    search: Search
    best: int
    top_days: int
    listed_days: int
    last_day: date


class Record(NamedTuple):
    showings: list[Showing]
    """The longest in the top first."""
    titles: dict[str, str | None]

    @property
    def summary(self) -> list[Note]:
        return summarise(self.showings)


def record_of(workspace: Workspace, blog_id: str) -> Record:
    with workspace.warehouse.read() as connection:
        showings = read_showings(connection, blog_id)
        posts = rows_by_key(connection, fact_posts, {(blog_id, each.log_no) for each in showings})
    return Record(showings, {post["log_no"]: post["title"] for post in posts.values()})


def vetted_record(connection: sa.Connection, blog_id: str) -> tuple[int | None, list[Note]]:
    """Their best position, and the statements that say which route gave it."""
    if showings := read_showings(connection, blog_id):
        return min(each.best for each in showings), summarise(showings)
    # An undated saved page, or a crawl by an earlier release, gave a place but neither its day nor its route.
    best = connection.scalar(sa.select(sa.func.min(fact_search_hits.c.position)).filter_by(blog_id=blog_id))
    return best, [Note("positions.record.no_route", best=best)] if best else []


def read_showings(connection: sa.Connection, blog_id: str) -> list[Showing]:
    stored = search_positions.c
    group = stored["log_no", "phrase", "route"]
    top_days = sa.func.count(sa.case((stored.position <= TOP, 1)))
    query = sa.select(
        *group, sa.func.min(stored.position), top_days, sa.func.count(), sa.func.max(stored.day)
    )
    showings = [
        Showing(log_no, Search(phrase, route), *figures)
        for log_no, phrase, route, *figures in connection.execute(
            query.where(stored.blog_id == blog_id).group_by(*group)
        )
    ]
    return sorted(showings, key=lambda each: (-each.top_days, each.best, each.log_no, each.search))


def summarise(showings: list[Showing]) -> list[Note]:
    """A statement for each route that listed any post."""
    notes = []
    for route in ROUTES:
        if own := [each for each in showings if each.search.route == route]:
            best = min(own, key=lambda each: each.best)
            reached = sorted({each.log_no for each in own if is_top(each.best)})
            notes.append(
                Note(
                    "positions.record.reached" if reached else "positions.record.listed",
                    reached=len(reached),
                    count=len({each.log_no for each in own}),
                    best=best.best,
                    phrase=best.search.phrase,
                    route=best.search.route_text,
                    log_nos=reached or sorted({each.log_no for each in own}),
                )
            )
    return notes
