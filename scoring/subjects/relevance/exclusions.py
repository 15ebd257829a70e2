"""A product's excluded words, as terms of the index."""

from collections.abc import Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from scoring.subjects.compounds import is_noun
from scoring.subjects.postings import Postings
from scoring.subjects.spellings import longer_forms
from scoring.subjects.vectors import WordVectors
from scoring.text.morphemes import Morpheme, tokenise
from scoring.text.normalise import squeezed
from scoring.text.phrases import find_phrases
from scoring.text.terms import term_id, term_of


class Exclusions(NamedTuple):
    words: Sequence[str]
    ways: list[list[list[int]]]
    """For each way to write a word, its parts. A post has a part if it has any of its terms."""

    @classmethod
    def of(cls, excluded: Sequence[str], words: WordVectors, dictionary: Path | None) -> "Exclusions":
        return cls(excluded, _ways(excluded, words, dictionary))

    @property
    def terms(self) -> set[int]:
        return {term for parts in self.ways for part in parts for term in part}

    def found_in(self, posts: np.ndarray, titles: Any, postings: Mapping[int, Postings]) -> np.ndarray:
        """For each of `posts`, which are numbered as in `postings`."""
        is_excluded = np.zeros(len(posts), bool)
        for parts in self.ways:
            having = [[postings[term].posts for term in part if term in postings] for part in parts]
            is_excluded |= np.all([np.isin(posts, np.concatenate([[], *own])) for own in having], axis=0)
        for word in self.words:
            is_excluded |= np.array([bool(find_phrases([word], title)) for title in titles], bool)
        return is_excluded


def _ways(excluded: Sequence[str], words: WordVectors, dictionary: Path | None) -> list[list[list[int]]]:
    """Whole, inside a longer word, or in the pieces that MeCab cuts."""
    tokens, ways = tokenise(excluded, dictionary), []
    for at, word in enumerate(map(squeezed, excluded)):
        ways.append([[term_id(word), *longer_forms(word, words)]])
        if pieces := _pieces(tokens.morphemes(at)):
            ways.append([[term_id(piece)] for piece in pieces])
    return ways


def _pieces(morphemes: list[Morpheme]) -> list[str]:
    """Every content word, and each two nouns in a row. One word of several pieces would be too wide."""
    terms = list(filter(None, map(term_of, morphemes)))
    pairs = [
        (first.surface + second.surface).casefold()
        for first, second in pairwise(morphemes)
        if is_noun(first) and is_noun(second)
    ]
    return terms + pairs if len(terms) > 1 or _is_conjugated(morphemes) else []


def _is_conjugated(morphemes: list[Morpheme]) -> bool:
    """As 판매합니다. An unknown name is often cut as a verb too, but seldom ends as a sentence does."""
    endings = (
        each.tag.rpartition("+")[2] for each in morphemes[-1:] if each.surface.endswith(("요", "니다"))
    )
    return any(ending.startswith("E") for ending in endings)
