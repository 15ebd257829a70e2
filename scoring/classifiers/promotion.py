"""Whether a newly trained model tests better than the one in use."""

import csv
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.stats import binomtest

from scoring.classifiers.catalogue import Entry
from scoring.classifiers.recipe import Examples, text_key
from scoring.classifiers.storage import Arrays, unpack
from scoring.errors import ScoringError
from scoring.notes import Note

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
    reason: Note


def from_examples(entry: Entry, current: Arrays, examples: Examples) -> tuple[Arrays, Trial]:
    """The current model fine-tuned on all the examples, and how such tuning does on unseen ones."""
    examples = _one_of_each(examples)
    if len(examples) < FEWEST_EXAMPLES:
        raise TooFewExamplesError("models.too_few_texts", fewest=FEWEST_EXAMPLES, found=len(examples))
    tested, after = _held_out_probabilities(entry, current, examples)
    before = _predict(entry, current, tested)
    candidate = entry.recipe.adapt(current, examples)
    was_right, is_right = ((probabilities >= 0.5) == tested.labels for probabilities in (before, after))
    mended, broken = int(np.sum(is_right & ~was_right)), int(np.sum(was_right & ~is_right))
    is_better, reason = _decide(entry, candidate, mended, broken)
    accuracies = float(was_right.mean()), float(is_right.mean())
    return candidate, Trial("accuracy", len(tested), *accuracies, is_better, reason)


def _decide(entry: Entry, candidate: Arrays, mended: int, broken: int) -> tuple[bool, Note]:
    if mended <= broken or binomtest(mended, mended + broken, alternative="greater").pvalue > CHANCE:
        return False, Note("models.reason.no_gain", mended=mended, broken=broken)
    if lost := _lost_on_reference(entry, candidate):
        return False, Note("models.reason.fails_reference", mended=mended, broken=broken, lost=lost)
    return True, Note("models.reason.gain", mended=mended, broken=broken)


def reference_examples(entry: Entry) -> Examples:
    """Plain made-up cases, which any sound model gets right."""
    with Path(__file__).with_name("reference.csv").open(encoding="utf-8") as stream:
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
