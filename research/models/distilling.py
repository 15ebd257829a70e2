"""Learning from a few thousand labels: several models learn them, then label the rest of the corpus."""

import logging
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy.special import expit
from sklearn.linear_model import LogisticRegression

from research.models.pretraining import Pretrained
from research.models.vectors import WordVectors
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.lstm import Lstm
from scoring.classifiers.lstm_training import Schedule, fit_lstm
from scoring.classifiers.model import TEXTS_PER_BATCH, read
from scoring.classifiers.recipe import Examples
from scoring.classifiers.vocabulary import word_rows
from scoring.notes import Note
from scoring.text.morphemes import Tokens

log = logging.getLogger(__name__)

NGRAMS = {"character": (1, 2, 3, 4), "jamo": (4, 6), "stem": (1, 2), "grammar": (1, 2, 3), "tag": (2, 3)}
LSTM_COUNT = 3
POOLED_WIDTH = 160


@dataclass(frozen=True)
class Teachers:
    """Three kinds of model, which err on different texts."""

    ngrams: NgramModel
    lstms: list[Lstm]
    vectors: WordVectors
    on_vectors: LogisticRegression

    def logits(self, texts: Sequence[str]) -> np.ndarray:
        starts = range(0, len(texts), TEXTS_PER_BATCH)
        return np.concatenate(
            [self._logits(*read(texts[start : start + TEXTS_PER_BATCH])) for start in starts]
        )

    def _logits(self, texts: list[str], tokens: Tokens) -> np.ndarray:
        lstm_logits = np.mean([lstm.logits(tokens) for lstm in self.lstms], axis=0)
        vector_logits = self.on_vectors.decision_function(_pooled(self.vectors, tokens))
        return (lstm_logits + vector_logits + self.ngrams.logits(texts, tokens)) / 3


def fit_teachers(examples: Examples, start: Pretrained) -> Teachers:
    texts, tokens = read(examples.texts)
    blank = NgramModel.blank(NGRAMS)
    schedules = [Schedule(5, 32, 3e-3, moves_word_vectors=False, seed=seed) for seed in range(LSTM_COUNT)]
    return Teachers(
        blank.fitted(blank.features(texts, tokens), examples.labels, strength=20),
        [fit_lstm(start.lstm, tokens, examples.labels, 1, schedule) for schedule in schedules],
        start.vectors,
        LogisticRegression(C=0.02, max_iter=500).fit(_pooled(start.vectors, tokens), examples.labels),
    )


def taught_examples(
    labelled: Examples, validation: Examples, unlabelled: Sequence[str], start: Pretrained
) -> tuple[list[str], np.ndarray, np.ndarray]:
    """Texts, their targets, and which of them are the labelled ones."""
    teachers = fit_teachers(labelled, start)
    known = {*labelled.texts, *validation.texts}
    others = [text for text in unlabelled if text not in known]
    log.info(Note("models.corpus.teaching", count=len(others)))
    # The labelled texts were picked for being hard, which leaves the teachers unsure of ordinary ones.
    scale = (
        LogisticRegression().fit(teachers.logits(validation.texts)[:, None], validation.labels).coef_[0, 0]
    )
    targets = np.concatenate([labelled.labels, expit(scale * teachers.logits(others))])
    return labelled.texts + others, targets, np.arange(len(targets)) < len(labelled)


def _pooled(vectors: WordVectors, tokens: Tokens) -> np.ndarray:
    """The sum and the maximum of each text's word vectors."""
    rows = vectors.narrowed(POOLED_WIDTH)[word_rows(tokens.vocabulary, vectors.keys)][tokens.ids]
    lengths = np.diff(tokens.text_starts)
    starts, has_words = tokens.text_starts[:-1][lengths > 0], lengths > 0
    pooled = np.zeros((len(tokens), 2 * POOLED_WIDTH), np.float32)
    sums = np.add.reduceat(rows, starts) / lengths[has_words, None] ** 0.7
    pooled[has_words] = np.hstack([sums, np.maximum.reduceat(rows, starts) / 2])
    return pooled
