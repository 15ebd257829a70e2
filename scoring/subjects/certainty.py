"""Which of the posts close to a product are on its subject, and how surely."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import pandas as pd
from scipy.special import expit, logit

from scoring.subjects.description import Description
from scoring.subjects.post_words import PostWords
from scoring.subjects.relevance.model import INTERCEPT
from scoring.subjects.vectors import unit
from scoring.subjects.word_kinds import word_kinds
from scoring.text.terms import term_id

WEIGHTS = Path(__file__).parent / "weights" / "certainty.json"
# At this closeness a post is as likely on the subject as not, and below the least it is never taken.
ON_SUBJECT, DOUBT, LEAST_CLOSENESS = 0.52, 0.06, 0.46
LEAST_COVER = 0.15
LEAST_RELEVANCE, LEADING_POSTS = 0.001, 15
LEAST_GOODS, WORD_LENGTHS = 0.3, range(2, 7)
_WORD = re.compile("[가-힣]{2,}")
# A wrong place costs a marketer more than an empty one.
LEAST_CERTAINTY = 0.75
# A post that only a description found needs this relevance to the goods that the description ends in.
LEAST_OF_KIND = 0.25
# Other goods may lead those by this much, since things are reviewed in sets, as 우비 is with 우산.
MOST_LEAD = 1.0
# No post says all of a long description, so each doubling of its ideas past a few is forgiven this much.
FEW_IDEAS, LEEWAY = 3, 0.05
# Where many write on the very thing, a post must come this near to the best few bloggers'.
LEADERS, SHARE_OF_LEADERS = 5, 0.93
ENOUGH_BLOGGERS = 12


def leeway(description: Description) -> float:
    return LEEWAY * float(np.log2(max(len(description.ideas) / FEW_IDEAS, 1)))


def least_on_subject(bloggers_best: Sequence[float]) -> float:
    """From the certainty of each blogger's surest post. Where few write on it, the wider subject will do."""
    best = sorted(bloggers_best, reverse=True)
    if len(best) < ENOUGH_BLOGGERS:
        return 0
    return min(SHARE_OF_LEADERS * sum(best[:LEADERS]) / LEADERS, best[ENOUGH_BLOGGERS - 1])


def by_description(closeness: float) -> float:
    """The chance that a post which lacks the product's names is on its subject."""
    return round(float(expit((closeness - ON_SUBJECT) / DOUBT)), 4)


def is_of_kind(evidence: pd.DataFrame) -> pd.Series:
    """From the evidence for a word for goods: each post is about them, and names no others far more."""
    return (expit(evidence["relevance"]) >= LEAST_OF_KIND) & (evidence["goods_lead"] <= MOST_LEAD)


@cache
def shipped_weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text())


def certainty_evidence(
    name: str, posts: pd.DataFrame, relevance: np.ndarray, texts: PostWords, vectors: np.ndarray
) -> pd.DataFrame:
    """`posts` have the relevance model's evidence and a title in lower case. They are all that are close."""
    odds = logit(relevance.clip(LEAST_RELEVANCE, 1 - LEAST_RELEVANCE))
    best = np.argsort(-relevance, kind="stable")[:LEADING_POSTS]
    return pd.DataFrame(
        {
            "relevance": odds,
            "relevance_untitled": odds * posts["untitled"],
            "untitled": posts["untitled"].astype(float),
            "title_meaning": posts["title_meaning"],
            "usually_led": posts["usually_led"],
            "like_leaders": vectors @ unit(relevance[best] @ vectors[best]),
            "in_other_names": _in_other_names(name, posts["title"].tolist(), texts),
            INTERCEPT: 1.0,
        }
    )


def certainties(evidence: pd.DataFrame, weights: Mapping[str, float]) -> np.ndarray:
    """The chance that each post is on the subject."""
    return expit((evidence[list(weights)].to_numpy() * list(weights.values())).sum(axis=1)).round(4)


def _in_other_names(name: str, titles: Sequence[str], texts: PostWords) -> np.ndarray:
    """The share of each text's uses of the name that begin that of other goods, as in 노트북 파우치.

    Terms are hashes, so the titles that have the name tell which words to try after it.
    """
    last = name.casefold().split()[-1]
    later = {word for title in titles for word in _WORD.findall(title.partition(last)[2])}
    starts = sorted({word[:length] for word in later for length in WORD_LENGTHS})
    goods = word_kinds().goods([term_id(start) for start in starts]).tolist()
    longer = {
        term_id(last + start): own for start, own in zip(starts, goods, strict=True) if own > LEAST_GOODS
    }
    within = texts.uses(longer)
    return within / (np.maximum(texts.uses({term_id(last): 1}), within) + 1)
