"""A small network that scores candidates, which then compete with each other and with "no brand"."""

from typing import NamedTuple

import numpy as np


class Network(NamedTuple):
    hidden: np.ndarray
    bias: np.ndarray
    output: np.ndarray
    offset: np.ndarray

    def scores(self, evidence: np.ndarray) -> np.ndarray:
        return np.maximum(evidence @ self.hidden + self.bias, 0) @ self.output + self.offset


def chances(scores: np.ndarray, posts: np.ndarray) -> np.ndarray:
    """A post's chances leave the rest of one to its having no brand."""
    odds = np.exp(scores.astype(float).clip(max=50))
    return odds / (1 + np.bincount(posts, odds)[posts])
