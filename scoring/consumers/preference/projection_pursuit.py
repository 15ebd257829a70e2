"""Projection pursuit regression (Friedman and Stuetzle 1981), tuned by differential evolution."""

from dataclasses import dataclass
from typing import NamedTuple, Self

import numpy as np
from numpy.polynomial.hermite_e import hermeval, hermevander
from scipy.optimize import differential_evolution

DEGREE = 3
MOST_TERMS = 3
GENERATIONS = 30
# A cubic runs wild beyond the data.
WIDEST_PROJECTION = 3.5


class Ridge(NamedTuple):
    """One term: a Hermite polynomial of one projection."""

    direction: np.ndarray
    coefficients: np.ndarray

    def __call__(self, standardised: np.ndarray) -> np.ndarray:
        return hermeval(_bounded(standardised @ self.direction), self.coefficients)


@dataclass(frozen=True)
class ProjectionPursuit:
    means: np.ndarray
    spreads: np.ndarray
    intercept: float
    ridges: list[Ridge]

    @classmethod
    def fit(cls, features: np.ndarray, targets: np.ndarray) -> Self:
        """Add terms while they lower the error on a fifth of the rows, which is held out."""
        means, spreads = features.mean(axis=0), features.std(axis=0)
        spreads[spreads == 0] = np.inf
        standardised, residuals = (features - means) / spreads, targets - targets.mean()
        is_held = np.arange(len(targets)) % 5 == 4
        ridges: list[Ridge] = []
        while len(ridges) < MOST_TERMS:
            ridge = _best_ridge(standardised[~is_held], residuals[~is_held])
            left = residuals - ridge(standardised)
            if np.sum(left[is_held] ** 2) >= np.sum(residuals[is_held] ** 2):
                break
            ridges.append(ridge)
            residuals = left
        return cls(means, spreads, float(targets.mean()), ridges)

    def predict(self, features: np.ndarray) -> np.ndarray:
        standardised = (features - self.means) / self.spreads
        return sum((ridge(standardised) for ridge in self.ridges), np.full(len(features), self.intercept))


def _best_ridge(features: np.ndarray, targets: np.ndarray) -> Ridge:
    def smooth(directions: np.ndarray) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        """For each column: the direction scaled to unit spread, its coefficients and its squared error."""
        projections = directions.T @ features.T
        scales = projections.std(axis=1, keepdims=True) + 1e-9
        basis = hermevander(_bounded(projections / scales), DEGREE)
        moments = targets @ basis
        gram = basis.transpose(0, 2, 1) @ basis + 1e-3 * np.eye(DEGREE + 1)
        coefficients = np.linalg.solve(gram, moments[..., None])[..., 0]
        return directions.T / scales, coefficients, targets @ targets - (coefficients * moments).sum(axis=1)

    # One member starts at the least-squares direction, so the search ends no worse than a straight line.
    linear = np.linalg.solve(features.T @ features + 10 * np.eye(features.shape[1]), features.T @ targets)
    found = differential_evolution(
        lambda directions: smooth(directions)[2],
        [(-1, 1)] * features.shape[1],
        strategy="rand1bin",
        maxiter=GENERATIONS,
        popsize=max(3, 40 // features.shape[1]),
        mutation=0.6,
        recombination=0.9,
        tol=1e-4,
        x0=0.99 * linear / (np.abs(linear).max() + 1e-12),
        polish=False,
        vectorized=True,
        updating="deferred",
        rng=0,
    )
    directions, coefficients, _ = smooth(found.x[:, None])
    return Ridge(directions[0], coefficients[0])


def _bounded(projections: np.ndarray) -> np.ndarray:
    return np.clip(projections, -WIDEST_PROJECTION, WIDEST_PROJECTION)
