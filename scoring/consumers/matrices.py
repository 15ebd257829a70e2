"""Sparse matrices: building them, and parts of a product whose whole would not fit in memory.

The compiled loop is kept for speed. On 200,000 reviews, SciPy's product in place of `_chosen` adds more than
a second to a refresh.
"""

import numba
import numpy as np
from scipy import sparse

from scoring.top_products import Parts, parts_of, top_products


def pruned(
    matrix: sparse.csr_array, count: int, excluded: sparse.csr_array | None = None
) -> sparse.csr_array:
    """The `count` greatest positive entries in each row."""
    return top_products(matrix, identity(matrix.shape[1]), count, excluded)


def chosen_products(left: sparse.csr_array, right: sparse.csr_array, columns: np.ndarray) -> np.ndarray:
    """`(left @ right)[row, columns[row]]` for every row. Column -1 gives zero."""
    return _chosen(parts_of(left), parts_of(right), columns.astype(np.int32, copy=False), right.shape[1])


def strongest_terms(
    left: sparse.csr_array, right: sparse.csr_array, rows: np.ndarray, columns: np.ndarray
) -> np.ndarray:
    """For each pair, the `k` with the greatest `left[row, k] * right[k, column]`."""
    if not len(rows):
        return rows
    return left[rows].multiply(right.T.tocsr()[columns]).argmax(axis=1)


def padded(matrix: sparse.csr_array, width: int) -> np.ndarray:
    """The columns of each row's entries, of which there are at most `width`, then -1."""
    columns = np.full((matrix.shape[0], width), -1, np.int32)
    columns[np.arange(width) < np.diff(matrix.indptr)[:, None]] = matrix.indices
    return columns


def identity(size: int) -> sparse.csr_array:
    return sparse.eye_array(size, dtype=np.float32, format="csr")


def from_pairs(
    rows: np.ndarray, columns: np.ndarray, values: np.ndarray | float, shape: tuple[int, int]
) -> sparse.csr_array:
    """The values of a repeated pair are summed."""
    data = np.broadcast_to(np.asarray(values, np.float32), len(rows))
    return sparse.csr_array((data, (np.asarray(rows, np.int32), np.asarray(columns, np.int32))), shape)


def with_values(matrix: sparse.csr_array, values: np.ndarray | float) -> sparse.csr_array:
    data = np.broadcast_to(values, matrix.data.shape).astype(np.float32)
    return sparse.csr_array((data, matrix.indices.copy(), matrix.indptr.copy()), matrix.shape)


def row_of_entry(matrix: sparse.csr_array) -> np.ndarray:
    return np.repeat(np.arange(matrix.shape[0]), np.diff(matrix.indptr))


def values_at(matrix: sparse.csr_array, rows: np.ndarray, columns: np.ndarray) -> np.ndarray:
    """SciPy gives a sparse array, not an empty one, for no pairs."""
    return matrix[rows, columns] if len(rows) else np.zeros(0, matrix.dtype)


@numba.njit(cache=True, nogil=True)
def _chosen(left: Parts, right: Parts, columns: np.ndarray, width: int) -> np.ndarray:
    found = np.zeros(columns.shape, np.float32)
    sums = np.zeros(width, np.float32)
    starts, indices, data = right
    for row in range(columns.shape[0]):
        # Only the chosen sums are ever read, so only they need clearing.
        for place in range(columns.shape[1]):
            sums[columns[row, place]] = 0
        for entry in range(left[0][row], left[0][row + 1]):
            middle, weight = left[1][entry], left[2][entry]
            for other in range(starts[middle], starts[middle + 1]):
                sums[indices[other]] += weight * data[other]
        for place in range(columns.shape[1]):
            if columns[row, place] >= 0:
                found[row, place] = sums[columns[row, place]]
    return found
