"""The words of a short typed text. With so little context, MeCab often miscuts them."""

import re
from collections.abc import Iterator
from itertools import pairwise

from scoring.subjects.compounds import is_noun, is_scrap
from scoring.subjects.vectors import WordVectors, unit
from scoring.text.morphemes import Morpheme
from scoring.text.terms import term_id, term_of

# Two words in a row, which each count already.
PAIR_SHARE = 0.3
# A word that is another with a particle, and is used like it, is this much rarer than that other.
LEAST_COSINE, RARER = 0.4, 1.25
_PARTICLE = re.compile("(..+?)(?:으?로|에서?|[을를이가은는과와])")


def typed_words(morphemes: list[Morpheme], words: WordVectors) -> Iterator[tuple[str, float]]:
    """Each word as the index spells it, with the share of its usual weight that it has here."""
    starts = [at for at, morpheme in enumerate(morphemes) if morpheme.gap or not at]
    for start, end in pairwise([*starts, len(morphemes)]):
        typed = morphemes[start:end]
        # After an object or another verb, 보고 is a verb, though posts use it as a noun too.
        is_verb = start > 0 and morphemes[start - 1].tag.endswith(("JKO", "EC")) and typed[-1].tag == "EC"
        # A particle leads to a predicate or joins two nouns, so 마이크로 비트 has none.
        may_have_particle = typed[-1].tag == "JC" or any(map(_is_predicate, morphemes[end:]))
        noun = _less_particle(typed, words) if may_have_particle else None
        if not is_verb and (noun := noun or _whole_noun(typed, words)):
            yield noun, 1
        else:
            for run in _runs(typed):
                yield from _run_words(run, words)
    for pair in map(list, pairwise(morphemes)):
        if all(map(is_noun, pair)) and _is_known(_written(pair), words) and not _less_particle(pair, words):
            yield _written(pair), PAIR_SHARE


def _is_predicate(morpheme: Morpheme) -> bool:
    return morpheme.tag.startswith(("V", "XSV", "XSA"))


def _less_particle(typed: list[Morpheme], words: WordVectors) -> str | None:
    """Posts are miscut too, so 세제로 has a vector of its own, and few posts are indexed under it."""
    found = _PARTICLE.fullmatch(_written(typed))
    if len(typed) == 1 or not found or not words.knows_well(term_id(found[1])):
        return None
    if not _is_known(found[0], words):
        return found[1] if typed[-1].tag[0] == "J" else None
    terms = [term_id(found[0]), term_id(found[1])]
    (whole, bare), weights = unit(words.of_terms(terms)), words.weights[words.rows(terms)]
    return found[1] if whole @ bare >= LEAST_COSINE and weights[0] >= RARER * weights[1] else None


def _whole_noun(typed: list[Morpheme], words: WordVectors) -> str | None:
    """All that stands between two spaces, with or without its particle, if posts use that as a noun."""
    for parts in (typed, [part for part in typed if part.tag[0] != "J"]):
        word = _written(parts)
        if len(word) > 1 and _is_known(word, words):
            # Posts are miscut too, so 타고 is known. Only a common noun outranks a verb with its ending.
            is_inflected = parts[-1].tag.rpartition("+")[2][0] in "EJ"
            if not is_inflected or words.knows_well(term_id(word)):
                return word
    return None


def _runs(typed: list[Morpheme]) -> Iterator[list[Morpheme]]:
    """The pieces of each noun, or one other morpheme."""
    run = typed[:1]
    for previous, morpheme in pairwise(typed):
        if not (is_scrap(previous) and is_scrap(morpheme)):
            yield run
            run = []
        run.append(morpheme)
    yield run


def _run_words(run: list[Morpheme], words: WordVectors) -> Iterator[tuple[str, float]]:
    whole = _written(run)
    if len(run) == 1:
        if term := term_of(run[0]):
            yield term, 1
    elif _is_known(whole, words):
        yield whole, 1
    else:
        nouns = [part.surface.casefold() for part in run if is_noun(part) and len(part.surface) > 1]
        yield from ((noun, 1) for noun in nouns)
        if "".join(nouns) != whole:
            yield whole, PAIR_SHARE if nouns else 1


def _is_known(word: str, words: WordVectors) -> bool:
    return bool(words.rows([term_id(word)])[0] >= 0)


def _written(morphemes: list[Morpheme]) -> str:
    return "".join(morpheme.surface for morpheme in morphemes).casefold()
