"""Fitting the two fills to the observed cells.

`cells` has product, blogger, pcr_score, post_count, variance, evidence and relevance, in order of product
and blogger.
"""

from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import group_means, group_starts, known_mean, ratio
from scoring.influencers.matrix.fill import (
    PAPER_NEIGHBOURS,
    PRODUCT_DAMPING,
    CellFigures,
    LinkFigures,
    PaperFill,
    ResidualFill,
)
from scoring.influencers.matrix.rows import Rows
from scoring.influencers.matrix.unknowns import Unknowns, credit
from scoring.influencers.posts.vectors import largest_in_rows, largest_products, unit_rows

ROUNDS = 12
SHARED_LINKS = 40
# Fewer bloggers in common are chance.
FEWEST_SHARED_BLOGGERS = 3
PRIOR_BLOGGERS = 10
# With little data, the spreads of bloggers, products, cells and posts are taken to be about these.
USUAL_SPREADS = {"blogger": 0.10, "product": 0.03, "cell": 0.03, "post": 0.04}
PRIOR_OBSERVATIONS = 5
# Keeps a score of zero from vanishing out of a sparse matrix.
TINY = 1e-12
# Further posts on a product show no more interest in it.
MOST_EVIDENCE = 4
SCORE_WITHOUT_CELLS = 0.5


class Offsets(NamedTuple):
    levels: np.ndarray
    offsets: np.ndarray
    offset_variances: np.ndarray
    between_cells: float


def fit_residual_fill(
    cells: pd.DataFrame, similar: sparse.csr_array, near: sparse.csr_array, activity: np.ndarray
) -> ResidualFill:
    """Cells of the product one past the end, which stands for all other subjects, only inform the offsets."""
    product_count, blogger_count = near.shape
    between_posts = _post_variance(cells)
    levels, offsets, offset_variances, between_cells = _offsets(
        cells, product_count, blogger_count, between_posts
    )
    cells = cells[cells["product"] < product_count]
    products, bloggers = cells["product"].to_numpy(), cells["blogger"].to_numpy()
    starts = group_starts(products, product_count)

    def matrix(values: np.ndarray) -> sparse.csr_array:
        return sparse.csr_array((values, bloggers, starts), near.shape)

    residuals = cells["pcr_score"].to_numpy() - levels[products] - offsets[bloggers]
    leverage = offset_variances[bloggers] / (between_cells + between_posts / cells["post_count"].to_numpy())
    observed = matrix(np.ones(len(cells)))
    strength, lent = _from_similar_products(matrix(residuals), observed, leverage, similar)
    left = residuals - strength * lent
    # The cosine of two bloggers is the sum over products of one's `taste` times the other's. So the sum over
    # all bloggers of cosine times residual is a sum over pairs of products, and no neighbours are searched.
    taste = left / np.sqrt(np.bincount(bloggers, left**2, blogger_count) + between_cells)[bloggers]
    presence = 1 / np.sqrt(np.bincount(bloggers, minlength=blogger_count))[bloggers]
    evidence = cells["evidence"].to_numpy()
    interest = presence * np.sqrt(evidence.clip(0, MOST_EVIDENCE))
    counts, relevance = cells["post_count"].to_numpy(), cells["relevance"].to_numpy()
    figures = CellFigures(residuals, taste, presence, interest, counts, evidence, relevance)
    return ResidualFill(
        levels=levels,
        writers=np.append(np.diff(starts), 0),
        offsets=offsets,
        offset_variances=offset_variances,
        activity=activity,
        variances=np.array([between_cells, between_posts]),
        product_strength=np.array(strength),
        cells=Rows(starts, bloggers, np.array(figures)),
        similar=as_rows(similar),
        shared=_shared(observed, matrix(left), matrix(taste), matrix(presence)),
        near=as_rows(near),
    )


def fit_with_unknowns(
    cells: pd.DataFrame, similar: sparse.csr_array, near: sparse.csr_array, activity: np.ndarray
) -> ResidualFill:
    """`cells` also have `withheld` and `gap`."""
    withheld, gaps = (
        group_means(cells[name], cells["blogger"], len(activity)) for name in ("withheld", "gap")
    )
    gaps = np.nan_to_num(gaps, nan=known_mean(gaps, 0))
    gapped = cells[(cells["gap"] > 0) & (cells["product"] < near.shape[0])]
    starts = group_starts(gapped["product"], near.shape[0])
    unknowns = Unknowns(withheld, gaps, Rows(starts, gapped["blogger"].to_numpy(), gapped["gap"].to_numpy()))
    credited = cells.assign(pcr_score=cells["pcr_score"] + credit(withheld)[cells["blogger"]])
    return replace(fit_residual_fill(credited, similar, near, activity), unknowns=unknowns)


def lent_by_products(cells: pd.DataFrame, similar: sparse.csr_array, blogger_count: int) -> sparse.csr_array:
    """The observed cells, and where one is empty the mean of similarity times score that others lend it."""
    shape, places = (similar.shape[0], blogger_count), (cells["product"], cells["blogger"])
    scores = sparse.csr_array((cells["pcr_score"] + TINY, places), shape)
    lenders = sparse.csr_array(largest_in_rows(similar, PAPER_NEIGHBOURS).T)
    loans = lenders.sign() @ scores.sign()
    loans.data = 1 / loans.data
    lent = (lenders @ scores).multiply(loans)
    return sparse.csr_array(lent - lent.multiply(scores.sign()) + scores).sorted_indices()


def fit_paper_fill(cells: pd.DataFrame, similar: sparse.csr_array, blogger_count: int) -> PaperFill:
    filled = lent_by_products(cells, similar, blogger_count)
    observed = sparse.csr_array((np.ones(len(cells)), (cells["product"], cells["blogger"])), filled.shape)
    is_observed = (filled.sign() + observed).sorted_indices().data - 1
    profiles = unit_rows(sparse.csr_array(filled.T, dtype=np.float32))
    cosines = largest_products(profiles, profiles.T, PAPER_NEIGHBOURS + 1)
    neighbours = largest_in_rows(cosines, PAPER_NEIGHBOURS, off_diagonal=True)
    spread = float(np.sqrt(np.nan_to_num(cells["pcr_score"].var()) + _post_variance(cells)))
    return PaperFill(
        Rows(filled.indptr, filled.indices, np.array([filled.data, is_observed])),
        as_rows(sparse.csr_array(neighbours.T, dtype=float)),
        np.array([np.sqrt(_post_variance(cells)), spread, spread, 1]),
    )


def as_rows(matrix: sparse.csr_array) -> Rows:
    matrix = matrix.sorted_indices()
    return Rows(matrix.indptr, matrix.indices, matrix.data)


def _drawn_to_usual(squares: Any, count: Any, name: str) -> float:
    return float((squares + PRIOR_OBSERVATIONS * USUAL_SPREADS[name] ** 2) / (count + PRIOR_OBSERVATIONS))


def _post_variance(cells: pd.DataFrame) -> float:
    freedom = cells["post_count"] - 1
    return _drawn_to_usual((cells["variance"] * freedom).sum(), freedom.sum(), "post")


def _offsets(cells: pd.DataFrame, product_count: int, blogger_count: int, between_posts: float) -> Offsets:
    """Crossed random effects by expectation-maximisation: the data say how much each offset is damped."""
    products, bloggers, scores = (cells[name].to_numpy() for name in ("product", "blogger", "pcr_score"))
    noise = between_posts / cells["post_count"].to_numpy()
    mean, has_cells = (
        known_mean(scores, SCORE_WITHOUT_CELLS),
        np.bincount(bloggers, minlength=blogger_count) > 0,
    )
    variance = {name: spread**2 for name, spread in USUAL_SPREADS.items()}
    by_product = np.zeros(product_count + 1)
    for _ in range(ROUNDS):
        weights = 1 / (variance["cell"] + noise)
        unsure = 1 / (np.bincount(bloggers, weights, blogger_count) + 1 / variance["blogger"])
        offsets = unsure * np.bincount(
            bloggers, weights * (scores - mean - by_product[products]), blogger_count
        )
        rest = scores - mean - offsets[bloggers]
        product_unsure = 1 / (np.bincount(products, weights, product_count + 1) + 1 / variance["product"])
        by_product = product_unsure * np.bincount(products, weights * rest, product_count + 1)
        trust = variance["cell"] * weights
        own = trust**2 * ((rest - by_product[products]) ** 2 + unsure[bloggers]) + trust * noise
        variance = {
            "blogger": _drawn_to_usual((offsets**2 + unsure)[has_cells].sum(), has_cells.sum(), "blogger"),
            "product": _drawn_to_usual((by_product**2 + product_unsure).sum(), len(by_product), "product"),
            "cell": _drawn_to_usual(own.sum(), len(own), "cell"),
        }
    return Offsets(mean + np.append(by_product[:-1], 0), offsets, unsure, variance["cell"])


def _from_similar_products(
    residuals: sparse.csr_array, observed: sparse.csr_array, leverage: np.ndarray, similar: sparse.csr_array
) -> tuple[float, np.ndarray]:
    """How far similar products predict a cell that is left out, and what they say of each observed cell."""
    if not observed.nnz:
        return 0, np.empty(0)
    products, bloggers = observed.tocoo().coords

    def over_similar_products(cells: sparse.csr_array) -> np.ndarray:
        # With bloggers as the rows, a look-up searches only one blogger's products.
        return sparse.csr_array(cells.T.tocsr() @ similar.T)[bloggers, products]

    weighed, weight = over_similar_products(residuals), over_similar_products(observed)
    damped = weight + PRODUCT_DAMPING
    # Leaving a cell out moves its blogger's offset, and with it their other residuals.
    missed = residuals.data / (1 - leverage)
    said = (weighed + weight * leverage * missed) / damped
    strength = ratio((said * missed).sum(), (said**2).sum() + PRIOR_OBSERVATIONS * np.mean(missed**2), 0)
    return float(strength.clip(0, 1)), weighed / damped


def _shared(
    observed: sparse.csr_array, left: sparse.csr_array, taste: sparse.csr_array, presence: sparse.csr_array
) -> Rows:
    """For each product, the others whose bloggers most often write about it too."""
    together = sparse.csr_array(observed @ observed.T)
    together.data[together.data < FEWEST_SHARED_BLOGGERS] = 0
    together.eliminate_zeros()
    together.data = ratio(together.data, (np.diff(observed.indptr) + PRIOR_BLOGGERS)[together.indices])
    links = largest_in_rows(together, SHARED_LINKS, off_diagonal=True).sorted_indices()
    if not links.nnz:
        return Rows(links.indptr, links.indices, np.empty((len(LinkFigures._fields), 0)))
    targets = np.repeat(np.arange(links.shape[0]), np.diff(links.indptr))
    agreement = left[targets].multiply(taste[links.indices]).sum(axis=1)
    overlap = observed[targets].multiply(presence[links.indices]).sum(axis=1)
    return Rows(links.indptr, links.indices, np.array(LinkFigures(agreement, overlap, links.data)))
