"""Positive or negative, for Korean reviews and comments."""

from pathlib import Path

import numpy as np

from scoring.classifiers.baselines import ngram_regression
from scoring.classifiers.model import TextModel, adapt
from scoring.classifiers.recipe import Examples, Recipe
from scoring.classifiers.sentiment_data import review_splits
from scoring.classifiers.storage import WEIGHTS, Arrays


def train(corpus: Path) -> Arrays:
    raise NotImplementedError


def test_sets(corpus: Path) -> dict[str, Examples]:
    return {name: split.test for name, split in review_splits(corpus).items()}


def baselines(corpus: Path) -> dict[str, dict[str, np.ndarray]]:
    return {
        name: {"n-gram regression": ngram_regression(split.train, {name: split.test})[name]}
        for name, split in review_splits(corpus).items()
    }


RECIPE = Recipe(
    WEIGHTS / "sentiment.npz", "accuracy", TextModel.from_arrays, train, adapt, test_sets, baselines
)
