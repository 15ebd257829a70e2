"""A measured figure with its bootstrap interval."""

from collections.abc import Callable
from typing import Any

import numpy as np
from scipy.stats import rankdata

from scoring.influencers.arithmetic import gather, group_starts, ratio

Figure = dict[str, Any]

RESAMPLES = 400
FEWEST_CASES = 5
SEED = 0


def figure(
    test: str, model: str, measure: str, statistic: Callable[..., Any], *columns: Any, groups: Any = None
) -> Figure:
    """`statistic(*columns)` and its 95% interval. Cases of one group are resampled together."""
    cases = [np.asarray(column) for column in columns]
    count = len(cases[0])
    row: Figure = {"test": test, "model": model, "measure": measure, "value": None, "low": None, "high": None}
    if count < FEWEST_CASES:
        return row | {"count": count, "note": "too few cases"}
    names, members = np.unique(np.arange(count) if groups is None else groups, return_inverse=True)
    order = np.argsort(members, kind="stable")
    starts, random = group_starts(members[order], len(names)), np.random.default_rng(SEED)
    samples = (
        order[gather(starts, random.integers(len(names), size=len(names)))[0]] for _ in range(RESAMPLES)
    )
    values = np.array([statistic(*(column[rows] for column in cases)) for rows in samples], float)
    value = float(statistic(*cases))
    if np.isnan(value):
        return row | {"count": count, "note": "the values do not vary"}
    low, high = np.nanpercentile(values, [2.5, 97.5]).round(4).tolist()
    return row | {"value": round(value, 4), "low": low, "high": high, "count": count, "note": None}


def spearman(first: np.ndarray, second: np.ndarray) -> float:
    left, right = (rankdata(values) - (len(values) + 1) / 2 for values in (first, second))
    return float(ratio((left * right).sum(), np.sqrt((left**2).sum() * (right**2).sum())))


def root_mean(squares: np.ndarray) -> float:
    return float(np.sqrt(squares.mean()))


def ratio_of_sums(top: np.ndarray, bottom: np.ndarray) -> float:
    return float(ratio(top.sum(), bottom.sum()))
