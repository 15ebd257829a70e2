"""The network that judges clauses: an LSTM over a passage in both directions, pooled over each clause."""

import numpy as np

from scoring.classifiers.lstm import Lstm
from scoring.classifiers.vocabulary import input_rows
from scoring.subjects.topics.clauses import Clauses
from scoring.subjects.topics.opinions import COMMON_TOPICS

# The columns of its logits. A polarity's is of "positive".
TOPICS = slice(0, len(COMMON_TOPICS))
TOPIC_POLARITIES = slice(TOPICS.stop, 2 * TOPICS.stop)
OWN_TOPIC, OPINION, POLARITY, OUTPUT_COUNT = range(TOPIC_POLARITIES.stop, TOPIC_POLARITIES.stop + 4)
_PASSAGES_PER_RUN = 256


def clause_logits(lstm: Lstm, clauses: Clauses) -> np.ndarray:
    weights = lstm.weights
    rows = input_rows(clauses.tokens.vocabulary, weights["word_keys"])
    read = np.hstack([weights["word_vectors"][rows[:, 0]], weights["piece_vectors"][rows[:, 1:]].sum(axis=1)])
    # A morpheme is read otherwise where it begins a clause, so each distinct one has two entries.
    entries = clauses.tokens.ids.astype(np.int64)
    entries[clauses.starts[:-1]] += len(read)
    used, entries = np.unique(entries, return_inverse=True)
    read = np.vstack([read, read + weights["clause_start"]])[used]
    peaks = [_peaks(lstm, name, read, entries, clauses) for name in ("forward", "backward")]
    return np.hstack(peaks) @ weights["output_kernel"] + weights["output_bias"]


def _peaks(lstm: Lstm, direction: str, read: np.ndarray, entries: np.ndarray, clauses: Clauses) -> np.ndarray:
    """The greatest state of each unit over each clause, in one direction."""
    units = lstm.units
    # A sigmoid is a tanh of half its input, so one call serves all four gates.
    halves = np.repeat(np.array([0.5, 0.5, 1, 0.5], np.float32), units)
    kernel, recurrent, bias = (
        lstm.weights[f"{direction}_{part}"] * halves for part in ("kernel", "recurrent", "bias")
    )
    inputs = read @ kernel + bias
    bounds = clauses.starts[clauses.passage_starts]
    lengths = np.diff(bounds)
    origins, stride = (bounds[:-1], 1) if direction == "forward" else (bounds[1:] - 1, -1)
    closed = np.full(len(entries), -1)
    closed[clauses.starts[1:] - 1 if direction == "forward" else clauses.starts[:-1]] = np.arange(
        len(clauses)
    )
    peaks = np.empty((len(clauses), units), np.float32)
    longest_first = np.argsort(-lengths, kind="stable")
    for start in range(0, len(lengths), _PASSAGES_PER_RUN):
        run = longest_first[start : start + _PASSAGES_PER_RUN]
        state, cell = np.zeros((2, len(run), units), np.float32)
        peak = np.full_like(state, -1)
        for step in range(lengths[run[0]]):
            count = np.count_nonzero(lengths[run] > step)
            places, cell, peak = origins[run[:count]] + stride * step, cell[:count], peak[:count]
            gates = state[:count] @ recurrent
            gates += inputs[entries[places]]
            np.tanh(gates, out=gates)
            gates *= halves
            gates += 1 - halves
            cell *= gates[:, units : 2 * units]
            cell += gates[:, :units] * gates[:, 2 * units : 3 * units]
            state = np.tanh(cell)
            state *= gates[:, 3 * units :]
            np.maximum(peak, state, out=peak)
            ended = np.flatnonzero(closed[places] >= 0)
            peaks[closed[places[ended]]] = peak[ended]
            peak[ended] = -1
    return peaks
