"""What the Korean models start from: word vectors and an LSTM that have read the unlabelled corpus."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from sklearn.cluster import MiniBatchKMeans

from research.models.corpus import blog_comments, blog_posts, blog_sentences
from scoring.classifiers.lstm import Lstm
from scoring.classifiers.lstm_training import Schedule, pretrain_lstm
from scoring.classifiers.model import read
from scoring.classifiers.network import new_lstm
from scoring.classifiers.sentiment_data import cosmetics_reviews, review_splits
from scoring.classifiers.vectors import WordVectors, learn_vectors
from scoring.classifiers.vocabulary import word_rows
from scoring.text.morphemes import Tokens

log = logging.getLogger(__name__)

UNITS = 96
LSTM_INPUT_WIDTH = 96
WORDS_WITH_OWN_CLASS = 400
SHARED_CLASSES = 300


@dataclass(frozen=True)
class Pretrained:
    vectors: WordVectors
    lstm: Lstm


@cache
def pretrained(corpus: Path) -> Pretrained:
    """It reads no text of a test blogger and no test review."""
    vectors = corpus_vectors(corpus)
    log.info("Pre-training the LSTM on the unlabelled corpus")
    _, tokens = read([*_short_texts(corpus), *blog_sentences(corpus, is_test=False).values()])
    lstm = untrained_lstm(vectors, UNITS)
    schedule = Schedule(1, 128, 8e-3, dropout=0.05, word_dropout=0, moves_word_vectors=False)
    return Pretrained(vectors, pretrain_lstm(lstm, tokens, _word_classes(vectors, tokens), schedule))


def untrained_lstm(vectors: WordVectors, units: int) -> Lstm:
    return new_lstm(vectors.keys, vectors.narrowed(LSTM_INPUT_WIDTH), units)


def corpus_vectors(corpus: Path) -> WordVectors:
    log.info("Learning word vectors from the unlabelled corpus")
    reviews = cosmetics_reviews(corpus).texts
    return learn_vectors([*blog_posts(corpus, is_test=False), *_short_texts(corpus), *reviews])


def _short_texts(corpus: Path) -> list[str]:
    reviews = [text for split in review_splits(corpus).values() for text in split.train.texts]
    return [*blog_comments(corpus, is_test=False).values(), *reviews]


def _word_classes(vectors: WordVectors, tokens: Tokens) -> np.ndarray:
    """Guessing among a few hundred classes teaches much the same as among all words, and far sooner."""
    clusters = MiniBatchKMeans(SHARED_CLASSES, n_init=1, random_state=0)
    classes = clusters.fit_predict(vectors.narrowed(LSTM_INPUT_WIDTH))
    uses = np.bincount(word_rows(tokens.vocabulary, vectors.keys)[tokens.ids])
    commonest = np.argsort(-uses, kind="stable")[:WORDS_WITH_OWN_CLASS]
    classes[commonest] = SHARED_CLASSES + np.arange(len(commonest))
    return classes
