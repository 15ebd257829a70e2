"""The LSTM as a Keras model. Importing this loads TensorFlow."""

import os
import warnings
from typing import Any

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# oneDNN announces itself on every import, and orders its sums differently on each processor.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

import keras
import numpy as np

from scoring.classifiers.lstm import DIRECTIONS, LONGEST_SEQUENCE, Lstm
from scoring.classifiers.storage import Arrays
from scoring.classifiers.vocabulary import PIECE_ROWS, PIECES, input_rows
from scoring.text.morphemes import Tokens

PIECE_WIDTH = 32
PADDING = -1
_WEIGHT_NAMES = {
    "words": ["word_vectors"],
    "pieces": ["piece_vectors"],
    "lstm": [f"{direction}_{part}" for direction in DIRECTIONS for part in ("kernel", "recurrent", "bias")],
    "output": ["output_kernel", "output_bias"],
}
# The LSTM uses its mask, and the pooling after it is given the mask by hand.
warnings.filterwarnings("ignore", "Layer .* was passed an input with a mask")


def new_lstm(word_keys: np.ndarray, word_vectors: np.ndarray, units: int) -> Lstm:
    keras.utils.set_random_seed(0)
    weights = weights_of(_network(word_vectors.shape, units, 0))
    # Small enough for training to move a word about as far as its neighbours in meaning.
    return Lstm(weights | {"word_keys": word_keys, "word_vectors": word_vectors * np.float32(0.3)})


def keras_model(lstm: Lstm, dropout: float = 0) -> Any:
    """Takes what `padded_inputs` gives, and returns logits."""
    model = _network(lstm.weights["word_vectors"].shape, len(lstm.weights["forward_recurrent"]), dropout)
    for name, variable in _variables(model).items():
        variable.assign(lstm.weights[name])
    return model


def weights_of(model: Any) -> Arrays:
    return {name: variable.numpy() for name, variable in _variables(model).items()}


def padded_inputs(lstm: Lstm, tokens: Tokens) -> np.ndarray:
    return padded(input_rows(tokens.vocabulary, lstm.weights["word_keys"]), tokens, np.arange(len(tokens)))


def padded(rows: np.ndarray, tokens: Tokens, texts: np.ndarray) -> np.ndarray:
    """The `input_rows` of the chosen texts' morphemes, filled to one length."""
    starts, ends = tokens.text_starts[texts], tokens.text_starts[texts + 1]
    places = starts[:, None] + np.arange(min((ends - starts).max(), LONGEST_SEQUENCE))
    inputs = rows[tokens.ids.take(places, mode="clip")]
    inputs[places >= ends[:, None]] = PADDING
    return inputs


def _variables(model: Any) -> dict[str, Any]:
    return {
        name: variable
        for layer, names in _WEIGHT_NAMES.items()
        for name, variable in zip(names, model.get_layer(layer).weights, strict=True)
    }


def _network(word_shape: tuple[int, ...], units: int, dropout: float) -> Any:
    layers, ops = keras.layers, keras.ops
    inputs = keras.Input((None, 1 + PIECES), dtype="int32")
    is_token, rows = ops.not_equal(inputs[:, :, 0], PADDING), ops.maximum(inputs, 0)
    words = layers.Embedding(*word_shape, name="words")(rows[:, :, 0])
    pieces = ops.sum(layers.Embedding(PIECE_ROWS, PIECE_WIDTH, name="pieces")(rows[:, :, 1:]), axis=2)
    read = layers.SpatialDropout1D(dropout)(layers.Concatenate()([words, pieces]))
    both_ways = layers.Bidirectional(layers.LSTM(units, return_sequences=True), name="lstm")
    states = both_ways(read, mask=is_token)
    peaks = ops.max(ops.where(ops.expand_dims(is_token, -1), states, -1.0), axis=1)
    return keras.Model(inputs, layers.Dense(1, name="output")(layers.Dropout(dropout)(peaks)))
