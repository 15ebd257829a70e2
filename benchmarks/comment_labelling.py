"""Labelling comments, and its LSTMs beside the same ones in one traced Keras function, on one core each."""

import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.timing.measuring import Measurement, best_seconds
from ipsomun.analysis.label_comments import MODELS
from ipsomun.models.versions import active_model
from ipsomun.workspace import Workspace
from research.models.corpus import blog_comments
from scoring.classifiers.lstm import Lstm
from scoring.classifiers.model import read, shared_probabilities
from scoring.classifiers.vocabulary import input_rows, padded
from scoring.text.morphemes import Tokens

COMMENTS = 10_000
PEER_BATCHES = (128, 512)


def measure(corpus: Path) -> list[Measurement]:
    texts = list(blog_comments(corpus, is_test=True).values())[:COMMENTS]
    with tempfile.TemporaryDirectory() as home:
        workspace = Workspace.open(Path(home))
        models = [active_model(workspace, name) for name in MODELS]
    whole = best_seconds(lambda: shared_probabilities(models, texts))

    tokens, lstms = read(texts)[1], [model.lstm for model in models if model.lstm]
    seconds = best_seconds(lambda: [lstm.logits(tokens) for lstm in lstms])
    traced = [(lstm, _traced(lstm)) for lstm in lstms]

    def theirs(batch: int) -> list[np.ndarray]:
        return [_sorted_logits(lstm, network, tokens, batch) for lstm, network in traced]

    peer_seconds = min(best_seconds(partial(theirs, batch)) for batch in PEER_BATCHES)
    gap = np.nanmax(np.abs(np.array(theirs(PEER_BATCHES[0])) - [lstm.logits(tokens) for lstm in lstms]))
    return [
        Measurement(f"labelling {len(texts):,} comments with both models, from their text", whole),
        Measurement(
            "its two LSTMs alone",
            seconds,
            "Keras, traced once, in batches sorted by length",
            peer_seconds,
            "twice",
            is_met=peer_seconds >= 2 * seconds,
            note=f"Both warm. The logits differ by {gap:.0e} at most.",
        ),
    ]


def _traced(lstm: Lstm) -> Any:
    import tensorflow as tf

    tf.config.threading.set_intra_op_parallelism_threads(1)
    tf.config.threading.set_inter_op_parallelism_threads(1)
    from scoring.classifiers.network import keras_model

    network = keras_model(lstm)
    return tf.function(network, input_signature=[tf.TensorSpec(network.input_shape, tf.int32)])


def _sorted_logits(lstm: Lstm, network: Any, tokens: Tokens, batch: int) -> np.ndarray:
    rows, lengths = input_rows(tokens.vocabulary, lstm.weights["word_keys"]), np.diff(tokens.text_starts)
    order, logits = np.argsort(-lengths)[: np.count_nonzero(lengths)], np.full(len(tokens), np.nan)
    for texts in np.split(order, range(batch, len(order), batch)):
        logits[texts] = network(padded(rows, tokens, texts)).numpy()[:, 0]
    return logits
