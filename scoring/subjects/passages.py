"""The passage of a text that best matches a description, found by hashing the beginnings of its words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from scoring.subjects.description import Description
from scoring.text.normalise import readable
from scoring.text.phrases import ends_word
from scoring.text.terms import term_id

PASSAGE_LENGTH = 140
LEAD_IN = 25
LONGEST_READ = 8_000
LONGEST_WORD = 10
# A near word that counts for less is not marked.
LEAST_MARKED_SHARE = 0.15
_WORD = re.compile(r"[가-힣]+|[^\W가-힣_]+")


class Passage(NamedTuple):
    text: str
    marks: list[tuple[int, int]]
    """Where each matching word starts and ends."""

    def pieces(self) -> Iterator[tuple[str, bool]]:
        """The text in order, each piece with whether it is a matching word."""
        at = 0
        for start, end in self.marks:
            yield self.text[at:start], False
            yield self.text[start:end], True
            at = end
        yield self.text[at:], False


class _Match(NamedTuple):
    start: int
    end: int
    idea: int
    worth: float


class PassageFinder:
    def __init__(self, description: Description) -> None:
        shares = [
            (share, term, index, idea.weight)
            for index, idea in enumerate(description.ideas)
            for term, share in idea.shares.items()
            if share >= LEAST_MARKED_SHARE
        ]
        self._ideas = {term: (index, share * weight) for share, term, index, weight in sorted(shares)}
        self._seen: dict[str, _Match | None] = {}

    def find(self, text: str) -> Passage:
        """The beginning, where no word matches."""
        text = " ".join(readable(text[:LONGEST_READ]).split())
        matches = [
            match._replace(start=word.start(), end=word.start() + match.end)
            for word in _WORD.finditer(text)
            if (match := self._match(word[0]))
        ]
        best = max(range(len(matches)), key=lambda first: _worth(text, matches, first), default=None)
        start = 0 if best is None else _opening(text, matches[best].start)
        end = start + PASSAGE_LENGTH
        before, after = "…" * (start > 0), "…" * (end < len(text))
        shift = len(before) - start
        marks = [
            (each.start + shift, each.end + shift)
            for each in matches
            if start <= each.start < each.end <= end
        ]
        return Passage(before + text[start:end] + after, marks)

    def _match(self, word: str) -> _Match | None:
        if word not in self._seen:
            self._seen[word] = None
            for end in range(min(len(word), LONGEST_WORD), 0, -1):
                found = self._ideas.get(term_id(word[:end].casefold()))
                if found and (end == len(word) or (word[0] >= "가" and (end > 1 or ends_word(word, end)))):
                    self._seen[word] = _Match(0, end, *found)
                    break
        return self._seen[word]


def _worth(text: str, matches: list[_Match], first: int) -> float:
    """Each idea counts once, and a row of hashtags says less than a sentence."""
    start = matches[first].start
    end = start + PASSAGE_LENGTH - LEAD_IN
    best: dict[int, float] = {}
    for at in range(first, len(matches)):
        if matches[at].end > end:
            break
        best[matches[at].idea] = max(matches[at].worth, best.get(matches[at].idea, 0))
    return sum(best.values()) / (1 + text.count("#", start, end) / 4)


def _opening(text: str, start: int) -> int:
    if start <= LEAD_IN:
        return 0
    return text.find(" ", start - LEAD_IN, start) + 1 or start
