"""Objective or subjective: whether a sentence gives checkable facts or steps, with no evaluation."""

from pathlib import Path

import numpy as np

from research.models.baselines import ngram_regression
from research.models.calibration import calibrated
from research.models.corpus import blog_sentences, read_table
from research.models.labelled import labelled_examples
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.model import TextModel, read
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import Arrays

# A night reads millions of sentences, so LSTMs only teach this model, and it reads morphemes alone.
NGRAMS = {"stem": (1, 2), "grammar": (1, 2, 3)}
LABEL_WEIGHT = 4  # Against a sentence that the teachers labelled.


def train(corpus: Path) -> Arrays:
    from research.models.distilling import taught_examples
    from research.models.pretraining import pretrained

    start, validation = pretrained(corpus), _examples(corpus, "validation")
    unlabelled = list(blog_sentences(corpus, is_test=False).values())
    texts, targets, is_labelled = taught_examples(_examples(corpus, "train"), validation, unlabelled, start)
    ngrams = NgramModel.blank(NGRAMS)
    importance = np.where(is_labelled, LABEL_WEIGHT, 1)
    ngrams = ngrams.fitted(ngrams.features(*read(texts)), targets, importance=importance)
    return calibrated(TextModel(ngrams), validation).to_arrays()


def test_sets(corpus: Path) -> dict[str, Examples]:
    return {"random blog sentences": _examples(corpus, "test")}


def baselines(corpus: Path) -> dict[str, dict[str, np.ndarray]]:
    paper = read_table(corpus, "labelled/paper_sentences.csv.gz", "sentence", "objective")
    klue = read_table(corpus, "labelled/klue_sentences.csv.gz", "sentence", "subjective_proxy")
    published = Examples(
        [*paper.sentence, *klue.sentence],
        np.concatenate([paper.objective == "1", klue.subjective_proxy == "0"]),
    )
    tests = test_sets(corpus)
    on_theirs, on_ours = (
        ngram_regression(published, tests),
        ngram_regression(_examples(corpus, "train"), tests),
    )
    return {
        name: {
            "n-gram regression on the corpus's sets": on_theirs[name],
            "n-gram regression on our labels": on_ours[name],
        }
        for name in tests
    }


def _examples(corpus: Path, use: str) -> Examples:
    texts = blog_sentences(corpus, is_test=use == "test")
    return labelled_examples("sentences.csv", "objectivity", "objective", use, texts)
