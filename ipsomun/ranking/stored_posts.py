"""The posts that the lines of a stored run's list cite."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from ipsomun.ranking.stored_run import StoredRun
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.rankings import result_post_scores
from ipsomun.warehouse.verdicts import same_post

SHOWN = ("title", "posted_at", "like_count")


def counted_posts(stored: StoredRun, product_keys: dict[str, str]) -> dict[str, list[dict[str, Any]]]:
    score = result_post_scores.c
    wanted = score.blog_id, score.log_no, score.product_key, score.relevance, score.is_sponsored
    shown = score.pcr_score, *fact_posts.c[SHOWN]
    query = stored.select(result_post_scores, *wanted, *shown).join_from(
        result_post_scores, fact_posts, same_post(result_post_scores, fact_posts)
    )
    posts = defaultdict(list)
    for post in stored.rows_among(query, score.blog_id, product_keys):
        if post["product_key"] == product_keys[post["blog_id"]]:
            posts[post["blog_id"]].append(post)
    return posts


def subject_posts(
    stored: StoredRun, product: StoredProduct, blog_ids: set[str]
) -> dict[str, list[dict[str, Any]]]:
    """In the form of `counted_posts`. None names the product, so none was a competitor's order."""
    close = {
        post[:2]: post.certainty for post in stored.close_posts(product) or () if post.blog_id in blog_ids
    }
    query = sa.select(*fact_posts.c["blog_id", "log_no", *SHOWN])
    posts = defaultdict(list)
    for post in stored.rows_among(query, fact_posts.c.blog_id, (blog_id for blog_id, _ in close)):
        if certainty := close.get((post["blog_id"], post["log_no"])):
            posts[post["blog_id"]].append(post | {"relevance": certainty, "is_sponsored": False})
    return posts
