"""A batch of posts as one run of letters, in which any stretch has a hash that ignores spaces and case.

MeCab cuts the names that it does not know, and costs ten times as much, so names are sought in letters.
"""

from collections.abc import Sequence
from functools import cache, cached_property

import numpy as np

SLOT_BITS = 23
_BASE, _MIX = 0x9E3779B97F4A7C15, np.uint64(0xD6E8FEB86659FD93)
_FIRST_SYLLABLE, _LAST_SYLLABLE = ord("가"), ord("힣")
# Two words of a letter that no text has. A look around a name then needs no bounds, and meets no other post.
FILLER = 1
MARGIN = f"\n{chr(FILLER) * 8}" * 2


class Letters:
    """Hangul syllables, Latin letters and digits. A word also ends where the script changes."""

    def __init__(self, parts: Sequence[str]) -> None:
        self.text = "\n".join([MARGIN, *parts, MARGIN])
        self.signs = np.frombuffer(self.text.encode("utf-32-le", "replace"), np.uint32)
        folded = _folding().take(self.signs, mode="clip")
        self.at = np.flatnonzero(folded)
        """Each letter's place in `text`."""
        self.codes = folded[self.at]
        self.is_hangul = self.codes >= _FIRST_SYLLABLE
        self.follows_gap = np.append(True, np.diff(self.at) > 1)
        self.starts_word = self.follows_gap | np.append(True, np.diff(self.is_hangul))
        self.word_starts = np.append(np.flatnonzero(self.starts_word), len(self.codes))
        self.word_of = np.cumsum(self.starts_word, dtype=np.int32) - 1
        self.part_starts = np.searchsorted(self.at, np.cumsum([len(part) + 1 for part in (MARGIN, *parts)]))
        self.part_of = np.arange(-1, len(parts) + 1, dtype=np.int32).repeat(
            np.diff(self.part_starts, prepend=0, append=len(self.codes))
        )
        powers, self._inverses = _powers(len(self.codes).bit_length())
        self._sums = np.zeros(len(self.codes) + 1, np.uint64)
        np.cumsum(self.codes * powers[: len(self.codes)], out=self._sums[1:])

    @cached_property
    def words(self) -> np.ndarray:
        """The numbers of those that are no margin."""
        return np.flatnonzero(self.codes[self.word_starts[:-1]] != FILLER)

    def hashes(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return (self._sums[ends] - self._sums[starts]) * self._inverses[starts]

    def slots(self, starts: np.ndarray, ends: np.ndarray) -> np.ndarray:
        return slots_of(self.hashes(starts, ends))

    def word_ends(self, places: np.ndarray) -> np.ndarray:
        return self.word_starts[self.word_of[places] + 1]

    def written(self, starts: np.ndarray, ends: np.ndarray) -> list[str]:
        spans = zip(self.at[starts].tolist(), self.at[ends - 1].tolist(), strict=True)
        return [self.text[first : last + 1] for first, last in spans]


def slots_of(hashes: np.ndarray, bits: int = SLOT_BITS) -> np.ndarray:
    """Places in a table of 2**bits."""
    return (((hashes ^ hashes >> np.uint64(29)) * _MIX) >> np.uint64(64 - bits)).view(np.int64)


def is_one_of(signs: np.ndarray, wanted: str) -> np.ndarray:
    table = np.zeros(2**16, bool)
    table[[ord(sign) for sign in wanted]] = True
    return table.take(signs, mode="clip")


@cache
def slot_set(words: str) -> np.ndarray:
    """True at the slot of each of some words, which spaces part."""
    letters, table = Letters(words.split()), np.zeros(2**SLOT_BITS, bool)
    table[letters.slots(letters.part_starts[:-1], letters.part_starts[1:])] = True
    return table


@cache
def _folding() -> np.ndarray:
    table = np.zeros(_LAST_SYLLABLE + 2, np.uint16)
    table[_FIRST_SYLLABLE:-1] = np.arange(_FIRST_SYLLABLE, _LAST_SYLLABLE + 1)
    table[FILLER] = FILLER
    for letter in "0123456789abcdefghijklmnopqrstuvwxyz":
        table[[ord(letter), ord(letter.upper())]] = ord(letter)
    return table


@cache
def _powers(bits: int) -> tuple[np.ndarray, ...]:
    """Of the base and of its inverse, modulo 2**64."""
    return tuple(np.cumprod(np.full(2**bits, base, np.uint64)) for base in (_BASE, pow(_BASE, -1, 2**64)))
