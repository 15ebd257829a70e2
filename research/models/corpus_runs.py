"""`train` and `evaluate` on the corpus folder."""

import logging
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Protocol

import numpy as np

from research.models import chinese_sentiment, comment, objectivity, sentiment
from research.models.english_sentiment import english_figures
from research.sponsorship import ad_likeness
from research.sponsorship.evaluation import image_figures, sentence_figures, text_figures
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.measures import Figure, figure, our_figures, score
from scoring.classifiers.promotion import Trial
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import Arrays
from scoring.notes import Note

log = logging.getLogger(__name__)


class Study(Protocol):
    def train(self, corpus: Path) -> Arrays:
        """A new model. It never reads `test_sets`."""

    def test_sets(self, corpus: Path) -> dict[str, Examples]:
        """The held-out sets, by name."""

    def baselines(self, corpus: Path) -> dict[str, dict[str, np.ndarray]]:
        """For each test set, each baseline's probability for every text; NaN where it has none."""


STUDIES: dict[tuple[str, str], Study] = {
    ("comment", "ko"): comment,
    ("sentiment", "ko"): sentiment,
    ("sentiment", "zh"): chinese_sentiment,
    ("objectivity", "ko"): objectivity,
    ("ad-likeness", "ko"): ad_likeness,
}


def train_afresh(entry: Entry, current: Arrays, corpus: Path) -> tuple[Arrays, Trial]:
    """A new model, and its mean score on the test sets beside the current one's."""
    study, recipe = STUDIES[entry.name, entry.language], entry.recipe
    tests = list(study.test_sets(corpus).values())

    def mean_score(arrays: Arrays) -> float:
        model = recipe.load(arrays, "")
        scores = [score(recipe.measure, test.labels, model.probabilities(test.texts)) or 0 for test in tests]
        return float(np.mean(scores))

    candidate = study.train(corpus)
    before, after = mean_score(current), mean_score(candidate)
    reason = Note("models.reason.higher") if after > before else Note("models.reason.no_higher")
    return candidate, Trial(recipe.measure, sum(map(len, tests)), before, after, after > before, reason)


def corpus_figures(
    entry: Entry, predict: Callable[[Sequence[str]], np.ndarray], corpus: Path
) -> list[Figure]:
    """Of the model in use, which `predict` runs, and of its baselines."""
    if entry.name == "disclosure":
        return [*text_figures(corpus), *sentence_figures(corpus), *image_figures(corpus)]
    if not entry.is_trained:
        return english_figures(corpus)
    study, measure = STUDIES[entry.name, entry.language], entry.recipe.measure
    tests = study.test_sets(corpus)
    log.info(Note("models.corpus.baselines"))
    baselines, figures = study.baselines(corpus), []
    for name, test in tests.items():
        figures += our_figures(name, test.labels, predict(test.texts))
        for baseline, probabilities in baselines[name].items():
            has = ~np.isnan(probabilities)
            value = score(measure, test.labels[has], probabilities[has])
            figures.append(figure(name, baseline, measure, value, int(has.sum())))
    return figures
