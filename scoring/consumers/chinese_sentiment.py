"""Positive or negative, for Chinese reviews: a linear model over characters and jieba's words."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
from scipy.special import expit

from scoring.classifiers.baselines import ngram_regression
from scoring.classifiers.corpus import read_table, text_key
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.recipe import Examples, Recipe
from scoring.classifiers.storage import Arrays
from scoring.text.morphemes import Morpheme, Tokens
from scoring.text.normalise import readable

ORDERS = {"character": (1, 2, 3, 4), "stem": (1, 2, 3)}
SETS = ("shopping", "takeaway")
TEST_TENTHS = 2


@dataclass(frozen=True)
class ChineseSentiment:
    ngrams: NgramModel
    version: str = ""

    @classmethod
    def from_arrays(cls, arrays: Arrays, version: str = "") -> Self:
        return cls(NgramModel.from_arrays(arrays), version)

    def probabilities(self, texts: Sequence[str]) -> np.ndarray:
        return expit(self.ngrams.logits(texts, _segmented(texts))).round(4)


def _segmented(texts: Sequence[str]) -> Tokens:
    import rjieba

    cut = [rjieba.cut(readable(text)) for text in texts]
    ids, words = pd.factorize(np.array([word for each in cut for word in each], object))
    starts = np.concatenate([[0], np.cumsum([len(each) for each in cut], dtype=np.int64)])
    return Tokens([Morpheme(word, "UNKNOWN", word, "") for word in words], ids, starts)


@cache
def _split(corpus: Path, name: str, *, is_test: bool) -> Examples:
    """By a hash of the text, without repeats, so that no text is on both sides."""
    reviews = read_table(corpus, f"consumer/chinese_reviews/{name}.csv.gz", "label", "text")
    keys = reviews["text"].map(text_key)
    reviews = reviews[~keys.duplicated() & ((keys % 10 < TEST_TENTHS) == is_test)]
    return Examples(reviews["text"].tolist(), (reviews["label"] == "1").to_numpy())


def _fitted(model: NgramModel, examples: Examples) -> Arrays:
    features = model.features(examples.texts, _segmented(examples.texts))
    return model.fitted(features, examples.labels, strength=10, bayes=0.75).to_arrays()


def train(corpus: Path) -> Arrays:
    shopping, takeaway = (_split(corpus, name, is_test=False) for name in SETS)
    return _fitted(NgramModel.blank(ORDERS, bits=21), shopping + takeaway)


def adapt(arrays: Arrays, examples: Examples) -> Arrays:
    return _fitted(NgramModel.from_arrays(arrays), examples)


def test_sets(corpus: Path) -> dict[str, Examples]:
    return {name: _split(corpus, name, is_test=True) for name in SETS}


def baselines(corpus: Path) -> dict[str, dict[str, np.ndarray]]:
    return {
        name: {"n-gram regression": ngram_regression(_split(corpus, name, is_test=False), {name: test})[name]}
        for name, test in test_sets(corpus).items()
    }


_WEIGHTS = Path(__file__).with_name("weights") / "sentiment_zh.npz"
RECIPE = Recipe(_WEIGHTS, "accuracy", ChineseSentiment.from_arrays, train, adapt, test_sets, baselines)
