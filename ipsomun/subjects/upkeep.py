"""Keeping the subject index up: only new and changed posts are indexed, from their cached terms."""

import logging
from collections.abc import Sequence
from typing import Any

import sqlalchemy as sa

from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched, insert_rows
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.warehouse.tables.subjects import subject_postings, subject_posts, subject_segments
from ipsomun.warehouse.verdicts import same_post
from ipsomun.workspace import Workspace
from scoring.notes import Note
from scoring.subjects.indexing import PackedPost, build_segment
from scoring.subjects.postings import MOST_POSTS, index_version
from scoring.subjects.vectors import to_bytes, word_vectors

log = logging.getLogger(__name__)

# A segment is built again once this share of its posts have changed or gone.
MOST_DEAD_SHARE = 0.25

_post, _indexed, _profile = fact_posts.c, subject_posts.c, analysis_profiles.c
_read_posts = fact_posts.join(analysis_profiles, _profile.text_key == _post.text_key)
_title = sa.func.coalesce(_post.title, "")
_segment = _indexed.number // MOST_POSTS


def update_index(workspace: Workspace, *, purge: bool = False) -> int:
    """Index the new posts, and return how many. `purge` also drops every word of deleted posts."""
    with workspace.warehouse.lock("subjects"):
        _drop_changed(workspace)
        with workspace.warehouse.read() as connection:
            new = _posts(connection, ~sa.exists().where(same_post(fact_posts, subject_posts)))
            retired = _segments_to_retire(connection, len(new), 0 if purge else MOST_DEAD_SHARE)
            moved = sa.exists().where(same_post(fact_posts, subject_posts), _segment.in_(retired))
            posts = [*(_posts(connection, moved) if retired else ()), *new]
        for batch in batched(posts, MOST_POSTS):
            _add_segment(workspace, batch)
        with workspace.warehouse.write() as connection:
            connection.execute(subject_posts.delete().where(_segment.in_(retired)))
            for table in (subject_postings, subject_segments):
                connection.execute(table.delete().where(table.c.segment.in_(retired)))
    if new:
        log.info(Note("subjects.progress.indexed", count=len(new)))
    return len(new)


def _drop_changed(workspace: Workspace) -> None:
    is_same = (
        sa.exists()
        .select_from(_read_posts)
        .where(
            same_post(fact_posts, subject_posts),
            _post.text_key == _indexed.text_key,
            _title == _indexed.title,
            _profile.version == _indexed.profile_version,
        )
    )
    with workspace.warehouse.write() as connection:
        connection.execute(subject_posts.delete().where(~is_same))


def _posts(connection: sa.Connection, condition: Any) -> Sequence[sa.Row[*tuple[Any, ...]]]:
    query = sa.select(_post.blog_id, _post.log_no, _post.text_key, _title.label("title"))
    return connection.execute(query.select_from(_read_posts).where(condition)).all()


def _segments_to_retire(connection: sa.Connection, new_count: int, most_dead_share: float) -> list[int]:
    """The outdated, and small ones that the new posts can take in, so that a search reads few."""
    counted = sa.select(_segment.label("segment"), sa.func.count()).group_by("segment")
    live = {row[0]: row[1] for row in connection.execute(counted)}
    segments = connection.execute(sa.select(subject_segments).order_by(subject_segments.c.segment)).all()
    version, retired, total = index_version(word_vectors()), [], new_count
    for row in sorted(segments, key=lambda row: live.get(row.segment, 0)):
        count = live.get(row.segment, 0)
        is_outdated = row.version != version or count < (1 - most_dead_share) * row.post_count
        if is_outdated or (count <= 2 * total and count + total <= MOST_POSTS):
            retired.append(row.segment)
            total += count
    return retired


def _add_segment(workspace: Workspace, posts: list[sa.Row[*tuple[Any, ...]]]) -> None:
    profiles: dict[int, Any] = {}
    with workspace.warehouse.read() as connection:
        for keys in batched({post.text_key for post in posts}, KEYS_PER_QUERY):
            query = sa.select(*_profile["text_key", "version", "terms", "compounds"])
            profiles |= {
                row.text_key: row for row in connection.execute(query.where(_profile.text_key.in_(keys)))
            }
    posts = [post for post in posts if post.text_key in profiles]
    packed = [
        PackedPost(post.title, profiles[post.text_key].terms, profiles[post.text_key].compounds or b"")
        for post in posts
    ]
    built = build_segment(packed, word_vectors(), user_dictionary(workspace))
    with workspace.warehouse.write() as connection:
        segment = (connection.scalar(sa.select(sa.func.max(subject_segments.c.segment))) or 0) + 1
        head = {"segment": segment, "version": index_version(word_vectors()), "post_count": len(posts)}
        insert_rows(connection, subject_segments, [head])
        buckets = [{"segment": segment, "bucket": at, "content": part} for at, part in built.buckets.items()]
        insert_rows(connection, subject_postings, buckets)
        rows = [
            {
                **post._asdict(),
                "number": segment * MOST_POSTS + place,
                "profile_version": profiles[post.text_key].version,
                "title_words": built.title_words[place],
                "vector": vector.tobytes(),
            }
            for place, (post, vector) in enumerate(zip(posts, to_bytes(built.vectors), strict=True))
        ]
        insert_rows(connection, subject_posts, rows, "replace")
