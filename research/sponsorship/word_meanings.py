"""Lending each word the weight of words that mean the like, so that a model travels between products."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy import sparse
from sklearn.linear_model import LogisticRegression

from scoring.classifiers.linear import NgramModel
from scoring.classifiers.ngrams import ngram_matrix
from scoring.subjects.vectors import word_vectors
from scoring.text.morphemes import Tokens
from scoring.text.terms import term_id, term_of

_STRENGTH = 10
_SHARE = 0.4


@dataclass(frozen=True)
class WordMeanings:
    columns: np.ndarray
    """Each word's place among a model's weights."""
    vectors: np.ndarray

    @classmethod
    def of(cls, batches: Iterable[Tokens], bits: int) -> Self:
        """Only words that many bloggers use, which keeps names out."""
        known = word_vectors()
        distinct = {
            (word.surface.lower(), word.tag[0]): word for tokens in batches for word in tokens.vocabulary
        }
        words = [word for word in distinct.values() if known.knows_well(term_id(term_of(word)))]
        each_alone = Tokens(words, np.arange(len(words)), np.arange(len(words) + 1))
        columns = ngram_matrix({"morpheme": (1,)}, bits, None, each_alone).indices
        space = np.bincount(columns).argmax()  # Every row also holds the space round its word.
        return cls(columns[columns != space], known.of_terms([term_id(term_of(word)) for word in words]))

    def added_to(
        self, model: NgramModel, features: sparse.csr_array, labels: np.ndarray, importance: np.ndarray
    ) -> NgramModel:
        """A regression on the sum of a post's vectors is a weight for each word, so it is free to use."""
        sums = features[:, self.columns] @ self.vectors
        scale = 1 / np.linalg.norm(sums, axis=1).mean()
        regression = LogisticRegression(C=_STRENGTH, max_iter=300).fit(sums * scale, labels, importance)
        weights = model.weights.copy()
        np.add.at(weights, self.columns, _SHARE * scale * (self.vectors @ regression.coef_[0]))
        return replace(model, weights=weights, bias=model.bias + _SHARE * float(regression.intercept_[0]))
