"""Which n-grams each text holds, hashed into a sparse matrix. No word is stored, so none can leak."""

import unicodedata
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Literal

import numpy as np
from scipy import sparse
from xxhash import xxh32_intdigest

from scoring.text.morphemes import Morpheme, Tokens
from scoring.text.normalise import readable

Orders = Mapping[str, Sequence[int]]
"""The n-gram lengths to take from each stream, such as `{"character": (1, 2, 3), "morpheme": (1, 2)}`."""

_ODD = np.uint32(0x9E3779B1)
_SYMBOLS_PER_BLOCK = 60_000  # A block's arrays then stay in the processor's cache.


def _grammar(morpheme: Morpheme) -> str:
    """Nouns, numbers and foreign words stand for their kind, which leaves how the sentence is built."""
    is_topic = morpheme.tag in ("NNG", "NNP", "SN", "SL", "SH", "UNKNOWN")
    return morpheme.tag if is_topic else morpheme.stem + morpheme.tag


TEXT_STREAMS: dict[str, Literal["NFC", "NFD"]] = {"character": "NFC", "jamo": "NFD"}
TOKEN_STREAMS: dict[str, Callable[[Morpheme], str]] = {
    "morpheme": lambda morpheme: morpheme.surface.lower() + morpheme.tag[0],
    "stem": lambda morpheme: morpheme.stem.lower(),
    "tag": lambda morpheme: morpheme.tag,
    "grammar": _grammar,
}


def ngram_matrix(
    orders: Orders,
    bits: int,
    texts: Sequence[str] | None,
    tokens: Tokens | None,
    starts: np.ndarray | None = None,
) -> sparse.csr_array:
    """A row of `2**bits` ones and zeros for each text, or for each span of `tokens.ids` in `starts`."""
    blocks = list(ngram_blocks(orders, bits, texts, tokens, starts))
    if not blocks:
        return sparse.csr_array((0, 1 << bits), dtype=np.float32)
    return sparse.vstack(blocks, format="csr")


def ngram_blocks(
    orders: Orders,
    bits: int,
    texts: Sequence[str] | None,
    tokens: Tokens | None,
    starts: np.ndarray | None = None,
) -> Iterator[sparse.csr_array]:
    """The rows of `ngram_matrix`, a few at a time."""
    plain = [] if TEXT_STREAMS.keys().isdisjoint(orders) else [_plain(text) for text in texts or ()]
    streams = {
        name: _code_points(plain, TEXT_STREAMS[name])
        if name in TEXT_STREAMS
        else _hashed(tokens, name, starts)
        for name in orders
    }
    any_starts = next(iter(streams.values()))[1]
    first, count = 0, len(any_starts) - 1
    while first < count:
        last = int(np.searchsorted(any_starts, any_starts[first] + _SYMBOLS_PER_BLOCK))
        last = min(last, count, first + (1 << (31 - bits)))  # Row and column must fit one 32-bit key.
        keys = [
            key
            for name, (symbols, bounds) in streams.items()
            for key in _keys(symbols, bounds[first : last + 1], name, orders[name], bits)
        ]
        yield _block(np.concatenate(keys), last - first, bits)
        first = last


def _plain(text: str) -> str:
    return " ".join(readable(text).lower().split())


def _code_points(texts: list[str], form: Literal["NFC", "NFD"]) -> tuple[np.ndarray, np.ndarray]:
    spelt = [unicodedata.normalize(form, text) for text in texts]
    symbols = np.frombuffer("".join(spelt).encode("utf-32-le"), np.uint32)
    return symbols, np.concatenate([[0], np.cumsum([len(text) for text in spelt], dtype=np.int64)])


def _hashed(tokens: Tokens | None, stream: str, starts: np.ndarray | None) -> tuple[np.ndarray, np.ndarray]:
    if tokens is None:
        raise ValueError(f"The {stream} stream needs tokens.")
    spell = TOKEN_STREAMS[stream]
    symbols = tokens.of_each_token(lambda morpheme: xxh32_intdigest(spell(morpheme).encode()), np.uint32)
    return symbols, tokens.text_starts if starts is None else starts


def _keys(
    symbols: np.ndarray, bounds: np.ndarray, stream: str, orders: Sequence[int], bits: int
) -> Iterator[np.ndarray]:
    """`row << bits | column` for every n-gram. A space stands before and after each text."""
    edges = np.repeat(bounds - bounds[0], 2)[1:-1]
    symbols = np.insert(symbols[bounds[0] : bounds[-1]], edges, ord(" "))
    rows = np.repeat(np.arange(len(bounds) - 1, dtype=np.uint32) << bits, np.diff(bounds) + 2)
    hashes = np.full(len(symbols), xxh32_intdigest(stream.encode()), np.uint32)
    for order in range(1, max(orders) + 1):
        ends = symbols[order - 1 :]
        hashes = (hashes[: len(ends)] ^ ends) * _ODD
        hashes ^= hashes >> 15
        if order in orders:
            row = rows[order - 1 :]
            yield (row | (hashes * _ODD) >> (32 - bits))[row == rows[: len(row)]]


def _block(keys: np.ndarray, row_count: int, bits: int) -> sparse.csr_array:
    keys.sort()
    keys = keys[np.diff(keys, prepend=~keys[:1]) != 0]
    starts = np.searchsorted(keys, np.arange(row_count + 1, dtype=np.uint32) << bits).astype(np.int32)
    columns = (keys & ((1 << bits) - 1)).view(np.int32)
    return sparse.csr_array((np.ones(len(keys), np.float32), columns, starts), (row_count, 1 << bits))
