"""The LSTM as a Keras model. Importing this loads TensorFlow.

After a change here, export it again with `python -m research.models.lstm_export`.
"""

import os
import warnings
from typing import Any

os.environ.setdefault("TF_CPP_MIN_LOG_LEVEL", "3")
# oneDNN announces itself on every import, and orders its sums differently on each processor.
os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")

import keras

from scoring.classifiers.lstm import Lstm
from scoring.classifiers.storage import Arrays
from scoring.classifiers.vocabulary import PADDING, PIECE_ROWS, PIECES

PIECE_WIDTH = 32
_DIRECTIONS = ("forward", "backward")
_WEIGHT_NAMES = {
    "words": ["word_vectors"],
    "pieces": ["piece_vectors"],
    "lstm": [f"{direction}_{part}" for direction in _DIRECTIONS for part in ("kernel", "recurrent", "bias")],
    "output": ["output_kernel", "output_bias"],
}
# The LSTM uses its mask, and the pooling after it is given the mask by hand.
warnings.filterwarnings("ignore", "Layer .* was passed an input with a mask")


def keras_model(lstm: Lstm, dropout: float = 0) -> Any:
    """Takes what `vocabulary.padded` gives, and returns logits."""
    model = build_network(lstm.weights["word_vectors"].shape, lstm.units, dropout)
    for name, variable in named_variables(model).items():
        variable.assign(lstm.weights[name])
    return model


def weights_of(model: Any) -> Arrays:
    return {name: variable.numpy() for name, variable in named_variables(model).items()}


def named_variables(model: Any) -> dict[str, Any]:
    return {
        name: variable
        for layer, names in _WEIGHT_NAMES.items()
        for name, variable in zip(names, model.get_layer(layer).weights, strict=True)
    }


def build_network(word_shape: tuple[int, ...], units: int, dropout: float) -> Any:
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
