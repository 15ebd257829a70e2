"""Words that differ from another by a sound or a syllable, found among the words that have a vector."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import replace
from functools import lru_cache
from itertools import product

from scoring.subjects.description import Description
from scoring.subjects.vectors import WordVectors, unit
from scoring.subjects.word_kinds import word_kinds
from scoring.text.normalise import squeezed
from scoring.text.terms import term_id

# Letters that people swap in loanwords, as they are once a syllable is taken apart.
_ALIKE = ("ᄀᄁᄏ", "ᄃᄄᄐ", "ᄇᄈᄑ", "ᄉᄊ", "ᄌᄍᄎ", "ᅡᅣ", "ᅥᅧ", "ᅩᅭ", "ᅮᅲ", "ᅢᅦ", "ᅫᅬᅰ")
# The two must also be used alike: 불 is not 풀.
LEAST_COSINE = 0.35
LONGEST_WORD = 20
# No two words this long sound alike by chance.
SURELY_THE_SAME = 4
SHORT_NAME = 2
_SYLLABLES = [chr(code) for code in range(ord("가"), ord("힣") + 1)]


def with_spellings(description: Description, name: str, words: WordVectors) -> Description:
    """A name's description, in which another spelling of a word counts as the word."""
    ideas = []
    for idea in description.ideas:
        others = _other_spellings(letters_of(idea.term, name) or "", words)
        ideas.append(idea._replace(near=idea.near | dict.fromkeys(others, 1.0)))
    return replace(description, ideas=tuple(ideas))


@lru_cache(maxsize=4096)
def by_sound(word: str) -> re.Pattern[str]:
    """Finds it with any spacing, and a long one in any spelling that sounds alike: 미니어쳐 for 미니어처."""
    letters = squeezed(word)
    spelled = map(_syllables_like, letters) if len(letters) >= SURELY_THE_SAME else letters
    return re.compile(r"\s*".join(f"[{re.escape(alike)}]" for alike in spelled))


def _syllables_like(syllable: str) -> str:
    sounds = [_letters_like(letter) for letter in unicodedata.normalize("NFD", syllable)]
    is_korean = "가" <= syllable <= "힣"
    return unicodedata.normalize("NFC", "".join(map("".join, product(*sounds)))) if is_korean else syllable


def _letters_like(letter: str) -> str:
    return next((alike for alike in _ALIKE if letter in alike), letter)


def letters_of(term: int, name: str) -> str | None:
    """The part of a name, of two letters or more, that is the term."""
    return parts_of(name).get(term)


@lru_cache(maxsize=1)
def parts_of(name: str) -> dict[int, str]:
    """Every run of two letters or more in it, by its term."""
    letters = squeezed(name)
    spans = (
        (start, start + length) for start in range(len(letters)) for length in range(2, LONGEST_WORD + 1)
    )
    return {term_id(letters[start:end]): letters[start:end] for start, end in spans if end <= len(letters)}


def _other_spellings(word: str, words: WordVectors) -> list[int]:
    """As 타이페이 for 타이베이, and 런닝 for 러닝."""
    letters, spelled = unicodedata.normalize("NFD", word), set()
    for at, letter in enumerate(letters):
        spelled |= {letters[:at] + swap + letters[at + 1 :] for swap in _letters_like(letter)}
    spelled |= {letters.replace("ᄂ", "ᆫᄂ", 1), letters.replace("ᆫᄂ", "ᄂ", 1)}
    others = {unicodedata.normalize("NFC", other) for other in spelled} - {word}
    alike = _used_alike(word, others, words)
    # A shop's short name is used like the common word that it plays on: 카베 is not 카페.
    return [term for term in alike if len(word) > SHORT_NAME or word_kinds().place(term) < 1 / 2]


def longer_forms(word: str, words: WordVectors) -> list[int]:
    """With one more syllable, as 골프장 for 골프. MeCab reads these as one word."""
    forms = [form for syllable in _SYLLABLES for form in (word + syllable, syllable + word)]
    return _used_alike(word, forms, words)


def _used_alike(word: str, others: Iterable[str], words: WordVectors) -> list[int]:
    terms = sorted(map(term_id, others))
    terms = [term for term, row in zip(terms, words.rows(terms), strict=True) if row >= 0]
    cosines = unit(words.of_terms(terms)) @ unit(words.of_terms([term_id(word)])[0])
    return [term for term, cosine in zip(terms, cosines, strict=True) if cosine >= LEAST_COSINE]
