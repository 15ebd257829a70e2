"""Labelling comments with both models, beside Keras `predict` at its defaults on the same LSTMs."""

import tempfile
import time
from pathlib import Path

import numpy as np

from benchmarks.measuring import Measurement, best_seconds
from ipsomun.analysis.label_comments import MODELS
from ipsomun.models.versions import active_model
from ipsomun.workspace import Workspace
from research.models.corpus import blog_comments
from scoring.classifiers.model import read, shared_probabilities
from scoring.classifiers.network import keras_model
from scoring.classifiers.vocabulary import input_rows, padded

COMMENTS = 10_000


def measure(corpus: Path) -> list[Measurement]:
    texts = list(blog_comments(corpus, is_test=True).values())[:COMMENTS]
    with tempfile.TemporaryDirectory() as home:
        workspace = Workspace.open(Path(home))
        models = [active_model(workspace, name) for name in MODELS]
    seconds = best_seconds(lambda: shared_probabilities(models, texts))

    networks = [keras_model(model.lstm) for model in models]
    start = time.perf_counter()
    _, tokens = read(texts)
    for model, network in zip(models, networks, strict=True):
        rows = input_rows(tokens.vocabulary, model.lstm.weights["word_keys"])
        network.predict(padded(rows, tokens, np.arange(len(tokens))), verbose=0)
    peer_seconds = time.perf_counter() - start
    return [
        Measurement(
            f"labelling {len(texts):,} comments with both models",
            seconds,
            "Keras predict at its defaults",
            peer_seconds,
            "twice",
            is_met=peer_seconds >= 2 * seconds,
            note="Both parse the texts. Ours also adds the n-gram models; loading TensorFlow is not counted.",
        )
    ]
