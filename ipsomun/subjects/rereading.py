"""Putting a search's best posts in a better order. A bounded number is read, however large the index."""

from collections import Counter
from operator import attrgetter

import numpy as np
import sqlalchemy as sa

from ipsomun.subjects.finding import post_text
from ipsomun.subjects.index import ClosePost, SubjectIndex, stored_vectors
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.warehouse.tables.subjects import subject_posts
from scoring.subjects.description import Description
from scoring.subjects.emphasis import emphasised
from scoring.subjects.rereading import Reread, hit_evidence, new_scores, shipped_weights
from scoring.subjects.vectors import word_vectors

MOST_POSTS, MOST_OF_A_BLOGGER = 120, 3
# Enough letters for an opening, white space and all.
FETCHED = 600

_indexed, _profile = subject_posts.c, analysis_profiles.c


def reread(
    index: SubjectIndex, description: Description, found: list[ClosePost], *, of_bloggers: bool
) -> list[ClosePost]:
    """All that were `found`, closest first. Those that are not read again follow the others."""
    if not found:
        return []
    best = worth_rereading(found, of_bloggers=of_bloggers)
    least, scores = best[-1].closeness, new_scores(evidence_of(index, description, best), shipped_weights())
    rescored = dict(zip(best, scores.tolist(), strict=True))
    posts = [post._replace(closeness=rescored.get(post, min(post.closeness, least))) for post in found]
    return sorted(posts, key=attrgetter("closeness"), reverse=True)


def worth_rereading(found: list[ClosePost], *, of_bloggers: bool) -> list[ClosePost]:
    """A prolific blogger leaves room for others."""
    best: list[ClosePost] = []
    counts: Counter[str] = Counter()
    for post in found:
        if len(best) == MOST_POSTS:
            break
        counts[post.blog_id] += 1
        if not of_bloggers or counts[post.blog_id] <= MOST_OF_A_BLOGGER:
            best.append(post)
    return best


def evidence_of(
    index: SubjectIndex, description: Description, posts: list[ClosePost]
) -> dict[str, np.ndarray]:
    profile = [
        sa.select(_profile[name]).where(_profile.text_key == _indexed.text_key).scalar_subquery().label(name)
        for name in ("terms", "compounds", "word_count")
    ]
    opening = sa.case((_indexed.title == "", sa.func.substr(post_text, 1, FETCHED))).label("opening")
    columns = [_indexed.title_words, _indexed.vector, opening, *profile]
    places = np.array([post.place for post in posts])
    stored = {(row.blog_id, row.log_no): row for row in index.rows_at(places, columns)}
    rows = [stored[post[:2]] for post in posts]
    read = Reread(
        np.array([post.closeness for post in posts]),
        [row.title_words for row in rows],
        [row.opening for row in rows],
        [(row.terms or b"") + (row.compounds or b"") for row in rows],
        np.array([row.word_count or 0 for row in rows]),
        stored_vectors([row.vector for row in rows]),
    )
    closing = index.postings([description.closing]).get(description.closing) if description.closing else None
    return hit_evidence(emphasised(description, closing, word_vectors()), read, word_vectors())
