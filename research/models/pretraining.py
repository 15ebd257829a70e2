"""What the Korean models start from: word vectors and an LSTM that have read the unlabelled corpus."""

import logging
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

import numpy as np
from sklearn.cluster import MiniBatchKMeans

from research.models.corpus import blog_comments, blog_posts, blog_sentences
from research.models.sentiment_data import cosmetics_reviews, review_splits
from research.models.vectors import WordVectors, learn_vectors
from scoring.classifiers.lstm import Lstm
from scoring.classifiers.lstm_training import Schedule, descend, seeded_model
from scoring.classifiers.model import read
from scoring.classifiers.network import build_network, keras, weights_of
from scoring.classifiers.vocabulary import PADDING, word_rows
from scoring.notes import Note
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
    log.info(Note("models.corpus.pretraining"))
    _, tokens = read([*_short_texts(corpus), *blog_sentences(corpus, is_test=False).values()])
    lstm = untrained_lstm(vectors, UNITS)
    schedule = Schedule(1, 128, 8e-3, dropout=0.05, word_dropout=0, moves_word_vectors=False)
    return Pretrained(vectors, pretrain_lstm(lstm, tokens, _word_classes(vectors, tokens), schedule))


def untrained_lstm(vectors: WordVectors, units: int) -> Lstm:
    return new_lstm(vectors.keys, vectors.narrowed(LSTM_INPUT_WIDTH), units)


def corpus_vectors(corpus: Path) -> WordVectors:
    log.info(Note("models.corpus.word_vectors"))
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


def new_lstm(word_keys: np.ndarray, word_vectors: np.ndarray, units: int) -> Lstm:
    keras.utils.set_random_seed(0)
    weights = weights_of(build_network(word_vectors.shape, units, 0))
    # Small enough for training to move a word about as far as its neighbours in meaning.
    return Lstm(weights | {"word_keys": word_keys, "word_vectors": word_vectors * np.float32(0.3)})


def pretrain_lstm(lstm: Lstm, tokens: Tokens, word_classes: np.ndarray, schedule: Schedule) -> Lstm:
    """Teach each direction to guess the class of the word that it will read next."""
    ops, model = keras.ops, seeded_model(lstm, schedule)
    reader = keras.Model(model.input, model.get_layer("lstm").output)
    guessers = [keras.layers.Dense(int(word_classes.max()) + 1) for _ in range(2)]
    for guesser in guessers:
        guesser.build((None, lstm.units))
    class_of_word = ops.convert_to_tensor(word_classes, "int32")

    def loss(inputs: Any, _texts: Any) -> Any:
        forward, backward = ops.split(reader(inputs, training=True), 2, axis=-1)
        classes = ops.take(class_of_word, ops.maximum(inputs[:, :, 0], 0))
        guesses = (
            (classes[:, 1:], guessers[0](forward[:, :-1])),
            (classes[:, :-1], guessers[1](backward[:, 1:])),
        )
        errors = sum(
            keras.losses.sparse_categorical_crossentropy(*guess, from_logits=True) for guess in guesses
        )
        is_pair = ops.cast(inputs[:, 1:, 0] != PADDING, "float32")
        return ops.sum(errors * is_pair) / (2 * ops.sum(is_pair) + 1)

    variables = [variable for part in (reader, *guessers) for variable in part.trainable_variables]
    descend(loss, variables, lstm, tokens, (np.diff(tokens.text_starts) > 2).astype(int), schedule)
    return Lstm(lstm.weights | weights_of(model))
