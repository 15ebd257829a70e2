"""The posts and comments behind a blogger's score."""

from typing import cast

import numpy as np
import sqlalchemy as sa

from ipsomun.ranking.list_lines import post_url
from ipsomun.ranking.records import (
    Copy,
    ExplainedPost,
    LabelledComment,
)
from ipsomun.ranking.stored_run import StoredRun
from ipsomun.warehouse import verdicts
from ipsomun.warehouse.database import read_rows
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.blog_views import comments, posts
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.warehouse.tables.rankings import result_copies, result_post_scores
from scoring.influencers.matrix.similarity import Catalogue

NEAREST_POSTS = 5
COMMENTS_SHOWN = 20
_FACTS = (
    "log_no",
    "url",
    "title",
    "posted_at",
    "like_count",
    "comment_count",
    "sponsorship",
)
_SCORES = [column.name for column in result_post_scores.c if not column.primary_key]


def explained_posts(
    stored: StoredRun, product: StoredProduct, blog_id: str, nearest_key: str | None
) -> list[ExplainedPost]:
    """Their posts on the product. Failing those, the few nearest to it, with whatever product each is on."""
    score, key = result_post_scores.c, product["product_key"]
    scored = read_rows(stored.connection, stored.select(result_post_scores).where(score.blog_id == blog_id))
    scored.sort(
        key=lambda row: (
            row["product_key"] != key,
            row["product_key"] != nearest_key,
            -row["relevance"],
            row["log_no"],
            row["product_key"],
        )
    )
    scores = {row["log_no"]: row for row in reversed(scored)}
    log_nos = [row["log_no"] for row in scored if row["product_key"] == key]
    for (owner, log_no), relevance in stored.topics.changed(product).items():
        if owner == blog_id and (relevance or log_no in log_nos):
            scores[log_no] = scores.get(log_no, {}) | {"product_key": key, "relevance": relevance}
            log_nos = list(dict.fromkeys([*log_nos, log_no]))
    if not log_nos:
        on_nearest = [row["log_no"] for row in scored if row["product_key"] == nearest_key]
        close = sorted(stored.close_posts(product) or (), key=lambda post: (-post.certainty, post.log_no))
        on_subject = [post.log_no for post in close if post.blog_id == blog_id]
        nearest = on_subject or [*on_nearest, *_by_closeness(stored, key, blog_id)]
        log_nos = list(dict.fromkeys(nearest))[:NEAREST_POSTS]

    query = (
        sa.select(
            *posts.c[_FACTS], verdicts.evidence.label("sponsorship_evidence"), analysis_profiles.c.ad_likeness
        )
        .join_from(verdicts.judged_posts, posts, verdicts.same_post(fact_posts, posts))
        .outerjoin(analysis_profiles, analysis_profiles.c.text_key == fact_posts.c.text_key)
        .where(posts.c.blog_id == blog_id)
    )
    facts = {row["log_no"]: row for row in stored.rows_among(query, posts.c.log_no, log_nos)}
    said = _comments(stored, blog_id, log_nos)
    explained = []
    for log_no in log_nos:
        own = scores.get(log_no, {})
        subject = stored.products.get(own.get("product_key", ""))
        parts = {part: own.get(part) for part in _SCORES}
        explained.append(
            facts[log_no]
            | {"product": subject and subject["name"]}
            | parts
            | {"comments": said[log_no][:COMMENTS_SHOWN]}
        )
    return cast(list[ExplainedPost], explained)


def copied_posts(stored: StoredRun, blog_id: str) -> list[Copy]:
    rows = read_rows(
        stored.connection, stored.select(result_copies).where(result_copies.c.blog_id == blog_id)
    )
    return [
        {
            "log_no": row["log_no"],
            "url": post_url(blog_id, row["log_no"]),
            "earlier_url": post_url(row["author_id"], row["earlier_log_no"]),
            "overlap": row["overlap"],
        }
        for row in sorted(rows, key=lambda row: row["log_no"])
    ]


def _by_closeness(stored: StoredRun, product_key: str, blog_id: str) -> list[str]:
    """The blogger's read posts, those with most of the product's words first, and then the newest."""
    from scoring.text.terms import PACKED_TERM

    query = (
        sa.select(fact_posts.c.log_no, analysis_profiles.c.terms)
        .join_from(fact_posts, analysis_profiles, analysis_profiles.c.text_key == fact_posts.c.text_key)
        .where(fact_posts.c.blog_id == blog_id)
    )
    terms, weights = stored.arrays("catalogue", Catalogue).terms_of(stored.positions.get(product_key, -1))
    closeness = {}
    for log_no, packed in stored.connection.execute(query):
        used = np.frombuffer(packed, PACKED_TERM)
        _, known, own = np.intersect1d(terms, used["term"], return_indices=True)
        strengths = 1 + np.log(used["count"], dtype=float)
        closeness[log_no] = (weights[known] * strengths[own]).sum() / np.sqrt((strengths**2).sum() + 1)
    return sorted(closeness, key=lambda log_no: (closeness[log_no], len(log_no), log_no), reverse=True)


def _comments(stored: StoredRun, blog_id: str, log_nos: list[str]) -> dict[str, list[LabelledComment]]:
    shown, comment = tuple(LabelledComment.__annotations__), comments.c
    query = sa.select(*(comment[name] for name in (*shown, "log_no", "position"))).where(
        comment.blog_id == blog_id
    )
    said: dict[str, list[LabelledComment]] = {log_no: [] for log_no in log_nos}
    rows = stored.rows_among(query, comment.log_no, log_nos)
    for row in sorted(rows, key=lambda row: (row["position"] or 0, row["text"])):
        said[row["log_no"]].append(cast(LabelledComment, {name: row[name] for name in shown}))
    return said
