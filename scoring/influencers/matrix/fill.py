"""Scoring any cell of the influencer x product matrix from a fitted fill.

A fill is a few arrays, so it is stored with the run and a product's column is computed when it is asked for.
Work goes with the cells near the product, never with the whole matrix. Names follow docs/ranking.md.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cached_property, reduce
from typing import NamedTuple, Self

import numpy as np

from scoring.influencers.arithmetic import ratio
from scoring.influencers.matrix.column import (
    BASELINE,
    CLOSE_POSTS,
    DECIMALS,
    NO_CLOSE_WRITERS,
    OBSERVED,
    SIMILAR_BLOGGERS,
    SIMILAR_PRODUCTS,
    Column,
    Target,
)
from scoring.influencers.matrix.fading import fit_of
from scoring.influencers.matrix.rows import Cells, Rows, Slots, values_at
from scoring.influencers.matrix.unknowns import Unknowns, credit

PAPER_NEIGHBOURS = 5

# Similarities that add up to this much move an estimate halfway to the neighbours' residual.
PRODUCT_DAMPING = 1.0
BLOGGER_DAMPING = 10.0
# A blogger with no tie to the subject keeps this share of their expected score.
STRANGER_SHARE = 0.25
# The fewer write about a product, the less a tie to it promises that a blogger will take to it.
FAMILIARITY_POWER = 0.1
# The subject fit of writing near a product stays below that of one post on it.
NEAR_FIT = 0.5
# A post close to the subject is this much of a post on the product.
CLOSE_POST_SHARE = 0.5
# How sure its writer is to take to the product, from a doubtful post to a certain one.
CLOSE_FAMILIARITY = (0.4, 0.9)
# A place given to a post on something else is wasted, so doubt costs more than its share of the score.
DOUBT_POWER, LEAST_BY_DOUBT = 3, 0.25
# What each kind of tie counts for.
TIE_BY_BLOGGERS, TIE_BY_WORDS, TIE_BY_PRODUCTS = 3.0, 2.0, 0.15
# Similar products count for this much more while a product has few more bloggers than FEW_WRITERS.
TIE_WITHOUT_WRITERS, FEW_WRITERS = 3.0, 10
# The higher, the more the single most similar product outweighs the others as a tie.
CLOSENESS_POWER = 3
NEAR_ZERO = 1e-9


class CellFigures(NamedTuple):
    """What is kept of some observed cells, in the order in which it is stored."""

    residual: np.ndarray
    """The cell's score, less the product's level and the blogger's offset."""
    taste: np.ndarray
    """What similar products leave of the residual, scaled so that a blogger's tastes have length one."""
    presence: np.ndarray
    """The same scaling of ones: the fewer products a blogger has, the more each says of them."""
    interest: np.ndarray
    """Presence, raised by the evidence."""
    post_count: np.ndarray
    evidence: np.ndarray
    """Its posts, of which a doubtful one counts for little, faded by the age of the last."""
    relevance: np.ndarray | float = 1
    """Of its surest post. A fill stored by an earlier release has none."""


class LinkFigures(NamedTuple):
    """Of a product and others that share bloggers with it, in the order in which it is stored."""

    agreement: np.ndarray
    """Over the shared bloggers: what is left of their residual on it, times their taste for the other."""
    overlap: np.ndarray
    """Over the shared bloggers: their presence on the other."""
    crossing_share: np.ndarray
    """The share of the other's bloggers who also wrote about it."""


class Loan(NamedTuple):
    """What other products' cells say of each blogger: a part of the expected score, and a tie."""

    residual: np.ndarray
    tie: np.ndarray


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
    """Products by bloggers, with `CellFigures`."""
    similar: Rows
    shared: Rows
    """Products by products, with `LinkFigures`."""
    near: Rows
    """Products by bloggers: how near their posts come to its vocabulary."""
    unknowns: Unknowns | None = None

    def among(self, bloggers: np.ndarray) -> Self:
        """A fill that is right only for those of these bloggers who have a scored post, and much quicker."""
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
        product = target.position
        writers, own = self._own_cells(target)
        similar_products, similarity = target.similar or self.similar.row(product)
        linked_products, links = self.shared.row(product)
        on_similar, on_linked = self.cells.rows(similar_products), self.cells.rows(linked_products)
        near_writers, nearness = self.near.row(product)
        close = target.close or NO_CLOSE_WRITERS
        tied = on_similar.columns, on_linked.columns, near_writers, close.bloggers
        slots = Slots(len(self.offsets), writers, *tied, also)
        bloggers, observed = slots.bloggers, slots.of(writers)

        products_loan = self._from_similar_products(product, similarity, on_similar, slots)
        bloggers_loan = _from_similar_bloggers(links, on_linked, slots)
        unexplained = own.residual - products_loan.residual[observed] - bloggers_loan.residual[observed]
        from_own_posts = np.zeros(len(bloggers))
        from_own_posts[observed] = self._trust(own.post_count) * unexplained
        parts = {
            "product_average": np.full(len(bloggers), self.levels[product]),
            "track_record": self.offsets[bloggers],
            "own_posts": from_own_posts,
            "similar_products": products_loan.residual,
            "similar_bloggers": bloggers_loan.residual,
        }
        unknown = np.zeros(len(bloggers))
        if self.unknowns:
            withheld = self.unknowns.withheld_of(bloggers, writers)
            parts["unknown_figures"] = -credit(withheld)
            gaps = self.unknowns.gaps[bloggers]
            own_gaps = self.unknowns.cell_gaps.values_at(product, writers)
            gaps[observed] += self._trust(own.post_count) * (own_gaps - gaps[observed])
            unknown = withheld + gaps
        expected = reduce(np.add, parts.values()).clip(0, 1)

        subject_tie = products_loan.tie.copy()
        subject_tie[slots.of(near_writers)] += TIE_BY_WORDS * nearness
        on_subject = slots.of(close.bloggers)
        evidence = slots.sums(observed, own.evidence) + CLOSE_POST_SHARE * slots.sums(
            on_subject, close.evidence
        )
        fit = _subject_fit(subject_tie + bloggers_loan.tie, evidence)
        familiarity = np.full(len(bloggers), self._familiarity[product])
        familiarity[on_subject] = np.interp(close.evidence, (0, 1), CLOSE_FAMILIARITY)
        familiarity[observed] = np.maximum(own.relevance**DOUBT_POWER, LEAST_BY_DOUBT)
        share = (STRANGER_SHARE + (1 - STRANGER_SHARE) * fit) * familiarity
        activity = self.activity[bloggers]
        return Column(
            bloggers,
            score=(expected * share * activity).round(DECIMALS),
            expected=expected,
            basis=_basis(subject_tie, bloggers_loan.tie, on_subject, observed),
            parts=parts,
            spread=self._spread(bloggers, observed, own.post_count),
            fit=fit,
            share=share,
            activity=activity,
            unknown=unknown,
        )

    def _own_cells(self, target: Target) -> tuple[np.ndarray, CellFigures]:
        """A writer whom the fill did not see has no residual, so their record alone speaks for them."""
        seen, figures = self.cells.row(target.position)
        cells, recount = CellFigures(*figures), target.recount
        if not recount:
            return seen, cells
        writers = recount.writers(seen)
        cells = CellFigures(*(values_at(writers, seen, np.broadcast_to(part, len(seen))) for part in cells))
        return writers, cells._replace(
            post_count=recount.replaced(writers, cells.post_count, recount.post_counts),
            evidence=recount.replaced(writers, cells.evidence, recount.evidence),
            relevance=recount.replaced(writers, np.asarray(cells.relevance), recount.relevance),
        )

    def _from_similar_products(
        self, product: int, similarity: np.ndarray, found: Cells, slots: Slots
    ) -> Loan:
        """Each blogger's residuals on similar products, weighed by similarity."""
        cells, owners = CellFigures(*found.values), slots.of(found.columns)
        weights = found.for_each(similarity)
        residual = slots.sums(owners, weights * cells.residual) / (
            slots.sums(owners, weights) + PRODUCT_DAMPING
        )
        closeness = similarity**CLOSENESS_POWER / similarity.max(initial=NEAR_ZERO) ** (CLOSENESS_POWER - 1)
        reliance = TIE_BY_PRODUCTS + TIE_WITHOUT_WRITERS * FEW_WRITERS / (FEW_WRITERS + self.writers[product])
        tie = reliance * slots.sums(owners, found.for_each(closeness) * cells.interest)
        return Loan(self.product_strength * residual, tie)

    def _trust(self, post_count: np.ndarray) -> np.ndarray:
        """The share of a blogger's own residual that is theirs, and not the luck of a few posts."""
        between_cells, between_posts = self.variances
        return between_cells / (between_cells + between_posts / post_count)

    def _spread(self, bloggers: np.ndarray, observed: np.ndarray, post_count: np.ndarray) -> np.ndarray:
        """The standard deviation of the next post's score. Posts on the product narrow it."""
        between_cells, between_posts = self.variances
        of_cell = self.offset_variances[bloggers] + between_cells
        of_cell[observed] = 1 / (1 / of_cell[observed] + post_count / max(between_posts, NEAR_ZERO))
        return np.sqrt(of_cell + between_posts)


def _from_similar_bloggers(link_figures: np.ndarray, found: Cells, slots: Slots) -> Loan:
    """Other bloggers' residuals on the product, each weighed by their cosine with this blogger."""
    links, cells = LinkFigures(*found.for_each(link_figures)), CellFigures(*found.values)
    owners = slots.of(found.columns)
    agreement = slots.sums(owners, links.agreement * cells.taste)
    overlap = slots.sums(owners, links.overlap * cells.presence)
    tie = TIE_BY_BLOGGERS * slots.sums(owners, links.crossing_share * cells.interest)
    return Loan(agreement / (overlap + BLOGGER_DAMPING), tie)


def _subject_fit(ties: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    fit = NEAR_FIT * ties / (1 + ties)
    return fit + (1 - fit) * fit_of(evidence)


def _basis(
    subject_tie: np.ndarray, bloggers_tie: np.ndarray, close: np.ndarray, observed: np.ndarray
) -> np.ndarray:
    """The stronger tie, once what each kind counts for is taken out."""
    is_by_subject = subject_tie * TIE_BY_BLOGGERS / TIE_BY_PRODUCTS >= bloggers_tie
    basis = np.where(is_by_subject, SIMILAR_PRODUCTS, SIMILAR_BLOGGERS)
    basis[subject_tie + bloggers_tie == 0] = BASELINE
    basis[close] = CLOSE_POSTS
    basis[observed] = OBSERVED
    return basis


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
        followers = self.followers.rows(filled)
        slots = Slots(len(self.followers.starts) - 1, filled, followers.columns, also)
        following, filled, similarity = slots.of(followers.columns), slots.of(filled), followers.values
        weight = slots.sums(following, similarity)
        expected = ratio(slots.sums(following, similarity * followers.for_each(scores)), weight, 0)
        basis = np.where(weight > 0, SIMILAR_BLOGGERS, BASELINE)
        expected[filled], basis[filled] = scores, np.where(is_observed, OBSERVED, SIMILAR_PRODUCTS)
        parts = {
            "own_posts": expected * (basis == OBSERVED),
            "similar_products": expected * (basis == SIMILAR_PRODUCTS),
            "similar_bloggers": expected * (basis == SIMILAR_BLOGGERS),
        }
        whole = np.ones(len(basis))
        return Column(
            slots.bloggers,
            score=expected.round(DECIMALS),
            expected=expected,
            basis=basis,
            parts=parts,
            spread=self.spreads[basis],
            fit=whole,
            share=whole,
            activity=whole,
            unknown=np.zeros(len(basis)),
        )

    def _lent(self, products: np.ndarray, similarity: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        found = self.cells.rows(products)
        scores, is_observed = found.values
        lent = (scores * found.for_each(similarity))[is_observed > 0]
        filled, slots = np.unique(found.columns[is_observed > 0], return_inverse=True)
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
