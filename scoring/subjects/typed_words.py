"""The words of a short typed text. With so little context, MeCab often miscuts them."""

from collections.abc import Iterator
from itertools import pairwise

from scoring.subjects.compounds import is_noun, is_scrap
from scoring.subjects.vectors import WordVectors
from scoring.text.morphemes import Morpheme
from scoring.text.terms import term_id, term_of

# Two words in a row, which each count already.
PAIR_SHARE = 0.3


def typed_words(morphemes: list[Morpheme], words: WordVectors) -> Iterator[tuple[str, float]]:
    """Each word as the index spells it, with the share of its usual weight that it has here."""
    starts = [at for at, morpheme in enumerate(morphemes) if morpheme.gap or not at]
    for start, end in pairwise([*starts, len(morphemes)]):
        if noun := _whole_noun(morphemes[start:end], words):
            yield noun, 1
        else:
            for run in _runs(morphemes[start:end]):
                yield from _run_words(run, words)
    for pair in map(list, pairwise(morphemes)):
        if all(map(is_noun, pair)) and _is_known(_written(pair), words):
            yield _written(pair), PAIR_SHARE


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
