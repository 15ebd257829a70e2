"""The posts that the lines of a stored run's list cite."""

from collections import defaultdict
from typing import Any

import sqlalchemy as sa

from ipsomun.ranking.stored_run import StoredRun
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.blog import fact_posts, fact_texts
from ipsomun.warehouse.tables.rankings import result_post_scores
from scoring.text.normalise import squeezed

SHOWN = ("title", "posted_at", "like_count")


def counted_posts(
    stored: StoredRun, product: StoredProduct, product_keys: dict[str, str]
) -> dict[str, list[dict[str, Any]]]:
    """For `product`'s list: each blogger's on the product given for them, with today's corrections."""
    score, key = result_post_scores.c, product["product_key"]
    is_paid = verdicts.is_ad_by_paper if stored.run["name"] == "paper" else verdicts.is_paid
    shown = *fact_posts.c["blog_id", "log_no", *SHOWN], sa.func.coalesce(is_paid, False).label("is_sponsored")
    query = stored.select(result_post_scores, *shown, *score["product_key", "relevance", "pcr_score"])
    query = query.select_from(
        verdicts.judged_posts.join(result_post_scores, verdicts.same_post(result_post_scores, fact_posts))
    )
    found = {
        (post["blog_id"], post["log_no"]): post
        for post in stored.rows_among(query, score.blog_id, product_keys)
        if post["product_key"] == product_keys[post["blog_id"]]
    }
    changed = stored.topics.changed(product)
    writers = {blog_id for blog_id, _ in changed if product_keys.get(blog_id) == key}
    unscored = sa.select(*shown).select_from(verdicts.judged_posts)
    for post in stored.rows_among(unscored, fact_posts.c.blog_id, writers):
        if (address := (post["blog_id"], post["log_no"])) in changed:
            found[address] = found.get(address, post) | {"relevance": changed[address]}
    posts = defaultdict(list)
    for post in found.values():
        if post["relevance"]:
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


def is_named_by(stored: StoredRun, product: StoredProduct, blog_ids: set[str]) -> bool:
    """Whether any of these bloggers' posts on its subject has all the words of one of its names."""
    names = [list(map(squeezed, name.split())) for name in (product["name"], *product["aliases"])]
    close = [post[:2] for post in stored.close_posts(product) or () if post.blog_id in blog_ids]
    post = fact_posts.c
    query = sa.select(post.title, fact_texts.c.text).join_from(
        fact_posts, fact_texts, fact_texts.c.text_key == post.text_key
    )
    for keys in batched(close, KEYS_PER_QUERY):
        theirs = query.where(post.blog_id.in_(blog_ids), sa.tuple_(post.blog_id, post.log_no).in_(keys))
        for title, text in stored.connection.execute(theirs).all():
            said = squeezed(f"{title or ''} {text}")
            if any(all(word in said for word in words) for words in names):
                return True
    return False
