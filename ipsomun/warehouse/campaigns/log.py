"""Recording a campaign's events, and reading what they add up to."""

from collections.abc import Sequence
from datetime import datetime

import sqlalchemy as sa

from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.campaigns import campaign_log
from scoring.campaigns.events import EVENTS, Event
from scoring.campaigns.standing import Entry, Standing, standings_of

_log = campaign_log.c


def record_events(
    connection: sa.Connection,
    code: str,
    events: Sequence[tuple[str, Event]],
    at: datetime | None = None,
    text: str | None = None,
) -> None:
    """Add each blog id's event, inside `Warehouse.write`. `text` is that of a checked post."""
    last = connection.scalar(sa.select(sa.func.max(_log.number)).where(_log.code == code)) or 0
    shared = {"code": code, "at": at or now(), "text": text}
    rows = [
        shared | {"number": number, "blog_id": blog_id, "event": event.name(), "detail": vars(event)}
        for number, (blog_id, event) in enumerate(events, last + 1)
    ]
    insert_rows(connection, campaign_log, rows)


def confirm_check(connection: sa.Connection, code: str, number: int, at: datetime | None) -> None:
    connection.execute(campaign_log.update().filter_by(code=code, number=number).values(confirmed_at=at))


def read_entries(connection: sa.Connection, code: str, blog_id: str | None = None) -> list[Entry]:
    query = sa.select(*_log["number", "blog_id", "event", "detail", "at", "confirmed_at"]).filter_by(
        code=code
    )
    query = query.filter_by(blog_id=blog_id) if blog_id else query
    return [
        Entry(number, whose, EVENTS[name](**detail), at, confirmed_at)
        for number, whose, name, detail, at, confirmed_at in connection.execute(query.order_by(_log.number))
    ]


def read_standings(connection: sa.Connection, code: str, blog_id: str | None = None) -> dict[str, Standing]:
    return standings_of(read_entries(connection, code, blog_id))


def standings_everywhere(connection: sa.Connection, blog_id: str) -> dict[str, Standing]:
    """One blogger's, by campaign code."""
    codes = connection.scalars(sa.select(_log.code).filter_by(blog_id=blog_id).distinct()).all()
    return {code: read_standings(connection, code, blog_id)[blog_id] for code in sorted(codes)}


def read_texts(connection: sa.Connection, code: str, blog_id: str) -> dict[int, str]:
    """The post's text at each check, by the event's number."""
    query = (
        sa.select(_log.number, _log.text).filter_by(code=code, blog_id=blog_id).where(_log.text.is_not(None))
    )
    return {row.number: row.text for row in connection.execute(query)}
