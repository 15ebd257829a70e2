"""One product's column of the filled matrix: its scores, their intervals and their parts."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from scoring.influencers.arithmetic import INTERVAL_WIDTH, highest
from scoring.influencers.matrix.fading import evidence_of, faded
from scoring.influencers.matrix.rows import values_at

BASES = ("observed", "similar_products", "similar_bloggers", "baseline", "close_posts")
OBSERVED, SIMILAR_PRODUCTS, SIMILAR_BLOGGERS, BASELINE, CLOSE_POSTS = range(5)
DECIMALS = 6


class CloseWriters(NamedTuple):
    """Bloggers with posts close to a product's subject, in order."""

    bloggers: np.ndarray
    post_counts: np.ndarray
    evidence: np.ndarray
    """The sum of how surely each of their posts is on it, faded by the age of the last."""

    @classmethod
    def of_posts(cls, bloggers: Any, certainties: Any, ages: Any) -> "CloseWriters":
        """`ages` are in days, and NaN or None where unknown."""
        distinct, owners, counts = np.unique(
            np.asarray(bloggers, int), return_inverse=True, return_counts=True
        )
        evidence = np.bincount(owners, np.asarray(certainties, float), len(distinct))
        youngest = np.full(len(distinct), np.nan)
        np.fmin.at(youngest, owners, np.asarray(ages, float))
        return cls(distinct, counts, faded(evidence, youngest).round(DECIMALS))


NO_CLOSE_WRITERS = CloseWriters.of_posts([], [], [])


class Recount(NamedTuple):
    """Bloggers, in order, whose posts on a product are no longer those that the fill saw."""

    bloggers: np.ndarray
    post_counts: np.ndarray
    evidence: np.ndarray
    relevance: np.ndarray
    """Of each one's surest post."""

    @classmethod
    def of_posts(cls, bloggers: Any, relevance: Any, ages: Any) -> "Recount":
        """From all their posts that count or did. One that no longer does has a relevance of zero."""
        counts = np.asarray(relevance) > 0
        summed = CloseWriters.of_posts(
            bloggers, evidence_of(relevance), np.where(counts, np.asarray(ages, float), np.nan)
        )
        owners, surest = np.searchsorted(summed.bloggers, bloggers), np.zeros(len(summed.bloggers))
        np.maximum.at(surest, owners, relevance)
        post_counts = np.bincount(owners[counts], minlength=len(surest))
        return cls(summed.bloggers, post_counts, summed.evidence, surest)

    def writers(self, before: np.ndarray) -> np.ndarray:
        """Those who have a post on the product now, from those who had."""
        return np.union1d(np.setdiff1d(before, self.bloggers), self.bloggers[self.post_counts > 0])

    def replaced(self, writers: np.ndarray, values: np.ndarray, own: np.ndarray) -> np.ndarray:
        """The `values` of some `writers`, with one of its `own` columns for those that it has."""
        return np.where(np.isin(writers, self.bloggers), values_at(writers, self.bloggers, own), values)


class Target(NamedTuple):
    """A product to score. One that the fill has not seen has position -1 and brings its similar products."""

    position: int
    similar: tuple[np.ndarray, np.ndarray] | None = None
    close: CloseWriters | None = None
    """None where the subject index was not asked. Anybody may then be listed."""
    recount: Recount | None = None


@dataclass(frozen=True)
class Column:
    """Some bloggers' cells for one product. `parts` add up to `expected`, before it is cut to 0-1."""

    bloggers: np.ndarray
    score: np.ndarray
    expected: np.ndarray
    basis: np.ndarray
    parts: dict[str, np.ndarray]
    spread: np.ndarray
    fit: np.ndarray
    share: np.ndarray
    """What the subject's distance leaves of `expected`."""
    activity: np.ndarray
    unknown: np.ndarray
    """What `expected` would gain if the figures that are not known proved to be the best."""

    def interval(self, rows: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """For their next post. A subject's discount may prove undeserved, so it lowers only the low end.

        Unknown figures earned nothing, so they raise only the high end.
        """
        expected, reach = self.expected[rows], INTERVAL_WIDTH * self.spread[rows]
        low = (expected - reach) * self.share[rows] * self.activity[rows]
        high = (expected + reach + self.unknown[rows]).clip(0, 1) * self.activity[rows]
        return low.clip(0, 1).round(DECIMALS), high.round(DECIMALS)

    def rows_of(self, bloggers: np.ndarray) -> np.ndarray:
        order = np.argsort(self.bloggers)
        return order[np.searchsorted(self.bloggers, bloggers, sorter=order)]

    def parts_of(self, row: int) -> dict[str, float]:
        """The parts of one score that are not zero. They add up to it."""
        parts = {name: values[row] for name, values in self.parts.items()}
        expected, share = self.expected[row], self.share[row]
        parts["limit"] = expected - sum(parts.values())
        parts["subject_distance"] = expected * (share - 1)
        parts["dormancy"] = expected * share * (self.activity[row] - 1)
        return {name: shown for name, value in parts.items() if (shown := round(float(value), DECIMALS + 2))}

    def best(self, is_wanted: np.ndarray, count: int | None) -> np.ndarray:
        """The rows of the best wanted bloggers, best first. Bloggers are numbered in order of blog_id."""
        rows = np.flatnonzero(is_wanted[self.bloggers])
        return rows[highest(self.score[rows], count, ties=self.bloggers[rows])]
