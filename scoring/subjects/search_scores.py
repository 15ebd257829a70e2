"""Ordering the posts that share words with a search. NumPy only."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from scoring.subjects.description import Description
from scoring.subjects.vectors import WordVectors, unit
from scoring.text.terms import PACKED_TERM

# A search names several things, and it matters more that a post has each than how often.
HALF_COVERED, WEIGHT_POWER = 2.0, 1.5
TITLE_SHARE, TITLES_READ = 0.3, 150
# The meaning of its whole text stands in for a title that a post lacks, at this discount.
UNTITLED_SHARE = 0.9
# A post may use the words in another sense. It loses up to this share by being unlike the best few.
LEADERS, LEADERS_SAY = 3, 0.6


class Candidates(NamedTuple):
    """Posts, in a settled order: of equal ones the earlier leads."""

    blog_ids: Sequence[str]
    title_words: Sequence[bytes]
    cover: np.ndarray
    vectors: np.ndarray


def as_search(description: Description) -> Description:
    ideas = tuple(idea._replace(weight=idea.weight**WEIGHT_POWER) for idea in description.ideas)
    return replace(description, ideas=ideas, half_covered=HALF_COVERED)


def search_scores(description: Description, posts: Candidates, words: WordVectors) -> np.ndarray:
    """From 0 to 1."""
    scores, vectors = posts.cover, posts.vectors
    if description.vector.any():
        scores = (1 - TITLE_SHARE) * scores
        meaning = UNTITLED_SHARE * (vectors @ description.vector)
        likeliest = _best_first(scores + TITLE_SHARE * meaning)[:TITLES_READ]
        titles = _title_vectors([posts.title_words[at] for at in likeliest], words)
        has_title = titles.any(axis=1)
        meaning[likeliest[has_title]] = titles[has_title] @ description.vector
        scores += TITLE_SHARE * meaning.clip(0)
    leaders: dict[str, int] = {}
    for at in _best_first(scores):
        leaders.setdefault(posts.blog_ids[at], at)
        if len(leaders) == LEADERS:
            break
    likeness = (vectors @ unit(vectors[list(leaders.values())].sum(axis=0))).clip(0, 1)
    return (scores * (1 - LEADERS_SAY + LEADERS_SAY * likeness)).round(4)


def _best_first(scores: np.ndarray) -> np.ndarray:
    return np.argsort(-scores.round(4), kind="stable")


def _title_vectors(titles: list[bytes], words: WordVectors) -> np.ndarray:
    vectors = words.of_terms(np.frombuffer(b"".join(titles), PACKED_TERM)["term"])
    owners = np.arange(len(titles)).repeat([len(title) // PACKED_TERM.itemsize for title in titles])
    return unit((np.arange(len(titles))[:, None] == owners) @ vectors)
