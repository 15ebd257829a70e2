"""Today's shares of sponsored posts and of real comments, for bloggers whose labels a person has changed."""

from collections.abc import Collection
from datetime import datetime
from typing import Any

import sqlalchemy as sa

from ipsomun.warehouse import verdicts
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.tables.blog import fact_comments, fact_posts
from ipsomun.warehouse.tables.blog_views import comments
from ipsomun.warehouse.tables.corrections import comment_corrections, post_corrections

DECIMALS = 6
_post, _comment = fact_posts.c, comments.c
_ASKED: Any = sa.bindparam("blog_ids", expanding=True)

relabelled_posts = sa.union(
    sa.select(*post_corrections.c["blog_id", "log_no"]),
    sa.select(*fact_comments.c["blog_id", "log_no"]).where(
        fact_comments.c.comment_id.in_(sa.select(comment_corrections.c.comment_id))
    ),
)


def sponsored_shares(
    connection: sa.Connection, blog_ids: Collection[str], as_of: datetime | None
) -> dict[str, float]:
    judged = _by_blogger(verdicts.is_paid, as_of).where(verdicts.sponsorship != "unknown")
    return _shares(connection, judged.select_from(verdicts.judged_posts), blog_ids)


def real_comment_shares(
    connection: sa.Connection, blog_ids: Collection[str], as_of: datetime | None
) -> dict[str, float]:
    readers = _by_blogger(_comment.is_real, as_of).where(
        _comment.is_owner.is_not(True), _comment.is_real.is_not(None), _comment.blog_id.in_(_ASKED)
    )
    return _shares(
        connection,
        readers.join_from(fact_posts, comments, verdicts.same_post(fact_posts, comments)),
        blog_ids,
    )


def _by_blogger(holds: Any, as_of: datetime | None) -> Any:
    query = sa.select(_post.blog_id, sa.func.count().filter(holds), sa.func.count()).group_by(_post.blog_id)
    query = query.where(_post.blog_id.in_(_ASKED))
    return query.where(_post.posted_at.is_(None) | (_post.posted_at <= as_of)) if as_of else query


def _shares(connection: sa.Connection, query: Any, blog_ids: Collection[str]) -> dict[str, float]:
    return {
        blog_id: round(count / total, DECIMALS)
        for batch in batched(sorted(blog_ids), KEYS_PER_QUERY // 2)
        for blog_id, count, total in connection.execute(query, {"blog_ids": batch})
    }
