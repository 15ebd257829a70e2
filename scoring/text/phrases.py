"""Finding names and phrases in text, whatever their spacing and letter case."""

import unicodedata
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import accumulate, pairwise

import numpy as np
from ahocorasick_rs import AhoCorasick

from scoring.text.morphemes import tokenise
from scoring.text.normalise import readable, squeezed
from scoring.text.terms import PACKED_TERM, term_id

# A shorter phrase would be found across the gap between two words: 겨우 산 holds no 우산.
SHORTEST_LOOSE_PHRASE = 4
_PARTICLE_STARTS = frozenset("은는이가을를의에도만과와로으랑라인입예였요들부까처보나및")
_CASE_PARTICLES = "이가을를은는도에"
_LONGEST_WORD = 20


def find_phrases(phrases: Iterable[str], text: str) -> list[str]:
    """The phrase at each occurrence, in order. Of two that overlap, the earlier and longer one counts."""
    return _find(phrases, text, _is_meant)


def find_names(names: Iterable[str], text: str) -> list[str]:
    """As `find_phrases`, but a name is no part of a word: 재테크 holds no 테크, and 테크세제 does."""
    return _find(names, text, lambda *match: _is_meant(*match) and not _is_inside_a_morpheme(*match))


def find_claims(claims: Iterable[str], text: str) -> list[str]:
    """As `find_phrases`, but one word may take a particle: 아토피가 치료됐어요 holds 아토피 치료."""
    forms = {
        f"{claim[:gap]}{particle}{claim[gap:]}": claim
        for claim in claims
        for gap in (at for at, letter in enumerate(claim) if letter == " " or not at)
        for particle in (_CASE_PARTICLES if gap else [""])
    }
    return [forms[form] for form in find_phrases(forms, text)]


def _find(phrases: Iterable[str], text: str, is_meant: Callable[[str, int, int], bool]) -> list[str]:
    as_given = {key: phrase for phrase in phrases if (key := squeezed(phrase))}
    keys = list(as_given)
    spaced, tight = spellings(unicodedata.normalize("NFKC", readable(text)).casefold())
    if not (matches := AhoCorasick(keys).find_matches_as_indexes(tight, overlapping=True)):
        return []
    offsets = [at for at, letter in enumerate(spaced) if letter != " "]
    found, taken_until = [], 0
    for index, start, end in sorted(matches, key=lambda match: (match[1], -match[2])):
        if start >= taken_until and is_meant(spaced, offsets[start], offsets[end - 1] + 1):
            found.append(as_given[keys[index]])
            taken_until = end
    return found


class PhraseCounter:
    """Counts many phrases in many texts, under the keys that `phrase_key` gives."""

    def __init__(self, keys: list[str]) -> None:
        self._loose = [key for key in keys if not _is_short(key)]
        self._exact = sorted(filter(_is_short, keys))
        self._find_loose = AhoCorasick(self._loose).find_matches_as_strings
        self._find_exact = AhoCorasick(self._exact).find_matches_as_indexes
        self._ids = {key: term_id(key) for key in keys}

    def count(self, spaced: str, tight: str) -> bytes:
        """Packed like terms. The arguments are a text's `spellings`."""
        found = self._find_loose(tight, overlapping=True)
        for index, start, end in self._find_exact(spaced, overlapping=True):
            if not _is_inside_latin_word(spaced, start, end):
                found.append(self._exact[index])
        counts = sorted((self._ids[key], min(count, 0xFFFF)) for key, count in Counter(found).items())
        return np.array(counts, PACKED_TERM).tobytes()


def spellings(text: str) -> tuple[str, str]:
    """In lower case: with one space between words, and with none."""
    words = text.lower().replace("\u200b", " ").split()
    return " ".join(words), "".join(words)


def phrase_key(phrase: str) -> str:
    """How a phrase is counted and stored."""
    tight = squeezed(phrase)
    return " ".join(map(squeezed, phrase.split())) if _is_short(tight) else tight


def _is_short(phrase: str) -> bool:
    return len(phrase.replace(" ", "")) < SHORTEST_LOOSE_PHRASE


def _is_meant(text: str, start: int, end: int) -> bool:
    """A short phrase with a gap must be whole words: 선 크림 is 선크림, but 연애 경험 holds no 애경."""
    if _is_inside_latin_word(text, start, end):
        return False
    if " " in text[start:end] and _is_short(text[start:end]):
        return not text[start - 1 : start].isalnum() and ends_word(text, end)
    return True


def _is_inside_a_morpheme(text: str, start: int, end: int) -> bool:
    """A long name is seldom held by chance, and MeCab may take it and its neighbour for one unknown word."""
    if not _is_short(text[start:end]):
        return False
    before = text[max(0, start - _LONGEST_WORD) : start].rpartition(" ")[2]
    word = before + text[start:end] + text[end : end + _LONGEST_WORD].partition(" ")[0]
    cuts = accumulate((len(part.gap + part.surface) for part in tokenise([word]).morphemes(0)), initial=0)
    first, last = len(before), len(before) + end - start
    return any(
        left <= first and last <= right and right - left > end - start for left, right in pairwise(cuts)
    )


def ends_word(text: str, end: int) -> bool:
    following = text[end : end + 1]
    return not "가" <= following <= "힣" or following in _PARTICLE_STARTS


def _is_inside_latin_word(text: str, start: int, end: int) -> bool:
    """As `tel` in `hotel`."""
    runs_back = "a" <= text[start] <= "z" and "a" <= text[start - 1 : start] <= "z"
    return runs_back or ("a" <= text[end - 1] <= "z" and "a" <= text[end : end + 1] <= "z")
