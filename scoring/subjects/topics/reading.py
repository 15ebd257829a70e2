"""Reading texts for their opinions. A text's reading depends on nothing but the text and `model_version`."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from scoring.classifiers.korean import SENTIMENT
from scoring.classifiers.model import TextModel
from scoring.classifiers.storage import shipped_version, unpack
from scoring.subjects.topics.clauses import split_clauses
from scoring.subjects.topics.keywords import KEYWORDS
from scoring.subjects.topics.opinions import Clause, Polarity, Reading
from scoring.subjects.topics.subject_words import subjects_of
from scoring.text.morphemes import as_parsed

RULES_VERSION = 1
"""Raise it when the same weights would give another reading."""


def model_version() -> str:
    return f"{shipped_version(SENTIMENT.weights)}.{RULES_VERSION}"


def read_texts(texts: Sequence[str]) -> list[Reading]:
    clauses, parsed = split_clauses(texts), [as_parsed(text) for text in texts]
    owners, spans = clauses.owners.tolist(), clauses.spans.tolist()
    quotes = [parsed[owner][start:end] for owner, (start, end) in zip(owners, spans, strict=True)]
    positives = _sentiment().probabilities(quotes)
    chosen = np.flatnonzero(abs(positives - 0.5) > 0.2)
    readings: list[list[Clause]] = [[] for _ in texts]
    for clause, subjects in zip(chosen, subjects_of(clauses, chosen), strict=True):
        polarity: Polarity = "positive" if positives[clause] > 0.5 else "negative"
        topics = tuple((topic, polarity) for topic, words in KEYWORDS.items() if words.search(quotes[clause]))
        readings[owners[clause]].append(
            Clause(spans[clause][0], spans[clause][1], polarity, topics, subjects)
        )
    return list(map(tuple, readings))


@cache
def _sentiment() -> TextModel:
    return TextModel.from_arrays(unpack(SENTIMENT.weights.read_bytes()))
