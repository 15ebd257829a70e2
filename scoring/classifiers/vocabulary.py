"""How an LSTM sees a morpheme: a row of word vectors, and a few hashed pieces of its spelling."""

import unicodedata

import numpy as np
from xxhash import xxh32_intdigest

from scoring.text.morphemes import Morpheme, Tokens

PIECE_ROWS = 1 << 14
PIECES = 5
LONGEST_SEQUENCE = 128
PADDING = -1


def word_key(morpheme: Morpheme) -> int:
    """Names, foreign words and numbers past 99 stand for their kind, so that no vocabulary holds one."""
    surface, tag = morpheme.surface, morpheme.tag
    is_laughter = "ㄱ" <= surface[0] <= "ㅣ"
    is_private = tag.startswith(("NNP", "SL", "SH", "UNKNOWN")) or (tag == "SN" and len(surface) > 2)
    if is_private and not is_laughter:
        return xxh32_intdigest(tag.encode())
    return xxh32_intdigest(f"{surface[: 2 if is_laughter or morpheme.is_symbol else 8]}/{tag[0]}".encode())


def word_rows(morphemes: list[Morpheme], known_keys: np.ndarray) -> np.ndarray:
    """Each morpheme's place in the sorted `known_keys`, counted from 1. Row 0 is for unknown words."""
    keys = np.fromiter(map(word_key, morphemes), np.uint32, len(morphemes))
    places = np.searchsorted(known_keys, keys).clip(max=len(known_keys) - 1)
    return np.where(known_keys[places] == keys, places + 1, 0)


def input_rows(morphemes: list[Morpheme], known_keys: np.ndarray) -> np.ndarray:
    """For each morpheme, its word row and then its piece rows."""
    pieces = np.array([_piece_rows(morpheme) for morpheme in morphemes], np.int32).reshape(-1, PIECES)
    return np.column_stack([word_rows(morphemes, known_keys), pieces]).astype(np.int32)


def _piece_rows(morpheme: Morpheme) -> list[int]:
    surface = morpheme.surface.lower()
    # Without final consonants, 좋아용 and 조아요 start alike.
    sounds = "".join(unicodedata.normalize("NFD", syllable)[:2] for syllable in surface[:2])
    pieces = (
        morpheme.tag + morpheme.gap[:1].replace("\n", " "),
        surface[0],
        surface[-1],
        surface[1:3],
        sounds,
    )
    return [xxh32_intdigest(piece.encode(), seed) % PIECE_ROWS for seed, piece in enumerate(pieces)]


def padded(rows: np.ndarray, tokens: Tokens, texts: np.ndarray) -> np.ndarray:
    """The `input_rows` of the chosen texts' morphemes, filled to one length."""
    starts, ends = tokens.text_starts[texts], tokens.text_starts[texts + 1]
    places = starts[:, None] + np.arange(min((ends - starts).max(), LONGEST_SEQUENCE))
    inputs = rows[tokens.ids.take(places, mode="clip")]
    inputs[places >= ends[:, None]] = PADDING
    return inputs
