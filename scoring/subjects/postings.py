"""Which posts use each term, for one segment of the index, in buckets that are read one at a time."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from scoring.subjects.vectors import WordVectors

# Raise this when a change in the code gives a post another place in the index: it is then built again.
RULES_VERSION = 2
MOST_POSTS = 2**15
BUCKET_SHIFT = 20
# Uses are kept in a byte, on a scale of this many steps for each doubling.
_STEPS = 20
_USES = (2 ** (np.arange(256) / _STEPS) / 16).astype(np.float32)


class Postings(NamedTuple):
    """A post may stand twice, as for its title and its text. Its uses then add up."""

    posts: np.ndarray
    uses: np.ndarray


def index_version(words: WordVectors) -> str:
    return f"{RULES_VERSION}/{words.version}"


def bucket_of(term: int) -> int:
    return term >> BUCKET_SHIFT


def pack_postings(terms: np.ndarray, postings: Postings) -> Iterator[tuple[int, bytes]]:
    """Each bucket: how many terms, the terms, where each one's posts end, the posts, and their uses."""
    steps = (np.log2(postings.uses * 16) * _STEPS).round().clip(0, 255).astype(np.uint8)
    keys = terms.astype(np.uint64) << 32 | postings.posts.astype(np.uint32) << 8 | steps
    keys.sort()
    terms, posts, steps = (keys >> 32).astype("<u4"), (keys >> 8).astype("<u2"), keys.astype(np.uint8)
    bounds = np.append(0, np.cumsum(np.bincount(terms >> BUCKET_SHIFT)))
    for bucket, (start, end) in enumerate(pairwise(bounds)):
        if end > start:
            own = terms[start:end]
            ends = np.append(np.flatnonzero(own[1:] != own[:-1]) + 1, len(own))
            head = np.concatenate([[len(ends)], own[ends - 1], ends]).astype("<u4")
            yield bucket, head.tobytes() + posts[start:end].tobytes() + steps[start:end].tobytes()


def packed_in(bucket: bytes, term: int) -> tuple[bytes, bytes] | None:
    """A term's posts and their uses. A search does this a thousand times, so it makes no array."""
    count = int.from_bytes(bucket[:4], "little")
    head = memoryview(bucket)[4 : 4 + 8 * count].cast("I")
    place = bisect_left(head, term, 0, count)
    if place == count or head[place] != term:
        return None
    start, end = head[count + place - 1] if place else 0, head[count + place]
    posts = 4 + 8 * count
    uses = posts + 2 * head[-1]
    return bucket[posts + 2 * start : posts + 2 * end], bucket[uses + start : uses + end]


def unpack_postings(parts: Sequence[tuple[int, bytes, bytes]]) -> Postings:
    """From each segment's first place, and what `packed_in` found in it."""
    first_places, posts, uses = zip(*parts, strict=True)
    places = np.repeat(first_places, list(map(len, uses)))
    places += np.frombuffer(b"".join(posts), "<u2")
    return Postings(places, _USES.take(np.frombuffer(b"".join(uses), np.uint8)))
