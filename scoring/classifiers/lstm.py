"""Reading texts with a trained LSTM.

`network` builds it and `lstm_training` fits it in Keras. This runs the same weights on unpadded texts,
without the seconds that loading TensorFlow would add to every night.
"""

from dataclasses import dataclass
from typing import Self

import numpy as np

from scoring.classifiers.storage import Arrays, dequantised, quantised
from scoring.classifiers.vocabulary import input_rows
from scoring.text.morphemes import Tokens

LONGEST_SEQUENCE = 128
DIRECTIONS = ("forward", "backward")
_TABLES = ("word_vectors", "piece_vectors")
_TEXTS_PER_BLOCK = 256
# States and recurrent weights are kept to multiples of 1/512. Their products then add up exactly in float32,
# in whatever order, so no text's result depends on the size of its batch.
_GRID = 512


@dataclass(frozen=True)
class Lstm:
    """One bidirectional layer, the maximum of each unit over the text, and a dense output."""

    weights: Arrays

    @classmethod
    def from_arrays(cls, arrays: Arrays) -> Self:
        own = {
            name.removeprefix("lstm_"): array for name, array in arrays.items() if name.startswith("lstm_")
        }
        tables = {name: dequantised(own, name) for name in _TABLES}
        return cls({name: array for name, array in own.items() if not name.endswith("_step")} | tables)

    def to_arrays(self) -> Arrays:
        stored = dict(self.weights)
        for name in _TABLES:
            stored |= quantised(name, stored[name])
        return {f"lstm_{name}": array for name, array in stored.items()}

    def scaled(self, slope: float) -> Self:
        output = {name: self.weights[name] * np.float32(slope) for name in ("output_kernel", "output_bias")}
        return type(self)(self.weights | output)

    def logits(self, tokens: Tokens) -> np.ndarray:
        rows = input_rows(tokens.vocabulary, self.weights["word_keys"])
        words, pieces = self.weights["word_vectors"][rows[:, 0]], self.weights["piece_vectors"][rows[:, 1:]]
        inputs = np.hstack([words, pieces.sum(axis=1)], dtype=np.float64)
        peaks = np.hstack(
            [self._peaks(tokens, inputs, direction) for direction in DIRECTIONS], dtype=np.float64
        )
        return peaks @ self.weights["output_kernel"][:, 0] + self.weights["output_bias"][0]

    def _peaks(self, tokens: Tokens, inputs: np.ndarray, direction: str) -> np.ndarray:
        kernel, recurrent, bias = (
            self.weights[f"{direction}_{part}"] for part in ("kernel", "recurrent", "bias")
        )
        units = len(recurrent)
        # sigmoid(x) = (tanh(x / 2) + 1) / 2, so one tanh serves all four gates.
        halves = np.array([0.5, 0.5, 1, 0.5], np.float32)[:, None, None]
        gate_inputs = (_by_gate(inputs @ kernel + bias) * halves).astype(np.float32, order="C")
        recurrent = np.ascontiguousarray(_by_gate(np.rint(recurrent * _GRID) / _GRID**2) * halves)
        lengths = np.minimum(np.diff(tokens.text_starts), LONGEST_SEQUENCE)
        firsts, stride = tokens.text_starts[:-1], 1
        if direction == "backward":
            firsts, stride = firsts + lengths - 1, -1
        peaks = np.zeros((len(tokens), units), np.float32)
        longest_first = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
        for start in range(0, len(longest_first), _TEXTS_PER_BLOCK):
            block = longest_first[start : start + _TEXTS_PER_BLOCK]
            steps = [
                tokens.ids[firsts[block][lengths[block] > step] + stride * step]
                for step in range(lengths[block[0]])
            ]
            peaks[block] = _run(steps, gate_inputs, recurrent)
        return peaks


def _by_gate(matrix: np.ndarray) -> np.ndarray:
    """Keras lays the input, forget, candidate and output gates side by side. This stacks them."""
    return matrix.reshape(len(matrix), 4, matrix.shape[1] // 4).transpose(1, 0, 2)


def _run(steps: list[np.ndarray], gate_inputs: np.ndarray, recurrent: np.ndarray) -> np.ndarray:
    """Each step lists the next morpheme of the texts that are still going: always the first ones."""
    shape = (len(steps[0]), recurrent.shape[1])
    state, cell, peaks = (
        np.zeros(shape, np.float32),
        np.zeros(shape, np.float32),
        np.full(shape, -_GRID, np.float32),
    )
    for ids in steps:
        going = len(ids)
        gates = state[:going] @ recurrent
        gates += gate_inputs.take(ids, axis=1)
        admit, keep, candidate, emit = np.tanh(gates, out=gates)
        gates[:2] += 1
        cell = cell[:going]
        cell *= keep
        admit *= candidate
        cell += admit
        cell *= 0.5
        emit += 1
        emit *= _GRID / 2
        emit *= np.tanh(cell, out=candidate)
        state = np.rint(emit, out=emit)
        np.maximum(peaks[:going], state, out=peaks[:going])
    return peaks / _GRID
