"""Other names and search phrases for a product, out of what the posts on its subject say."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import pairwise, takewhile
from pathlib import Path
from typing import NamedTuple

import numpy as np

from scoring.subjects.compounds import is_noun, is_scrap
from scoring.subjects.description import describe
from scoring.subjects.vectors import WordVectors, unit
from scoring.text.morphemes import Morpheme, tokenise
from scoring.text.normalise import squeezed
from scoring.text.terms import term_id

SUGGESTED = 5
FEWEST_BLOGGERS = 2
# A part or a property of a thing lies nearly as close to it as its other names, so an alias must be very
# close, or else be built like the name.
LEAST_ALIAS_COSINE, LEAST_PHRASE_COSINE = 0.78, 0.6
LEAST_RESPELT_COSINE, LEAST_SWAPPED_COSINE = 0.5, 0.55
SHORTEST_RESPELT = 3


class Suggestions(NamedTuple):
    aliases: list[str]
    """Near in meaning and not holding a name already. A person must say whether they are the same thing."""
    search_phrases: list[str]


def suggest(
    names: Sequence[str], texts: Sequence[str], words: WordVectors, dictionary: Path | None = None
) -> Suggestions:
    """`names` are all that the product has, its own first. Each of `texts` is by another blogger."""
    tokens, bloggers = tokenise(texts, dictionary), Counter[str]()
    written: dict[str, str] = {}
    for text in range(len(tokens)):
        own = {squeezed(phrase): phrase for phrase in _noun_phrases(tokens.morphemes(text))}
        bloggers.update(own.keys())
        written = own | written
    taken = [squeezed(name) for name in names]
    keys = sorted(key for key, count in bloggers.items() if count >= FEWEST_BLOGGERS and len(key) > 1)
    keys = [key for key in keys if not any(key in name for name in taken)]
    vector = describe(names[0], words, dictionary).vector
    cosines = dict(zip(keys, (unit(words.of_terms(list(map(term_id, keys)))) @ vector).tolist(), strict=True))
    keys.sort(key=lambda key: -(cosines[key] ** 3) * np.log1p(bloggers[key]))
    others = [key for key in keys if not any(name in key for name in taken)]
    aliases = _distinct(
        [key for key in others if _is_respelling(key, taken[0]) and cosines[key] >= LEAST_RESPELT_COSINE]
        + _with_a_word_swapped(names[0], others, words)
        + [key for key in others if cosines[key] >= LEAST_ALIAS_COSINE]
    )
    phrases = [
        key
        for key in keys
        if key not in aliases and (key not in others or cosines[key] >= LEAST_PHRASE_COSINE)
    ]
    return Suggestions(*([written[key] for key in chosen] for chosen in (aliases, _distinct(phrases))))


def _is_respelling(key: str, name: str) -> bool:
    """Such as 타이페이 for 타이베이."""
    is_as_long = len(key) == len(name) >= SHORTEST_RESPELT
    return is_as_long and key[-1] == name[-1] and sum(map(str.__ne__, key, name)) == 1


def _with_a_word_swapped(name: str, keys: list[str], words: WordVectors) -> list[str]:
    """The keys that are the name with another word for one before its last: 강아지 간식 for 애견 간식."""
    parts, found = list(map(squeezed, name.split())), []
    for at, part in enumerate(parts[:-1]):
        before, after = "".join(parts[:at]), "".join(parts[at + 1 :])
        alike = [key for key in keys if key.startswith(before) and key.endswith(after)]
        swapped = [key[len(before) : -len(after)] for key in alike]
        own, *others = unit(words.of_terms(list(map(term_id, [part, *swapped]))))
        found += [
            key for key, other in zip(alike, others, strict=True) if other @ own >= LEAST_SWAPPED_COSINE
        ]
    return found


def _distinct(keys: list[str]) -> list[str]:
    """The first few of which none holds another."""
    kept: list[str] = []
    for key in keys:
        if len(kept) < SUGGESTED and not any(key in other or other in key for other in kept):
            kept.append(key)
    return kept


def _noun_phrases(morphemes: list[Morpheme]) -> Iterator[str]:
    """Whole words of nouns, alone and in twos, so that no scrap of a miscut word is suggested."""
    starts = [at for at, part in enumerate(morphemes) if not at or part.gap or morphemes[at - 1].is_symbol]
    before = ""
    for start, end in pairwise([*starts, len(morphemes)]):
        run = list(takewhile(is_scrap, morphemes[start:end]))
        rest = morphemes[start + len(run) : end]
        is_whole = any(map(is_noun, run)) and all(part.is_symbol or part.tag[0] == "J" for part in rest)
        word = "".join(part.surface for part in run) if is_whole else ""
        yield word
        if min(len(word), len(before)) > 1:
            yield f"{before} {word}"
        before = "" if rest else word
