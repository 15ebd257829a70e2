"""Reading texts for their opinions. A text's reading depends on nothing but the text and `model_version`."""

from collections.abc import Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
from scipy.special import expit

from scoring.classifiers.lstm import Lstm
from scoring.classifiers.storage import shipped_version, unpack
from scoring.subjects.topics.clauses import Clauses, split_clauses
from scoring.subjects.topics.network import OPINION, POLARITY, TOPIC_POLARITIES, TOPICS, clause_logits
from scoring.subjects.topics.opinions import COMMON_TOPICS, Clause, Polarity, Reading
from scoring.subjects.topics.subject_words import subjects_of
from scoring.text.morphemes import LONGEST_TEXT

WEIGHTS = Path(__file__).parents[1] / "weights" / "topics.npz"
RULES_VERSION = 3
"""Raise it when the same weights would give another reading."""
LEAST_CHANCE_OF_TOPIC = 0.35
"""Of a topic together with its likelier polarity."""
_CHARACTERS_PER_BATCH = 600_000
_POLARITIES: tuple[Polarity, Polarity] = ("negative", "positive")


def model_version() -> str:
    return f"{shipped_version(WEIGHTS)}.{RULES_VERSION}"


def read_texts(texts: Sequence[str]) -> list[Reading]:
    """A text that is not Korean gets an empty reading."""
    return [reading for clauses in _batches(texts) for reading in _readings(clauses)]


def are_plain(texts: Sequence[str]) -> list[bool]:
    """Whether each text neither praises nor complains."""
    plain: list[bool] = []
    for clauses in _batches(texts):
        owners = clauses.owners[_verdicts(clauses)[0]]
        plain += (np.bincount(owners, minlength=len(clauses.tokens)) == 0).tolist()
    return plain


def clause_chances(clauses: Clauses) -> np.ndarray:
    """A row for each clause, with the columns of `network`."""
    return expit(clause_logits(_lstm(), clauses))


def _batches(texts: Sequence[str]) -> Iterator[Clauses]:
    start, size = 0, 0
    for end, text in enumerate(texts, 1):
        size += min(len(text), LONGEST_TEXT)
        if size >= _CHARACTERS_PER_BATCH or end == len(texts):
            yield split_clauses(texts[start:end])
            start, size = end, 0


def _verdicts(clauses: Clauses) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The clauses that hold an opinion, their chances, and which common topics each speaks of."""
    chances = clause_chances(clauses)
    praise = chances[:, TOPIC_POLARITIES]
    has_topic = chances[:, TOPICS] * np.maximum(praise, 1 - praise) > LEAST_CHANCE_OF_TOPIC
    is_korean = clauses.holding(clauses.tokens.of_each_token(lambda each: "가" <= each.surface[0] <= "힣"))
    has_opinion = has_topic.any(axis=1) | (chances[:, OPINION] > 0.5)
    chosen = np.flatnonzero(is_korean & has_opinion & ~clauses.are_conditional_promises)
    return chosen, chances[chosen], has_topic[chosen]


def _readings(clauses: Clauses) -> Iterator[Reading]:
    chosen, chances, has_topic = _verdicts(clauses)
    topics: list[list[tuple[str, Polarity]]] = [[] for _ in chosen]
    is_praised = chances[:, TOPIC_POLARITIES][has_topic] > 0.5
    for (clause, topic), is_positive in zip(
        np.argwhere(has_topic).tolist(), is_praised.tolist(), strict=True
    ):
        topics[clause].append((COMMON_TOPICS[topic], _POLARITIES[is_positive]))
    readings: list[list[Clause]] = [[] for _ in range(len(clauses.tokens))]
    for owner, (start, end), is_positive, opinions, subjects in zip(
        clauses.owners[chosen].tolist(),
        clauses.spans[chosen].tolist(),
        (chances[:, POLARITY] > 0.5).tolist(),
        topics,
        subjects_of(clauses, chosen),
        strict=True,
    ):
        readings[owner].append(Clause(start, end, _POLARITIES[is_positive], tuple(opinions), subjects))
    return map(tuple, readings)


@cache
def _lstm() -> Lstm:
    return Lstm.from_arrays(unpack(WEIGHTS.read_bytes()))
