"""User and item collaborative filtering, with cosine, Pearson and adjusted cosine similarity."""

import numpy as np
from scipy import sparse

from scoring.consumers.matrices import (
    chosen_products,
    from_pairs,
    identity,
    padded,
    pruned,
    row_of_entry,
    with_values,
)
from scoring.consumers.settings import Similarity
from scoring.top_products import top_products

NEIGHBOURS = 40
# Everyone who shares a best seller is a neighbour of everyone else, so time would grow with the square.
MOST_SHARERS = 500


def neighbours(
    ratings: sparse.csr_array, similarity: Similarity, count: int = NEIGHBOURS, rows: np.ndarray | None = None
) -> sparse.csr_array:
    """The most similar other rows of each row, or of `rows` alone.

    Pearson and adjusted cosine both take each row's mean off. Pearson's norms run over the shared columns,
    and adjusted cosine's over all of a row's.
    """
    if similarity != "cosine":
        means = ratings.sum(axis=1) / np.maximum(np.diff(ratings.indptr), 1)
        ratings = with_values(ratings, ratings.data - means[row_of_entry(ratings)])
    squares = with_values(ratings, ratings.data**2)
    norms = np.sqrt(squares.sum(axis=1)) + 1e-4
    units = with_values(ratings, ratings.data / norms[row_of_entry(ratings)])
    itself = identity(ratings.shape[0])
    asked = units if rows is None else from_pairs(rows, rows, 1, itself.shape) @ units
    if similarity != "pearson":
        return top_products(asked, _thinned(units.T.tocsr()), count, itself)
    # Pearson is above zero exactly where adjusted cosine is, so that finds the rows worth measuring.
    near = top_products(asked, _thinned(units.T.tocsr()), 3 * count, itself)
    columns, present = padded(near, 3 * count), with_values(ratings, 1)
    shared, own, other = (
        chosen_products(left, right.T.tocsr(), columns)[columns >= 0]
        for left, right in ((ratings, ratings), (squares, present), (present, squares))
    )
    return pruned(with_values(near, shared / np.sqrt(own * other + 1e-12)), count)


def _thinned(matrix: sparse.csr_array) -> sparse.csr_array:
    """At most about `MOST_SHARERS` entries of each row, evenly spread."""
    rows = row_of_entry(matrix)
    strides = -(-np.diff(matrix.indptr) // MOST_SHARERS)
    if strides.max(initial=0) <= 1:
        return matrix
    is_kept = (np.arange(matrix.nnz) - matrix.indptr[rows]) % strides[rows] == 0
    return from_pairs(rows[is_kept], matrix.indices[is_kept], matrix.data[is_kept], matrix.shape)


def shrunk_means(groups: np.ndarray, values: np.ndarray, size: int, doubt: float) -> np.ndarray:
    """Each group's mean, as if it also held `doubt` zeros. NaN values are passed over."""
    is_known = ~np.isnan(values)
    groups = groups[is_known]
    return np.bincount(groups, values[is_known], size) / (np.bincount(groups, minlength=size) + doubt)
