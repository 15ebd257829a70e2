"""Mending the pieces that MeCab makes of a word that it does not know, by how the texts spell it."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable

from ahocorasick_rs import AhoCorasick

FEWEST_USES = 3
BOUND_SHARE = 0.85
"""A piece is joined to other letters in this share of its uses, or more."""
_WRITTEN_WORD = re.compile("[가-힣]+")
# How particles, the copula and the endings of 하다, 되다, 스럽다 and 거리다 begin.
_ENDINGS = frozenset(
    "이가은는을를도만에의로으과와랑들께까부처보밖마나라요예인입임일였여야죠다네님적하해한할함합했히되돼된될됨됩됐스거시없있"
)

_Uses = Counter[tuple[str, str]]
"""The letters before and after a word, within a written word."""


def whole_words(words: Iterable[str], texts: Iterable[str]) -> dict[str, str]:
    """For each piece among `words`, what to show: 버력 gives 커버력. A piece of many words gives nothing.

    Of two pieces of one word, only the later gives it, so that no use counts twice.
    """
    asked = sorted(filter(_WRITTEN_WORD.fullmatch, set(words)))
    if not asked:
        return {}
    finder, uses = AhoCorasick(asked), defaultdict[str, _Uses](Counter)
    for written, count in Counter(_WRITTEN_WORD.findall(" ".join(texts))).items():
        for place, start, end in finder.find_matches_as_indexes(written, overlapping=True):
            uses[asked[place]][written[:start], written[end:]] += count
    wholes = {word: _whole(word, own) for word, own in uses.items() if own.total() >= FEWEST_USES}
    pieces = {word: whole for word, whole in wholes.items() if whole != word}
    latest = {whole: word for word, whole in sorted(pieces.items(), key=lambda pair: _end(*pair))}
    return {word: whole if latest[whole] == word else "" for word, whole in pieces.items()}


def _end(piece: str, whole: str) -> tuple[int, str]:
    return whole.find(piece) + len(piece), piece


def _whole(word: str, uses: _Uses) -> str:
    before, after = Counter[str](), Counter[str]()
    for (head, tail), count in uses.items():
        before[head[::-1]] += count
        after[tail] += count
    start, end = _bound_letters(before, frozenset()), _bound_letters(after, _ENDINGS)
    return "" if start is None or end is None else start[::-1] + word + end


def _bound_letters(sides: Counter[str], endings: frozenset[str]) -> str | None:
    """Those that nearly always stand next to it. None where some do, but not the same."""
    least, letters = BOUND_SHARE * sides.total(), ""
    while True:
        following = Counter[str]()
        for side, count in sides.items():
            if side.startswith(letters) and side != letters and side[len(letters)] not in endings:
                following[side[len(letters)]] += count
        if following.total() < least:
            return letters
        [(letter, count)] = following.most_common(1)
        if count < least:
            return None
        letters += letter
