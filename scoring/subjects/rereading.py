"""A second look at a search's best posts, by weights that were fitted to judged hits. NumPy only."""

import json
import re
from collections.abc import Mapping, Sequence
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scoring.subjects.description import Description, Idea
from scoring.subjects.post_words import PostWords
from scoring.subjects.vectors import WordVectors, unit
from scoring.text.normalise import readable
from scoring.text.terms import term_id

WEIGHTS = Path(__file__).parent / "weights" / "search.json"
# Between these cosines a word turns from a neighbour of an idea into another word for it.
SAME_IN_HEADING, NEAR_IN_HEADING = (0.5, 0.85), (0.3, 1.0)
# The same for the share of a use that a near word counts for.
SAME_IN_TEXT = (0.27, 0.64)
# How surely a post is on an idea that its title has, or its opening, and the uses that make it half sure.
BY_TITLE, BY_OPENING, HALF_SURE_USES = 0.9, 0.72, 3
USUAL_MORPHEMES, LENGTHS = 600, (100, 4_000)
OPENING, WORD_LENGTHS = 160, range(2, 7)
_WORD = re.compile(r"[가-힣]+|[a-z]+")
LACKING = 0.05
KEYWORD_USES = 3
LEADERS = 15


class Reread(NamedTuple):
    """Posts, closest first. Words are packed."""

    closeness: np.ndarray
    titles: Sequence[bytes]
    openings: Sequence[str | None]
    """As written. None for a post with a title."""
    texts: Sequence[bytes]
    word_counts: np.ndarray
    vectors: np.ndarray


@cache
def shipped_weights() -> dict[str, float]:
    return json.loads(WEIGHTS.read_text())


def hit_evidence(description: Description, posts: Reread, words: WordVectors) -> dict[str, np.ndarray]:
    """`like_leaders` less `like_all` is what sets the best posts apart from their wider subject."""
    weights = np.array([idea.weight for idea in description.ideas])
    weights /= weights.sum()
    terms = np.array([idea.term for idea in description.ideas], np.uint32)
    ideas = unit(words.of_terms(terms))
    wanted, texts = unit(weights @ ideas), PostWords.of(posts.texts)
    headings = PostWords.of(posts.titles).joined(_opening_words(posts.openings, terms, words))
    has_title = np.array([opening is None for opening in posts.openings])
    nearest = headings.nearest(terms, ideas, words)
    headed = np.interp(nearest, SAME_IN_HEADING, (0, 1)) * np.where(has_title, BY_TITLE, BY_OPENING)[:, None]
    half = HALF_SURE_USES * (1 + posts.word_counts / USUAL_MORPHEMES)[:, None] / 2
    matching = texts.only(np.isin(texts.terms, list(description.terms)))
    uses = np.column_stack([matching.uses(_same_words(idea)) for idea in description.ideas])
    sure = 1 - (1 - headed) * half / (half + uses)
    promise = np.exp(np.log(sure + LACKING) @ weights) + headings.meanings(words) @ wanted / 2
    leaders = np.argsort(-promise.round(4), kind="stable")[:LEADERS]
    return {
        "closeness": posts.closeness,
        "ideas": sure @ weights,
        "heading_lacks": (np.interp(nearest, NEAR_IN_HEADING, (1, 0)) * weights / weights.max()).max(axis=1),
        "keywords": texts.only(texts.counts >= KEYWORD_USES).meanings(words) @ wanted,
        "length": np.log(posts.word_counts.clip(*LENGTHS) / USUAL_MORPHEMES),
        "like_leaders": posts.vectors @ unit(posts.vectors[leaders].sum(axis=0)),
        "like_all": posts.vectors @ unit(posts.vectors.sum(axis=0)),
    }


def new_scores(evidence: Mapping[str, np.ndarray], weights: Mapping[str, float]) -> np.ndarray:
    """Within the range of their closeness, so that the best still says how well the search was met."""
    odds = np.sum([weight * evidence[name] for name, weight in weights.items()], axis=0)
    shares = 2 / (1 + np.exp(odds.max() - odds))
    return (evidence["closeness"].min() + np.ptp(evidence["closeness"]) * shares).round(4)


def _same_words(idea: Idea) -> dict[int, float]:
    return dict(zip(idea.shares, np.interp(list(idea.shares.values()), SAME_IN_TEXT, (0, 1)), strict=True))


def _opening_words(openings: Sequence[str | None], wanted: np.ndarray, words: WordVectors) -> PostWords:
    """The beginnings of their words that are known or `wanted`. MeCab would take longer than the search."""
    cut = [" ".join(readable(opening or "").split())[:OPENING].casefold() for opening in openings]
    starts = [{word[:length] for word in _WORD.findall(own) for length in WORD_LENGTHS} for own in cut]
    terms = np.array([term_id(start) for own in starts for start in sorted(own)], np.uint32)
    posts = np.arange(len(starts)).repeat(list(map(len, starts)))
    found = PostWords(len(starts), posts, terms, np.ones(len(terms), np.float32))
    return found.only((words.rows(terms) >= 0) | np.isin(terms, wanted))
