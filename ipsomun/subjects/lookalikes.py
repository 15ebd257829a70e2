"""Bloggers who write like some others."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
import sqlalchemy as sa

from ipsomun.subjects.finding import SearchFilters, closest_posts
from ipsomun.subjects.index import ClosePost, SubjectIndex
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.warehouse.tables.subjects import subject_posts
from scoring.subjects.description import Description, describe_terms
from scoring.subjects.niches import telling_terms
from scoring.subjects.vectors import from_bytes, unit, word_vectors

POSTS_READ = 100
FEWEST_COMPARED = 150

_indexed = subject_posts.c


def blogger_vectors(connection: sa.Connection, blog_ids: Sequence[str]) -> dict[str, np.ndarray]:
    """What each writes about, over all their indexed posts, with length one."""
    stored = defaultdict(list)
    for batch in batched(blog_ids, KEYS_PER_QUERY):
        query = sa.select(_indexed.blog_id, _indexed.vector).where(_indexed.blog_id.in_(batch))
        for blog_id, vector in connection.execute(query):
            stored[blog_id].append(vector)
    return {
        blog_id: unit(from_bytes(np.frombuffer(b"".join(own), np.int8).reshape(len(own), -1).sum(axis=0)))
        for blog_id, own in stored.items()
    }


def describe_bloggers(index: SubjectIndex, blog_ids: Sequence[str]) -> Description:
    """Each of them counts equally, however much they wrote."""
    profile, words = analysis_profiles.c, word_vectors()
    shares: Counter[int] = Counter()
    for blog_id in blog_ids:
        query = (
            sa.select(profile.terms, profile.compounds)
            .join_from(subject_posts, analysis_profiles, profile.text_key == _indexed.text_key)
            .where(_indexed.blog_id == blog_id)
            .order_by(_indexed.log_no.desc())
            .limit(POSTS_READ)
        )
        packed = [terms + (compounds or b"") for terms, compounds in index.connection.execute(query)]
        shares.update(telling_terms(packed, words))
    described = describe_terms(dict(shares), words)
    vectors = blogger_vectors(index.connection, blog_ids)
    return replace(
        described, vector=unit(sum((vectors[name] for name in sorted(vectors)), 0 * described.vector))
    )


def lookalikes(
    index: SubjectIndex, blog_ids: Sequence[str], description: Description, filters: SearchFilters, count: int
) -> tuple[list[ClosePost], dict[str, float]]:
    """Others' closest posts, and how alike each of those bloggers is over all that they wrote."""
    wanted = max(2 * count, FEWEST_COMPARED) + len(blog_ids)
    found = closest_posts(index, description, filters, wanted, of_bloggers=True)
    posts = [post for post in found if post.blog_id not in blog_ids]
    others = list(dict.fromkeys(post.blog_id for post in posts))[: 2 * wanted]
    vectors = blogger_vectors(index.connection, others)
    return posts, {name: round(float((vectors[name] * description.vector).sum()), 4) for name in others}
