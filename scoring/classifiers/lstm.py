"""Reading texts with a trained LSTM.

`network` builds it and `lstm_training` fits it in Keras. This runs the same weights on unpadded texts,
without the seconds that loading TensorFlow would add to every night.
"""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Self

import numpy as np
from threadpoolctl import threadpool_limits

from scoring.classifiers.storage import Arrays, dequantised, quantised
from scoring.classifiers.vocabulary import input_rows
from scoring.text.morphemes import Tokens

LONGEST_SEQUENCE = 128
DIRECTIONS = ("forward", "backward")
_TABLES = ("word_vectors", "piece_vectors")
_BLOCK = 256
# sigmoid(x) = (tanh(x / 2) + 1) / 2, so one tanh serves all four gates.
_HALVES = np.array([0.5, 0.5, 1, 0.5], np.float32)[:, None, None]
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
        # The products are small, and BLAS threads that wait for a busy core make them twenty times slower.
        with threadpool_limits(1, "blas"), ThreadPoolExecutor(len(DIRECTIONS)) as directions:
            sides = list(directions.map(partial(self._peaks, tokens, rows), DIRECTIONS))
        peaks = np.hstack(sides, dtype=np.float64)
        return peaks @ self.weights["output_kernel"][:, 0] + self.weights["output_bias"][0]

    def _gate_inputs(self, rows: np.ndarray, direction: str) -> np.ndarray:
        """What each distinct morpheme adds to the gates. Small blocks stay in the processor's cache."""
        kernel = _by_gate(self.weights[f"{direction}_kernel"].astype(np.float64)) * _HALVES
        bias = _by_gate(self.weights[f"{direction}_bias"][None]) * _HALVES
        gate_inputs = np.empty((4, len(rows), kernel.shape[2]), np.float32)
        for start in range(0, len(rows), _BLOCK):
            block = rows[start : start + _BLOCK]
            pieces = self.weights["piece_vectors"][block[:, 1:].T].sum(axis=0)
            inputs = np.hstack([self.weights["word_vectors"][block[:, 0]], pieces], dtype=np.float64)
            gate_inputs[:, start : start + _BLOCK] = inputs @ kernel + bias
        return gate_inputs

    def _peaks(self, tokens: Tokens, rows: np.ndarray, direction: str) -> np.ndarray:
        gate_inputs, recurrent = self._gate_inputs(rows, direction), self.weights[f"{direction}_recurrent"]
        units = len(recurrent)
        recurrent = np.ascontiguousarray(_by_gate(np.rint(recurrent * _GRID) / _GRID**2) * _HALVES)
        lengths = np.minimum(np.diff(tokens.text_starts), LONGEST_SEQUENCE)
        firsts, stride = tokens.text_starts[:-1], 1
        if direction == "backward":
            firsts, stride = firsts + lengths - 1, -1
        peaks = np.zeros((len(tokens), units), np.float32)
        longest_first = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
        for start in range(0, len(longest_first), _BLOCK):
            block = longest_first[start : start + _BLOCK]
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
