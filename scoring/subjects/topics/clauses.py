"""Cutting Korean texts into clauses, each short enough to hold one opinion and long enough to quote."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scoring.text.morphemes import Morpheme, Tokens, as_parsed, tokenise

LONGEST_CLAUSE = 48
"""In morphemes."""
_PASSAGE_STRIDE = 64
_CONTRASTS = ("지만", "는데", "은데", "한데", "던데", "으나", "인데", "운데", "건데")
_PROMISES = ("게요", "께요", "게용", "께용", "려구요", "려고요", "예정")
_FEWEST_WORDS_BEFORE_AND = 3
_FEWEST_WORDS_IN_RUN_ON = 9


@dataclass(frozen=True)
class Clauses:
    tokens: Tokens
    starts: np.ndarray
    """Where each clause begins in `tokens.ids`, then `len(tokens.ids)`."""

    def __len__(self) -> int:
        return len(self.starts) - 1

    @cached_property
    def owners(self) -> np.ndarray:
        """The text of each clause."""
        return self.tokens.text_of_token[self.starts[:-1]]

    @cached_property
    def passage_starts(self) -> np.ndarray:
        """The first clause of each run that a model reads together, then `len(self)`."""
        strides = (self.starts[:-1] - self.tokens.text_starts[self.owners]) // _PASSAGE_STRIDE
        is_first = (np.diff(strides, prepend=-1) != 0) | (np.diff(self.owners, prepend=-1) != 0)
        return np.append(np.flatnonzero(is_first), len(self))

    @cached_property
    def spans(self) -> np.ndarray:
        """A row for each clause: its first character in `as_parsed(text)`, and the one after its last."""
        gaps = self.tokens.of_each_token(lambda morpheme: len(morpheme.gap), np.int64)
        lengths = self.tokens.of_each_token(lambda morpheme: len(morpheme.surface), np.int64)
        before = np.concatenate([[0], np.cumsum(gaps + lengths)])
        first, after = self.starts[:-1], self.starts[1:]
        origins = before[self.tokens.text_starts[self.owners]]
        return np.column_stack([before[first] + gaps[first] - origins, before[after] - origins])

    def holding(self, is_wanted: np.ndarray) -> np.ndarray:
        """Whether each clause has one of the wanted tokens."""
        return np.diff(np.concatenate([[0], np.cumsum(is_wanted)])[self.starts]) > 0

    @property
    def are_conditional_promises(self) -> np.ndarray:
        """효과가 있으면 또 살게요 does not say that it works. 다 쓰면 또 살게요 supposes no quality."""
        of_each = self.tokens.of_each_token
        supposes = of_each(
            lambda morpheme: morpheme.tag == "EC" and morpheme.surface in ("면", "으면", "다면")
        )
        supposes[1:] &= of_each(lambda morpheme: _describes(morpheme) or morpheme.stem == "있")[:-1]
        promises = of_each(lambda morpheme: morpheme.surface.endswith(_PROMISES))
        return self.holding(supposes) & self.holding(promises)

    def quotes(self, texts: Sequence[str]) -> list[str]:
        """Each clause as it stands in the `texts` that were split."""
        parsed, spans = [as_parsed(text) for text in texts], self.spans.tolist()
        return [parsed[owner][start:end] for owner, (start, end) in zip(self.owners, spans, strict=True)]


def split_clauses(texts: Sequence[str]) -> Clauses:
    """At each sentence's end, after a "but", and after an "and" that closes a description."""
    tokens = tokenise(texts)
    begins_word = tokens.of_each_token(lambda morpheme: bool(morpheme.gap))
    words_before = np.concatenate([[0], np.cumsum(begins_word)])
    may_follow = begins_word & tokens.of_each_token(_may_begin)
    is_comma = tokens.of_each_token(lambda morpheme: morpheme.is_symbol and not morpheme.gap)
    closes_description = tokens.of_each_token(_is_and)
    closes_description[1:] &= tokens.of_each_token(_describes)[:-1]
    begins_line = tokens.of_each_token(lambda morpheme: "\n" in morpheme.gap)
    before_line = np.roll(begins_line, -1) & ~tokens.of_each_token(_leads_on)
    starts = tokens.sentence_starts
    for is_end, fewest_words in (
        (tokens.of_each_token(_is_contrast), 1),
        (before_line, 2),
        (tokens.of_each_token(_is_laughter), _FEWEST_WORDS_BEFORE_AND),
        (closes_description, _FEWEST_WORDS_BEFORE_AND),
        (tokens.of_each_token(_is_link), _FEWEST_WORDS_IN_RUN_ON),
    ):
        is_end[1:] |= is_end[:-1] & is_comma[1:]
        places = np.flatnonzero(is_end[:-1] & may_follow[1:]) + 1
        starts = _with_cuts(starts, places, words_before, fewest_words)
    overlong = np.flatnonzero(np.diff(starts) > LONGEST_CLAUSE).tolist()
    return Clauses(tokens, np.unique(np.concatenate([starts, *(_even_cuts(starts, i) for i in overlong)])))


def _with_cuts(starts: np.ndarray, places: np.ndarray, words_before: np.ndarray, fewest: int) -> np.ndarray:
    """Each cut leaves `fewest` words before it, and two after it unless one word may stand alone."""
    following = np.searchsorted(starts, places, "right")
    has_room = words_before[starts[following]] - words_before[places] >= min(fewest, 2)
    places, following = places[has_room], following[has_room]
    words, opening = words_before[places].tolist(), words_before[starts[following - 1] + 1].tolist()
    kept, last = [], -1
    for place, word, first in zip(places.tolist(), words, opening, strict=True):
        if word - max(first - 1, last) >= fewest:
            kept.append(place)
            last = word
    return np.union1d(starts, np.array(kept, np.int64))


def _even_cuts(starts: np.ndarray, clause: int) -> np.ndarray:
    start, end = starts[clause : clause + 2]
    return np.linspace(start, end, -((start - end) // LONGEST_CLAUSE), endpoint=False).astype(np.int64)


def _may_begin(morpheme: Morpheme) -> bool:
    return not (morpheme.tag.startswith(("VX", "J", "E")) or _is_laughter(morpheme))


def _leads_on(morpheme: Morpheme) -> bool:
    """Bloggers break a line wherever it is full, such as after a particle or a modifier."""
    return morpheme.tag.rpartition("+")[2].startswith(("J", "ETM", "EC", "MA", "MM", "NNB", "NP"))


def _is_laughter(morpheme: Morpheme) -> bool:
    return "ㄱ" <= morpheme.surface[0] <= "ㅣ"


def _is_contrast(morpheme: Morpheme) -> bool:
    return morpheme.tag.endswith("EC") and morpheme.surface.endswith(_CONTRASTS)


def _is_and(morpheme: Morpheme) -> bool:
    return morpheme.tag == "EC" and morpheme.surface in ("고", "구", "며", "으며")


def _describes(morpheme: Morpheme) -> bool:
    return morpheme.tag.rpartition("+")[2] in ("VA", "XSA", "VCP", "EP") or morpheme.stem in ("않", "되")


def _is_link(morpheme: Morpheme) -> bool:
    return morpheme.tag.endswith("EC") and morpheme.surface.endswith(("고", "구", "서", "며", "니까", "더니"))
