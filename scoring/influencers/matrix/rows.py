"""Sparse rows as a run stores them, and sums over the bloggers that some rows name.

A product of SciPy's has a value for every blogger, which costs seconds once there are thousands of products.
"""

from typing import NamedTuple

import numpy as np

from scoring.influencers.arithmetic import gather


class Cells(NamedTuple):
    """The cells of some rows end to end, and how many each row has."""

    columns: np.ndarray
    values: np.ndarray
    sizes: np.ndarray

    def for_each(self, by_row: np.ndarray) -> np.ndarray:
        """Each row's value, for each of its cells."""
        return by_row.repeat(self.sizes, axis=-1)


class Rows(NamedTuple):
    """A sparse matrix: row `r` has `values` at `columns`, from `starts[r]` to `starts[r + 1]`."""

    starts: np.ndarray
    columns: np.ndarray
    values: np.ndarray

    def row(self, row: int) -> tuple[np.ndarray, np.ndarray]:
        span = slice(0) if row < 0 else slice(self.starts[row], self.starts[row + 1])
        return self.columns[span], self.values[..., span]

    def values_at(self, row: int, columns: np.ndarray) -> np.ndarray:
        return values_at(columns, *self.row(row))

    def rows(self, rows: np.ndarray) -> Cells:
        places, sizes = gather(self.starts, rows)
        return Cells(self.columns.take(places), self.values.take(places, axis=-1), sizes)

    def among(self, columns: np.ndarray) -> "Rows":
        kept = np.flatnonzero(np.isin(self.columns, columns))
        return Rows(np.searchsorted(kept, self.starts), self.columns[kept], self.values[..., kept])


class Slots:
    """Numbers the bloggers that some lists name, without sorting them."""

    def __init__(self, population: int, *lists: np.ndarray) -> None:
        named = np.concatenate(lists)
        self._slot = np.empty(population, np.intp)
        order = np.arange(len(named))
        self._slot[named] = order
        self.bloggers = named[self._slot[named] == order]
        self._slot[self.bloggers] = order[: len(self.bloggers)]

    def of(self, bloggers: np.ndarray) -> np.ndarray:
        return self._slot[bloggers]

    def sums(self, slots: np.ndarray, values: np.ndarray) -> np.ndarray:
        return np.bincount(slots, values, len(self.bloggers))


def values_at(wanted: np.ndarray, columns: np.ndarray, values: np.ndarray) -> np.ndarray:
    """Of one row, whose `columns` ascend. Zero where it has no cell."""
    if not len(columns):
        return np.zeros(len(wanted), int)
    places = np.searchsorted(columns, wanted).clip(0, len(columns) - 1)
    return np.where(columns[places] == wanted, values[places], 0)
