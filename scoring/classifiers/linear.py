"""Logistic regression on hashed n-grams, each scaled by how much naive Bayes thinks it tells."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse
from scipy.special import expit

from scoring.classifiers.ngrams import Orders, ngram_blocks, ngram_matrix
from scoring.classifiers.storage import Arrays, dequantised, quantised
from scoring.text.morphemes import Tokens


@dataclass(frozen=True)
class NgramModel:
    """`texts` may be None where `orders` has only token streams, and `tokens` where it has none."""

    orders: Orders
    weights: np.ndarray
    bias: float = 0.0

    @classmethod
    def blank(cls, orders: Orders, bits: int = 20) -> Self:
        return cls(orders, np.zeros(1 << bits, np.float32))

    @classmethod
    def from_arrays(cls, arrays: Arrays, name: str = "ngram") -> Self:
        orders = json.loads(str(arrays[f"{name}_orders"]))
        return cls(orders, dequantised(arrays, f"{name}_weights"), float(arrays[f"{name}_bias"]))

    def to_arrays(self, name: str = "ngram") -> Arrays:
        settings = {f"{name}_orders": np.array(json.dumps(self.orders)), f"{name}_bias": np.array(self.bias)}
        return settings | quantised(f"{name}_weights", self.weights)

    @property
    def bits(self) -> int:
        return len(self.weights).bit_length() - 1

    def features(
        self, texts: Sequence[str] | None, tokens: Tokens | None, starts: np.ndarray | None = None
    ) -> sparse.csr_array:
        """Rows of length one, to fit on. `starts` divides the tokens otherwise than into texts."""
        matrix = ngram_matrix(self.orders, self.bits, texts, tokens, starts)
        matrix.data = np.repeat(_row_scales(matrix), np.diff(matrix.indptr))
        return matrix

    def logits(
        self, texts: Sequence[str] | None, tokens: Tokens | None, starts: np.ndarray | None = None
    ) -> np.ndarray:
        return joint_logits([self], texts, tokens, starts)[0]

    def scaled(self, slope: float, shift: float = 0.0) -> Self:
        return replace(self, weights=self.weights * np.float32(slope), bias=self.bias * slope + shift)

    def fitted(
        self,
        features: sparse.csr_array,
        targets: np.ndarray,
        *,
        strength: float = 10.0,
        bayes: float = 0.5,
        fewest_texts: int = 2,
        importance: np.ndarray | None = None,
        other_logits: np.ndarray | float = 0.0,
        steps: int = 100,
    ) -> Self:
        """This model moved towards `targets`, which are labels or a teacher's probabilities.

        The penalty is on the move, so a few examples adjust a trained model and do not replace it.
        `strength` is scikit-learn's C. `bayes` is the power of the naive Bayes ratio, 0 for plain regression.
        `other_logits` is what a partner model adds to each example.
        """
        from scipy.optimize import minimize

        targets = np.asarray(targets, np.float32)
        importance = np.ones_like(targets) if importance is None else importance.astype(np.float32)
        start = features @ self.weights + np.float32(self.bias) + np.float32(other_logits)
        columns = np.flatnonzero(np.bincount(features.indices, minlength=len(self.weights)) >= fewest_texts)
        used = features[:, columns]
        scales = _bayes_ratios(used, targets) ** np.float32(bayes)

        # scikit-learn's regression takes neither soft targets nor a starting model.
        def loss_and_slope(move: np.ndarray) -> tuple[float, np.ndarray]:
            logits = start + used @ (move[:-1].astype(np.float32) * scales) + np.float32(move[-1] / 10)
            errors = importance * (expit(logits) - targets)
            loss = np.sum(importance * (np.logaddexp(0, logits) - targets * logits), dtype=np.float64)
            slope = np.append((used.T @ errors) * scales, errors.sum() / 10)
            return loss + move @ move / (2 * strength), slope + move / strength

        options = {"maxiter": steps, "maxcor": 5, "ftol": 1e-5}
        move = minimize(
            loss_and_slope, np.zeros(len(columns) + 1), jac=True, method="L-BFGS-B", options=options
        ).x
        weights = self.weights.copy()
        weights[columns] += move[:-1] * scales
        return replace(self, weights=weights, bias=self.bias + float(move[-1] / 10))


def joint_logits(
    models: Sequence[NgramModel],
    texts: Sequence[str] | None,
    tokens: Tokens | None,
    starts: np.ndarray | None = None,
) -> np.ndarray:
    """A row for each model. They all read the same n-grams, which are found once."""
    sums = [np.zeros((len(models), 0))]
    for block in ngram_blocks(models[0].orders, models[0].bits, texts, tokens, starts):
        sums.append(np.array([block @ model.weights for model in models]) * _row_scales(block))
    return np.hstack(sums) + [[model.bias] for model in models]


def _row_scales(matrix: sparse.csr_array) -> np.ndarray:
    return np.maximum(np.diff(matrix.indptr), 1).astype(np.float32) ** np.float32(-0.5)


def _bayes_ratios(features: sparse.csr_array, targets: np.ndarray) -> np.ndarray:
    """How unevenly each n-gram falls on the two labels: the size of its smoothed log-count ratio."""
    presence = sparse.csr_array(
        (np.ones_like(features.data), features.indices, features.indptr), features.shape
    )
    first, second = presence.T @ targets + 1, presence.T @ (1 - targets) + 1
    return np.abs(np.log(first / first.sum() * second.sum() / second)).astype(np.float32)
