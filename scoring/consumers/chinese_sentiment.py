"""Positive or negative, for Chinese reviews: n-grams and an LSTM over jieba's words, added together."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit

from scoring.classifiers.model import TEXTS_PER_BATCH, TextModel, with_tuned_ngrams
from scoring.classifiers.recipe import Examples, Recipe
from scoring.classifiers.storage import Arrays
from scoring.text.morphemes import Morpheme, Tokens
from scoring.text.normalise import readable


@dataclass(frozen=True)
class ChineseSentiment:
    model: TextModel

    @classmethod
    def from_arrays(cls, arrays: Arrays, version: str = "") -> Self:
        return cls(TextModel.from_arrays(arrays, version))

    @property
    def version(self) -> str:
        return self.model.version

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        logits = [self.model.logits(batch, segmented(batch)) for batch in _batches(texts)]
        return expit(np.concatenate([np.zeros(0), *logits])).round(4)


def _batches(texts: Sequence[str]) -> list[Sequence[str]]:
    return [texts[start : start + TEXTS_PER_BATCH] for start in range(0, len(texts), TEXTS_PER_BATCH)]


def segmented(texts: Sequence[str]) -> Tokens:
    import rjieba

    cut = [rjieba.cut(readable(text)) for text in texts]
    ids, words = pd.factorize(np.array([word for each in cut for word in each], object))
    starts = np.concatenate([[0], np.cumsum([len(each) for each in cut], dtype=np.int64)])
    # Latin letters and digits are tagged as foreign, which keeps names and numbers out of the vocabulary.
    vocabulary = [
        Morpheme(word, "SL" if word.isascii() and word.isalnum() else "NNG", word, "") for word in words
    ]
    return Tokens(vocabulary, ids, starts)


def adapt(arrays: Arrays, examples: Examples) -> Arrays:
    """A user's examples move only the n-grams."""
    model, tokens = TextModel.from_arrays(arrays), segmented(examples.texts)
    return with_tuned_ngrams(model, examples.texts, tokens, examples.labels).to_arrays()


_WEIGHTS = Path(__file__).with_name("weights") / "sentiment_zh.npz"
RECIPE = Recipe(_WEIGHTS, "accuracy", ChineseSentiment.from_arrays, adapt)
