"""A Korean text classifier: the logits of an n-gram model and of an LSTM, added together."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

import numpy as np
from scipy.special import expit

from scoring.classifiers.linear import NgramModel, joint_logits
from scoring.classifiers.lstm import Lstm
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import Arrays
from scoring.text.morphemes import Tokens, tokenise

LONGEST_TEXT = 2_000
TEXTS_PER_BATCH = 20_000
FEWEST_TO_TUNE_LSTM = 500
_ASIDE = ("gate", "correction")


@dataclass(frozen=True)
class TextModel:
    ngrams: NgramModel
    lstm: Lstm | None = None
    aside: tuple[NgramModel, ...] = ()
    """Empty, or a gate that knows one kind of text and the correction that such text gets."""
    version: str = ""

    @classmethod
    def from_arrays(cls, arrays: Arrays, version: str = "") -> Self:
        lstm = Lstm.from_arrays(arrays) if "lstm_word_keys" in arrays else None
        aside = tuple(NgramModel.from_arrays(arrays, name) for name in _ASIDE if f"{name}_bias" in arrays)
        return cls(NgramModel.from_arrays(arrays), lstm, aside, version)

    def to_arrays(self) -> Arrays:
        arrays = self.ngrams.to_arrays() | (self.lstm.to_arrays() if self.lstm else {})
        for name, model in zip(_ASIDE, self.aside, strict=False):
            arrays |= model.to_arrays(name)
        return arrays

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        return shared_probabilities([self], texts)[0]

    def sentence_probabilities(self, tokens: Tokens) -> np.ndarray:
        """For each sentence of `tokens`. Only a model that reads nothing but morpheme n-grams can."""
        return _rounded(self.ngrams.logits(None, tokens, tokens.sentence_starts))

    def logits(self, texts: Sequence[str], tokens: Tokens) -> np.ndarray:
        logits, *aside = joint_logits([self.ngrams, *self.aside], texts, tokens)
        if aside:
            logits += expit(aside[0]) * aside[1]
        return logits + (self.lstm.logits(tokens) if self.lstm else 0)


def read(texts: Sequence[str]) -> tuple[list[str], Tokens]:
    """Texts as every model takes them, in training and in use."""
    cut = [text.strip()[:LONGEST_TEXT] for text in texts]
    return cut, tokenise(cut)


def shared_probabilities(models: Sequence[TextModel], texts: Sequence[str]) -> np.ndarray:
    """A row for each model. The texts are parsed once for all of them."""
    probabilities = np.empty((len(models), len(texts)))
    for start in range(0, len(texts), TEXTS_PER_BATCH):
        batch = slice(start, start + TEXTS_PER_BATCH)
        cut, tokens = read(texts[batch])
        probabilities[:, batch] = [_rounded(model.logits(cut, tokens)) for model in models]
    return probabilities


def adapt(arrays: Arrays, examples: Examples) -> Arrays:
    """Fine-tune on a user's examples. A few move only the n-grams that they hold; many also move the LSTM."""
    model = TextModel.from_arrays(arrays)
    texts, tokens = read(examples.texts)
    if model.lstm and len(examples) >= FEWEST_TO_TUNE_LSTM:
        from scoring.classifiers.lstm_training import Schedule, fit_lstm

        # Half of each target is the LSTM's own answer, which holds it near what it knows.
        targets = (examples.labels + expit(model.lstm.logits(tokens))) / 2
        model = replace(model, lstm=fit_lstm(model.lstm, tokens, targets, 1, Schedule(2, 64, 5e-4)))
    return with_tuned_ngrams(model, texts, tokens, examples.labels).to_arrays()


def with_tuned_ngrams(model: TextModel, texts: list[str], tokens: Tokens, labels: np.ndarray) -> TextModel:
    """The n-grams move around what the rest of the model says."""
    others = model.logits(texts, tokens) - model.ngrams.logits(texts, tokens)
    features = model.ngrams.features(texts, tokens)
    ngrams = model.ngrams.fitted(features, labels, strength=20, fewest_texts=1, other_logits=others)
    return replace(model, ngrams=ngrams)


def _rounded(logits: np.ndarray) -> np.ndarray:
    return np.round(expit(logits), 4)
