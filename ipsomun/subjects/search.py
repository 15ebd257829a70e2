"""Search: bloggers or posts by a description, by a name, or like some bloggers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import sqlalchemy as sa

from ipsomun.errors import UserError
from ipsomun.ranking.named_blogger import is_collected, known_blogger
from ipsomun.subjects.finding import SearchFilters, closest_posts
from ipsomun.subjects.index import ClosePost, SubjectIndex, is_public, waiting_count
from ipsomun.subjects.lookalikes import describe_bloggers, lookalikes
from ipsomun.subjects.names import addressed_blog, named_bloggers
from ipsomun.subjects.rereading import reread
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.subjects.closeness import blogger_closeness
from scoring.subjects.description import Description
from scoring.text.normalise import readable, squeezed

LONGEST_QUERY = 500
MOST_RESULTS = 5_000
MOST_EXAMPLES = 20
# A post is no match below this closeness, or with less than this share of the best one's.
LEAST_CLOSENESS, LEAST_SHARE = 0.1, 0.3
# Below this, a hit is seldom about what was asked for.
LOOSE = 0.25
NO_FILTERS = SearchFilters()

_post = fact_posts.c


class Hit(NamedTuple):
    blog_id: str
    score: float
    log_no: str | None
    """A blogger's closest post. None for one who was found by name and has no post."""
    post_count: int
    """Their posts among the closest."""


@dataclass(frozen=True)
class Results:
    hits: list[Hit]
    description: Description
    notes: list[Note]
    """What the reader should know of them."""


def search(
    workspace: Workspace,
    query: str = "",
    *,
    like: Sequence[str] = (),
    posts: bool = False,
    top: int,
    filters: SearchFilters = NO_FILTERS,
) -> Results:
    """The best `top` bloggers, or with `posts` posts, for either a `query` or some bloggers to be `like`."""
    query = readable(query)
    _check(query, like, top, filters)
    with workspace.warehouse.read() as connection:
        index = SubjectIndex(workspace, connection)
        if not index.size:
            raise UserError("subjects.error.no_index")
        if blog_id := addressed_blog(query):
            return _at_address(index, blog_id, filters, posts)
        if like:
            blog_ids = sorted({known_blogger(connection, blogger) for blogger in like})
            description = describe_bloggers(index, blog_ids)
            if not description.ideas:
                raise UserError("subjects.error.nothing_to_go_by", bloggers=blog_ids)
            found, scores = lookalikes(index, blog_ids, description, filters, top)
        else:
            description = index.describe(query)
            matches = matching_posts(index, description, filters, top, of_bloggers=not posts)
            found, scores = reread(index, description, matches, of_bloggers=not posts), None
        if posts:
            hits = [Hit(post.blog_id, post.closeness, post.log_no, 1) for post in found[:top]]
        else:
            bloggers = _by_blogger(found, scores)
            if query:
                _add_named(connection, bloggers, query, filters, top)
            hits = sorted(bloggers.values(), key=lambda hit: (-hit.score, hit.blog_id))[:top]
        return Results(hits, description, _notes(connection, hits))


def matching_posts(
    index: SubjectIndex, description: Description, filters: SearchFilters, count: int, *, of_bloggers: bool
) -> list[ClosePost]:
    found = closest_posts(index, description, filters, count, of_bloggers=of_bloggers)
    least = max(LEAST_SHARE * found[0].closeness, LEAST_CLOSENESS) if found else 0
    return [post for post in found if post.closeness >= least]


def _at_address(index: SubjectIndex, blog_id: str, filters: SearchFilters, posts: bool) -> Results:
    """That blog alone. Posts that merely quote an address are no answer."""
    connection, description = index.connection, index.describe("")
    if not is_collected(connection, blog_id):
        remedy = Note("ranking.error.fetch_blogger")
        return Results([], description, [Note("subjects.not_collected", blog_id=blog_id, remedy=remedy)])
    log_no = _latest_post(connection, blog_id, filters)
    passes = connection.scalar(sa.select(sa.literal(1)).where(*filters.on_blogger(sa.literal(blog_id))))
    hits = (
        [Hit(blog_id, 1, log_no, 0)] if passes and (log_no or not (posts or filters.is_about_posts)) else []
    )
    return Results(hits, description, _notes(connection, hits))


def _notes(connection: sa.Connection, hits: list[Hit]) -> list[Note]:
    """Counting the posts that wait takes time, so it is done only to explain a poor result."""
    if hits and hits[0].score >= LOOSE:
        return []
    notes = [Note("subjects.loose" if hits else "subjects.nothing_found")]
    if count := waiting_count(connection):
        notes.append(Note("subjects.waiting", count=count))
    return notes


def _check(query: str, like: Sequence[str], top: int, filters: SearchFilters) -> None:
    if bool(squeezed(query)) == bool(like):
        raise UserError("subjects.error.both" if like else "subjects.error.no_query")
    if max(len(query), len(filters.brand or "")) > LONGEST_QUERY:
        raise UserError("subjects.error.long_query", most=LONGEST_QUERY)
    if len(like) > MOST_EXAMPLES:
        raise UserError("subjects.error.many_examples", most=MOST_EXAMPLES)
    if not 1 <= top <= MOST_RESULTS:
        raise UserError("subjects.error.top", most=MOST_RESULTS)


def _by_blogger(found: list[ClosePost], scores: dict[str, float] | None) -> dict[str, Hit]:
    own = defaultdict(list)
    for post in found:
        own[post.blog_id].append(post)
    if scores is None:
        scores = {name: blogger_closeness([post.closeness for post in own[name]]) for name in own}
    return {name: Hit(name, score, own[name][0].log_no, len(own[name])) for name, score in scores.items()}


def _add_named(
    connection: sa.Connection, hits: dict[str, Hit], query: str, filters: SearchFilters, top: int
) -> None:
    scores = named_bloggers(connection, query, filters)
    least = sorted((hit.score for hit in hits.values()), reverse=True)[top - 1] if len(hits) >= top else 0
    for blog_id, score in scores.items():
        if hit := hits.get(blog_id):
            hits[blog_id] = hit._replace(score=max(score, hit.score))
        elif score >= least:
            log_no = _latest_post(connection, blog_id, filters)
            if log_no or not filters.is_about_posts:
                hits[blog_id] = Hit(blog_id, score, log_no, 0)


def _latest_post(connection: sa.Connection, blog_id: str, filters: SearchFilters) -> str | None:
    query = (
        sa.select(_post.log_no, _post.title, *filters.brand_columns)
        .select_from(verdicts.judged_posts)
        .where(_post.blog_id == blog_id, is_public, *filters.on_post())
        .order_by(_post.posted_at.desc().nulls_last(), _post.log_no.desc())
    )
    rows = connection.execute(query).all()
    return next((log_no for log_no, *read in rows if filters.names_brand(*read)), None)
