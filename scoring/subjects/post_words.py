"""The words of a few posts, unpacked without SciPy, which a search has no time to load."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np

from scoring.subjects.vectors import WordVectors, unit
from scoring.text.terms import PACKED_TERM


class PostWords(NamedTuple):
    """An entry for each word of each post."""

    post_count: int
    posts: np.ndarray
    terms: np.ndarray
    counts: np.ndarray

    @classmethod
    def of(cls, packed: Sequence[bytes]) -> "PostWords":
        rows = np.frombuffer(b"".join(packed), PACKED_TERM)
        posts = np.arange(len(packed)).repeat([len(own) // PACKED_TERM.itemsize for own in packed])
        return cls(len(packed), posts, rows["term"], rows["count"].astype(np.float32))

    def only(self, is_kept: np.ndarray) -> "PostWords":
        return PostWords(self.post_count, self.posts[is_kept], self.terms[is_kept], self.counts[is_kept])

    def joined(self, other: "PostWords") -> "PostWords":
        """With more words of the same posts."""
        return PostWords(self.post_count, *map(np.append, self[1:], other[1:]))

    def meanings(self, words: WordVectors) -> np.ndarray:
        terms, columns = np.unique(self.terms, return_inverse=True)
        counts = np.zeros((self.post_count, len(terms)), np.float32)
        np.add.at(counts, (self.posts, columns), self.counts)
        return unit(counts @ words.of_terms(terms))

    def nearest(self, terms: np.ndarray, vectors: np.ndarray, words: WordVectors) -> np.ndarray:
        """Posts by `terms`: the cosine of the nearest word."""
        own, rows = np.unique(self.terms, return_inverse=True)
        cosines = np.where(own[:, None] == terms, 1, unit(words.of_terms(own)) @ vectors.T)[rows]
        nearest = np.zeros((self.post_count, len(terms)), cosines.dtype)
        np.maximum.at(nearest, self.posts, cosines)
        return nearest

    def uses(self, shares: Mapping[int, float]) -> np.ndarray:
        """For each post, its uses of some terms, of which each counts for its share."""
        own = self.only(np.isin(self.terms, list(shares)))
        counted = own.counts * [shares[term] for term in own.terms.tolist()]
        return np.bincount(own.posts, counted, self.post_count)
