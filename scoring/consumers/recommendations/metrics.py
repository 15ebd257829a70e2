"""How good predicted stars and ranked lists are, and which method wins."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

import numpy as np
from scipy import sparse

from scoring.classifiers.measures import score
from scoring.consumers.matrices import row_of_entry, values_at, with_values

MOST_DIVERSITY_LISTS = 300


class Trial(NamedTuple):
    """One measure of one method, over `count` held-out cases."""

    task: str
    method: str
    measure: str
    value: float
    count: int  # type: ignore[assignment]


def rating_trials(
    task: str, method: str, actual: np.ndarray, predicted: np.ndarray, positive_from: float | None = None
) -> list[Trial]:
    errors = predicted - actual
    values = {"MAE": np.abs(errors).mean(), "RMSE": np.sqrt(np.mean(errors**2))}
    if positive_from is not None:
        values["ROC AUC"] = score("auc", actual >= positive_from, predicted)
    return trials_of(task, method, values, len(actual))


def trials_of(task: str, method: str, values: dict[str, float | None], count: int) -> list[Trial]:
    """Without the measures that are undefined."""
    return [
        Trial(task, method, name, round(float(value), 4), count)
        for name, value in values.items()
        if value is not None
    ]


def list_measures(lists: np.ndarray, chosen: np.ndarray, owned: sparse.csr_array) -> dict[str, float | None]:
    """Of each user's list, the item that they then chose, and all users by the items that they had before."""
    shown, hits = lists[lists >= 0], lists == chosen[:, None]
    measures: dict[str, float | None] = {f"hit rate@{lists.shape[1]}": hits.any(axis=1).mean()}
    if not len(shown):
        return measures
    popularity = np.bincount(owned.indices, minlength=owned.shape[1])
    return measures | {
        f"NDCG@{lists.shape[1]}": (hits / np.log2(np.arange(lists.shape[1]) + 2)).sum(axis=1).mean(),
        "satisfaction": hits.sum() / len(shown),
        "coverage": len(np.unique(shown)) / owned.shape[1],
        "diversity": _diversity(lists[:: max(len(lists) // MOST_DIVERSITY_LISTS, 1)], owned),
        "novelty": -np.log2(np.maximum(popularity[shown], 1) / owned.shape[0]).mean(),
    }


def _diversity(lists: np.ndarray, owned: sparse.csr_array) -> float | None:
    """One less the mean cosine of two items in a list. Undefined where no list has two."""
    holders = owned.T.tocsr()
    units = with_values(holders, np.diff(holders.indptr)[row_of_entry(holders)] ** -0.5)
    pairs = lists[:, list(combinations(range(lists.shape[1]), 2))].reshape(-1, 2)
    pairs, counts = np.unique(pairs[(pairs >= 0).all(axis=1)], axis=0, return_counts=True)
    if not len(pairs):
        return None
    items, places = np.unique(pairs, return_inverse=True)
    cosines = values_at(units[items] @ units[items].T, *places.reshape(-1, 2).T)
    return 1 - float(np.average(cosines, weights=counts))


def winner(trials: Sequence[Trial], measure: str, choices: Sequence[str]) -> str:
    """Of equals, and where nothing was tried, the first of `choices`. RMSE wins by being low."""
    sign = -1 if measure == "RMSE" else 1
    values = {trial.method: sign * trial.value for trial in trials if trial.measure == measure}
    return max(choices, key=lambda method: values.get(method, -np.inf))
