"""A closer look at each post's few best candidates: their morphemes, the post's links, and each other."""

import re
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from scoring.subjects.brands.candidates import Uses
from scoring.subjects.brands.names import consonants, name_key
from scoring.text.morphemes import Morpheme, tokenise

FEWEST_LINKED_SOUNDS = 3
# A shop on a marketplace goes by its path, and any other site by its host.
_SITE = re.compile(
    r"(?:(?:smartstore|brand|storefarm|cafe)\.naver\.com/|instagram\.com/|https?://(?:www\.|m\.)?+(?!\S*naver\.))([\w-]+)",
    re.ASCII,
)
_TAGS = ("NNP", "NNG", "UNKNOWN", "SL", "J", "E", "V")


def site_names(addresses: Sequence[str]) -> list[str]:
    return sorted({name_key(site) for address in addresses for site in _SITE.findall(address)})


def morpheme_evidence(names: Sequence[str]) -> np.ndarray:
    """MeCab knows the everyday nouns and place names of fields that the lexicon never met."""
    places = {name: place for place, name in enumerate(dict.fromkeys(names))}
    tokens = tokenise(list(places))
    kinds = tokens.of_each_token(_kind, np.int64)
    counts = np.diff(tokens.text_starts)
    is_kind = np.eye(len(_TAGS) + 1, dtype=np.float32)[kinds]
    shortest = np.minimum.reduceat(
        tokens.of_each_token(lambda each: len(each.surface), int), tokens.text_starts[:-1]
    )
    columns = [
        np.log(counts),
        shortest == 1,
        is_kind[tokens.text_starts[1:] - 1],
        np.add.reduceat(is_kind, tokens.text_starts[:-1]) / counts[:, None],
        is_kind[tokens.text_starts[:-1], :2] * (counts == 1)[:, None],
    ]
    return np.column_stack(columns)[[places[name] for name in names]]


def link_evidence(keys: Sequence[str], sites: Sequence[Sequence[str]]) -> np.ndarray:
    """Whether the post links to any site, and to one that sounds like the name."""
    rows = [
        (True, any(_is_named(key, site) for site in own)) if own else (False, False)
        for key, own in zip(keys, sites, strict=True)
    ]
    return np.array(rows, np.float32)


def rival_evidence(posts: np.ndarray, chances: np.ndarray, uses: Uses) -> np.ndarray:
    """The chances of the finalists that a name follows, leads, starts like or ends like."""
    counts, weights = np.bincount(uses.candidate), chances[uses.candidate]
    size = uses.end.max() + 1
    starting, ending = np.bincount(uses.start, weights, size), np.bincount(uses.end, weights, size)
    beside = (
        ending[uses.start],
        starting[uses.end],
        starting[uses.start] - weights,
        ending[uses.end] - weights,
    )
    columns = [np.bincount(uses.candidate, values) / counts for values in beside]
    return np.column_stack([*columns, np.bincount(posts, chances)[posts] - chances])


def with_best_of_post(posts: np.ndarray, evidence: np.ndarray) -> np.ndarray:
    """Adds each column's greatest in the post, since an address under one name tells against the others."""
    is_first = np.diff(posts, prepend=-1) > 0
    return np.hstack(
        [evidence, np.maximum.reduceat(evidence, np.flatnonzero(is_first))[is_first.cumsum() - 1]]
    )


def _is_named(key: str, site: str) -> bool:
    sounds = consonants(key)
    if len(sounds) < FEWEST_LINKED_SOUNDS:
        return site == key or (len(sounds) > 1 and sounds == consonants(site))
    return consonants(site).startswith(sounds)


def _kind(morpheme: Morpheme) -> int:
    return _kind_of_tag(morpheme.tag)


@lru_cache
def _kind_of_tag(tag: str) -> int:
    return next((kind for kind, start in enumerate(_TAGS) if tag.startswith(start)), len(_TAGS))
