"""A product's excluded words, as terms of the index."""

from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from scoring.subjects.compounds import is_noun
from scoring.subjects.spellings import longer_forms
from scoring.subjects.vectors import WordVectors
from scoring.text.morphemes import Morpheme, tokenise
from scoring.text.normalise import squeezed
from scoring.text.terms import term_id, term_of


def excluded_terms(
    excluded: Sequence[str], words: WordVectors, dictionary: Path | None
) -> list[list[list[int]]]:
    """Ways to write any of them: whole, inside a longer word, or in the pieces that MeCab cuts."""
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
