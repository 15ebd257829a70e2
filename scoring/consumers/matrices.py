"""Sparse matrices: building them, and parts of a product whose whole would not fit in memory.

The two compiled loops are kept for speed. On 200,000 reviews, sparse_dot_topn in place of `_top` and SciPy's
product in place of `_chosen` each add more than a second to a refresh.
"""

import numba
import numpy as np
from scipy import sparse

Parts = tuple[np.ndarray, np.ndarray, np.ndarray]


def top_products(
    left: sparse.csr_array, right: sparse.csr_array, count: int, excluded: sparse.csr_array | None = None
) -> sparse.csr_array:
    """The `count` greatest positive entries in each row of `left @ right`, apart from those in `excluded`."""
    shape = left.shape[0], right.shape[1]
    excluded = sparse.csr_array(shape) if excluded is None else excluded
    count = max(min(count, shape[1]), 1)
    columns, values = _top(_parts(left), _parts(right), _parts(excluded), shape[1], count)
    is_found = columns >= 0
    starts = np.concatenate([[0], np.cumsum(is_found.sum(axis=1))]).astype(np.int32)
    return sparse.csr_array((values[is_found], columns[is_found], starts), shape)


def pruned(
    matrix: sparse.csr_array, count: int, excluded: sparse.csr_array | None = None
) -> sparse.csr_array:
    """The `count` greatest positive entries in each row."""
    return top_products(matrix, identity(matrix.shape[1]), count, excluded)


def chosen_products(left: sparse.csr_array, right: sparse.csr_array, columns: np.ndarray) -> np.ndarray:
    """`(left @ right)[row, columns[row]]` for every row. Column -1 gives zero."""
    return _chosen(_parts(left), _parts(right), columns.astype(np.int32, copy=False), right.shape[1])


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


def _parts(matrix: sparse.csr_array) -> Parts:
    # One set of types means one compilation; unsigned indices spare Numba its test for negative ones.
    return (
        matrix.indptr.astype(np.int32, copy=False).view(np.uint32),
        matrix.indices.astype(np.int32, copy=False).view(np.uint32),
        matrix.data.astype(np.float32, copy=False),
    )


@numba.njit(cache=True, nogil=True)
def _top(left: Parts, right: Parts, excluded: Parts, width: int, count: int) -> tuple[np.ndarray, np.ndarray]:
    row_count = len(left[0]) - 1
    columns = np.full((row_count, count), -1, np.int32)
    values = np.zeros((row_count, count), np.float32)
    sums, last_row = np.zeros(width, np.float32), np.full(width, -1, np.int32)
    touched = np.empty(width + 1, np.uint32)
    starts, indices, data = right
    for row in range(row_count):
        touched_count = 0
        for entry in range(left[0][row], left[0][row + 1]):
            middle, weight = left[1][entry], left[2][entry]
            for other in range(starts[middle], starts[middle + 1]):
                column = indices[other]
                touched[touched_count] = column
                touched_count += last_row[column] != row
                last_row[column] = row
                sums[column] += weight * data[other]
        for entry in range(excluded[0][row], excluded[0][row + 1]):
            sums[excluded[1][entry]] = 0
        best, best_columns, least, filled = values[row], columns[row], np.float32(0), 0
        for index in range(touched_count):
            column = touched[index]
            value = sums[column]
            sums[column] = 0
            if value > least:
                place = min(filled, count - 1)
                while place > 0 and best[place - 1] < value:
                    best[place], best_columns[place] = best[place - 1], best_columns[place - 1]
                    place -= 1
                best[place], best_columns[place] = value, column
                filled += 1
                least = best[count - 1]
    return columns, values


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
