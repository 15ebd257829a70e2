"""Ranking tags for a user and a brand, and brands for a user, by PITF."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy import sparse

from scoring.consumers.matrices import (
    from_pairs,
    pruned,
    row_of_entry,
    values_at,
    with_values,
)
from scoring.consumers.preference.pitf import Pitf
from scoring.consumers.recommendations.blend import (
    Signal,
    best_of,
    candidates,
    for_everyone,
    learn_weights,
    weights_of,
)
from scoring.consumers.recommendations.history import History

CANDIDATES = 40
MOST_LEARNING_USERS = 4_000
PAIRS_PER_BLOCK = 4_096
TAGS_PER_PROFILE = 60


@dataclass(frozen=True)
class Tagging:
    """Events by tags. An event's row is in the `row` column of a history."""

    positive: sparse.csr_array
    negative: sparse.csr_array

    def of_pairs(self, history: History) -> tuple[sparse.csr_array, sparse.csr_array]:
        """The positive and the negative tags of each of `history.firsts("brand")`. More mentions decide."""
        firsts, events = history.firsts("brand"), history.events[history.events["brand"] >= 0]
        places = firsts.matrix(np.arange(len(firsts.events)) + 1.0)
        pairs = values_at(places, events["user"].to_numpy(), events["brand"].to_numpy()) - 1
        members = from_pairs(pairs, events["row"].to_numpy(), 1, (len(firsts.events), self.positive.shape[0]))
        balance = members @ (self.positive - self.negative)
        return with_values(balance > 0, 1), with_values(balance < 0, 1)

    def brand_signals(self, history: History) -> list[Signal]:
        """A user's score for a brand is its mean over the tags that they have praised."""
        firsts, positive = history.firsts("brand"), self.of_pairs(history)[0]
        if not positive.nnz:
            return []
        tag_count, pairs = positive.shape[1], row_of_entry(positive)
        keys, places = np.unique(
            firsts.users[pairs].astype(np.int64) * tag_count + positive.indices, return_inverse=True
        )
        brands = from_pairs(places, firsts.items[pairs], 1, (len(keys), firsts.shape[1]))
        sizes = firsts.shape[0], tag_count
        model = Pitf.fit(keys // tag_count, keys % tag_count, brands, sizes, epochs=10)
        praised = _shares(from_pairs(firsts.users[pairs], positive.indices, 1, sizes))
        return [
            Signal("pitf", np.hstack([model.users, praised @ model.contexts]), model.targets.T, prior=0.05)
        ]


@dataclass(frozen=True)
class TagRanker:
    """PITF, blended with how often and how lately the user and the brand had each tag."""

    model: Pitf
    of_users: sparse.csr_array
    of_users_lately: sparse.csr_array
    of_brands: sparse.csr_array
    popularity: np.ndarray
    weights: dict[str, float]

    @classmethod
    def fit(cls, history: History, tagging: Tagging) -> Self:
        earlier, hidden = history.hide_last("brand", 2, MOST_LEARNING_USERS)
        weights = {}
        if len(hidden):
            signals, items = cls._fit(earlier, tagging, {})._scored(
                hidden["user"].to_numpy(), hidden["brand"].to_numpy()
            )
            rows = np.repeat(hidden["row"].to_numpy(), items.shape[1])
            is_chosen = values_at(tagging.positive, rows, items.ravel()).reshape(items.shape) > 0
            weights = learn_weights(signals, np.arange(len(hidden)), items, is_chosen & (items >= 0))
        return cls._fit(history, tagging, weights)

    @classmethod
    def _fit(cls, history: History, tagging: Tagging, weights: dict[str, float]) -> Self:
        firsts, (positive, negative) = history.firsts("brand"), tagging.of_pairs(history)
        pairs = np.arange(len(firsts.events))

        def profile(groups: np.ndarray, size: int, fading: float) -> sparse.csr_array:
            members = from_pairs(groups, pairs, (firsts.ages + 1.0) ** -fading, (size, len(pairs)))
            return pruned(_shares(members) @ positive, TAGS_PER_PROFILE)

        return cls(
            Pitf.fit(firsts.users, firsts.items, positive, firsts.shape, negative),
            profile(firsts.users, firsts.shape[0], 0.5),
            profile(firsts.users, firsts.shape[0], 2),
            profile(firsts.items, firsts.shape[1], 0),
            positive.sum(axis=0),
            weights,
        )

    def top(
        self,
        users: np.ndarray,
        brands: np.ndarray,
        count: int,
        used: sparse.csr_array | None = None,
        method: str = "blend",
    ) -> np.ndarray:
        """The best tags of each pair, apart from its row of `used`. `method` is blend or pitf."""
        lists = [np.zeros((0, count), np.int32)]
        for start in range(0, len(users), PAIRS_PER_BLOCK):
            block = slice(start, start + PAIRS_PER_BLOCK)
            signals, items = self._scored(
                users[block], brands[block], None if used is None else used[block], method
            )
            weights = weights_of(signals, self.weights if method == "blend" else {})
            lists.append(best_of(signals, weights, np.arange(len(items)), items, count).items)
        return np.concatenate(lists)

    def _scored(
        self,
        users: np.ndarray,
        brands: np.ndarray,
        used: sparse.csr_array | None = None,
        method: str = "blend",
    ) -> tuple[list[Signal], np.ndarray]:
        """Signals whose rows are these pairs, and each pair's candidate tags."""
        model, rows = self.model, np.arange(len(users))
        factors = np.hstack([model.users[users], model.contexts[brands]])
        signals = [Signal("pitf", factors, model.targets.T, prior=0.3, reach=float(method == "pitf"))]
        if method == "blend":
            who = from_pairs(rows, users, 1, (len(rows), len(model.users)))
            what = from_pairs(rows, brands, 1, (len(rows), len(model.contexts)))
            signals += [
                Signal("user", who, self.of_users, prior=0.3, unit=0.02, reach=1),
                Signal("user lately", who, self.of_users_lately, prior=0.2, unit=0.1, reach=0.5),
                Signal("brand", what, self.of_brands, prior=0.5, unit=0.05, reach=1.5),
                for_everyone("popularity", np.log1p(self.popularity), len(rows)),
            ]
        used = sparse.csr_array((len(rows), len(model.targets))) if used is None else used
        return signals, candidates(signals, self.popularity, rows, used, CANDIDATES)


def _shares(matrix: sparse.csr_array) -> sparse.csr_array:
    return with_values(matrix, matrix.data / matrix.sum(axis=1)[row_of_entry(matrix)])
