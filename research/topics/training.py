"""Training the shipped clause reader: `python -m research.topics.training CORPUS`. It needs PyTorch.

Large LSTMs and an n-gram regression learn our labels. A small LSTM, which is what ships, then learns their
answers on the whole corpus.
"""

import copy
import sys
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pandas as pd
import torch
from scipy.special import expit

from research.topics.encoder import Encoder, Passages, fit, target_loss
from research.topics.labelled import labelled_clauses, targets_of
from research.topics.made_up import made_up_reviews
from research.topics.pretraining import pretrain, starting_vectors
from research.topics.texts import corpus_texts
from scoring.classifiers.linear import NgramModel
from scoring.classifiers.lstm import Lstm
from scoring.classifiers.storage import pack
from scoring.classifiers.vocabulary import input_rows
from scoring.subjects.topics.clauses import split_clauses
from scoring.subjects.topics.keywords import KEYWORDS
from scoring.subjects.topics.network import OPINION, OUTPUT_COUNT, OWN_TOPIC, POLARITY, TOPICS
from scoring.subjects.topics.reading import WEIGHTS

TEACHERS, TEACHER_UNITS, UNITS = 3, 256, 128
MADE_UP_REVIEWS = 12_000
NGRAMS = {"character": (1, 2, 3), "jamo": (4, 6), "stem": (1, 2)}
NGRAM_SHARE = 0.15


@dataclass(frozen=True)
class Lessons:
    """The training texts' clauses. The arrays have a row for each."""

    passages: Passages
    keys: np.ndarray
    quotes: list[str]
    sources: np.ndarray
    stars: np.ndarray
    targets: np.ndarray
    """NaN where there is no label."""

    @property
    def is_labelled(self) -> np.ndarray:
        return ~np.isnan(self.targets[:, OPINION])

    def passages_of(self, *chosen: np.ndarray) -> np.ndarray:
        """A passage is there once for each mask that holds one of its clauses."""
        return np.concatenate([self.passages.holding(np.flatnonzero(mask)) for mask in chosen])


def train(corpus: Path) -> Lstm:
    lessons, words, pieces = prepared(corpus)
    start = pretrained(lessons, words, pieces)
    teachers = [teacher(lessons, start, seed) for seed in range(TEACHERS)]
    targets = taught_targets(lessons, teachers)
    return as_lstm(finished(lessons, student(lessons, teachers[0], targets), targets), lessons.keys)


def prepared(corpus: Path) -> tuple[Lessons, np.ndarray, np.ndarray]:
    """With the word and piece vectors to start from."""
    texts = corpus_texts(corpus).query("use == 'train'")
    reviews = made_up_reviews(MADE_UP_REVIEWS)
    written = [" ".join(part for part, _ in review) for review in reviews]
    made_up = pd.DataFrame({"text": written, "source": "made up"}, index=-1 - np.arange(len(reviews)))
    texts = pd.concat([texts, made_up])
    clauses = split_clauses(texts.text.tolist())
    keys, words, pieces = starting_vectors(clauses, (texts.source != "made up").to_numpy())
    sources = texts.source.to_numpy()[clauses.owners]
    opinions = labelled_clauses("training", texts, clauses).to_dict()
    for clause in np.flatnonzero(sources == "made up"):
        review = reviews[clauses.owners[clause] - len(texts)]
        opinions[clause] = _opinions_within(review, *clauses.spans[clause])
    targets = np.full((len(clauses), OUTPUT_COUNT), np.nan, np.float32)
    targets[list(opinions)] = targets_of(pd.Series(opinions))
    passages = Passages(clauses, input_rows(clauses.tokens.vocabulary, keys))
    quotes, stars = clauses.quotes(texts.text.tolist()), texts.stars.to_numpy()[clauses.owners]
    return Lessons(passages, keys, quotes, sources, stars, targets), words, pieces


def _opinions_within(review: list[tuple[str, str]], start: int, end: int) -> str:
    ends = np.cumsum([len(part) + 1 for part, _ in review]) - 1
    return " ".join(said for (_, said), last in zip(review, ends, strict=True) if start < last <= end)


def pretrained(lessons: Lessons, words: np.ndarray, pieces: np.ndarray) -> Encoder:
    torch.manual_seed(0)
    encoder = Encoder(words, pieces, TEACHER_UNITS)
    named = np.array([[bool(each.search(quote)) for each in KEYWORDS.values()] for quote in lessons.quotes])
    chosen = lessons.passages_of(lessons.sources != "made up", lessons.sources == "shop")
    pretrain(encoder, lessons.passages, chosen, lessons.stars, named, epochs=3)
    return encoder


def teacher(lessons: Lessons, start: Encoder, seed: int) -> Encoder:
    encoder, is_made_up = copy.deepcopy(start), lessons.sources == "made up"
    # Each sees a part of the made-up reviews, which would otherwise outweigh the real ones.
    is_shown = ~is_made_up | (lessons.passages.clauses.owners % TEACHERS == seed)
    chosen = lessons.passages_of(lessons.is_labelled & is_shown)
    _learn(encoder, lessons, lessons.targets, chosen, dropout=0.45, epochs=8, size=48, seed=seed)
    return encoder


def taught_targets(lessons: Lessons, teachers: list[Encoder]) -> np.ndarray:
    everything = np.arange(len(lessons.passages.clauses.passage_starts) - 1)
    chances = np.mean([expit(each.read(lessons.passages, everything)) for each in teachers], axis=0)
    clauses, blank = lessons.passages.clauses, NgramModel.blank(NGRAMS, 19)
    features = blank.features(lessons.quotes, clauses.tokens, clauses.starts)
    for column in (*range(TOPICS.stop), OWN_TOPIC, OPINION, POLARITY):
        rows = np.flatnonzero(~np.isnan(lessons.targets[:, column]) & (lessons.sources != "made up"))
        ngrams = blank.fitted(features[rows], lessons.targets[rows, column], strength=40, steps=40)
        chances[:, column] += NGRAM_SHARE * (
            expit(features @ ngrams.weights + ngrams.bias) - chances[:, column]
        )
    return np.where(np.isnan(lessons.targets), chances, 0.3 * chances + 0.7 * lessons.targets)


def student(lessons: Lessons, start: Encoder, targets: np.ndarray) -> Encoder:
    torch.manual_seed(0)
    encoder = Encoder(start.words.weight.detach().numpy(), start.pieces.weight.detach().numpy(), UNITS)
    # The shop's reviews cover every category, and the others only three.
    is_labelled, is_shop = lessons.is_labelled & (lessons.sources != "made up"), lessons.sources == "shop"
    chosen = lessons.passages_of(np.ones_like(is_shop), is_shop, is_labelled)
    _learn(encoder, lessons, targets, chosen, dropout=0.15, epochs=5, size=96, seed=0)
    return encoder


def finished(lessons: Lessons, encoder: Encoder, targets: np.ndarray) -> Encoder:
    """A last, gentler pass in which the labels and the rare turns of speech weigh more."""
    is_drawn = lessons.passages.clauses.owners % 4 == 0
    chosen = lessons.passages_of(lessons.is_labelled, (lessons.sources == "shop") | is_drawn)
    _learn(encoder, lessons, targets, chosen, dropout=0.15, epochs=2, size=96, seed=1, rate=3e-3)
    return encoder


def _learn(
    encoder: Encoder,
    lessons: Lessons,
    targets: np.ndarray,
    chosen: np.ndarray,
    *,
    dropout: float,
    epochs: int,
    size: int,
    seed: int,
    rate: float = 7e-3,
) -> None:
    encoder.dropout, wanted = dropout, torch.tensor(targets)
    fit(
        encoder,
        lambda batch: target_loss(encoder(batch), wanted[batch.clauses]),
        lessons.passages,
        chosen,
        epochs=epochs,
        size=size,
        rate=rate,
        seed=seed,
    )


def as_lstm(encoder: Encoder, keys: np.ndarray) -> Lstm:
    return Lstm(encoder.weights() | {"word_keys": keys})


if __name__ == "__main__":
    WEIGHTS.write_bytes(pack(train(Path(sys.argv[1])).to_arrays()))
