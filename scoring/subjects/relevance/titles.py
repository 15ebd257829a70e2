"""How a name stands in a title: as the thing itself, or as a part of another thing's name."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from scoring.subjects.spellings import by_sound
from scoring.subjects.vectors import word_vectors
from scoring.text.normalise import squeezed
from scoring.text.phrases import ends_word
from scoring.text.terms import term_id

LONGEST_WORD, LONGEST_PARTICLE = 6, 2
_NEXT_WORD = re.compile(" ?([가-힣]+)")
# How Korean says that another thing has this one, or is for it.
_FEATURE_WORDS = "기능(?!에|성|사| ?비교| ?정리)|겸용|내장된|탑재된|달[린려]|있는 |되는 "
_AS_FEATURE = re.compile(f"용 |(?:[이가도]|까지)? ?(?:{_FEATURE_WORDS})")
# "Also as" and "even" say the same, if the title has other goods for them to speak of.
_AS_EXTRA = re.compile("(?:으?로)?도 |까지|으?로 (?:[가-힣]+ )?(?:사용|활용) ?가능| (?:사용 ?)?가능")


class Standing(NamedTuple):
    """For each title. All is zero where the title lacks the name."""

    share: np.ndarray
    """Of the title's letters."""
    ends_word: np.ndarray
    """장우산 is a kind of 우산, and 우산꽂이 is not."""
    is_feature: np.ndarray
    """As in 타이머가 있는 와플 메이커."""
    is_extra: np.ndarray
    """As in 손전등으로도 쓰는 라디오."""
    next_term: np.ndarray
    """The word after it, which is the real subject in 노트북 파우치."""


def standing_in_titles(name: str, titles: Sequence[str]) -> Standing:
    """`titles` are in lower case."""
    letters, pattern = squeezed(name), by_sound(name)
    flags = np.zeros((4, len(titles)))
    found = Standing(flags[0], flags[1], flags[2], flags[3], np.zeros(len(titles), np.uint32))
    for at, title in enumerate(titles):
        if places := [match.end() for match in pattern.finditer(title)]:
            found.share[at] = len(letters) / len(title)
            found.ends_word[at] = any(ends_word(title, end) for end in places)
            found.is_feature[at] = all(_AS_FEATURE.match(title, end) for end in places)
            found.is_extra[at] = all(_AS_EXTRA.match(title, end) for end in places)
            following = [_next_term(title, end) for end in places]
            found.next_term[at] = following[0] if all(following) else 0
    return found


def _next_term(title: str, end: int) -> int:
    found = _NEXT_WORD.match(title, end)
    if not found or (len(found[1]) <= LONGEST_PARTICLE and title[end] != " " and ends_word(title, end)):
        return 0
    return _known_start(found[1][:LONGEST_WORD])


@lru_cache(maxsize=2**16)
def _known_start(written: str) -> int:
    """The longest start that is a known word, since a particle may follow it."""
    terms = [term_id(written[:length]) for length in range(len(written), len(written) > 1, -1)]
    return next((term for term, row in zip(terms, word_vectors().rows(terms), strict=True) if row >= 0), 0)
