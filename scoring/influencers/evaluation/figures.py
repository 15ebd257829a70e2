"""A measured figure with its bootstrap interval."""

import warnings
from collections.abc import Callable
from typing import Any, TypedDict

import numpy as np
from scipy import stats

from scoring.influencers.arithmetic import ratio
from scoring.notes import Note

RESAMPLES = 400
FEWEST_CASES = 5
SEED = 0


class Figure(TypedDict):
    test: Note
    model: Note
    measure: Note
    value: float | None
    low: float | None
    high: float | None
    count: int
    note: Note | None


def figure(
    test: Note, model: str, measure: str, statistic: Callable[..., Any], *columns: Any, groups: Any = None
) -> Figure:
    """`statistic(*columns)` and its 95% interval. Cases of one group are resampled together."""
    cases = [np.asarray(column) for column in columns]
    count = len(cases[0])
    row = Figure(
        test=test,
        model=Note(f"ranking.evaluation.model.{model}"),
        measure=Note(f"ranking.evaluation.measure.{measure}"),
        value=None,
        low=None,
        high=None,
        count=count,
        note=None,
    )
    names, members = np.unique(np.arange(count) if groups is None else groups, return_inverse=True)
    if count < FEWEST_CASES or len(names) < 2:
        return {**row, "note": Note("ranking.evaluation.too_few")}

    def of_groups(drawn: np.ndarray) -> float:
        copies = np.bincount(drawn, minlength=len(names))[members]
        return statistic(*(column.repeat(copies) for column in cases))

    # A resample whose values do not vary has no correlation, and is left out of the interval.
    with warnings.catch_warnings(action="ignore", category=stats.DegenerateDataWarning):
        if np.isnan(value := float(statistic(*cases))):
            return {**row, "note": Note("ranking.evaluation.constant")}
        resampled = stats.bootstrap(
            (np.arange(len(names)),), of_groups, n_resamples=RESAMPLES, method="percentile", rng=SEED
        )
    low, high = np.nanpercentile(resampled.bootstrap_distribution, [2.5, 97.5]).round(4).tolist()
    return {**row, "value": round(value, 4), "low": low, "high": high}


def spearman(first: np.ndarray, second: np.ndarray) -> float:
    return float(stats.spearmanr(first, second).statistic)


def root_mean(squares: np.ndarray) -> float:
    return float(np.sqrt(squares.mean()))


def ratio_of_sums(top: np.ndarray, bottom: np.ndarray) -> float:
    return float(ratio(top.sum(), bottom.sum()))
