"""Positive or negative, for Chinese reviews: n-grams and an LSTM over jieba's words, added together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Self

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from research.models.corpus import read_table, text_key
from scoring.classifiers.baselines import ngram_regression
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.model import TEXTS_PER_BATCH, TextModel
from scoring.classifiers.recipe import Examples, Recipe
from scoring.classifiers.storage import Arrays
from scoring.classifiers.vocabulary import word_key, word_rows
from scoring.text.morphemes import Morpheme, Tokens
from scoring.text.normalise import readable

if TYPE_CHECKING:
    from scoring.classifiers.vectors import WordVectors

ORDERS = {"character": (1, 2, 3, 4), "stem": (1, 2, 3)}
WORD_WIDTH, UNITS = 48, 64
# Chosen on an eighth of the training texts.
NGRAM_WEIGHT, LSTM_WEIGHT = 0.68, 0.4
SETS = ("shopping", "takeaway")
TEST_SHARE = 10  # One text in this many.


@dataclass(frozen=True)
class ChineseSentiment:
    model: TextModel

    @classmethod
    def from_arrays(cls, arrays: Arrays, version: str = "") -> Self:
        return cls(TextModel.from_arrays(arrays, version))

    @property
    def version(self) -> str:
        return self.model.version

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        logits = [self.model.logits(batch, _segmented(batch)) for batch in _batches(texts)]
        return expit(np.concatenate([np.zeros(0), *logits])).round(4)


def _batches(texts: Sequence[str]) -> list[Sequence[str]]:
    return [texts[start : start + TEXTS_PER_BATCH] for start in range(0, len(texts), TEXTS_PER_BATCH)]


def _segmented(texts: Sequence[str]) -> Tokens:
    import rjieba

    cut = [rjieba.cut(readable(text)) for text in texts]
    ids, words = pd.factorize(np.array([word for each in cut for word in each], object))
    starts = np.concatenate([[0], np.cumsum([len(each) for each in cut], dtype=np.int64)])
    # Latin letters and digits are tagged as foreign, which keeps names and numbers out of the vocabulary.
    vocabulary = [
        Morpheme(word, "SL" if word.isascii() and word.isalnum() else "NNG", word, "") for word in words
    ]
    return Tokens(vocabulary, ids, starts)


@cache
def _split(corpus: Path, name: str, *, is_test: bool) -> Examples:
    """By a hash of the text, without repeats, so that no text is on both sides."""
    reviews = read_table(corpus, f"consumer/chinese_reviews/{name}.csv.gz", "label", "text")
    keys = reviews["text"].map(text_key)
    reviews = reviews[~keys.duplicated() & ((keys % TEST_SHARE == 0) == is_test)]
    return Examples(reviews["text"].tolist(), (reviews["label"] == "1").to_numpy())


def train(corpus: Path) -> Arrays:
    shopping, takeaway = (_split(corpus, name, is_test=False) for name in SETS)
    return fit(shopping + takeaway).to_arrays()


def fit(examples: Examples) -> TextModel:
    from scoring.classifiers.lstm_training import Schedule, fit_lstm
    from scoring.classifiers.network import new_lstm

    tokens, blank = _segmented(examples.texts), NgramModel.blank(ORDERS, bits=21)
    ngrams = blank.fitted(blank.features(examples.texts, tokens), examples.labels, strength=10, bayes=0.75)
    vectors = _word_vectors(tokens)
    lstm = new_lstm(vectors.keys, vectors.narrowed(WORD_WIDTH), UNITS)
    lstm = fit_lstm(lstm, tokens, examples.labels, 1, Schedule(3, 128, 5e-3))
    return TextModel(ngrams.scaled(NGRAM_WEIGHT), lstm.scaled(LSTM_WEIGHT))


def _word_vectors(tokens: Tokens) -> "WordVectors":
    """Words that stand in the same reviews start near each other."""
    from sklearn.feature_extraction.text import TfidfTransformer
    from sklearn.utils.extmath import randomized_svd

    from scoring.classifiers.vectors import FEWEST_USES, WordVectors

    keys, uses = np.unique(tokens.of_each_token(word_key, np.uint32), return_counts=True)
    keys = keys[uses >= FEWEST_USES]
    rows = word_rows(tokens.vocabulary, keys)[tokens.ids]
    counts = sparse.csr_array(
        (np.ones(len(rows), np.float32), (tokens.text_of_token, rows)), (len(tokens), len(keys) + 1)
    )
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    return WordVectors(keys, randomized_svd(weighted, WORD_WIDTH, n_iter=3, random_state=0)[2].T)


def adapt(arrays: Arrays, examples: Examples) -> Arrays:
    """A user's examples move the n-grams, around what the LSTM says."""
    model, tokens = TextModel.from_arrays(arrays), _segmented(examples.texts)
    others = model.lstm.logits(tokens) if model.lstm else 0.0
    features = model.ngrams.features(examples.texts, tokens)
    ngrams = model.ngrams.fitted(features, examples.labels, strength=20, fewest_texts=1, other_logits=others)
    return replace(model, ngrams=ngrams).to_arrays()


def test_sets(corpus: Path) -> dict[str, Examples]:
    return {name: _split(corpus, name, is_test=True) for name in SETS}


def baselines(corpus: Path) -> dict[str, dict[str, np.ndarray]]:
    return {
        name: {"n-gram regression": ngram_regression(_split(corpus, name, is_test=False), {name: test})[name]}
        for name, test in test_sets(corpus).items()
    }


_WEIGHTS = Path(__file__).with_name("weights") / "sentiment_zh.npz"
RECIPE = Recipe(_WEIGHTS, "accuracy", ChineseSentiment.from_arrays, train, adapt, test_sets, baselines)
