"""Bloggers whom a search names: by nickname, blog name, id or address."""

from collections import defaultdict
from contextlib import suppress

import sqlalchemy as sa

from crawlers.errors import InputError
from crawlers.naver_blog.addresses import parse_address
from ipsomun.subjects.finding import SearchFilters
from ipsomun.warehouse.tables.blog import fact_bloggers
from scoring.text.normalise import squeezed

# Part of a name scores this, times the share of the name that it is. Posts on the subject score more.
PART_OF_NAME = 0.6
SHORTEST_PART = 2
MOST_NAMED = 200


def addressed_blog(query: str) -> str | None:
    """The blog's id, where the whole query is its address or a post's. A bare id may as well be a word."""
    if "." in query and len(query.split()) == 1:
        with suppress(InputError):
            return parse_address(query).blog_id
    return None


def named_bloggers(connection: sa.Connection, query: str, filters: SearchFilters) -> dict[str, float]:
    """Each one's score: 1 for a whole name."""
    blogger, typed = fact_bloggers.c, squeezed(query)
    blog_id = query.strip()
    with suppress(InputError):
        blog_id = parse_address(query).blog_id
    # Letters in order with anything between them, so that the database need not take the spaces out.
    pattern = "%" + "%".join("/" + letter if letter in "%_/" else letter for letter in typed) + "%"
    names = blogger.nickname, blogger.blog_name
    # Ignoring letter case makes the scan several times slower, and Korean has none.
    matches = [(name.like if typed == typed.upper() else name.ilike)(pattern, escape="/") for name in names]
    is_named = sa.or_(blogger.blog_id == blog_id, *matches)
    shortest = sa.func.length(sa.func.coalesce(*names, ""))
    found = sa.select(blogger.blog_id, *names).where(is_named, *filters.on_blogger(blogger.blog_id))
    found = found.order_by(blogger.blog_id != blog_id, shortest, blogger.blog_id).limit(MOST_NAMED)
    scores: dict[str, float] = defaultdict(float)
    for own_id, *own_names in connection.execute(found):
        if own_id == blog_id:
            scores[own_id] = 1
        for name in map(squeezed, filter(None, own_names)):
            if name == typed:
                scores[own_id] = 1
            elif typed in name and len(typed) >= SHORTEST_PART:
                scores[own_id] = max(scores[own_id], round(PART_OF_NAME * len(typed) / len(name), 4))
    return dict(scores)
