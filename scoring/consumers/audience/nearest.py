"""KNN from a user to a brand: the commonest brand among the customers who feel most like them."""

from collections.abc import Sequence

import numpy as np
from scipy import sparse

from scoring.consumers.matrices import padded
from scoring.consumers.recommendations.metrics import Trial, trials_of
from scoring.top_products import top_products

# Each user is compared with each customer, so a large base of customers is sampled.
MOST_CUSTOMERS = 10_000
TRIAL_BRANDS = 3
FEWEST_OF_A_CLASS = 10


def nearest_brands(
    known: sparse.csr_array,
    brands: np.ndarray,
    asked: sparse.csr_array,
    k: int,
    excluded: sparse.csr_array | None = None,
) -> np.ndarray:
    """The brand of each row of `asked`, by Euclidean distance to the rows of `known`; -1 if there is none.

    A tied vote goes to the brand with the nearest neighbour. `excluded` pairs are no neighbours.
    """
    if not len(brands) or not asked.shape[0]:
        return np.full(asked.shape[0], -1)
    if len(brands) > MOST_CUSTOMERS:
        sample = np.sort(np.random.default_rng(0).choice(len(brands), MOST_CUSTOMERS, replace=False))
        known, brands = known[sample], brands[sample]
        excluded = None if excluded is None else excluded[:, sample]
    # scikit-learn's neighbours take seven seconds longer for 76,000 users.
    # |a - b|^2 is least where 2 a.b - |b|^2 is greatest. The constant keeps that above zero.
    lengths = known.multiply(known).sum(axis=1)
    constant = asked.multiply(asked).sum(axis=1).max() + 2 * lengths.max() + 1
    left = sparse.hstack([2 * asked, sparse.csr_array(np.ones((asked.shape[0], 1)))], format="csr")
    right = sparse.vstack([known.T, sparse.csr_array((constant - lengths)[None])], format="csr")
    votes = np.append(brands, -1)[padded(top_products(left, right, k, excluded), k)]
    agreeing = np.column_stack([(votes == votes[:, [place]]).sum(axis=1) for place in range(k)])
    return votes[np.arange(len(votes)), (agreeing * (votes >= 0)).argmax(axis=1)]


def knn_trials(
    vectors: sparse.csr_array, brands: np.ndarray, tags_of_brands: Sequence[list[int]], k: int
) -> list[Trial]:
    """The paper's protocol: three brands, here the largest; their tags; a fifth of each class held out."""
    sizes = np.bincount(brands, minlength=TRIAL_BRANDS)
    largest = [
        brand
        for brand in np.argsort(-sizes, kind="stable")[:TRIAL_BRANDS]
        if sizes[brand] >= FEWEST_OF_A_CLASS
    ]
    if len(largest) < 2:
        return []
    vectors = vectors[:, np.array(sorted({tag for brand in largest for tag in tags_of_brands[brand]}), int)]
    members = [np.random.default_rng(0).permutation(np.flatnonzero(brands == brand)) for brand in largest]
    test = np.concatenate([each[: len(each) // 5] for each in members])
    train = np.random.default_rng(0).permutation(np.setdiff1d(np.concatenate(members), test))
    guesses = {
        "KNN": nearest_brands(vectors[train], brands[train], vectors[test], k),
        "majority class": largest[0],
    }
    return [
        trial
        for method, guess in guesses.items()
        for trial in trials_of(
            "user to brand", method, {"accuracy": np.mean(guess == brands[test])}, len(test)
        )
    ]
