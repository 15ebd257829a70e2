"""Positive or negative, for English: VADER (Hutto and Gilbert 2014)."""

import re
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from statistics import fmean
from typing import Any

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

from research.models.corpus import read_table

# VADER's time grows with the square of a text's length, so a long one is read in pieces.
_PIECE = re.compile(r"(?:\S+\s*){1,300}")


@cache
def vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()


def positive_probabilities(texts: Sequence[str]) -> np.ndarray:
    """VADER's compound score, scaled to 0-1. A text with no polar word gets 0.5."""
    compounds = {text: _compound(text) for text in set(texts)}
    return (np.array([compounds[text] for text in texts], float) + 1) / 2


def _compound(text: str) -> float:
    pieces = _PIECE.findall(text) or [""]
    return fmean(vader().polarity_scores(piece)["compound"] for piece in pieces)


def evaluate_english(corpus: Path) -> list[dict[str, Any]]:
    """Against the mean of twenty crowd raters, and airline tweets that were not rated neutral."""
    rows = []
    for name in ("tweets", "amazon_snippets"):
        rated = read_table(corpus, f"consumer/vader_ground_truth/{name}.csv.gz", "mean_valence", "text")
        scores = positive_probabilities(rated["text"].tolist()), rated["mean_valence"].astype(float)
        rows.append((name, "VADER", "correlation", float(np.corrcoef(*scores)[0, 1]), len(rated)))
    tweets = read_table(corpus, "consumer/airline_tweets/tweets.csv.gz", "sentiment", "text")
    tweets = tweets[tweets["sentiment"] != "neutral"]
    labels = (tweets["sentiment"] == "positive").to_numpy()
    is_right = (positive_probabilities(tweets["text"].tolist()) >= 0.5) == labels
    rows.append(("airline_tweets", "VADER", "accuracy", float(is_right.mean()), len(tweets)))
    rows.append(("airline_tweets", "majority class", "accuracy", float(1 - labels.mean()), len(tweets)))
    return [dict(zip(("test_set", "model", "measure", "value", "count"), row, strict=True)) for row in rows]
