"""Posts and products as TF-IDF vectors."""

from collections.abc import Iterable, Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import places_in_groups, ratio
from scoring.influencers.facts import Counts
from scoring.text.terms import PACKED_TERM

# SciPy and NumPy copy small counts into wider types, so work on all posts goes a block at a time.
ROWS_PER_BLOCK = 50_000


def unpack_counts(batches: Iterable[list[bytes]]) -> Counts:
    """Packed texts, read a batch at a time so that the bytes of all of them are never held at once."""
    known = pd.Index([], dtype=np.uint32)
    # These grow in place. Joining a list of parts would take the room of the whole twice.
    counts, columns, lengths = bytearray(), bytearray(), [0]
    for batch in batches:
        packed = np.frombuffer(b"".join(batch), PACKED_TERM)
        codes, ids = pd.factorize(np.ascontiguousarray(packed["term"]))
        known = known.append(pd.Index(ids[known.get_indexer(ids) < 0]))
        columns += known.get_indexer(ids).astype(np.int32)[codes].data
        counts += packed["count"].tobytes()
        lengths += [len(text) // PACKED_TERM.itemsize for text in batch]
    ids = np.sort(known.to_numpy())
    in_order = np.searchsorted(ids, known.to_numpy()).astype(np.int32)
    places = np.frombuffer(columns, np.int32)
    for part in np.array_split(places, len(lengths) // ROWS_PER_BLOCK + 1):
        part[:] = in_order[part]
    starts = np.cumsum(lengths)
    starts = starts.astype(np.int32) if starts[-1] < 2**31 else starts
    parts = np.frombuffer(counts, np.uint16), places, starts
    return Counts(sparse.csr_array(parts, shape=(len(lengths) - 1, len(ids))), ids)


class Tfidf:
    """Posts as rows of length one, with the logarithm of each count.

    Rows are worked out when they are asked for: all of them would take twice the room of the counts.
    """

    def __init__(self, counts: sparse.csr_array) -> None:
        self.shape, self.counts = counts.shape, counts
        read = np.count_nonzero(np.diff(counts.indptr))
        self._idf = np.log((read + 2) / (posts_with_each(counts) + 1)).astype(np.float32)

    def __getitem__(self, posts: np.ndarray) -> sparse.csr_array:
        return self.of(self.counts[posts])

    def of(self, counts: sparse.csr_array) -> sparse.csr_array:
        weights, sizes = np.log(counts.data, dtype=np.float32), np.diff(counts.indptr)
        weights += 1
        weights *= self._idf.take(counts.indices)
        lengths = np.sqrt(np.add.reduceat(weights * weights, counts.indptr[:-1][sizes > 0]))
        weights /= lengths.repeat(sizes[sizes > 0])
        return sparse.csr_array((weights, counts.indices, counts.indptr), counts.shape)


def in_blocks(matrix: sparse.csr_array | Tfidf) -> Iterator[tuple[slice, sparse.csr_array]]:
    """Some rows at a time, with their places. There is always at least one block."""
    if isinstance(matrix, Tfidf):
        yield from ((rows, matrix.of(block)) for rows, block in in_blocks(matrix.counts))
        return
    for first in range(0, max(matrix.shape[0], 1), ROWS_PER_BLOCK):
        starts = matrix.indptr[first : first + ROWS_PER_BLOCK + 1]
        span, count = slice(starts[0], starts[-1]), len(starts) - 1
        parts = matrix.data[span], matrix.indices[span], starts - starts[0]
        yield slice(first, first + count), sparse.csr_array(parts, (count, matrix.shape[1]))


def posts_with_each(counts: sparse.csr_array) -> np.ndarray:
    """For each term."""
    posts_with = np.zeros(counts.shape[1])
    for _, block in in_blocks(counts):
        posts_with += np.bincount(block.indices, minlength=counts.shape[1])
    return posts_with


def weighted_sum(vectors: sparse.csr_array | Tfidf, weights: Any) -> np.ndarray:
    """Of the rows. Several lists of weights give as many sums."""
    weights = np.asarray(weights, np.float32).T
    return np.sum([block.T @ weights[rows] for rows, block in in_blocks(vectors)], axis=0).T


def row_products(vectors: sparse.csr_array | Tfidf, others: np.ndarray) -> np.ndarray:
    """Of each row with one vector, or with each of several."""
    return np.concatenate([block @ others.T for _, block in in_blocks(vectors)]).T


def unit(vector: np.ndarray) -> np.ndarray:
    # Not np.linalg.norm, whose last digits depend on how many threads BLAS has.
    length = np.sqrt(np.square(vector).sum())
    return vector / length if length else vector


def unit_rows(matrix: sparse.csr_array) -> sparse.csr_array:
    lengths = np.sqrt(matrix.multiply(matrix).sum(axis=1))
    return sparse.csr_array(sparse.diags_array(ratio(1, lengths, 0).astype(matrix.dtype)) @ matrix)


def largest_products(left: Any, right: Any, count: int, least: float = 0) -> sparse.csr_array:
    """The `count` largest values in each row of `left @ right`, without ever holding the others."""
    if not left.nnz or not right.nnz:
        return sparse.csr_array((left.shape[0], right.shape[1]))
    from scoring.top_products import top_products  # Numba is slow to import, and pages never get here.

    largest = top_products(sparse.csr_array(left), sparse.csr_array(right), count)
    largest.data[largest.data <= least] = 0
    largest.eliminate_zeros()
    return largest


def largest_in_rows(matrix: Any, count: int, *, off_diagonal: bool = False) -> sparse.csr_array:
    """Each row's `count` largest positive values. Of equal ones, the first columns stay."""
    cells = sparse.coo_array(matrix)
    is_wanted = (cells.data > 0) & ((cells.row != cells.col) | (not off_diagonal))
    rows, columns, values = cells.row[is_wanted], cells.col[is_wanted], cells.data[is_wanted]
    order = np.lexsort((columns, -values.round(9), rows))
    kept = order[places_in_groups(rows[order]) < count]
    return sparse.csr_array((values[kept], (rows[kept], columns[kept])), cells.shape)
