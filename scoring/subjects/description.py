"""Free text, such as a search or a product's name, as the ideas that a post may share with it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import starmap
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scoring.subjects.niches import telling_terms
from scoring.subjects.typed_words import typed_words
from scoring.subjects.vectors import WordVectors, unit
from scoring.text.morphemes import tokenise
from scoring.text.terms import term_id, term_of

MOST_IDEAS, CORE_IDEAS = 12, 3
NEAR_WORDS = 16
# A word this near starts to count as a use of the idea, and one in the same direction would count fully.
LEAST_COSINE = 0.45
# A word that the vectors lack is rare, so it is most likely a name.
UNKNOWN_WEIGHT = 1.3
# The most telling word of the posts that dwell on a rare one counts for this share of a use of it.
COMPANY_SHARE, FEWEST_IN_COMPANY = 0.3, 2
# An idea with less than this share of the weightiest one's weight is filler.
FILLER_SHARE = 0.2


class Idea(NamedTuple):
    term: int
    weight: float
    near: dict[int, float]
    """Other words for it, and what share of a use each counts for."""

    @property
    def shares(self) -> dict[int, float]:
        return self.near | {self.term: 1.0}


@dataclass(frozen=True)
class Description:
    ideas: tuple[Idea, ...]
    vector: np.ndarray
    """Of length one, or zero where no word is known."""
    half_covered: float = 4.0
    """This many uses, in a post of usual length, cover half of an idea."""
    verbs: frozenset[int] = frozenset()
    closing: int | None = None
    """The last word of a sentence. A mere row of nouns has none."""

    @property
    def terms(self) -> set[int]:
        return {term for idea in self.ideas for term in idea.shares}


# A run describes each name twice: for relevance, and for the posts that are close.
@lru_cache(maxsize=4096)
def describe(text: str, words: WordVectors, dictionary: Path | None = None) -> Description:
    shares: dict[int, float] = {}
    morphemes, last = tokenise([text], dictionary).morphemes(0), None
    for word, share in typed_words(morphemes, words):
        shares[term_id(word)] = max(share, shares.get(term_id(word), 0))
        last = term_id(word) if share == 1 else last
    verbs = frozenset(term_id(term_of(each)) for each in morphemes if each.tag.startswith(("VV", "VA")))
    is_sentence = any(each.tag.rpartition("+")[2][0] in "JE" for each in morphemes[:-1])
    return replace(describe_terms(shares, words), verbs=verbs, closing=last if is_sentence else None)


def describe_terms(shares: dict[int, float], words: WordVectors) -> Description:
    """From terms, each with the share of its usual weight that it has here."""
    terms, parts = list(shares), np.array(list(shares.values()), np.float32)
    rows, vectors = words.rows(terms), words.of_terms(terms)
    weights = parts * np.where(rows >= 0, words.weights[rows], UNKNOWN_WEIGHT)
    kept = np.argsort(-weights, kind="stable")[:MOST_IDEAS]
    kept = kept[weights[kept] >= FILLER_SHARE * weights.max(initial=0)]
    known = kept[rows[kept] >= 0]
    near = dict(zip(known, starmap(_shares, words.near(vectors[known], NEAR_WORDS)), strict=True))
    ideas = tuple(Idea(terms[at], float(weights[at]), near.get(at, {})) for at in kept)
    return Description(ideas, unit((parts[:, None] * vectors).sum(axis=0)))


def core_of(description: Description, words: WordVectors) -> Description:
    """The few ideas that the others bear out. A sentence also holds side remarks and miscut words."""
    vectors = words.of_terms([idea.term for idea in description.ideas])
    support = np.square((unit(vectors) @ unit(vectors).T).clip(0)) * (1 - np.eye(len(vectors)))
    weights = np.array([idea.weight for idea in description.ideas])
    kept = np.argsort(-weights * (support @ weights), kind="stable")[:CORE_IDEAS]
    ideas = tuple(description.ideas[at] for at in kept)
    return Description(ideas, unit(description.vector + unit(vectors[kept].sum(axis=0))))


def with_company(
    description: Description, company: Mapping[int, Sequence[bytes]], words: WordVectors
) -> Description:
    """`company` holds, for some of its terms, the packed words of posts that dwell on the term."""
    ideas, vector = [], description.vector
    total = sum(idea.weight for idea in description.ideas)
    for idea in description.ideas:
        posts = company.get(idea.term, ())
        told = telling_terms(posts, words) if len(posts) >= FEWEST_IN_COMPANY else {}
        learned = {term: COMPANY_SHARE * share**2 for term, share in told.items()}
        near = {term: max(share, idea.near.get(term, 0)) for term, share in (idea.near | learned).items()}
        ideas.append(idea._replace(near=near))
        meaning = unit(np.array(list(learned.values()), np.float32) @ words.of_terms(list(learned)))
        vector = vector + idea.weight / total * meaning
    return replace(description, ideas=tuple(ideas), vector=unit(vector))


def _shares(terms: np.ndarray, cosines: np.ndarray) -> dict[int, float]:
    shares = (cosines - LEAST_COSINE) / (1 - LEAST_COSINE)
    return dict(zip(terms[shares > 0].tolist(), shares[shares > 0].tolist(), strict=True))
