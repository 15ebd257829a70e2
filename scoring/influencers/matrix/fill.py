"""Scoring any cell of the influencer x product matrix from a fitted fill.

A fill is a few arrays, so it is stored with the run and a product's column is computed when it is asked for.
Work goes with the cells near the product, never with the whole matrix. NumPy only, so `rank` starts quickly.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from scoring.influencers.matrix.column import (
    BASELINE,
    BASES,
    DECIMALS,
    OBSERVED,
    SIMILAR_BLOGGERS,
    SIMILAR_PRODUCTS,
    Column,
    Target,
)
from scoring.influencers.matrix.rows import Rows, Slots

PAPER_NEIGHBOURS = 5

# Similarities that add up to this much move an estimate halfway to the neighbours' residual.
PRODUCT_DAMPING = 1.0
BLOGGER_DAMPING = 10.0
# A blogger with no tie to the subject keeps this share of their expected score.
STRANGER_SHARE = 0.25
# The fewer write about a product, the less a tie to it promises that a blogger will take to it.
FAMILIARITY_POWER = 0.1
# The subject fit of writing near a product stays below that of one post on it.
NEAR_FIT, FIRST_POST_FIT = 0.5, 0.7
FIT_FROM_BLOGGERS, FIT_FROM_WORDS = 3.0, 2.0
# Which products are like it counts for most while a product has few more bloggers than this.
FEW_WRITERS = 10
FIT_FROM_PRODUCTS, FIT_WITHOUT_WRITERS = 0.15, 3.0


@dataclass(frozen=True)
class ResidualFill:
    """Damped blogger and product offsets, then what similar products and similar bloggers say of the rest."""

    levels: np.ndarray
    """Each product's average cell, and last that of a product not seen."""
    writers: np.ndarray
    """How many cells each has, in the same order."""
    offsets: np.ndarray
    offset_variances: np.ndarray
    activity: np.ndarray
    variances: np.ndarray
    """Of a blogger's cells around their offset, and of a cell's posts around the cell."""
    product_strength: np.ndarray
    """From 0 to 1: how far similar products' residuals were found to carry over."""
    cells: Rows
    """Products by bloggers: residual, taste, presence, interest, post count, evidence."""
    similar: Rows
    shared: Rows
    """Products by products, summed over the bloggers of both: agreement, overlap, and the share who cross."""
    near: Rows

    def among(self, bloggers: np.ndarray) -> Self:
        """A fill that is right for these bloggers only, and much quicker."""
        return replace(self, cells=self.cells.among(bloggers), near=self.near.among(bloggers))

    def strangers_first(self) -> np.ndarray:
        return np.argsort(-self.offsets, kind="stable")

    def stranger_ceiling(self, product: int, blogger: int) -> float:
        """No blogger from this one on in `strangers_first` scores as much without a tie to the product."""
        expected = max(self.levels[product] + self.offsets[blogger], 0)
        return expected * STRANGER_SHARE * self._familiarity[product] + 10**-DECIMALS

    @cached_property
    def _familiarity(self) -> np.ndarray:
        return ((self.writers + FEW_WRITERS) / (self.writers.max() + FEW_WRITERS)) ** FAMILIARITY_POWER

    def column(self, target: Target, also: np.ndarray) -> Column:
        """Everyone with a tie to the product, and `also`."""
        own, (residual, _, _, _, post_count, evidence) = self.cells.row(target.position)
        alike, similarity = target.similar or self.similar.row(target.position)
        by_product, of_alike, alike_sizes = self.cells.rows(alike)
        linked, links = self.shared.row(target.position)
        by_blogger, of_linked, linked_sizes = self.cells.rows(linked)
        near, nearness = self.near.row(target.position)
        slots = Slots(len(self.offsets), own, by_product, by_blogger, near, also)
        own, by_product, by_blogger = slots.of(own), slots.of(by_product), slots.of(by_blogger)

        closeness = (similarity**3 / similarity.max(initial=1e-9) ** 2).repeat(alike_sizes)
        similarity, links = similarity.repeat(alike_sizes), links.repeat(linked_sizes, axis=1)
        weight = slots.sums(by_product, similarity)
        from_products = slots.sums(by_product, similarity * of_alike[0]) / (weight + PRODUCT_DAMPING)
        from_products *= self.product_strength
        overlap = slots.sums(by_blogger, links[1] * of_linked[2])
        from_bloggers = slots.sums(by_blogger, links[0] * of_linked[1]) / (overlap + BLOGGER_DAMPING)

        reliance = FIT_FROM_PRODUCTS + FIT_WITHOUT_WRITERS * FEW_WRITERS / (
            FEW_WRITERS + self.writers[target.position]
        )
        by_subject = reliance * slots.sums(by_product, closeness * of_alike[3])
        by_subject[slots.of(near)] += FIT_FROM_WORDS * nearness
        by_company = FIT_FROM_BLOGGERS * slots.sums(by_blogger, links[2] * of_linked[3])
        ties = by_subject + by_company
        fit = NEAR_FIT * ties / (1 + ties)
        fit[own] += (1 - fit[own]) * evidence / (evidence + 1 / FIRST_POST_FIT - 1)
        familiarity = np.full(len(fit), self._familiarity[target.position])
        familiarity[own] = 1
        basis = np.where(
            by_subject * FIT_FROM_BLOGGERS / FIT_FROM_PRODUCTS >= by_company,
            SIMILAR_PRODUCTS,
            SIMILAR_BLOGGERS,
        )
        basis[ties == 0], basis[own] = BASELINE, OBSERVED

        between_cells, between_posts = self.variances
        trust = between_cells / (between_cells + between_posts / post_count)
        from_own = np.zeros(len(fit))
        from_own[own] = trust * (residual - from_products[own] - from_bloggers[own])
        variance = self.offset_variances[slots.bloggers] + between_cells
        variance[own] = 1 / (
            1 / (between_cells + self.offset_variances[slots.bloggers[own]])
            + post_count / max(between_posts, 1e-9)
        )
        level, offsets = self.levels[target.position], self.offsets[slots.bloggers]
        expected = (level + offsets + from_own + from_products + from_bloggers).clip(0, 1)
        activity = self.activity[slots.bloggers]
        parts = {
            "product_average": np.full(len(fit), level),
            "track_record": offsets,
            "own_posts": from_own,
            "similar_products": from_products,
            "similar_bloggers": from_bloggers,
        }
        share = (STRANGER_SHARE + (1 - STRANGER_SHARE) * fit) * familiarity
        score = (expected * share * activity).round(DECIMALS)
        return Column(
            slots.bloggers,
            score,
            expected,
            basis,
            parts,
            np.sqrt(variance + between_posts),
            fit,
            share,
            activity,
        )


@dataclass(frozen=True)
class PaperFill:
    """Section 4.4: similarity times score for five similar products, then five similar bloggers."""

    cells: Rows
    """Products by bloggers: the score, and 1 where it is observed or 0 where products filled it."""
    followers: Rows
    """For each blogger, those who count them among their five most similar, with the similarity."""
    spreads: np.ndarray
    """For each basis."""

    def among(self, bloggers: np.ndarray) -> Self:
        followers = self.followers.among(bloggers)
        followed = np.flatnonzero(np.diff(followers.starts))
        return replace(self, followers=followers, cells=self.cells.among(np.append(bloggers, followed)))

    def strangers_first(self) -> np.ndarray:
        return np.arange(len(self.followers.starts) - 1)

    def stranger_ceiling(self, product: int, blogger: int) -> float:
        return 0

    def column(self, target: Target, also: np.ndarray) -> Column:
        """A cell that the paper leaves empty scores 0, as in its authors' matrix."""
        filled, (scores, is_observed) = self.cells.row(target.position)
        if target.similar:
            filled, scores = self._lent(*(part[:PAPER_NEIGHBOURS] for part in target.similar))
            is_observed = np.zeros(len(filled))
        following, similarity, sizes = self.followers.rows(filled)
        slots = Slots(len(self.followers.starts) - 1, filled, following, also)
        following, filled = slots.of(following), slots.of(filled)
        weight = slots.sums(following, similarity)
        expected = slots.sums(following, similarity * scores.repeat(sizes)) / np.maximum(weight, 1e-12)
        basis = np.where(weight > 0, SIMILAR_BLOGGERS, BASELINE)
        expected[filled], basis[filled] = scores, np.where(is_observed, OBSERVED, SIMILAR_PRODUCTS)
        parts = {name: expected * (basis == index) for index, name in enumerate(("own_posts", *BASES[1:3]))}
        whole = np.ones(len(basis))
        return Column(
            slots.bloggers,
            expected.round(DECIMALS),
            expected,
            basis,
            parts,
            self.spreads[basis],
            whole,
            whole,
            whole,
        )

    def _lent(self, products: np.ndarray, similarity: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        bloggers, (scores, is_observed), sizes = self.cells.rows(products)
        lent = (scores * similarity.repeat(sizes))[is_observed > 0]
        filled, slots = np.unique(bloggers[is_observed > 0], return_inverse=True)
        return filled, np.bincount(slots, lent) / np.bincount(slots)


Fill = ResidualFill | PaperFill


def top_lists(
    fill: Fill, products: int, is_wanted: np.ndarray, count: int
) -> Iterator[tuple[Column, np.ndarray]]:
    """Each product's column, and the rows of its best `count` wanted bloggers."""
    strangers = fill.strangers_first()
    strangers = strangers[is_wanted[strangers]]
    for product in range(products):
        # Take bloggers with no tie to the product, best first, until the next could not make the list.
        taken = 2 * count
        while True:
            column = fill.column(Target(product), strangers[:taken])
            rows = column.best(is_wanted, count)
            if taken >= len(strangers) or column.score[rows[-1]] >= fill.stranger_ceiling(
                product, strangers[taken]
            ):
                break
            taken *= 4
        yield column, rows
