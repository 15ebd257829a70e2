"""What only a post's raw text can tell: which names and cues stand in it, and a fingerprint for copies."""

from collections import Counter
from collections.abc import Iterable

import numpy as np
from ahocorasick_rs import AhoCorasick

from scoring.influencers.product import Product
from scoring.influencers.screening.cues import ALL_PHRASES
from scoring.text.normalise import squeezed
from scoring.text.terms import PACKED_TERM, term_id

# A shorter phrase would be found across the gap between two words: 겨우 산 holds no 우산.
SHORTEST_LOOSE_PHRASE = 4
FINGERPRINT_SIZE = 16
SHINGLE = 8
SHORTEST_FINGERPRINTED = 200
_PARTICLE_STARTS = frozenset("은는이가을를의에도만과와로으랑라인입예였요들부까처보나및")


def phrase_key(phrase: str) -> str:
    """How a phrase is looked for and stored."""
    tight = squeezed(phrase)
    return tight if len(tight) >= SHORTEST_LOOSE_PHRASE else " ".join(map(squeezed, phrase.split()))


def phrases_of(products: Iterable[Product], *, cues: bool = True) -> list[str]:
    """The cues, and each product's names, the words of those, and its excluded words."""
    phrases = set(ALL_PHRASES if cues else ())
    for product in products:
        phrases.update(product.names, product.excluded_words, *product.name_words)
    return sorted({phrase_key(phrase) for phrase in phrases} - {""})


def head_key(key: str) -> str:
    """Counts the mentions that end a word. 장우산 is a kind of 우산, and 우산식당 is not."""
    return key + "\n"


class PhraseCounter:
    def __init__(self, keys: list[str]) -> None:
        self._loose = [key for key in keys if len(key.replace(" ", "")) >= SHORTEST_LOOSE_PHRASE]
        self._exact = sorted(set(keys) - set(self._loose))
        self._find_loose = AhoCorasick(self._loose).find_matches_as_strings
        self._find_exact = AhoCorasick(self._exact).find_matches_as_indexes
        self._ids = {key: term_id(key) for key in (*keys, *map(head_key, keys))}

    def count(self, text: str, tight: str) -> bytes:
        """Packed like terms. `text` is in lower case, and `tight` is the same without white space."""
        found = self._find_loose(tight, overlapping=True)
        found += [head_key(key) for key in found]
        for index, start, end in self._find_exact(text, overlapping=True):
            key, following = self._exact[index], text[end : end + 1]
            if _runs_on(text[start - 1 : start], key[0]) or _runs_on(following, key[-1]):
                continue
            found.append(key)
            if not "가" <= following <= "힣" or following in _PARTICLE_STARTS:
                found.append(head_key(key))
        counts = sorted((self._ids[key], min(count, 0xFFFF)) for key, count in Counter(found).items())
        return np.array(counts, PACKED_TERM).tobytes()


def spellings(text: str) -> tuple[str, str]:
    """The two arguments of `PhraseCounter.count`."""
    words = text.lower().replace("\u200b", " ").split()
    return " ".join(words), "".join(words)


def fingerprint(tight: str) -> bytes:
    """One-permutation MinHash: two texts agree in about the share of places that their shingles overlap."""
    if len(tight) < SHORTEST_FINGERPRINTED:
        return bytes(4 * FINGERPRINT_SIZE)
    hashes = np.frombuffer(tight.encode("utf-32-le"), "<u4")
    for step, factor in ((1, 0x9E3779B1), (2, 0x85EBCA6B), (SHINGLE // 2, 0xC2B2AE35)):
        hashes = (hashes[:-step] * np.uint32(factor) + hashes[step:]) * np.uint32(0x27D4EB2F)
        hashes ^= hashes >> 15
    least = np.full(FINGERPRINT_SIZE, 0xFFFFFFFF, "<u4")
    np.minimum.at(least, hashes % FINGERPRINT_SIZE, hashes)
    return least.tobytes()


def _runs_on(neighbour: str, letter: str) -> bool:
    """A Latin word inside another, as `tel` in `hotel`."""
    return "a" <= neighbour <= "z" and "a" <= letter <= "z"
