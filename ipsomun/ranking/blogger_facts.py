"""What is known of one blogger, whether or not a ranking has scored them."""

from collections import defaultdict
from collections.abc import Sequence
from datetime import date, datetime
from typing import TypedDict, cast

import sqlalchemy as sa

from ipsomun.ranking.records import (
    LabelledComment,
    Ruling,
)
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts, fact_visitors
from ipsomun.warehouse.tables.blog_views import bloggers, comments, posts
from ipsomun.warehouse.tables.corrections import blogger_overrides, comment_corrections
from ipsomun.workspace import Workspace

CHARTED_DAYS = 90


class VisitorDay(TypedDict):
    day: date
    visitors: int


class BloggerFacts(TypedDict):
    """With the other columns of the bloggers view."""

    blog_id: str
    ruling: Ruling | None
    visitor_days: list[VisitorDay]


class BloggerPost(TypedDict):
    """With the other columns of the posts view but the text, and the verdict's codes."""

    log_no: str
    title: str | None
    posted_at: datetime | None
    like_count: int | None
    comment_count: int | None
    sponsorship: str


class BloggerComment(LabelledComment):
    comment_id: str
    is_corrected: bool


class NamedRuling(Ruling):
    nickname: str | None


def blogger_facts(workspace: Workspace, blog_id: str) -> BloggerFacts | None:
    rows = workspace.warehouse.rows
    found = rows(sa.select(bloggers).where(bloggers.c.blog_id == blog_id))
    if not found:
        return None
    rulings = rows(sa.select(blogger_overrides).where(blogger_overrides.c.blog_id == blog_id))
    reading = fact_visitors.c
    days = sa.select(reading.day, reading.visitors).where(reading.blog_id == blog_id, reading.visitors >= 0)
    latest = rows(days.order_by(reading.day.desc()).limit(CHARTED_DAYS))
    return cast(BloggerFacts, found[0] | {"ruling": next(iter(rulings), None), "visitor_days": latest[::-1]})


def blogger_posts(workspace: Workspace, blog_id: str) -> list[BloggerPost]:
    """Newest first, without their text."""
    query = (
        sa.select(
            *(column for column in posts.c if column.name != "text"),
            verdicts.disclosure_code,
            verdicts.correction,
            verdicts.evidence,
        )
        .join_from(verdicts.judged_posts, posts, verdicts.same_post(fact_posts, posts))
        .where(posts.c.blog_id == blog_id)
        .order_by(posts.c.posted_at.desc().nulls_last(), posts.c.log_no.desc())
    )
    return cast(list[BloggerPost], workspace.warehouse.rows(query))


def comments_by_post(
    workspace: Workspace, blog_id: str, log_nos: Sequence[str]
) -> dict[str, list[BloggerComment]]:
    query = (
        sa.select(comments, comment_corrections.c.comment_id.is_not(None).label("is_corrected"))
        .outerjoin_from(
            comments, comment_corrections, comment_corrections.c.comment_id == comments.c.comment_id
        )
        .where(comments.c.blog_id == blog_id, comments.c.log_no.in_(log_nos))
        .order_by(comments.c.position.nulls_last(), comments.c.comment_id)
    )
    grouped = defaultdict(list)
    for comment in workspace.warehouse.rows(query):
        grouped[comment["log_no"]].append(cast(BloggerComment, comment))
    return grouped


def rulings(workspace: Workspace) -> list[NamedRuling]:
    """Every blogger whom a person banned or allowed, the latest first."""
    ruling = blogger_overrides.c
    query = sa.select(blogger_overrides, fact_bloggers.c.nickname).outerjoin_from(
        blogger_overrides, fact_bloggers, fact_bloggers.c.blog_id == ruling.blog_id
    )
    query = query.order_by(ruling.corrected_at.desc(), ruling.blog_id)
    return cast(list[NamedRuling], workspace.warehouse.rows(query))
