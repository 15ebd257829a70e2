"""The team's notes on a blogger. They belong to no campaign, and outlast them all."""

import getpass
import secrets
from collections import defaultdict
from datetime import datetime
from typing import Literal, NamedTuple

import sqlalchemy as sa

from crawlers.errors import InputError
from crawlers.naver_blog.addresses import parse_address
from ipsomun.errors import UserError
from ipsomun.ranking.named_blogger import known_blogger
from ipsomun.warehouse.bulk import insert_rows
from ipsomun.warehouse.schema import now
from ipsomun.warehouse.tables.campaigns import campaign_log, fact_applications, team_notes
from ipsomun.workspace import Workspace
from scoring.text.normalise import storable

LONGEST_NOTE = 500
Advice = Literal["rehire", "no"]


class TeamNote(NamedTuple):
    note_id: str
    number: int
    text: str
    advice: Advice | None
    written_by: str
    written_at: datetime


def add_note(
    workspace: Workspace, blogger: str, text: str, advice: Advice | None = None, by: str | None = None
) -> str:
    """Returns the blog id. Writing the latest note again adds nothing."""
    text, by = " ".join(storable(text).split()), by or getpass.getuser()
    if not text or len(text) > LONGEST_NOTE:
        raise UserError("campaigns.past.bad_note", most=LONGEST_NOTE)
    with workspace.warehouse.write() as connection:
        blog_id = remembered_blogger(connection, blogger)
        latest = next(iter(read_notes(connection, blog_id)[blog_id]), None)
        if not latest or (latest.text, latest.advice, latest.written_by) != (text, advice, by):
            note = TeamNote(secrets.token_hex(4), latest.number + 1 if latest else 1, text, advice, by, now())
            insert_rows(connection, team_notes, [{"blog_id": blog_id, **note._asdict()}])
        return blog_id


def remove_note(workspace: Workspace, blogger: str, note_id: str) -> bool:
    """Whether there was such a note."""
    with workspace.warehouse.write() as connection:
        note = team_notes.delete().filter_by(blog_id=remembered_blogger(connection, blogger), note_id=note_id)
        return bool(connection.execute(note).rowcount)


def read_notes(connection: sa.Connection, blog_id: str | None = None) -> dict[str, list[TeamNote]]:
    """By blog id, the newest first."""
    query = sa.select(team_notes.c.blog_id, *team_notes.c[TeamNote._fields])
    query = query.filter_by(blog_id=blog_id) if blog_id else query
    notes: dict[str, list[TeamNote]] = defaultdict(list)
    for whose, *note in connection.execute(query.order_by(team_notes.c.number.desc())):
        notes[whose].append(TeamNote._make(note))
    return notes


def remembered_blogger(connection: sa.Connection, blogger: str) -> str:
    """A campaign may know someone whose blog was never read."""
    try:
        blog_id = parse_address(blogger).blog_id
    except InputError:
        return known_blogger(connection, blogger)
    is_known = any(
        connection.scalar(sa.select(sa.exists().where(table.c.blog_id == blog_id)))
        for table in (team_notes, campaign_log, fact_applications)
    )
    return blog_id if is_known else known_blogger(connection, blogger)
