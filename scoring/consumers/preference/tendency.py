"""Emotional tendency: the stars that a text reads like."""

from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from scoring.consumers.preference.hownet import HowNet
from scoring.consumers.preference.lexicon import given_polarities, learned_polarities, polar_counts
from scoring.consumers.preference.projection_pursuit import ProjectionPursuit
from scoring.consumers.preference.word_features import chosen_features
from scoring.consumers.reading.stored_readings import Readings
from scoring.consumers.recommendations.metrics import Trial, rating_trials, winner
from scoring.consumers.recommendations.ratings import HIGHEST, LOWEST
from scoring.notes import Note

WORD_FEATURES = 12
FEWEST_OF_A_CLASS = 30
MOST_FITTED_TEXTS = 3_000
POSITIVE_FROM = 4


@dataclass(frozen=True)
class Tendencies:
    stars: np.ndarray
    method: str
    trials: list[Trial] = field(default_factory=list)
    note: Note | None = None


def rate_texts(
    readings: Readings,
    sentiments: np.ndarray,
    ratings: np.ndarray,
    method: str = "auto",
    imported: Mapping[str, float] | None = None,
    hownet: HowNet | None = None,
) -> Tendencies:
    """Stars for every text. `ratings` has NaN for a text with none, and `sentiments` for a missing text.

    Of the rated texts, half give the lexicon and features, 30% fit each method, and 20% test.
    """
    presence = readings.presence
    polarities = given_polarities(readings.words.vocabulary, presence.sum(axis=0), imported or {}, hownet)
    rated = np.random.default_rng(0).permutation(np.flatnonzero(~np.isnan(ratings + sentiments)))
    is_positive = ratings >= POSITIVE_FROM
    if min(is_positive[rated].sum(), (~is_positive[rated]).sum()) < FEWEST_OF_A_CLASS:
        return _untrained(readings, sentiments, polarities, method)
    learning, fitting, testing = np.split(rated, [len(rated) // 2, len(rated) * 4 // 5])
    fitting = fitting[:MOST_FITTED_TEXTS]
    learned = learned_polarities(presence[learning], is_positive[learning])
    polarities = np.where(polarities != 0, polarities, learned)
    praise, blame = polar_counts(readings, polarities)
    balance = (praise - blame) / (praise + blame + 1)
    words = chosen_features(presence[learning], is_positive[learning], polarities != 0, WORD_FEATURES)
    felt = np.nan_to_num(sentiments, nan=0.5)
    features = np.column_stack(
        [balance, np.log1p(praise), np.log1p(blame), felt, presence[:, words].toarray()]
    )
    predictions = {
        "projection_pursuit": ProjectionPursuit.fit(features[fitting], ratings[fitting]).predict(features),
        "lexicon": _straight_line(balance, ratings, fitting),
        "sentiment": _straight_line(felt, ratings, fitting),
        "mean rating": np.full(len(ratings), ratings[fitting].mean()),
    }
    predictions = {name: np.clip(stars, LOWEST, HIGHEST) for name, stars in predictions.items()}
    trials = [
        trial
        for name, stars in predictions.items()
        for trial in rating_trials("stars from text", name, ratings[testing], stars[testing], POSITIVE_FROM)
    ]
    if method == "auto":
        method = winner(trials, "RMSE", ("projection_pursuit", "lexicon", "sentiment"))
    return Tendencies(np.where(np.isnan(sentiments), np.nan, predictions[method]), method, trials)


def _untrained(readings: Readings, sentiments: np.ndarray, polarities: np.ndarray, method: str) -> Tendencies:
    shares = sentiments
    if is_by_lexicon := method == "lexicon" and bool(polarities.any()):
        praise, blame = polar_counts(readings, polarities)
        shares = np.where(np.isnan(sentiments), np.nan, (praise + 0.5) / (praise + blame + 1))
    method = "lexicon" if is_by_lexicon else "sentiment"
    note = Note(f"consumers.note.rated_by_{method}", fewest=FEWEST_OF_A_CLASS, stars=POSITIVE_FROM)
    return Tendencies(LOWEST + (HIGHEST - LOWEST) * shares, method, note=note)


def _straight_line(values: np.ndarray, ratings: np.ndarray, fitting: np.ndarray) -> np.ndarray:
    design = np.column_stack([values, np.ones(len(values))])
    return design @ np.linalg.lstsq(design[fitting], ratings[fitting])[0]
