"""Reading texts with a trained LSTM.

`network` defines it in Keras. `graphs/` holds Keras's own export of that definition, which ONNX Runtime runs
without the seconds and the half gigabyte that loading TensorFlow would add to every night. A graph takes its
weights as inputs, so it serves a user's fine-tuned model as well as the shipped one.
"""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any, Self

import numpy as np

from scoring.classifiers.storage import Arrays, dequantised, quantised
from scoring.classifiers.vocabulary import input_rows, padded
from scoring.text.morphemes import Tokens

GRAPHS = Path(__file__).with_name("graphs")
_TABLES = ("word_vectors", "piece_vectors")
_TEXTS_PER_RUN = 128
_ROW_MULTIPLE = 8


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

    @property
    def units(self) -> int:
        return len(self.weights["forward_recurrent"])

    @property
    def graph(self) -> Path:
        return GRAPHS / f"width{self.weights['word_vectors'].shape[1]}_units{self.units}.onnx"

    def logits(self, tokens: Tokens) -> np.ndarray:
        """A text with no morphemes gets the output's bias."""
        rows, lengths = input_rows(tokens.vocabulary, self.weights["word_keys"]), np.diff(tokens.text_starts)
        weights = {name: array for name, array in self.weights.items() if name != "word_keys"}
        logits = np.full(len(tokens), weights["output_bias"][0], np.float64)
        # Texts of about one length go together, which leaves little padding.
        longest_first = np.argsort(-lengths, kind="stable")[: np.count_nonzero(lengths)]
        for start in range(0, len(longest_first), _TEXTS_PER_RUN):
            texts = longest_first[start : start + _TEXTS_PER_RUN]
            [found] = session(self.graph).run(None, weights | {"rows": padded(rows, tokens, filled(texts))})
            logits[texts] = found[: len(texts), 0]
        return logits


def filled(texts: np.ndarray) -> np.ndarray:
    """Odd rows are summed in another order, which would make a text's result depend on its batch."""
    return np.pad(texts, (0, -len(texts) % _ROW_MULTIPLE), "edge")


@cache
def session(graph: Path | bytes) -> Any:
    # Unless told before it loads, the runtime reports its use to its maker.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # Work is shared between processes.
    return onnxruntime.InferenceSession(graph, options, ["CPUExecutionProvider"])
