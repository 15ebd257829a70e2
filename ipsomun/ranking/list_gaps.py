"""Which figures are missing from the posts and bloggers of one product. A run counts over all products."""

from typing import Any

import sqlalchemy as sa

from ipsomun.ranking.stored_run import StoredRun
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.blog import fact_bloggers, fact_comments, fact_posts
from ipsomun.warehouse.tables.rankings import result_bloggers, result_post_scores
from ipsomun.warehouse.verdicts import same_post
from scoring.influencers.settings import LEAST_MISSING_SHARE
from scoring.notes import Note

OF_GAPS = ("no_comment_texts", "missing_", "unearned_")
# A note gives a share in whole percent, and blog ids are as good as random.
MOST_POSTS = 2_000


def run_notes_for(stored: StoredRun, product: StoredProduct) -> list[Note]:
    """The run's notes, with the product's own gaps. A list that has no posts is predicted from them all."""
    notes: list[Note] = stored.run["summary"]["note_codes"]
    if not (posts := _posts(stored, product)):
        return notes
    bloggers = _bloggers(stored, {post["blog_id"] for post in posts})
    reach = "missing" if stored.run["name"] == "paper" else "unearned"
    sources = {
        f"{reach}_visitors": [blogger["daily_visitors"] for blogger in bloggers],
        f"{reach}_neighbours": [blogger["neighbor_count"] for blogger in bloggers],
        "missing_likes": [post["like_count"] for post in posts],
        "missing_comments": [post["comment_count"] for post in posts],
    }
    gaps = [] if any(post["has_comments"] for post in posts) else [Note("no_comment_texts")]
    for code, values in sources.items():
        if values and (share := values.count(None) / len(values)) >= LEAST_MISSING_SHARE:
            gaps.append(Note(code, share=round(share, 2)))
    return gaps + [note for note in notes if not note["code"].startswith(OF_GAPS)]


def _posts(stored: StoredRun, product: StoredProduct) -> list[dict[str, Any]]:
    """Those that count for it, or else those close to its subject."""
    has_comments = sa.exists().where(same_post(fact_comments, fact_posts)).label("has_comments")
    columns = *fact_posts.c["blog_id", "log_no", "like_count", "comment_count"], has_comments
    counted = stored.select(result_post_scores, *columns).join_from(
        result_post_scores, fact_posts, same_post(result_post_scores, fact_posts)
    )
    first = counted.order_by(*result_post_scores.c["blog_id", "log_no"]).limit(MOST_POSTS)
    if posts := stored.rows_among(first, result_post_scores.c.product_key, [product["product_key"]]):
        return posts
    close = {post[:2] for post in stored.close_posts(product) or ()}
    theirs = stored.rows_among(sa.select(*columns), fact_posts.c.blog_id, (blog_id for blog_id, _ in close))
    return [post for post in theirs if (post["blog_id"], post["log_no"]) in close]


def _bloggers(stored: StoredRun, blog_ids: set[str]) -> list[dict[str, Any]]:
    blogger = result_bloggers.c
    query = stored.select(result_bloggers, blogger.daily_visitors, fact_bloggers.c.neighbor_count)
    query = query.outerjoin_from(result_bloggers, fact_bloggers, fact_bloggers.c.blog_id == blogger.blog_id)
    return stored.rows_among(query, blogger.blog_id, blog_ids)
