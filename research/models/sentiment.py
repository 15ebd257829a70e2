"""Positive or negative, for Korean reviews and comments."""

from pathlib import Path

import numpy as np

from research.models.baselines import ngram_regression
from research.models.calibration import calibrated
from research.models.corpus import blog_comments
from research.models.labelled import labelled_examples
from research.models.sentiment_data import FILMS, SHOPPING, cosmetics_reviews, polar_words, review_splits
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.model import TextModel, read
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import Arrays
from scoring.text.morphemes import Tokens

NGRAMS = {"character": (1, 2, 3, 4), "jamo": (3, 4, 5, 7), "morpheme": (1, 2), "stem": (2, 3)}
COMMENTS = "random blog comments"
COSMETICS_LENGTH = 150
UNITS = 128


def train(corpus: Path) -> Arrays:
    from research.models.pretraining import corpus_vectors, untrained_lstm
    from scoring.classifiers.lstm_training import Schedule, fit_lstm

    examples, repeats, importance, is_film = _training_examples(corpus)
    texts, tokens = read(examples.texts)
    ngrams, aside = _fit_ngrams(texts, tokens, examples.labels, importance, is_film)
    # With this many labels, an LSTM that starts from word vectors alone ends better than a pre-trained one.
    lstm = untrained_lstm(corpus_vectors(corpus), UNITS)
    lstm = fit_lstm(lstm, tokens, examples.labels, repeats, Schedule(5, 256, 5e-3, word_dropout=0.12))
    splits = review_splits(corpus)
    validation = splits[FILMS].validation + splits[SHOPPING].validation
    return calibrated(TextModel(ngrams, lstm, aside), validation).to_arrays()


def _training_examples(corpus: Path) -> tuple[Examples, np.ndarray, np.ndarray, np.ndarray]:
    """The examples, how often an epoch shows each, its weight for products, and which are film reviews."""
    splits, cosmetics = review_splits(corpus), cosmetics_reviews(corpus)
    is_kept = ~cosmetics.labels | (np.cumsum(cosmetics.labels) <= np.sum(~cosmetics.labels))
    cosmetics = cosmetics.where(is_kept & [len(text) <= COSMETICS_LENGTH for text in cosmetics.texts])
    sources = [
        (splits[FILMS].train, 1, 0.03),
        (splits[SHOPPING].train, 2, 1.0),
        (cosmetics, 1, 0.2),
        (polar_words(corpus), 1, 0.2),
        # Reviews alone teach that a question or a greeting is a complaint.
        (_comments(corpus, "train"), 1, 0.5),
    ]
    parts, repeats, importance = zip(*sources, strict=True)
    examples, sizes = sum(parts[1:], parts[0]), [len(part) for part in parts]
    is_film = np.arange(len(examples)) < sizes[0]
    return examples, np.repeat(repeats, sizes), np.repeat(importance, sizes), is_film


def _fit_ngrams(
    texts: list[str], tokens: Tokens, labels: np.ndarray, importance: np.ndarray, is_film: np.ndarray
) -> tuple[NgramModel, tuple[NgramModel, ...]]:
    """Words weigh otherwise in a film review (슬프다, 가볍다), so those get a correction of their own."""
    blank = NgramModel.blank(NGRAMS)
    features = blank.features(texts, tokens)
    products = blank.fitted(features, labels, strength=15, importance=importance, steps=60)
    films = blank.fitted(features[is_film], labels[is_film], strength=5, bayes=0.7, steps=60)
    gate = blank.fitted(features, is_film, strength=3, fewest_texts=20, steps=40)
    correction = NgramModel(NGRAMS, films.weights - products.weights, films.bias - products.bias)
    return products, (gate, correction)


def test_sets(corpus: Path) -> dict[str, Examples]:
    reviews = {name: split.test for name, split in review_splits(corpus).items()}
    return reviews | {COMMENTS: _comments(corpus, "test")}


def baselines(corpus: Path) -> dict[str, dict[str, np.ndarray]]:
    splits, comments = review_splits(corpus), _comments(corpus, "test")
    found = ngram_regression(splits[FILMS].train, {FILMS: splits[FILMS].test, COMMENTS: comments})
    found |= ngram_regression(splits[SHOPPING].train, {SHOPPING: splits[SHOPPING].test})
    return {
        FILMS: {"n-gram regression": found[FILMS]},
        SHOPPING: {"n-gram regression": found[SHOPPING]},
        COMMENTS: {
            "n-gram regression on film reviews": found[COMMENTS],
            "always positive": np.ones(len(comments)),
        },
    }


def _comments(corpus: Path, use: str) -> Examples:
    """A comment is positive unless it complains or laments."""
    return labelled_examples(
        "comments.csv", "sentiment", "positive", use, blog_comments(corpus, is_test=use == "test")
    )
