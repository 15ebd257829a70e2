"""What only a post's raw text can tell: which cues stand in it, and a fingerprint for copies."""

import numpy as np

from scoring.influencers.screening.cues import ALL_PHRASES
from scoring.text.phrases import phrase_key

FINGERPRINT_SIZE = 16
SHINGLE = 8
SHORTEST_FINGERPRINTED = 200
CUE_KEYS = sorted(set(map(phrase_key, ALL_PHRASES)))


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
