"""How close posts are to a description: by its words and their near words, and by meaning. NumPy only."""

from collections.abc import Mapping, Sequence

import numpy as np

from scoring.subjects.description import Description, Idea
from scoring.subjects.postings import Postings

# Near words alone never cover all of an idea.
MOST_BY_NEAR_WORDS = 0.7
# An idea that a post lacks counts as this much in the geometric mean, which asks for all the ideas.
LACKING = 0.05
MEANING_SHARE = 0.3
POST_SHARES = (0.88, 0.08, 0.04)


def word_cover(description: Description, postings: Mapping[int, Postings], post_count: int) -> np.ndarray:
    """From 0 to 1 for every post: how much of the description's ideas its words cover."""
    total = sum(idea.weight for idea in description.ideas)
    mean, log_mean = np.zeros((2, post_count), np.float32)
    for idea in description.ideas:
        cover = _idea_cover(idea, postings, post_count, description.half_covered)
        mean += idea.weight / total * cover
        log_mean += idea.weight / total * np.log1p(cover / LACKING)
    return (mean + LACKING * np.expm1(log_mean)) / 2


def closeness(description: Description, cover: np.ndarray, post_vectors: np.ndarray) -> np.ndarray:
    """From 0 to 1. Where none of the description's words has a vector, words alone decide."""
    meaning = (post_vectors * description.vector).sum(axis=1).clip(0) if description.vector.any() else cover
    return ((1 - MEANING_SHARE) * cover + MEANING_SHARE * meaning).astype(float).round(4)


def blogger_closeness(closest_first: Sequence[float]) -> float:
    """Mostly their best post's. More posts on the subject raise it."""
    return round(sum(share * value for share, value in zip(POST_SHARES, closest_first, strict=False)), 4)


def _idea_cover(idea: Idea, postings: Mapping[int, Postings], post_count: int, half: float) -> np.ndarray:
    own, near = np.zeros((2, post_count), np.float32)
    for term, share in idea.shares.items():
        if found := postings.get(term):
            np.add.at(own if term == idea.term else near, found.posts, np.float32(share) * found.uses)
    by_itself = own / (own + half)
    return by_itself + (1 - by_itself) * MOST_BY_NEAR_WORDS * near / (near + half)
