"""Positive or negative, for English: VADER (Hutto and Gilbert 2014)."""

import re
from collections.abc import Sequence
from functools import cache
from statistics import fmean

import numpy as np
from vaderSentiment.vaderSentiment import SentimentIntensityAnalyzer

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
