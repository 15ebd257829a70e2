"""Positive or negative, for English: VADER (Hutto and Gilbert 2014)."""

import math
import re
from collections.abc import Sequence
from functools import cache, lru_cache
from pathlib import Path
from types import SimpleNamespace
from typing import Any

import numpy as np
from vaderSentiment.vaderSentiment import (
    BOOSTER_DICT,
    NEGATE,
    SPECIAL_CASES,
    SentimentIntensityAnalyzer,
    SentiText,
    allcap_differential,
    normalize,
)

from research.models.corpus import read_table

# VADER's time grows with the square of a text's length, so a long one is read in pieces.
_PIECE = re.compile(r"(?:\S+\s*){1,300}")
_MODIFIERS = {
    *NEGATE,
    *("no", "least", "so", "this"),
    *(max(phrase.split(), key=len) for phrase in (*BOOSTER_DICT, *SPECIAL_CASES)),
}
_WHOLE, _POLAR, _MODIFIED = "w", re.compile("[pb]"), re.compile("[mb]")
_bare = lru_cache(maxsize=100_000)(SentiText._strip_punc_if_word)


@cache
def vader() -> SentimentIntensityAnalyzer:
    return SentimentIntensityAnalyzer()


def positive_probabilities(texts: Sequence[str]) -> np.ndarray:
    """VADER's compound score, scaled to 0-1. A text with no polar word gets 0.5."""
    compounds = {text: _compound(text) for text in set(texts)}
    return (np.array([compounds[text] for text in texts], float) + 1) / 2


def _compound(text: str) -> float:
    """What `polarity_scores` gives, but VADER's rules run only where a polar word has a modifier near it."""
    words, analyser = text.split(), vader()
    kinds = "".join(map(_kind, words))
    if _WHOLE in kinds:
        pieces = _PIECE.findall(text)
        return sum(analyser.polarity_scores(piece)["compound"] for piece in pieces) / len(pieces)
    valences: list[float] = []
    is_cap_diff = None
    for found in _POLAR.finditer(kinds):
        place = found.start()
        near = slice(max(place - 3, 0), place + 3)
        if _MODIFIED.search(kinds[near]):
            is_cap_diff = allcap_differential(words) if is_cap_diff is None else is_cap_diff
            window = SimpleNamespace(
                words_and_emoticons=list(map(_bare, words[near])), is_cap_diff=is_cap_diff
            )
            analyser.sentiment_valence(0, window, _bare(words[place]), min(place, 3), valences)
        else:
            valences.append(analyser.lexicon[_bare(words[place]).lower()])
    if not (total := sum(valences)):
        return 0.0
    return round(normalize(total + math.copysign(analyser._punctuation_emphasis(text), total)), 4)


@lru_cache(maxsize=100_000)
def _kind(written: str) -> str:
    """p: polar. m: a modifier. b: both, or polar in capitals. w: VADER needs the whole text. Else a dot."""
    word = _bare(written).lower()
    if not written.isascii() or word in ("but", "kind"):
        return _WHOLE
    is_modifier = word in _MODIFIERS or "n't" in word
    if word in vader().lexicon and word not in BOOSTER_DICT:
        return "b" if is_modifier or written.isupper() else "p"
    return "m" if is_modifier else "."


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
