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
from scoring.subjects.topics.opinions import COMMON_TOPICS, Clause, Opinion, Polarity, Reading
from scoring.subjects.topics.subject_words import subjects_of
from scoring.text.morphemes import LONGEST_TEXT

WEIGHTS = Path(__file__).parents[1] / "weights" / "topics.npz"
RULES_VERSION = 4
"""Raise it when the same weights would give another reading."""
LEAST_CHANCE_OF_TOPIC = 0.35
"""Of a topic together with its likelier polarity."""
_CHARACTERS_PER_BATCH = 1_200_000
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
    has_topic = _with_polarity(chances[:, TOPICS], chances[:, TOPIC_POLARITIES]) > LEAST_CHANCE_OF_TOPIC
    is_korean = clauses.holding(clauses.tokens.of_each_token(lambda each: "가" <= each.surface[0] <= "힣"))
    has_opinion = has_topic.any(axis=1) | (chances[:, OPINION] > 0.5)
    chosen = np.flatnonzero(is_korean & has_opinion & ~clauses.are_conditional_promises)
    return chosen, chances[chosen], has_topic[chosen]


def _with_polarity(chance: np.ndarray, praise: np.ndarray) -> np.ndarray:
    return chance * np.maximum(praise, 1 - praise)


def _polarities(chance: np.ndarray, praise: np.ndarray) -> Iterator[tuple[Polarity, int]]:
    percents = np.rint(100 * _with_polarity(chance, praise)).astype(int).tolist()
    return zip(map(_POLARITIES.__getitem__, (praise > 0.5).tolist()), percents, strict=True)


def _readings(clauses: Clauses) -> Iterator[Reading]:
    chosen, chances, has_topic = _verdicts(clauses)
    topics: list[list[Opinion]] = [[] for _ in chosen]
    verdicts = _polarities(chances[:, TOPICS][has_topic], chances[:, TOPIC_POLARITIES][has_topic])
    for (clause, topic), verdict in zip(np.argwhere(has_topic).tolist(), verdicts, strict=True):
        topics[clause].append(Opinion(COMMON_TOPICS[topic], *verdict))
    readings: list[list[Clause]] = [[] for _ in range(len(clauses.tokens))]
    for owner, (start, end), verdict, opinions, subjects in zip(
        clauses.owners[chosen].tolist(),
        clauses.spans[chosen].tolist(),
        _polarities(chances[:, OPINION], chances[:, POLARITY]),
        topics,
        subjects_of(clauses, chosen),
        strict=True,
    ):
        readings[owner].append(Clause(start, end, *verdict, tuple(opinions), subjects))
    return map(tuple, readings)


@cache
def _lstm() -> Lstm:
    return Lstm.from_arrays(unpack(WEIGHTS.read_bytes()))
