"""Reading the subject index. It is read straight from the warehouse, a few buckets for each word."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from operator import itemgetter
from typing import Any, NamedTuple

import numpy as np
import sqlalchemy as sa

from ipsomun.analysis.user_dictionary import user_dictionary
from ipsomun.subjects.records import PostKey
from ipsomun.warehouse.bulk import KEYS_PER_QUERY, batched
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.warehouse.tables.subjects import subject_postings, subject_posts, subject_segments
from ipsomun.warehouse.verdicts import judged_posts, same_post
from ipsomun.workspace import Workspace
from scoring.subjects.closeness import closeness, word_cover
from scoring.subjects.description import Description, describe, with_company
from scoring.subjects.postings import (
    MOST_POSTS,
    Postings,
    bucket_of,
    index_version,
    packed_in,
    unpack_postings,
)
from scoring.subjects.search_scores import Candidates, search_scores
from scoring.subjects.vectors import from_bytes, word_vectors

# A rare word is explained by up to this many posts, each of which uses it this often.
MOST_COMPANY, FEWEST_USES = 10, 1.5

_post, _indexed = fact_posts.c, subject_posts.c
is_public = sa.func.coalesce(_post.state, "live").not_in(("private", "gone"))


class ClosePost(NamedTuple):
    blog_id: str
    log_no: str
    closeness: float
    place: int


def waiting_count(connection: sa.Connection) -> int:
    """How many posts came since the index was last kept up."""
    with_text = connection.scalar(sa.select(sa.func.count(_post.text_key))) or 0
    return max(with_text - (connection.scalar(sa.select(sa.func.count()).select_from(subject_posts)) or 0), 0)


def stored_vectors(vectors: Sequence[bytes]) -> np.ndarray:
    return from_bytes(np.frombuffer(b"".join(vectors), np.int8).reshape(len(vectors), -1))


@dataclass
class SubjectIndex:
    """One snapshot of it. A post's `place` counts through all the segments."""

    workspace: Workspace
    connection: sa.Connection

    @property
    def size(self) -> int:
        return int(self._segments[1][-1])

    def describe(self, text: str) -> Description:
        """What the shipped vectors know too little of, this warehouse's own posts explain."""
        words = word_vectors()
        described = describe(text, words, user_dictionary(self.workspace))
        rare = [idea.term for idea in described.ideas if not words.knows_well(idea.term)]
        company = {term: self._posts_dwelling_on(postings) for term, postings in self.postings(rare).items()}
        return with_company(described, company, words)

    def postings(self, terms: Iterable[int]) -> dict[int, Postings]:
        """For each term that any post has, the places of those posts."""
        wanted, found = defaultdict(list), defaultdict(list)
        for term in terms:
            wanted[bucket_of(term)].append(term)
        segments, starts = self._segments
        first_places = dict(zip(segments.tolist(), starts.tolist(), strict=False))
        stored = subject_postings.c
        query = sa.select(subject_postings).where(stored.segment.in_(first_places), stored.bucket.in_(wanted))
        for segment, bucket, content in self.connection.execute(query):
            for term in wanted[bucket]:
                if own := packed_in(content, term):
                    found[term].append((first_places[segment], *own))
        return {term: unpack_postings(parts) for term, parts in found.items()}

    def cover(self, description: Description) -> np.ndarray:
        return word_cover(description, self.postings(description.terms), self.size)

    def close_posts(self, description: Description, cover: np.ndarray, places: np.ndarray) -> list[ClosePost]:
        rows = list(self.rows_at(places, [_indexed.vector]))
        if not rows:
            return []
        numbers, blog_ids, log_nos, vectors = zip(*rows, strict=True)
        found = self.places_of(np.array(numbers))
        values = closeness(description, cover[found].astype(float), stored_vectors(vectors))
        return list(map(ClosePost, blog_ids, log_nos, values.tolist(), found.tolist()))

    def candidates(self, places: np.ndarray, conditions: Sequence[Any]) -> list[sa.Row[*tuple[Any, ...]]]:
        """The rows that `scored` needs, of the public posts that meet the conditions on `judged_posts`."""
        return list(self.rows_at(places, [_indexed.title_words, _indexed.vector], conditions))

    def scored(self, description: Description, cover: np.ndarray, rows: Sequence[Any]) -> list[ClosePost]:
        """As a search's hits, closest first."""
        numbers, blog_ids, log_nos, titles, vectors = zip(*sorted(rows, key=itemgetter(1, 2)), strict=True)
        places = self.places_of(np.array(numbers))
        posts = Candidates(blog_ids, titles, cover[places].astype(float), stored_vectors(vectors))
        scores = search_scores(description, posts, word_vectors()).tolist()
        return sorted(
            map(ClosePost, blog_ids, log_nos, scores, places.tolist()), key=itemgetter(2), reverse=True
        )

    def rows_at(
        self, places: np.ndarray, columns: Sequence[Any] = (), conditions: Sequence[Any] = ()
    ) -> Iterator[sa.Row[*tuple[Any, ...]]]:
        """number, blog_id, log_no and `columns` of the public posts at `places`, in no order."""
        segments, starts = self._segments
        within = np.searchsorted(starts, places, side="right") - 1
        numbers = np.sort(segments[within] * MOST_POSTS + places - starts[within])
        query = self._select(columns, conditions).where(_indexed.number.in_(sa.bindparam("numbers")))
        for batch in batched(numbers.tolist(), KEYS_PER_QUERY):
            yield from self.connection.execute(query, {"numbers": batch}).all()

    def rows_of(
        self, posts: Collection[PostKey], columns: Sequence[Any] = ()
    ) -> list[sa.Row[*tuple[Any, ...]]]:
        """The same for some posts, by blog_id and log_no."""
        query = self._select(columns, [(_indexed.number // MOST_POSTS).in_(self._segments[0].tolist())])
        batches = batched(sorted({blog_id for blog_id, _ in posts}), KEYS_PER_QUERY)
        found = (self.connection.execute(query.where(_indexed.blog_id.in_(batch))) for batch in batches)
        return [row for rows in found for row in rows if (row.blog_id, row.log_no) in posts]

    def places_of(self, numbers: np.ndarray) -> np.ndarray:
        segments, starts = self._segments
        return starts[np.searchsorted(segments, numbers // MOST_POSTS)] + numbers % MOST_POSTS

    def _posts_dwelling_on(self, postings: Postings) -> list[bytes]:
        """The packed words of the posts that use a term most, one for each blogger."""
        places, owners = np.unique(postings.posts, return_inverse=True)
        uses = np.bincount(owners, postings.uses).round(3)
        least = np.sort(uses)[-MOST_COMPANY:].min().clip(FEWEST_USES)
        profile = analysis_profiles.c
        packed = [
            sa.select(column).where(profile.text_key == _indexed.text_key).scalar_subquery()
            for column in (profile.terms, profile.compounds)
        ]
        rows = sorted(self.rows_at(places[uses >= least], packed), key=lambda row: (row.blog_id, row.log_no))
        latest = {blog_id: (terms or b"") + (compounds or b"") for _, blog_id, _, terms, compounds in rows}
        return list(latest.values())[:MOST_COMPANY]

    def _select(self, columns: Sequence[Any], conditions: Sequence[Any]) -> Any:
        joined = judged_posts.join(subject_posts, same_post(fact_posts, subject_posts))
        query = sa.select(_indexed.number, _indexed.blog_id, _indexed.log_no, *columns)
        return query.select_from(joined).where(is_public, *conditions)

    @cached_property
    def _segments(self) -> tuple[np.ndarray, np.ndarray]:
        """Those that today's word vectors built, and the place at which each starts and the last ends."""
        stored = subject_segments.c
        query = sa.select(stored.segment, stored.post_count).order_by(stored.segment)
        rows = self.connection.execute(query.where(stored.version == index_version(word_vectors()))).all()
        segments, counts = np.array(rows, np.int64).reshape(-1, 2).T
        return segments, np.append(0, counts.cumsum())
