"""How surely a word names goods, as 파우치 does and 세탁 does not, or a place. NumPy only."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np

WEIGHTS = Path(__file__).parent / "weights" / "word_kinds.npz"
KINDS = ("goods", "place")


@dataclass(frozen=True, eq=False)
class WordKinds:
    ids: np.ndarray
    """Ascending. A word that is plainly of neither kind is left out."""
    percents: np.ndarray
    """`KINDS` by `ids`."""

    def goods(self, ids: Any) -> np.ndarray:
        return self._chances("goods", ids)

    def place(self, ids: Any) -> np.ndarray:
        return self._chances("place", ids)

    def _chances(self, kind: str, ids: Any) -> np.ndarray:
        ids = np.asarray(ids, np.uint32)
        rows = np.searchsorted(self.ids, ids).clip(max=len(self.ids) - 1)
        return (self.ids[rows] == ids) * self.percents[KINDS.index(kind), rows] / np.float32(100)


@cache
def word_kinds() -> WordKinds:
    with np.load(WEIGHTS) as arrays:
        return WordKinds(**arrays)
