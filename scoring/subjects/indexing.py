"""From posts' cached terms to a segment of the index."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse

from scoring.subjects.compounds import pack_words
from scoring.subjects.postings import Postings, pack_postings
from scoring.subjects.vectors import WordVectors, unit
from scoring.text.terms import PACKED_TERM

TITLE_USES = 3
# Uses in a text count as if it had this many content words, for this share of them.
USUAL_LENGTH, LENGTH_SHARE = 300, 0.5


class PackedPost(NamedTuple):
    title: str
    terms: bytes
    compounds: bytes


class _Uses(NamedTuple):
    posts: np.ndarray
    terms: np.ndarray
    counts: np.ndarray


@dataclass(frozen=True)
class Segment:
    buckets: dict[int, bytes]
    vectors: np.ndarray
    """Each post's, of length one or zero."""
    title_words: list[bytes]


def build_segment(posts: Sequence[PackedPost], words: WordVectors, dictionary: Path | None = None) -> Segment:
    text = _unpacked([post.terms + post.compounds for post in posts])
    title_words = pack_words([post.title for post in posts], dictionary)
    title = _unpacked(title_words)
    lengths = np.array([np.frombuffer(post.terms, PACKED_TERM)["count"].sum() for post in posts], np.float32)
    wordiness = 1 - LENGTH_SHARE + LENGTH_SHARE * lengths / USUAL_LENGTH
    owners, terms = np.append(text.posts, title.posts), np.append(text.terms, title.terms)
    counts = np.append(text.counts, TITLE_USES * title.counts)
    vectors = _vectors(_Uses(owners, terms, counts), len(posts), words)
    counts[: len(text.posts)] /= wordiness[text.posts]
    return Segment(dict(pack_postings(terms, Postings(owners, counts))), vectors, title_words)


def _unpacked(packed: list[bytes]) -> _Uses:
    rows = np.frombuffer(b"".join(packed), PACKED_TERM)
    posts = np.arange(len(packed), dtype=np.int32).repeat([len(text) // rows.itemsize for text in packed])
    return _Uses(posts, rows["term"], rows["count"].astype(np.float32))


def _vectors(uses: _Uses, post_count: int, words: WordVectors) -> np.ndarray:
    rows = words.rows(uses.terms).astype(np.int32)
    known = rows >= 0
    counts = sparse.csr_array(
        (uses.counts[known], (uses.posts[known], rows[known])), (post_count, len(words.ids))
    )
    return unit(counts.sqrt() @ words.of_terms(words.ids))
