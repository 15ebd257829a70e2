"""Training and testing the Chinese sentiment model."""

from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer
from sklearn.utils.extmath import randomized_svd

from research.models.baselines import ngram_regression
from research.models.corpus import read_table, text_key
from research.models.vectors import FEWEST_USES, WordVectors
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.model import TextModel
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import Arrays
from scoring.classifiers.vocabulary import word_key, word_rows
from scoring.consumers.chinese_sentiment import segmented
from scoring.text.morphemes import Tokens

ORDERS = {"character": (1, 2, 3, 4), "stem": (1, 2, 3)}
WORD_WIDTH, UNITS = 48, 64
# Chosen on an eighth of the training texts.
NGRAM_WEIGHT, LSTM_WEIGHT = 0.68, 0.4
SETS = ("shopping", "takeaway")
TEST_SHARE = 10  # One text in this many.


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
    from research.models.pretraining import new_lstm
    from scoring.classifiers.lstm_training import Schedule, fit_lstm

    tokens, blank = segmented(examples.texts), NgramModel.blank(ORDERS, bits=21)
    ngrams = blank.fitted(blank.features(examples.texts, tokens), examples.labels, strength=10, bayes=0.75)
    vectors = _word_vectors(tokens)
    lstm = new_lstm(vectors.keys, vectors.narrowed(WORD_WIDTH), UNITS)
    lstm = fit_lstm(lstm, tokens, examples.labels, 1, Schedule(3, 128, 5e-3))
    return TextModel(ngrams.scaled(NGRAM_WEIGHT), lstm.scaled(LSTM_WEIGHT))


def _word_vectors(tokens: Tokens) -> WordVectors:
    """Words that stand in the same reviews start near each other."""
    keys, uses = np.unique(tokens.of_each_token(word_key, np.uint32), return_counts=True)
    keys = keys[uses >= FEWEST_USES]
    rows = word_rows(tokens.vocabulary, keys)[tokens.ids]
    counts = sparse.csr_array(
        (np.ones(len(rows), np.float32), (tokens.text_of_token, rows)), (len(tokens), len(keys) + 1)
    )
    weighted = TfidfTransformer(sublinear_tf=True).fit_transform(counts)
    return WordVectors(keys, randomized_svd(weighted, WORD_WIDTH, n_iter=3, random_state=0)[2].T)


def test_sets(corpus: Path) -> dict[str, Examples]:
    return {name: _split(corpus, name, is_test=True) for name in SETS}


def baselines(corpus: Path) -> dict[str, dict[str, np.ndarray]]:
    return {
        name: {"n-gram regression": ngram_regression(_split(corpus, name, is_test=False), {name: test})[name]}
        for name, test in test_sets(corpus).items()
    }
