"""The network that judges clauses: an LSTM over a passage in both directions, pooled over each clause."""

from collections.abc import Iterator

import numpy as np

from scoring.classifiers.lstm import Lstm, filled, session
from scoring.classifiers.vocabulary import input_rows
from scoring.subjects.topics.clauses import Clauses
from scoring.subjects.topics.opinions import COMMON_TOPICS

# The columns of its logits. A polarity's is of "positive".
TOPICS = slice(0, len(COMMON_TOPICS))
TOPIC_POLARITIES = slice(TOPICS.stop, 2 * TOPICS.stop)
OWN_TOPIC, OPINION, POLARITY, OUTPUT_COUNT = range(TOPIC_POLARITIES.stop, TOPIC_POLARITIES.stop + 4)
_PASSAGES_PER_RUN = 32


def clause_logits(lstm: Lstm, clauses: Clauses) -> np.ndarray:
    """Its recurrent layer is in the weights as `exported`, the graph that training wrote."""
    weights, layer = lstm.weights, session(lstm.weights["exported"].tobytes())
    rows = input_rows(clauses.tokens.vocabulary, weights["word_keys"])
    vectors = np.hstack(
        [weights["word_vectors"][rows[:, 0]], weights["piece_vectors"][rows[:, 1:]].sum(axis=1)]
    )
    clause_begun = np.full(len(clauses.tokens.ids), -1)
    clause_begun[clauses.starts[:-1]] = np.arange(len(clauses))
    logits = np.empty((len(clauses), OUTPUT_COUNT), np.float32)
    for places in _runs(clauses.starts[clauses.passage_starts]):
        is_start = clause_begun[places] >= 0
        read = vectors[clauses.tokens.ids[places]]
        read[is_start] += weights["clause_start"]
        [states] = layer.run(None, {"read": read})
        # Three times as quick as `np.maximum.reduceat`, which goes a column at a time.
        parts = np.split(states.reshape(places.size, -1), np.flatnonzero(is_start)[1:])
        peaks = np.array([part.max(axis=0) for part in parts])
        logits[clause_begun[places[is_start]]] = peaks @ weights["output_kernel"] + weights["output_bias"]
    return logits


def _runs(bounds: np.ndarray) -> Iterator[np.ndarray]:
    """The tokens of some passages of one length, a row for each, so that nothing is padded."""
    lengths = np.diff(bounds)
    for length in np.unique(lengths):
        firsts = bounds[:-1][lengths == length]
        for start in range(0, len(firsts), _PASSAGES_PER_RUN):
            yield filled(firsts[start : start + _PASSAGES_PER_RUN])[:, None] + np.arange(length)
