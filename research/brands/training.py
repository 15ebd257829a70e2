"""Fit the brand model: python -m research.brands.training CORPUS [--hold-out-test]."""

import argparse
from collections.abc import Collection
from pathlib import Path
from typing import NamedTuple

import numpy as np
import pandas as pd

from research.brands.corpus import as_posts, corpus_posts, label_of, without_test
from research.brands.fitting import fit
from research.brands.lexicons import Counts, count_names, count_words, lexicon_of, without_brands
from research.brands.variants import variants
from scoring.subjects.brands.lexicon import Lexicon
from scoring.subjects.brands.model import WEIGHTS, Field, Model, finalists, line_up
from scoring.subjects.brands.names import name_key
from scoring.subjects.brands.network import Network

ROUNDS = 3
HEAT_UNITS, FINAL_UNITS, FINAL_MEMBERS = 16, 16, 5
# Lower than in use, so that the final also learns from hopeless candidates.
LEAST_FINALIST_CHANCE = 0.004


class Lesson(NamedTuple):
    field: Field
    brands: list[set[str]]
    """By post."""


def train(posts: pd.DataFrame, held_out: set[str]) -> tuple[list[Counts], Network, Network]:
    """A labelled post is read with a lexicon that never met its field, as a user's new product would be."""
    folds = [posts[posts["fold"] == fold] for fold in range(posts["fold"].max() + 1)]
    counts, labelled = list(map(count_words, folds)), posts[posts["brands"].notna()]
    # Fields share brands, but most of a user's are new, so lessons are read without half of them.
    forgotten = {label for brands in labelled["brands"] for label in brands if int(label, 16) % 2}
    for is_last in (*[False] * ROUNDS, True):
        lexicons = [fair_lexicon(counts, held_out, {fold}) for fold in range(len(folds))]
        forgetful = (without_brands(lexicon, counts, forgotten) for lexicon in lexicons)
        networks = fit_networks([lesson(labelled, *pair) for pair in enumerate(forgetful)])
        if not is_last:
            models = (Model(lexicon, *networks) for lexicon in lexicons)
            counts = [count_names(*each, held_out) for each in zip(counts, folds, models, strict=True)]
    return counts, *networks


def fair_lexicon(counts: list[Counts], held_out: set[str], without: Collection[int] = ()) -> Lexicon:
    return without_brands(lexicon_of(counts, without), counts, held_out)


def lesson(labelled: pd.DataFrame, fold: int, lexicon: Lexicon) -> Lesson:
    own = labelled[labelled["fold"] == fold]
    posts, brands = as_posts(own), own["brands"].tolist()
    for post, own_brands in variants(posts, brands):
        posts, brands = [*posts, post], [*brands, own_brands]
    field = line_up(posts, lexicon)
    assert field
    return Lesson(field, brands)


def fit_networks(lessons: list[Lesson]) -> tuple[Network, Network]:
    heats = fit(*_rows(lessons, skips_missed=True), HEAT_UNITS, 1)
    finals = [
        Lesson(finalists(field, heats, LEAST_FINALIST_CHANCE) or field, brands) for field, brands in lessons
    ]
    return heats, fit(*_rows(finals, skips_missed=False), FINAL_UNITS, FINAL_MEMBERS)


def _rows(lessons: list[Lesson], *, skips_missed: bool) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Evidence, post and whether it is right. Where no candidate is the brand, "no brand" is the answer."""
    parts, first = [], 0
    for field, brands in lessons:
        posts = field.found.post
        labels = (label_of(name_key(name)) for name in field.written())
        is_right = np.array([label in brands[post] for label, post in zip(labels, posts, strict=True)])
        is_missed = np.array(list(map(bool, brands))) & (np.bincount(posts, is_right, len(brands)) == 0)
        kept = ~(is_missed[posts] & skips_missed)
        parts.append((field.evidence[kept], first + posts[kept], is_right[kept]))
        first += len(brands)
    evidence, posts, is_right = map(np.concatenate, zip(*parts, strict=True))
    return evidence, posts, is_right


def save(model: Model, *, holds_out_test: bool) -> None:
    parts = model._asdict().items()
    arrays = {f"{part}.{name}": array for part, own in parts for name, array in own._asdict().items()}
    np.savez_compressed(WEIGHTS, holds_out_test=holds_out_test, **arrays)


def weights_hold_out_test() -> bool:
    with np.load(WEIGHTS) as arrays:
        return bool(arrays["holds_out_test"])


def main() -> None:
    parser = argparse.ArgumentParser(description="Fit the brand model and replace its weights.")
    parser.add_argument("corpus", type=Path)
    parser.add_argument(
        "--hold-out-test",
        action="store_true",
        help="learn nothing of the test's searches, bloggers and brands: weights to measure, not to ship",
    )
    options = parser.parse_args()
    everything = corpus_posts(options.corpus)
    posts, held_out = without_test(everything) if options.hold_out_test else (everything, set())
    counts, *networks = train(posts, held_out)
    save(Model(fair_lexicon(counts, held_out), *networks), holds_out_test=options.hold_out_test)


if __name__ == "__main__":
    main()
