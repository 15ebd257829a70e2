"""Exports the Keras LSTM in each size that a shipped model has. Needs the `export` extra."""

from typing import Any

import numpy as np

from scoring.classifiers.catalogue import ENTRIES
from scoring.classifiers.lstm import Lstm
from scoring.classifiers.network import keras, keras_model, named_variables
from scoring.classifiers.storage import unpack
from scoring.classifiers.vocabulary import PIECES


def export(lstm: Lstm) -> None:
    import tensorflow as tf

    network = keras_model(lstm)
    variables = named_variables(network)

    class GivenItsWeights(keras.Model):
        def call(self, inputs: list[Any]) -> Any:
            rows, *weights = inputs
            pairs = zip(variables.values(), weights, strict=True)
            with keras.StatelessScope([(own, tf.ensure_shape(given, own.shape)) for own, given in pairs]):
                return network(rows)

    shapes = {name: tuple(variable.shape) for name, variable in variables.items()}
    shapes["word_vectors"] = (None, shapes["word_vectors"][1])  # A vocabulary may have any size.
    signature = [
        tf.TensorSpec((None, None, 1 + PIECES), tf.int32, "rows"),
        *(tf.TensorSpec(shape, tf.float32, name) for name, shape in shapes.items()),
    ]
    model = GivenItsWeights()
    model([np.zeros((1, 2, 1 + PIECES), np.int32), *(lstm.weights[name] for name in variables)])
    model.export(str(lstm.graph), format="onnx", input_signature=[signature])


def export_all() -> None:
    for entry in ENTRIES:
        if entry.is_trained and "lstm_word_keys" in (arrays := unpack(entry.recipe.weights.read_bytes())):
            export(Lstm.from_arrays(arrays))


if __name__ == "__main__":
    export_all()
