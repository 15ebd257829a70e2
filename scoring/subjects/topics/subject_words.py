"""The words of a clause that could name a topic, spelt alike however they were written or parsed."""

from collections.abc import Iterator
from enum import IntEnum
from functools import cache

import numpy as np

from scoring.subjects.compounds import is_scrap
from scoring.subjects.topics.clauses import Clauses
from scoring.subjects.topics.opinions import Subject
from scoring.text.morphemes import Morpheme

LONGEST_WORD = 8
_FINAL_L, _FINAL_LM, _FINAL_M, _FINAL_B = 8, 10, 16, 17
_REGULAR_IN_B = ("입", "잡", "접", "씹", "좁", "뽑", "집")


class _Part(IntEnum):
    OTHER = 0
    NOUN = 1
    SCRAP = 2
    ADVERB = 3
    SUBJECT_MARK = 4
    ADJECTIVE = 5
    VERB = 6
    NOUN_ENDING = 7
    VERB_SUFFIX = 8
    ROOT = 9


_OPEN_PARTS = frozenset([_Part.NOUN, _Part.SCRAP, _Part.ROOT])
_ASIDES = frozenset([_Part.ADVERB, _Part.SCRAP])
_PREDICATES = frozenset([_Part.ADJECTIVE, _Part.VERB])
_Token = tuple[_Part, str, str, bool]
"""Its part, its spelling as a noun and as written, and whether it begins a written word."""


def subjects_of(clauses: Clauses, chosen: np.ndarray) -> Iterator[tuple[Subject, ...]]:
    """For each of the `chosen` clauses."""
    described = [_described(morpheme) for morpheme in clauses.tokens.vocabulary]
    tokens = [described[each] for each in clauses.tokens.ids.tolist()]
    for start, end in zip(clauses.starts[chosen].tolist(), clauses.starts[chosen + 1].tolist(), strict=True):
        yield tuple(dict.fromkeys(_subjects(_words(tokens[start:end]))))


@cache
def as_noun(stem: str) -> str:
    """밀리 gives 밀림, 따갑 gives 따가움, and 묽 gives 묽음."""
    if not "가" <= stem[-1] <= "힣":
        return stem
    last = ord(stem[-1])
    final = (last - ord("가")) % 28
    if final in (0, _FINAL_L):
        return stem[:-1] + chr(last - final + (_FINAL_LM if final else _FINAL_M))
    if final == _FINAL_B and not stem.endswith(_REGULAR_IN_B):
        return stem[:-1] + chr(last - final) + "움"
    return stem + "음"


def _described(morpheme: Morpheme) -> _Token:
    part = _part(morpheme)
    is_predicate = part in _PREDICATES
    if is_predicate and morpheme.tag.endswith("ETN") and not morpheme.surface.endswith("기"):
        part, is_predicate = _Part.NOUN, False
    written = morpheme.surface.casefold()
    spelling = "없음" if written == "없이" else as_noun(morpheme.stem) if is_predicate else written
    return part, spelling, written, bool(morpheme.gap)


def _part(morpheme: Morpheme) -> _Part:
    tag = morpheme.tag.partition("+")[0]
    if morpheme.surface == "없이":
        return _Part.ADJECTIVE
    if tag in ("JKS", "JX", "JKC"):
        return _Part.SUBJECT_MARK
    if tag == "ETN" and morpheme.surface == "음":
        return _Part.NOUN_ENDING
    if tag in ("NNG", "NNP", "SL", "UNKNOWN") and morpheme.surface.isalpha() and morpheme.surface[0] > "ㅣ":
        return _Part.NOUN
    known = {"MAG": _Part.ADVERB, "VA": _Part.ADJECTIVE, "VV": _Part.VERB, "XR": _Part.ROOT}
    known |= {"XSA": _Part.VERB_SUFFIX, "XSV": _Part.VERB_SUFFIX}
    is_piece = is_scrap(morpheme) and tag != "SN" and morpheme.surface.isalpha()
    return known.get(tag, _Part.SCRAP if is_piece else _Part.OTHER)


def _words(tokens: list[_Token]) -> list[tuple[_Part, str]]:
    """MeCab cuts a word that it does not know into scraps (백/탁, 커/버력), which are joined again here."""
    words: list[tuple[_Part, str]] = []
    opening = ""
    for part, spelling, written, begins_word in tokens:
        if begins_word or not words:
            words.append((part, spelling))
            opening = written if len(written) == 1 and "가" <= written <= "힣" else ""
            continue
        last, spelt = words[-1]
        is_open = last in _OPEN_PARTS
        if part is _Part.VERB_SUFFIX and is_open:
            words[-1] = _Part.ADJECTIVE, spelt + ("됨" if written[0] in "되돼됐됩된됨" else "함")
        elif part is _Part.NOUN_ENDING and last in _PREDICATES:
            words[-1] = _Part.NOUN, spelt
        elif opening and (part is _Part.NOUN or (last is _Part.SCRAP and part is _Part.ADVERB)):
            words[-1] = _Part.NOUN, opening + spelling
        elif is_open and part in _OPEN_PARTS and part is not _Part.ROOT:
            words[-1] = _Part.NOUN, spelt + spelling
        else:
            words.append((part, spelling))
        opening = ""
    return words


def _subjects(words: list[tuple[_Part, str]]) -> Iterator[Subject]:
    # 백탁 현상이 좀 심해요 says no more than 백탁이 심해요.
    words = [
        (part, word.removesuffix("현상")) for part, word in words if part not in _ASIDES and word != "현상"
    ]
    words += [(_Part.OTHER, "")] * 2
    for place, (part, word) in enumerate(words[:-2]):
        if part in _PREDICATES and len(word) > 1:
            yield Subject(word, "said")
        elif part == _Part.NOUN and len(word) <= LONGEST_WORD:
            is_marked = words[place + 1][0] == _Part.SUBJECT_MARK
            next_part, next_word = words[place + 1 + is_marked]
            is_judged = next_part == _Part.ADJECTIVE or (is_marked and next_part == _Part.VERB)
            yield Subject(word, "judged" if is_judged else "named")
            if next_part in _PREDICATES:
                yield Subject(word + next_word, "said", word)
            elif next_part == _Part.NOUN and not is_marked:
                yield Subject(word + next_word, "named", word)
