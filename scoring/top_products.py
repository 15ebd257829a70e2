"""The greatest entries of a sparse product whose whole would not fit in memory.

sparse_dot_topn does the same, more slowly, and has no wheel for Linux on ARM.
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
    columns, values = _top(parts_of(left), parts_of(right), parts_of(excluded), shape[1], count)
    is_found = columns >= 0
    starts = np.concatenate([[0], np.cumsum(is_found.sum(axis=1))]).astype(np.int32)
    return sparse.csr_array((values[is_found], columns[is_found], starts), shape)


def parts_of(matrix: sparse.csr_array) -> Parts:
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
