"""Bringing a measure to 0-1 within each product. Unknown stays unknown, and all equal gives one half."""

from typing import Protocol

import numpy as np
import pandas as pd
from scipy.special import expit

from scoring.influencers.arithmetic import fair_weights, group_means, ratio

Weights = np.ndarray | None


class Scale(Protocol):
    """`weights` say how many values each stands for. The paper's scales ignore them."""

    def __call__(
        self, values: np.ndarray, products: np.ndarray, /, weights: Weights = None
    ) -> np.ndarray: ...


# A product's own average counts in full once it has many more posts than this.
PRIOR_POSTS = 30
FARTHEST_DEVIATIONS = 4
STEEPNESS = 1.3


def min_max(values: np.ndarray, products: np.ndarray, weights: Weights = None) -> np.ndarray:
    grouped = pd.Series(values).groupby(products)
    low, high = grouped.transform("min"), grouped.transform("max")
    return np.where(np.isnan(values), np.nan, ratio(values - low, high - low, 0.5))


def ranks(values: np.ndarray, products: np.ndarray, weights: Weights = None) -> np.ndarray:
    grouped = pd.Series(values).groupby(products)
    return np.where(np.isnan(values), np.nan, ratio(grouped.rank() - 1, grouped.transform("count") - 1, 0.5))


def standardised(values: np.ndarray, products: np.ndarray) -> np.ndarray:
    deviations = values - group_means(values, products)[products]
    spreads = np.sqrt(group_means(deviations**2, products))[products]
    return np.where(np.isnan(values), np.nan, ratio(deviations, spreads.round(12), 0))


def robust(values: np.ndarray, products: np.ndarray, weights: Weights = None) -> np.ndarray:
    """An S-curve around the product's average. No outlier moves the curve much, and no value saturates it."""
    return on_curve_of(values, products, values, weights)


def on_curve_of(
    values: np.ndarray, products: np.ndarray, placed: np.ndarray, weights: Weights = None
) -> np.ndarray:
    """Where others would stand on the `robust` curve of `values`, row for row."""
    weights = fair_weights(values, weights)
    known = values[weights > 0]
    if not len(known) or np.ptp(known) < 1e-12:
        return np.where(np.isnan(placed), np.nan, 0.5)
    middle = np.median(known)
    reach = FARTHEST_DEVIATIONS * 1.25 * np.abs(known - middle).mean()
    tamed = np.clip(values, middle - reach, middle + reach)
    mean = np.average(np.nan_to_num(tamed), weights=weights)
    spread = np.sqrt(np.average(np.nan_to_num(tamed - mean) ** 2, weights=weights))
    centres = group_means(tamed, products, prior=PRIOR_POSTS, toward=mean, weights=weights)
    return expit(STEEPNESS * (placed - centres[products]) / spread)


def robust_counts(counts: np.ndarray, products: np.ndarray, weights: Weights = None) -> np.ndarray:
    return robust(np.log1p(np.maximum(counts, 0)), products, weights)
