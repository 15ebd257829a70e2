"""What many posts teach about words, in tables by hash. It holds no word and is no list of brands."""

from typing import NamedTuple

import numpy as np

from scoring.subjects.brands.letters import Letters, slots_of

CUE_BITS = 20
# Logarithms are kept in a byte, in steps of one over this.
STEPS = 12


class Lexicon(NamedTuple):
    spread: np.ndarray
    """By slot: the logarithm of one more than the bloggers who use the word."""
    breadth: np.ndarray
    """Likewise, of the fields in which they use it."""
    namehood: np.ndarray
    """The log odds, against any candidate's, that it is the brand of a post in which it stands out."""
    cues: np.ndarray
    """Likewise for a name's first and last letters, and for the letters around it."""


def as_bytes(logarithms: np.ndarray) -> np.ndarray:
    return (logarithms * STEPS).round().clip(-127, 127).astype(np.int8)


def around(letters: Letters, starts: np.ndarray, ends: np.ndarray) -> list[np.ndarray]:
    """The cues' slots for the next letter, the next two and the two before, with any gap between."""
    after, before = letters.follows_gap[ends], letters.follows_gap[starts]
    return [
        _cue(letters.hashes(ends, ends + 1), after),
        _cue(letters.hashes(ends, ends + 2), 2 + after),
        _cue(letters.hashes(starts - 2, starts), 4 + before),
    ]


def nearby(letters: Letters, starts: np.ndarray, ends: np.ndarray) -> list[np.ndarray]:
    """The cues' slots for how the word before starts, and each of the next two words."""
    first, last = letters.word_of[starts], letters.word_of[ends - 1]
    words = (first - 1, last + 1, last + 2)
    places = (letters.word_starts[word] for word in words)
    return [_cue(letters.hashes(place, place + 2), kind) for kind, place in enumerate(places, 10)]


def throughout(letters: Letters) -> tuple[np.ndarray, np.ndarray]:
    """Each word's part, and the cue's slot for its first two letters. Reviews and diaries differ in them."""
    starts = letters.word_starts[letters.words]
    parts = letters.part_of[starts]
    pairs = letters.codes[starts].astype(np.uint64) << np.uint64(16) | letters.codes[starts + 1]
    return parts, _cue(pairs, 13 + parts % 2)


def within(letters: Letters, starts: np.ndarray, ends: np.ndarray) -> list[np.ndarray]:
    """The cues' slots for a name's first letter, last letter, first two, last two and last three."""
    spans = (starts, starts + 1), (ends - 1, ends), (starts, starts + 2), (ends - 2, ends)
    ending = _cue(letters.hashes(np.maximum(starts, ends - 3), ends), 15)
    return [*(_cue(letters.hashes(*span), kind) for kind, span in enumerate(spans, 6)), ending]


def _cue(hashes: np.ndarray, kind: np.ndarray | int) -> np.ndarray:
    return slots_of(hashes + (np.asarray(kind, np.uint64) << np.uint64(40)), CUE_BITS)
