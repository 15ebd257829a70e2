"""Words that differ from another by a sound or a syllable, found among the words that have a vector."""

import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache

from scoring.subjects.description import Description
from scoring.subjects.vectors import WordVectors, unit
from scoring.text.normalise import squeezed
from scoring.text.terms import term_id

# Letters that people swap in loanwords, as they are once a syllable is taken apart.
_ALIKE = ("ᄀᄁᄏ", "ᄃᄄᄐ", "ᄇᄈᄑ", "ᄉᄊ", "ᄌᄍᄎ", "ᅡᅣ", "ᅥᅧ", "ᅩᅭ", "ᅮᅲ", "ᅢᅦ", "ᅫᅬᅰ")
# The two must also be used alike: 불 is not 풀.
LEAST_COSINE = 0.35
LONGEST_WORD = 20
_SYLLABLES = [chr(code) for code in range(ord("가"), ord("힣") + 1)]


def with_spellings(description: Description, name: str, words: WordVectors) -> Description:
    """A name's description, in which another spelling of a word counts as the word."""
    ideas = []
    for idea in description.ideas:
        others = _other_spellings(letters_of(idea.term, name) or "", words)
        ideas.append(idea._replace(near=idea.near | dict.fromkeys(others, 1.0)))
    return replace(description, ideas=tuple(ideas))


def letters_of(term: int, name: str) -> str | None:
    """The part of a name, of two letters or more, that is the term."""
    return _parts(name).get(term)


@lru_cache(maxsize=1)
def _parts(name: str) -> dict[int, str]:
    letters = squeezed(name)
    spans = (
        (start, start + length) for start in range(len(letters)) for length in range(2, LONGEST_WORD + 1)
    )
    return {term_id(letters[start:end]): letters[start:end] for start, end in spans if end <= len(letters)}


def _other_spellings(word: str, words: WordVectors) -> list[int]:
    """As 타이페이 for 타이베이, and 런닝 for 러닝."""
    letters, spelled = unicodedata.normalize("NFD", word), set()
    for at, letter in enumerate(letters):
        swaps = next((alike for alike in _ALIKE if letter in alike), "")
        spelled |= {letters[:at] + swap + letters[at + 1 :] for swap in swaps}
    spelled |= {letters.replace("ᄂ", "ᆫᄂ", 1), letters.replace("ᆫᄂ", "ᄂ", 1)}
    others = {unicodedata.normalize("NFC", other) for other in spelled} - {word}
    return _used_alike(word, others, words)


def longer_forms(word: str, words: WordVectors) -> list[int]:
    """With one more syllable, as 골프장 for 골프. MeCab reads these as one word."""
    forms = [form for syllable in _SYLLABLES for form in (word + syllable, syllable + word)]
    return _used_alike(word, forms, words)


def _used_alike(word: str, others: Iterable[str], words: WordVectors) -> list[int]:
    terms = sorted(map(term_id, others))
    terms = [term for term, row in zip(terms, words.rows(terms), strict=True) if row >= 0]
    cosines = unit(words.of_terms(terms)) @ unit(words.of_terms([term_id(word)])[0])
    return [term for term, cosine in zip(terms, cosines, strict=True) if cosine >= LEAST_COSINE]
