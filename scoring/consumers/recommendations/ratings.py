"""The stars that a user would give a product."""

from dataclasses import dataclass
from typing import cast, get_args

import numpy as np
from scipy import sparse

from scoring.consumers.matrices import chosen_products, from_pairs, with_values
from scoring.consumers.recommendations.collaborative import neighbours, shrunk_means
from scoring.consumers.recommendations.history import History
from scoring.consumers.settings import Similarity

LOWEST, HIGHEST = 1.0, 5.0
# How many ratings of no offset a user's, an item's and a neighbourhood's own offset is mixed with.
USER_DOUBT, ITEM_DOUBT, NEIGHBOUR_DOUBT = 5.0, 10.0, 3.0
READINGS = ("sentiment", "calm", "joy")
METHODS = (
    "offsets",
    "offsets with text",
    *(f"{side} {similarity}" for side in ("user_cf", "item_cf") for similarity in get_args(Similarity)),
)


@dataclass(frozen=True)
class RatingModel:
    """The mean rating, a user's offset, an item's offset, and what neighbours gave beyond those."""

    mean: float
    user_offsets: np.ndarray
    item_offsets: np.ndarray
    neighbourhood: tuple[tuple[sparse.csr_array, sparse.csr_array], ...] = ()
    """The factors of the neighbours' weighted surprises, and of their total weight."""

    def predict(self, users: np.ndarray, items: np.ndarray) -> np.ndarray:
        """For each of `users`, at its row of `items`. NaN if nothing was rated."""
        ratings = self.mean + self.user_offsets[users, None] + self.item_offsets[items]
        if self.neighbourhood:
            surprise, weight = (
                chosen_products(left[users], right, items) for left, right in self.neighbourhood
            )
            ratings += surprise / (weight + NEIGHBOUR_DOUBT)
        return np.clip(ratings, LOWEST, HIGHEST)


def fit_ratings(history: History, method: str = "offsets") -> RatingModel:
    firsts = history.firsts("product")
    is_rated = ~np.isnan(history.column("rating")[firsts.events])
    events, users, items = firsts.events[is_rated], firsts.users[is_rated], firsts.items[is_rated]
    if not len(events):
        return RatingModel(np.nan, np.zeros(firsts.shape[0]), np.zeros(firsts.shape[1]))
    values = history.column("rating")[events]
    mean = float(values.mean())
    if method == "offsets with text":
        readings = [history.column(name)[events] for name in ("rating", *READINGS)]
        return RatingModel(mean, *_regressed_offsets(users, items, readings, firsts.shape))
    user_offsets = np.zeros(firsts.shape[0])
    for _ in range(3):
        item_offsets = shrunk_means(items, values - mean - user_offsets[users], firsts.shape[1], ITEM_DOUBT)
        user_offsets = shrunk_means(users, values - mean - item_offsets[items], firsts.shape[0], USER_DOUBT)
    if method == "offsets":
        return RatingModel(mean, user_offsets, item_offsets)
    side, similarity = method.split()
    ratings = from_pairs(users, items, values, firsts.shape)
    surprises = from_pairs(
        users, items, values - mean - user_offsets[users] - item_offsets[items], firsts.shape
    )
    present = with_values(ratings, 1)
    if side == "user_cf":
        near = neighbours(ratings, cast(Similarity, similarity))
        return RatingModel(mean, user_offsets, item_offsets, ((near, surprises), (near, present)))
    near = neighbours(ratings.T.tocsr(), cast(Similarity, similarity)).T.tocsr()
    return RatingModel(mean, user_offsets, item_offsets, ((surprises, near), (present, near)))


def centred(values: np.ndarray) -> np.ndarray:
    """Less their mean. NaN stays."""
    known = values[~np.isnan(values)]
    return values - (known.mean() if len(known) else 0)


def _regressed_offsets(
    users: np.ndarray, items: np.ndarray, readings: list[np.ndarray], shape: tuple[int, int]
) -> tuple[np.ndarray, np.ndarray]:
    """Regress each rating, the first of `readings`, on its user's and its item's other reviews."""
    values = np.nan_to_num(np.column_stack([centred(reading) for reading in readings]))
    others, means = [], []
    for groups, size, doubt in ((users, shape[0], USER_DOUBT), (items, shape[1], ITEM_DOUBT)):
        members = from_pairs(groups, np.arange(len(groups)), 1, (size, len(groups)))
        sums, counts = members @ values, members.sum(axis=1)[:, None] + doubt
        others.append((sums[groups] - values) / (counts[groups] - 1))
        means.append(sums / counts)
    features = np.hstack(others)
    weights = np.linalg.solve(features.T @ features + np.eye(features.shape[1]), features.T @ values[:, 0])
    return means[0] @ weights[: len(readings)], means[1] @ weights[len(readings) :]
