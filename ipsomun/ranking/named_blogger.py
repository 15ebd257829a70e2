"""The blogger whom a person means."""

import sqlalchemy as sa

from crawlers.errors import InputError
from crawlers.naver_blog.addresses import parse_address
from ipsomun.errors import UserError
from ipsomun.messages.suggestions import did_you_mean
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_posts
from scoring.notes import Note


def is_collected(connection: sa.Connection, blog_id: str) -> bool:
    return any(
        connection.scalar(sa.select(sa.exists().where(table.c.blog_id == blog_id)))
        for table in (fact_posts, fact_bloggers)
    )


def known_blogger(connection: sa.Connection, text: str) -> str:
    """From an id, a blog's or post's address, or a nickname that only one blogger has."""
    try:
        parsed = parse_address(text).blog_id
    except InputError:
        parsed = text
    for blog_id in (text, parsed):
        if is_collected(connection, blog_id):
            return blog_id
    named = connection.scalars(
        sa.select(fact_bloggers.c.blog_id).where(fact_bloggers.c.nickname == text)
    ).all()
    if len(named) == 1:
        return named[0]
    if named:
        raise UserError("ranking.error.shared_nickname", name=text, blog_ids=sorted(named)[:5])
    blog_ids = connection.scalars(sa.select(fact_posts.c.blog_id).distinct()).all()
    remedies = [did_you_mean(parsed, blog_ids), Note("ranking.error.fetch_blogger")]
    raise UserError("ranking.error.no_blogger", name=text, remedies=remedies)
