"""The clause reader on the frozen test labels, beside keywords with the sentiment model."""

from pathlib import Path

import numpy as np
import pandas as pd

from research.topics.labelled import LABELS, labelled_clauses, targets_of
from research.topics.post_complaints import complaint_figures
from research.topics.texts import HELD_OUT_CATEGORY, corpus_texts
from scoring.classifiers.korean import SENTIMENT
from scoring.classifiers.measures import OURS, Figure, figure
from scoring.classifiers.model import TextModel
from scoring.classifiers.storage import unpack
from scoring.subjects.topics.clauses import split_clauses
from scoring.subjects.topics.keywords import KEYWORDS
from scoring.subjects.topics.network import OPINION, OWN_TOPIC, POLARITY, TOPIC_POLARITIES, TOPICS
from scoring.subjects.topics.reading import clause_chances, read_texts

BASELINE = "keywords and the sentiment model"
_COLUMNS = [(topic, polarity) for polarity in ("positive", "negative") for topic in KEYWORDS]


def corpus_figures(corpus: Path) -> list[Figure]:
    texts = corpus_texts(corpus).loc[pd.read_csv(LABELS / "test.csv").key.unique()]
    clauses = split_clauses(texts.text.tolist())
    opinions = labelled_clauses("test", texts, clauses)
    rows, truth = opinions.index.to_numpy(), targets_of(opinions)
    owners = clauses.owners[rows]
    sources, quotes = (
        texts.source.to_numpy()[owners],
        np.array(clauses.quotes(texts.text.tolist()), object)[rows],
    )
    read = {
        (owner, clause.start): clause
        for owner, reading in enumerate(read_texts(texts.text.tolist()))
        for clause in reading
    }
    said = [read.get(place) for place in zip(owners, clauses.spans[rows, 0], strict=True)]
    pairs_said = [{opinion[:2] for opinion in each.topics} if each else set() for each in said]
    liking = TextModel.from_arrays(unpack(SENTIMENT.weights.read_bytes())).probabilities(quotes.tolist())
    named = np.array([[bool(words.search(quote)) for words in KEYWORDS.values()] for quote in quotes])
    wanted = np.hstack([truth[:, TOPIC_POLARITIES] == 1, truth[:, TOPIC_POLARITIES] == 0])
    found = {
        OURS: np.array([[pair in own for pair in _COLUMNS] for own in pairs_said]),
        BASELINE: np.hstack([named & (liking >= 0.5)[:, None], named & (liking < 0.5)[:, None]]),
    }
    parts = {"reviews": sources != "posts"} | {source: sources == source for source in np.unique(sources)}
    figures = [
        each
        for name, part in parts.items()
        for method, pairs in found.items()
        for each in _pair_figures(name, method, wanted[part], pairs[part], owners[part])
    ]
    figures += _polarity_figures(truth, clause_chances(clauses)[rows], liking, sources == HELD_OUT_CATEGORY)
    figures += _tone_figures(truth, np.array([each is None for each in said]), liking)
    return figures + complaint_figures(corpus)


def _pair_figures(
    name: str, method: str, wanted: np.ndarray, found: np.ndarray, owners: np.ndarray
) -> list[Figure]:
    """A text's pairs are a set, however many clauses repeat one."""
    in_texts = [pd.DataFrame(pairs).groupby(owners).any().to_numpy() for pairs in (wanted, found)]
    views = {
        "f1 of pairs": in_texts,
        "f1 of complaints": [pairs[:, TOPICS.stop :] for pairs in in_texts],
        "f1 of pairs, clause by clause": [wanted, found],
    }
    return [
        figure(name, method, measure, _f1(*pairs), int(pairs[0].sum())) for measure, pairs in views.items()
    ]


def _polarity_figures(
    truth: np.ndarray, chances: np.ndarray, liking: np.ndarray, part: np.ndarray
) -> list[Figure]:
    """The topic is given, so this measures the polarity alone."""
    columns = [*range(TOPIC_POLARITIES.start, TOPIC_POLARITIES.stop), POLARITY]
    is_asked = (truth[:, [*range(TOPICS.stop), OWN_TOPIC]] == 1) & part[:, None]
    answers = {OURS: chances[:, columns], BASELINE: liking[:, None]}
    return [
        figure(
            HELD_OUT_CATEGORY,
            method,
            "accuracy of a named topic's polarity",
            ((answer >= 0.5) == truth[:, columns])[is_asked].mean(),
            int(is_asked.sum()),
        )
        for method, answer in answers.items()
    ]


def _tone_figures(truth: np.ndarray, is_plain: np.ndarray, liking: np.ndarray) -> list[Figure]:
    wanted = truth[:, OPINION] == 0
    answers = {OURS: is_plain, "the sentiment model between 0.2 and 0.8": abs(liking - 0.5) < 0.3}
    return [
        figure("all clauses", method, "f1 of neutral", _f1(wanted, found), int(wanted.sum()))
        for method, found in answers.items()
    ]


def _f1(wanted: np.ndarray, found: np.ndarray) -> float:
    return float(2 * (wanted & found).sum() / (wanted.sum() + found.sum()))
