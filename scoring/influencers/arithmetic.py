"""Array arithmetic in which unknown (NaN) is never zero. NumPy only, so that `rank` starts quickly."""

from collections.abc import Mapping
from typing import Any

import numpy as np

# Standard deviations on each side of an 80% interval.
INTERVAL_WIDTH = 1.2816


def ratio(top: Any, bottom: Any, otherwise: float = np.nan) -> np.ndarray:
    top, bottom = np.broadcast_arrays(np.asarray(top, float), np.asarray(bottom, float))
    return np.divide(top, bottom, out=np.full(top.shape, otherwise, float), where=bottom > 0)


def weighted_mean(parts: Any, weights: Mapping[str, float]) -> np.ndarray:
    """The mean of the named columns of `parts`. One that is unknown drops out, and the rest are reweighed."""
    values = np.column_stack([np.asarray(parts[name], float) for name in weights])
    shares = np.fromiter(weights.values(), float)
    return ratio((np.nan_to_num(values) * shares).sum(axis=1), (~np.isnan(values) * shares).sum(axis=1))


def group_means(
    values: Any, groups: Any, count: int = 0, prior: float = 0, toward: float = 0, weights: Any = 1
) -> np.ndarray:
    """Each group's mean of its known values, as if it also had `prior` values equal to `toward`."""
    values = np.asarray(values, float)
    totals = np.bincount(groups, np.nan_to_num(values) * weights, count)
    return ratio(totals + prior * toward, np.bincount(groups, ~np.isnan(values) * weights, count) + prior)


def known_mean(values: np.ndarray, otherwise: float = np.nan) -> float:
    known = values[~np.isnan(values)]
    return float(known.mean()) if len(known) else otherwise


def fair_weights(values: np.ndarray, weights: np.ndarray | None) -> np.ndarray:
    """Zero for an unknown value. Where no known value has any weight, they all count once."""
    is_known = ~np.isnan(values)
    return is_known * (weights if weights is not None and weights[is_known].any() else 1.0)


def highest(values: np.ndarray, count: int | None, ties: np.ndarray) -> np.ndarray:
    """The positions of the `count` highest values, highest first. Of equal ones, the lower `ties` lead."""
    kept = np.arange(len(values))
    if count is not None and len(values) > count:
        kept = kept[values >= np.partition(values, -count)[-count]]
    return kept[np.lexsort((ties[kept], -values[kept]))][:count]


def group_starts(sorted_groups: Any, count: int) -> np.ndarray:
    """Group `g` is rows `starts[g] : starts[g + 1]`."""
    return np.searchsorted(sorted_groups, np.arange(count + 1))


def gather(starts: np.ndarray, groups: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """The rows of some groups, end to end, and how many each group has."""
    first = starts[groups]
    sizes = starts[groups + 1] - first
    return np.arange(sizes.sum()) + (first - sizes.cumsum() + sizes).repeat(sizes), sizes


def places_in_groups(groups: np.ndarray) -> np.ndarray:
    """0, 1, 2... along each run of the sorted `groups`."""
    return np.arange(len(groups)) - np.searchsorted(groups, groups)
