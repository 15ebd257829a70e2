"""Choosing words as features by a linear combination of frequency and mutual information."""

import numpy as np
from scipy import sparse

# The paper gives no weight. Frequency alone would choose the words that every review has.
FREQUENCY_WEIGHT = 0.2


def feature_scores(
    presence: sparse.csr_array, is_positive: np.ndarray, weight: float = FREQUENCY_WEIGHT
) -> np.ndarray:
    """From texts by words. Both terms are scaled to 0-1, and a word seen in only one text scores 0.

    The paper's average of MI over the classes is greatest for words that say nothing of the class. Each
    class's MI is weighted here by how often the word falls in it, which makes it the word's information gain.
    """
    counts = np.array([presence.T @ is_class.astype(float) for is_class in (is_positive, ~is_positive)])
    frequencies = counts.sum(axis=0)
    classes = (counts.sum(axis=1, keepdims=True) + 1) / (counts.sum() + 2)
    given_word = (counts + classes) / (frequencies + 1)
    information = frequencies * (given_word * np.log(given_word / classes)).sum(axis=0)
    scaled = [values / max(values.max(initial=0), 1e-12) for values in (frequencies, information)]
    return np.where(frequencies > 1, weight * scaled[0] + (1 - weight) * scaled[1], 0)


def chosen_features(
    presence: sparse.csr_array, is_positive: np.ndarray, is_excluded: np.ndarray, count: int
) -> np.ndarray:
    scores = np.where(is_excluded, 0, feature_scores(presence, is_positive))
    best = np.argsort(-scores, kind="stable")[:count]
    return best[scores[best] > 0]
