"""The shipped word vectors. Words are known only by `term_id`, so the file holds no name. NumPy only."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import numpy as np

WEIGHTS = Path(__file__).parent / "weights" / "words.npz"
# A vector of length one is stored as bytes, times this.
BYTE_SCALE = 300


@dataclass(frozen=True, eq=False)
class WordVectors:
    ids: np.ndarray
    """Ascending."""
    directions: np.ndarray
    """As bytes."""
    weights: np.ndarray
    """How much each word says of a subject: about 1 for a thing's name, a fifth of that for 사람."""
    is_common: np.ndarray
    """Enough bloggers use it for its direction to be trusted as another word's neighbour."""
    version: np.ndarray

    def rows(self, ids: Any) -> np.ndarray:
        """Each id's row, or -1."""
        ids = np.asarray(ids, np.uint32)
        places = np.searchsorted(self.ids, ids).clip(max=len(self.ids) - 1)
        return np.where(self.ids[places] == ids, places, -1)

    def knows_well(self, term: int) -> bool:
        [row] = self.rows([term])
        return bool(row >= 0 and self.is_common[row])

    def of_terms(self, ids: Any) -> np.ndarray:
        """A row for each id, as long as the word's weight. An unknown word's is zero."""
        rows = self.rows(ids)
        return from_bytes(self.directions[rows]) * (self.weights[rows] * (rows >= 0))[:, None]

    def of_counts(self, counts: Any, ids: np.ndarray) -> np.ndarray:
        """Texts as rows of length one, from a sparse matrix of how often each has each of `ids`."""
        known = np.flatnonzero(self.rows(ids) >= 0)
        return unit(counts[:, known].astype(np.float32).sqrt() @ self.of_terms(ids[known]))

    def near(self, vectors: np.ndarray, count: int) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """For each row, the ids of the nearest common words, nearest first, and their cosines."""
        ids, directions = self._common
        for cosines in (unit(vectors) @ directions.T).round(4):
            best = np.argpartition(-cosines, count)[:count]
            best = best[np.lexsort((ids[best], -cosines[best]))]
            yield ids[best], cosines[best]

    @cached_property
    def _common(self) -> tuple[np.ndarray, np.ndarray]:
        return self.ids[self.is_common], from_bytes(self.directions[self.is_common])


@cache
def word_vectors(path: Path = WEIGHTS) -> WordVectors:
    with np.load(path) as arrays:
        return WordVectors(**arrays)


def unit(vectors: np.ndarray) -> np.ndarray:
    """Of length one along the last axis. Zero stays zero."""
    return vectors / np.sqrt(np.square(vectors).sum(axis=-1, keepdims=True)).clip(1e-9)


def to_bytes(vectors: np.ndarray) -> np.ndarray:
    return (vectors * BYTE_SCALE).round().clip(-127, 127).astype(np.int8)


def from_bytes(stored: np.ndarray) -> np.ndarray:
    return stored * np.float32(1 / BYTE_SCALE)
