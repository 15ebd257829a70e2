"""Fitting the Keras LSTM. Importing this loads TensorFlow."""

import logging
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from scoring.classifiers.lstm import Lstm
from scoring.classifiers.network import keras, keras_model, weights_of
from scoring.classifiers.vocabulary import PADDING, PIECES, input_rows, padded
from scoring.notes import Note
from scoring.text.morphemes import Tokens

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float
    dropout: float = 0.3
    word_dropout: float = 0.1
    moves_word_vectors: bool = True
    seed: int = 0


def fit_lstm(
    lstm: Lstm, tokens: Tokens, targets: np.ndarray, repeats: np.ndarray | int, schedule: Schedule
) -> Lstm:
    """`targets` are labels or a teacher's probabilities. An epoch shows each text `repeats` times."""
    model = seeded_model(lstm, schedule)
    all_targets = keras.ops.convert_to_tensor(targets, "float32")

    def loss(inputs: Any, texts: Any) -> Any:
        logits = model(inputs, training=True)[:, 0]
        return keras.losses.binary_crossentropy(keras.ops.take(all_targets, texts), logits, from_logits=True)

    descend(loss, model.trainable_variables, lstm, tokens, repeats, schedule)
    return Lstm(lstm.weights | weights_of(model))


def seeded_model(lstm: Lstm, schedule: Schedule) -> Any:
    keras.utils.set_random_seed(schedule.seed)
    model = keras_model(lstm, schedule.dropout)
    model.get_layer("words").trainable = schedule.moves_word_vectors
    return model


def descend(
    loss: Callable[[Any, Any], Any],
    variables: list[Any],
    lstm: Lstm,
    tokens: Tokens,
    repeats: np.ndarray | int,
    schedule: Schedule,
) -> None:
    random = np.random.default_rng(schedule.seed)
    lengths = np.diff(tokens.text_starts)
    shown = np.repeat(np.arange(len(tokens)), repeats * (lengths > 0))
    step_count = schedule.epochs * -(-len(shown) // schedule.batch_size)
    step = _traced_step(loss, variables, schedule.learning_rate, step_count)
    rows = input_rows(tokens.vocabulary, lstm.weights["word_keys"])
    for epoch in range(1, schedule.epochs + 1):
        losses = []
        for batch in _batches(shown, lengths, schedule.batch_size, random):
            inputs = padded(rows, tokens, batch)
            words = inputs[..., 0]
            words[(random.random(words.shape) < schedule.word_dropout) & (words != PADDING)] = 0
            losses.append(float(step(inputs, batch)))
        log.info(
            Note("models.epoch", epoch=epoch, epochs=schedule.epochs, loss=float(np.mean(losses or [0])))
        )


def _traced_step(loss: Callable[[Any, Any], Any], variables: list[Any], rate: float, step_count: int) -> Any:
    """One traced function for batches of every length."""
    import tensorflow as tf

    optimizer = keras.optimizers.Adam(
        keras.optimizers.schedules.PolynomialDecay(rate, step_count, 0.0), beta_2=0.99
    )
    optimizer.build(variables)

    def step(inputs: Any, texts: Any) -> Any:
        with tf.GradientTape() as tape:
            value = loss(inputs, texts)
        optimizer.apply([tf.convert_to_tensor(slope) for slope in tape.gradient(value, variables)], variables)
        return value

    shapes = [tf.TensorSpec((None, None, 1 + PIECES), tf.int32), tf.TensorSpec((None,), tf.int64)]
    return tf.function(step, input_signature=shapes, autograph=False)


def _batches(
    texts: np.ndarray, lengths: np.ndarray, size: int, random: np.random.Generator
) -> Iterator[np.ndarray]:
    """Texts of about one length go together, which leaves little padding."""
    ordered = texts[np.argsort(lengths[texts] * random.uniform(0.85, 1.15, len(texts)), kind="stable")]
    for start in random.permutation(np.arange(0, len(ordered), size)):
        yield ordered[start : start + size]
