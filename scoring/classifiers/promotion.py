"""Whether a newly trained model tests better than the one in use."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.stats import binomtest

from research.models.corpus import text_key
from research.models.labelled import FOLDER
from scoring.classifiers.catalogue import Entry
from scoring.classifiers.measures import score
from scoring.classifiers.recipe import Examples
from scoring.classifiers.storage import Arrays, unpack
from scoring.errors import ScoringError

FEWEST_EXAMPLES = 10
FOLDS = 4
ENOUGH_FOR_ONE_FOLD = 500
CHANCE = 0.05
REFERENCE_TOLERANCE = 0.075


class TooFewExamplesError(ScoringError):
    """There is nothing to learn from yet."""


@dataclass(frozen=True)
class Trial:
    measure: str
    tested_on: int
    before: float | None
    after: float | None
    is_promoted: bool
    reason: str


def from_corpus(entry: Entry, current: Arrays, corpus: Path) -> tuple[Arrays, Trial]:
    """A model trained afresh, and its mean score on the corpus's test sets beside the current one's."""
    recipe = entry.recipe
    tests = list(recipe.test_sets(corpus).values())
    candidate = recipe.train(corpus)
    before, after = (
        float(
            np.mean([score(recipe.measure, test.labels, _predict(entry, model, test)) or 0 for test in tests])
        )
        for model in (current, candidate)
    )
    reason = f"It scores {'higher' if after > before else 'no higher'} on the corpus's test sets."
    return candidate, Trial(recipe.measure, sum(map(len, tests)), before, after, after > before, reason)


def from_examples(entry: Entry, current: Arrays, examples: Examples) -> tuple[Arrays, Trial]:
    """The current model fine-tuned on all the examples, and how such tuning does on unseen ones."""
    examples = _one_of_each(examples)
    if len(examples) < FEWEST_EXAMPLES:
        raise TooFewExamplesError(
            f"Training needs at least {FEWEST_EXAMPLES} different labelled texts, "
            f"and there are {len(examples)}. Label more, then train again."
        )
    tested, after = _held_out_probabilities(entry, current, examples)
    before = _predict(entry, current, tested)
    candidate = entry.recipe.adapt(current, examples)
    was_right, is_right = ((probabilities >= 0.5) == tested.labels for probabilities in (before, after))
    mended, broken = int(np.sum(is_right & ~was_right)), int(np.sum(was_right & ~is_right))
    reason = f"On held-out examples it mends {mended} errors and makes {broken} new ones"
    is_better = bool(
        mended > broken and binomtest(mended, mended + broken, alternative="greater").pvalue <= CHANCE
    )
    if not is_better:
        reason += ", which is no clear gain."
    elif lost := _lost_on_reference(entry, candidate):
        is_better = False
        reason += (
            f", but it gets {lost} more plain reference texts wrong. Check that the labels are not swapped."
        )
    else:
        reason += "."
    return candidate, Trial(
        "accuracy", len(tested), float(was_right.mean()), float(is_right.mean()), is_better, reason
    )


def reference_examples(entry: Entry) -> Examples:
    """Plain made-up cases, which any sound model gets right."""
    with (FOLDER / "reference.csv").open(encoding="utf-8") as stream:
        rows = [row for row in csv.DictReader(stream) if row["language"] == entry.language]
    rows = [row for row in rows if row["label"] in entry.labels]
    return Examples(
        [row["text"] for row in rows], np.array([row["label"] == entry.labels[0] for row in rows])
    )


def _one_of_each(examples: Examples) -> Examples:
    """A repeated text would stand on both sides of a split. Its last label counts."""
    last = {text_key(text): row for row, text in enumerate(examples.texts) if text.strip()}
    rows = [last[key] for key in sorted(last)]
    return Examples([examples.texts[row] for row in rows], examples.labels[rows])


def _held_out_probabilities(entry: Entry, current: Arrays, examples: Examples) -> tuple[Examples, np.ndarray]:
    """Few examples are each tested in turn. Of many, one fold is enough."""
    folds = np.arange(len(examples)) % FOLDS
    probabilities = np.full(len(examples), np.nan)
    for fold in range(1 if len(examples) >= ENOUGH_FOR_ONE_FOLD else FOLDS):
        tuned = entry.recipe.adapt(current, examples.where(folds != fold))
        probabilities[folds == fold] = _predict(entry, tuned, examples.where(folds == fold))
    is_tested = ~np.isnan(probabilities)
    return examples.where(is_tested), probabilities[is_tested]


def _lost_on_reference(entry: Entry, candidate: Arrays) -> int:
    """Counted against the shipped model, so that small losses cannot add up over many promotions."""
    reference = reference_examples(entry)
    shipped, new = (
        int(np.sum((_predict(entry, model, reference) >= 0.5) == reference.labels))
        for model in (unpack(entry.recipe.weights.read_bytes()), candidate)
    )
    return shipped - new if shipped - new > REFERENCE_TOLERANCE * len(reference) else 0


def _predict(entry: Entry, arrays: Arrays, examples: Examples) -> np.ndarray:
    return entry.recipe.load(arrays, "").probabilities(examples.texts)
