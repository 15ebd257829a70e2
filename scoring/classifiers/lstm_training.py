"""The LSTM as a Keras model, and fitting it. Importing this loads TensorFlow."""

import logging
import os
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")

import keras
import numpy as np
import tensorflow as tf

from scoring.classifiers.lstm import DIRECTIONS, LONGEST_SEQUENCE, Lstm
from scoring.classifiers.vocabulary import PIECE_ROWS, PIECES, input_rows
from scoring.text.morphemes import Tokens

log = logging.getLogger(__name__)

PIECE_WIDTH = 32
_PADDING = -1


@dataclass(frozen=True)
class Schedule:
    epochs: int
    batch_size: int
    learning_rate: float
    dropout: float = 0.3
    word_dropout: float = 0.1
    moves_word_vectors: bool = True
    seed: int = 0


def new_lstm(word_keys: np.ndarray, word_vectors: np.ndarray, units: int, seed: int = 0) -> Lstm:
    keras.utils.set_random_seed(seed)
    weights = _weights(_network(word_vectors.shape, units, 0))
    # Small enough for training to move a word about as far as its neighbours in meaning.
    return Lstm(weights | {"word_keys": word_keys, "word_vectors": word_vectors * np.float32(0.3)})


def keras_model(lstm: Lstm, dropout: float = 0) -> Any:
    """Takes what `padded_inputs` gives, and returns logits."""
    model = _network(lstm.weights["word_vectors"].shape, len(lstm.weights["forward_recurrent"]), dropout)
    for name, variable in _variables(model).items():
        variable.assign(lstm.weights[name])
    return model


def padded_inputs(lstm: Lstm, tokens: Tokens) -> np.ndarray:
    rows = input_rows(tokens.vocabulary, lstm.weights["word_keys"])
    return _padded(rows, tokens, np.arange(len(tokens)))


def fit_lstm(
    lstm: Lstm, tokens: Tokens, targets: np.ndarray, repeats: np.ndarray, schedule: Schedule
) -> Lstm:
    """`targets` are labels or a teacher's probabilities. An epoch shows each text `repeats` times."""
    keras.utils.set_random_seed(schedule.seed)
    random = np.random.default_rng(schedule.seed)
    model = keras_model(lstm, schedule.dropout)
    model.get_layer("words").trainable = schedule.moves_word_vectors
    lengths = np.diff(tokens.text_starts)
    shown = np.repeat(np.arange(len(tokens)), repeats * (lengths > 0))
    step = _training_step(model, schedule, schedule.epochs * -(-len(shown) // schedule.batch_size))
    rows = input_rows(tokens.vocabulary, lstm.weights["word_keys"])
    for epoch in range(1, schedule.epochs + 1):
        losses = []
        for batch in _batches(shown, lengths, schedule.batch_size, random):
            inputs = _padded(rows, tokens, batch)
            words = inputs[..., 0]
            words[(random.random(words.shape) < schedule.word_dropout) & (words != _PADDING)] = 0
            losses.append(float(step(inputs, targets[batch].astype(np.float32))))
        log.info("LSTM epoch %s of %s: loss %.4f", epoch, schedule.epochs, np.mean(losses))
    return Lstm(lstm.weights | _weights(model))


def _variables(model: Any) -> dict[str, Any]:
    names = {
        "words": ["word_vectors"],
        "pieces": ["piece_vectors"],
        "output": ["output_kernel", "output_bias"],
    }
    names["lstm"] = [
        f"{direction}_{part}" for direction in DIRECTIONS for part in ("kernel", "recurrent", "bias")
    ]
    return {
        name: variable
        for layer in names
        for name, variable in zip(names[layer], model.get_layer(layer).weights, strict=True)
    }


def _weights(model: Any) -> dict[str, np.ndarray]:
    return {name: variable.numpy() for name, variable in _variables(model).items()}


def _network(word_shape: tuple[int, ...], units: int, dropout: float) -> Any:
    layers, ops = keras.layers, keras.ops
    inputs = keras.Input((None, 1 + PIECES), dtype="int32")
    is_token, rows = ops.not_equal(inputs[:, :, 0], _PADDING), ops.maximum(inputs, 0)
    words = layers.Embedding(*word_shape, name="words")(rows[:, :, 0])
    pieces = ops.sum(layers.Embedding(PIECE_ROWS, PIECE_WIDTH, name="pieces")(rows[:, :, 1:]), axis=2)
    read = layers.SpatialDropout1D(dropout)(layers.Concatenate()([words, pieces]))
    both_ways = layers.Bidirectional(layers.LSTM(units, return_sequences=True), name="lstm")
    states = both_ways(read, mask=is_token)
    peaks = ops.max(ops.where(ops.expand_dims(is_token, -1), states, -1.0), axis=1)
    return keras.Model(inputs, layers.Dense(1, name="output")(layers.Dropout(dropout)(peaks)))


def _training_step(model: Any, schedule: Schedule, step_count: int) -> Any:
    """One traced function for batches of every length."""
    rate = keras.optimizers.schedules.PolynomialDecay(schedule.learning_rate, step_count, 0.0)
    optimizer = keras.optimizers.Adam(rate, beta_2=0.99)
    optimizer.build(model.trainable_variables)

    def step(inputs: Any, targets: Any) -> Any:
        with tf.GradientTape() as tape:
            logits = model(inputs, training=True)[:, 0]
            loss = tf.reduce_mean(tf.nn.sigmoid_cross_entropy_with_logits(targets, logits))
        slopes = tape.gradient(loss, model.trainable_variables)
        optimizer.apply([tf.convert_to_tensor(slope) for slope in slopes], model.trainable_variables)
        return loss

    shapes = [tf.TensorSpec((None, None, 1 + PIECES), tf.int32), tf.TensorSpec((None,), tf.float32)]
    return tf.function(step, input_signature=shapes)


def _batches(
    texts: np.ndarray, lengths: np.ndarray, size: int, random: np.random.Generator
) -> Iterator[np.ndarray]:
    """Texts of about one length go together, which leaves little padding."""
    ordered = texts[np.argsort(lengths[texts] * random.uniform(0.85, 1.15, len(texts)))]
    for start in random.permutation(np.arange(0, len(ordered), size)):
        yield ordered[start : start + size]


def _padded(rows: np.ndarray, tokens: Tokens, texts: np.ndarray) -> np.ndarray:
    starts, ends = tokens.text_starts[texts], tokens.text_starts[texts + 1]
    places = starts[:, None] + np.arange(min((ends - starts).max(), LONGEST_SEQUENCE))
    inputs = rows[tokens.ids.take(places, mode="clip")]
    inputs[places >= ends[:, None]] = _PADDING
    return inputs
