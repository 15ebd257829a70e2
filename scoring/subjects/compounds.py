"""Neighbouring nouns as one term, so that 키캡, 키 캡 and 키+캡 match however MeCab happened to cut them."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from scoring.text.morphemes import Morpheme, Tokens, tokenise
from scoring.text.terms import pack_counts, pack_terms, term_id

LONGEST_RUN = 4
TITLES_PER_BATCH = 10_000
_NOUNS = ("NNG", "NNP", "SL", "XR", "UNKNOWN")
# MeCab cuts a word that it does not know into any of these: 네일 is 네/MM 일/NNG.
_SCRAPS = (*_NOUNS, "NNB", "NNBC", "NP", "NR", "MM", "MAG", "IC", "SN", "XPN", "XSN")


def is_noun(morpheme: Morpheme) -> bool:
    return morpheme.tag in _NOUNS


def is_scrap(morpheme: Morpheme) -> bool:
    return morpheme.tag in _SCRAPS and morpheme.surface != "들"


def compound_spans(tokens: Tokens) -> list[tuple[np.ndarray, int]]:
    """For each length, the tokens at which a compound starts: two nouns in a row, or scraps with no gap."""
    noun = tokens.of_each_token(is_noun)
    scrap = tokens.of_each_token(is_scrap)
    gap = tokens.of_each_token(lambda morpheme: 2 if "\n" in morpheme.gap else bool(morpheme.gap), np.int8)
    gap[tokens.text_starts[:-1][tokens.text_starts[:-1] < len(gap)]] = 2
    is_glued = scrap[:-1] & scrap[1:] & (gap[1:] == 0)
    spans = [(np.flatnonzero(is_glued | (noun[:-1] & noun[1:] & (gap[1:] == 1))), 2)]
    edges = np.diff(is_glued.astype(np.int8), prepend=0, append=0)
    starts, ends = np.flatnonzero(edges == 1), np.flatnonzero(edges == -1)
    return spans + [(starts[ends - starts + 1 == length], length) for length in range(3, LONGEST_RUN + 1)]


def compound_words(tokens: Tokens) -> tuple[np.ndarray, np.ndarray]:
    """Each use of a compound: its first token, and its letters."""
    written = np.array([morpheme.surface.casefold() for morpheme in tokens.vocabulary], object)
    spans = compound_spans(tokens)
    words = [
        np.add.reduce([written[tokens.ids[starts + step]] for step in range(length)])
        for starts, length in spans
    ]
    return np.concatenate([starts for starts, _ in spans]), np.concatenate(words)


def pack_compounds(tokens: Tokens) -> list[bytes]:
    """Each text's compounds and their counts, packed like its terms."""
    starts, words = compound_words(tokens)
    ids = np.fromiter(map(term_id, words), np.int64, len(words))
    return pack_counts(tokens.text_of_token[starts], ids, len(tokens))


def pack_words(texts: Sequence[str], dictionary: Path | None = None) -> list[bytes]:
    """The terms and then the compounds of each short text, such as a title."""
    packed: list[bytes] = []
    for start in range(0, len(texts), TITLES_PER_BATCH):
        tokens = tokenise(texts[start : start + TITLES_PER_BATCH], dictionary)
        packed += map(bytes.__add__, pack_terms(tokens), pack_compounds(tokens))
    return packed
