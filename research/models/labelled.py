"""Our own labels for the corpus. They are model-labelled, and stored by a hash of the text."""

import csv
from collections.abc import Mapping
from pathlib import Path

import numpy as np

from scoring.classifiers.recipe import Examples
from scoring.errors import ScoringError

FOLDER = Path(__file__).with_name("labels")


def labelled_examples(
    file: str, column: str, first_label: str, use: str, texts: Mapping[int, str]
) -> Examples:
    """The labelled ones among `texts` whose `use` is train, validation, test or authors_test."""
    with (FOLDER / file).open(encoding="utf-8") as stream:
        labels = {int(row["key"], 16): row[column] for row in csv.DictReader(stream) if row["use"] == use}
    found = [key for key in labels if key in texts]
    if not found:
        raise ScoringError("models.corpus.no_labelled_texts")
    return Examples([texts[key] for key in found], np.array([labels[key] == first_label for key in found]))
