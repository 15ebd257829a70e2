"""How two groups of texts differ in their words (paper, 3.6 to 3.8)."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import numpy as np
from scipy import sparse
from sklearn.feature_extraction.text import TfidfTransformer

from scoring.sponsorship.ad_likeness import TELLING
from scoring.subjects.compounds import is_noun
from scoring.text.fragments import whole_words
from scoring.text.morphemes import Morpheme, Tokens, tokenise
from scoring.text.terms import term_of

TOP_WORDS = 25
TOP_ENDINGS = 8
CLOUD_WORDS = 60
# The paper sets aside the words that are among the top 100 on both sides.
_SHARED_DEPTH = 100
_LIGHT_VERBS = {"하다", "있다", "되다", "같다", "이렇다", "그렇다", "보다"}
_EMPTY_WORDS = _LIGHT_VERBS | {"http", "https", "www", "com", "kr", "co", "naver", "blog"}


class Bar(NamedTuple):
    word: str
    value: float
    is_shared: bool = False


@dataclass(frozen=True)
class Side:
    """`excess` and `endings`: how many more times in 1,000 this side uses them. The arrays go by text."""

    tfidf: list[Bar]
    unshared: list[Bar]
    excess: list[Bar]
    endings: list[Bar]
    frequencies: dict[str, float]
    word_counts: np.ndarray
    noun_josa_ratios: np.ndarray


def compare_words(
    first: Sequence[str],
    second: Sequence[str],
    user_dictionary: Path | None = None,
    user_words: Collection[str] = (),
    hides_disclosures: bool = False,
) -> tuple[Side, Side]:
    """Disclosure words can be hidden where they made the groups, and so would tell nothing."""

    def word_of(morpheme: Morpheme) -> str | None:
        word = term_of(morpheme)
        if word is None or morpheme.surface in user_words:
            return word
        word = wholes.get(word, word) if is_noun(morpheme) else word
        is_hidden = hides_disclosures and TELLING.search(word)
        return None if is_hidden or word in _EMPTY_WORDS or (len(word) == 1 and word.isascii()) else word

    tokens = tokenise([*first, *second], user_dictionary)
    nouns_used = filter(None, map(term_of, filter(is_noun, tokens.vocabulary)))
    wholes = whole_words(nouns_used, [*first, *second])
    counts, words = _count(tokens, word_of)
    ending_counts, endings = _count(tokens, _ending_of)
    lengths = tokens.count_in_each_text(lambda morpheme: not morpheme.is_symbol)
    nouns, josa = tokens.noun_and_josa_counts()
    ratios = nouns / np.where(josa, josa, np.nan)
    tfidf = sparse.csr_array(TfidfTransformer().fit_transform(counts)) if counts.nnz else counts

    def side(own: slice, other: slice) -> Side:
        shared = {bar.word for bar in _top(words, _mean(tfidf[other]), _SHARED_DEPTH)}
        leading = _top(words, _mean(tfidf[own]), _SHARED_DEPTH)
        return Side(
            tfidf=[bar._replace(is_shared=bar.word in shared) for bar in leading[:TOP_WORDS]],
            unshared=[bar for bar in leading if shared and bar.word not in shared][:TOP_WORDS],
            excess=_top(words, _excess(counts[own], counts[other]), TOP_WORDS),
            endings=_top(endings, _excess(ending_counts[own], ending_counts[other]), TOP_ENDINGS),
            frequencies={bar.word: bar.value for bar in _top(words, counts[own].sum(axis=0), CLOUD_WORDS)},
            word_counts=lengths[own],
            noun_josa_ratios=ratios[own],
        )

    front, back = slice(len(first)), slice(len(first), None)
    return side(front, back), side(back, front)


def _ending_of(morpheme: Morpheme) -> str | None:
    is_final = morpheme.tag.endswith("EF") or (morpheme.tag.endswith("EC") and morpheme.surface[-1] in "요죠")
    return f"-{morpheme.surface}" if is_final or morpheme.surface.endswith("니다") else None


def _count(tokens: Tokens, word_of: Callable[[Morpheme], str | None]) -> tuple[sparse.csr_array, np.ndarray]:
    """Texts by words, and the words in alphabetical order."""
    words, columns = np.unique(
        [word_of(morpheme) or "" for morpheme in tokens.vocabulary], return_inverse=True
    )
    is_word = (words != "")[columns][tokens.ids]
    cells = tokens.text_of_token[is_word], columns[tokens.ids[is_word]]
    return sparse.csr_array((np.ones(is_word.sum()), cells), (len(tokens), len(words))), words


def _mean(rows: sparse.csr_array) -> np.ndarray:
    return rows.sum(axis=0) / max(rows.shape[0], 1)


def _excess(own: sparse.csr_array, other: sparse.csr_array) -> np.ndarray:
    if not other.nnz:
        return np.zeros(own.shape[1])
    own_rate, other_rate = (1000 * rows.sum(axis=0) / max(rows.sum(), 1) for rows in (own, other))
    # One text that repeats a word is no habit of the group.
    is_spread = (own > 0).sum(axis=0) >= min(3, 1 + own.shape[0] // 10)
    return (own_rate - other_rate) * is_spread


def _top(words: np.ndarray, values: np.ndarray, count: int) -> list[Bar]:
    order = np.argsort(-values, kind="stable")[:count]
    return [Bar(str(words[at]), float(values[at])) for at in order if values[at] > 0]
