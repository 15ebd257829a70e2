"""Learning from a few thousand labels: several models learn them, then label the rest of the corpus."""

import logging
from collections.abc import Sequence

import numpy as np
from scipy.special import expit

from scoring.classifiers.linear import NgramModel
from scoring.classifiers.lstm_training import Schedule, fit_lstm, new_lstm
from scoring.classifiers.model import TextModel, read
from scoring.classifiers.recipe import Examples
from scoring.classifiers.vectors import WordVectors

log = logging.getLogger(__name__)

TEACHER_NGRAMS = {
    "character": (1, 2, 3, 4),
    "jamo": (4, 6),
    "stem": (1, 2),
    "grammar": (1, 2, 3),
    "tag": (2, 3),
}
TEACHER_UNITS = 64


def teachers(examples: Examples, vectors: WordVectors, lstm_count: int) -> list[TextModel]:
    """LSTMs that differ in their seed, each with the same n-gram partner."""
    texts, tokens = read(examples.texts)
    blank = NgramModel.blank(TEACHER_NGRAMS)
    ngrams = blank.fitted(blank.features(texts, tokens), examples.labels, strength=20).scaled(0.4)
    models = []
    for seed in range(lstm_count):
        log.info("Training teacher %s of %s", seed + 1, lstm_count)
        schedule = Schedule(10, 32, 4e-3, moves_word_vectors=False, seed=seed)
        lstm = new_lstm(vectors.keys, vectors.rows, TEACHER_UNITS, seed)
        lstm = fit_lstm(lstm, tokens, examples.labels, np.ones(len(texts), int), schedule)
        models.append(TextModel(ngrams, lstm.scaled(0.6)))
    return models


def taught(models: Sequence[TextModel], texts: Sequence[str]) -> np.ndarray:
    """The teachers' joint probability for each text."""
    cut, tokens = read(texts)
    lstm_logits = np.mean([model.lstm.logits(tokens) for model in models if model.lstm], axis=0)
    return expit(models[0].ngrams.logits(cut, tokens) + lstm_logits)


def taught_examples(
    labelled: Examples, validation: Examples, unlabelled: Sequence[str], vectors: WordVectors
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Texts, their targets, and which of them are the labelled ones."""
    known = {*labelled.texts, *validation.texts}
    others = [text for text in unlabelled if text not in known]
    targets = np.concatenate([labelled.labels, taught(teachers(labelled, vectors, 4), others)])
    return labelled.texts + others, targets, np.arange(len(targets)) < len(labelled)
