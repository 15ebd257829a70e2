"""A text's content words, counted under 32-bit hashes so that no vocabulary has to be shared or stored."""

import numpy as np
import xxhash

from scoring.text.morphemes import Morpheme, Tokens

PACKED_TERM = np.dtype([("term", "<u4"), ("count", "<u2")])


def term_of(morpheme: Morpheme) -> str | None:
    """The dictionary form of a noun, verb, adjective, adverb, root or foreign word; else None."""
    tag = morpheme.tag.partition("+")[0]
    if tag in ("VV", "VA"):
        return morpheme.stem + "다"
    if tag in ("NNG", "NNP", "XR", "MAG", "SL"):
        return morpheme.surface.casefold()
    return None


def term_id(term: str | None) -> int:
    """Zero stands for no term."""
    return xxhash.xxh32_intdigest(term.encode()) if term else 0


def pack_terms(tokens: Tokens) -> list[bytes]:
    """Each text's terms and their counts, as `PACKED_TERM` rows in order of id."""
    ids = tokens.of_each_token(lambda morpheme: term_id(term_of(morpheme)), np.int64)
    return pack_counts(tokens.text_of_token[ids != 0], ids[ids != 0], len(tokens))


def pack_counts(texts: np.ndarray, ids: np.ndarray, text_count: int) -> list[bytes]:
    """From one entry for each use of a term in a text."""
    pairs, counts = np.unique(texts << 32 | ids, return_counts=True)
    packed = np.empty(len(pairs), PACKED_TERM)
    packed["term"], packed["count"] = pairs & 0xFFFFFFFF, np.minimum(counts, 0xFFFF)
    starts = np.searchsorted(pairs >> 32, np.arange(text_count + 1))
    return [packed[starts[text] : starts[text + 1]].tobytes() for text in range(text_count)]
