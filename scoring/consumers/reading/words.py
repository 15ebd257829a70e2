"""The words of many clauses as arrays, and finding tags among them."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Self

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse

from scoring.consumers.matrices import from_pairs, with_values
from scoring.consumers.reading.clauses import split_clauses
from scoring.text.normalise import squeezed

LONGEST_COMPOUND = 12


@dataclass(frozen=True)
class Words:
    """Word `i` of all clauses together is `vocabulary[ids[i]]`, and stands in clause `clauses[i]`."""

    vocabulary: np.ndarray
    ids: np.ndarray
    clauses: np.ndarray
    clause_count: int

    @classmethod
    def of(cls, words: pa.ListArray) -> Self:
        encoded = pc.dictionary_encode(pc.list_flatten(words))
        vocabulary = np.array(encoded.dictionary.to_pylist(), object)
        return cls(
            vocabulary, np.asarray(encoded.indices), np.asarray(pc.list_parent_indices(words)), len(words)
        )

    @cached_property
    def matrix(self) -> sparse.csr_array:
        """Clauses by vocabulary: 1 where the clause holds the word."""
        return with_values(
            from_pairs(self.clauses, self.ids, 1, (self.clause_count, len(self.vocabulary))), 1
        )

    def mentions(self, tags: Sequence[str], user_dictionary: Path | None = None) -> sparse.csr_array:
        """Clauses by tags: 1 where the clause names the tag, in any inflection or spacing."""
        spellings = _spellings(tags, user_dictionary)
        places, spelt = self._runs(set(spellings))
        codes, found = pd.factorize(spelt)
        runs = from_pairs(self.clauses[places], codes, 1, (self.clause_count, len(found)))
        mentions = runs @ _tag_matrix([spellings[each] for each in found], len(tags))
        if not all(map(str.isascii, spellings)):
            inside = [_tags_inside(word, spellings) for word in self.vocabulary]
            mentions += self.matrix @ _tag_matrix(inside, len(tags))
        return with_values(sparse.csr_array(mentions), 1)

    def _runs(self, spellings: set[str]) -> tuple[np.ndarray, np.ndarray]:
        """Where one word, or several in a row, spell one of `spellings`, and which."""
        prefixes = {spelling[:end] for spelling in spellings for end in range(1, len(spelling) + 1)}
        places = np.flatnonzero(_are_in(self.vocabulary, prefixes)[self.ids])
        spelt = self.vocabulary[self.ids[places]]
        found = [(places[:0], spelt[:0])]
        clauses = np.append(self.clauses, -1)
        while len(places):
            is_whole = _are_in(spelt, spellings)
            found.append((places[is_whole], spelt[is_whole]))
            goes_on = clauses[places + 1] == clauses[places]
            places = places[goes_on] + 1
            spelt = spelt[goes_on] + self.vocabulary[self.ids[places]]
            is_prefix = _are_in(spelt, prefixes)
            places, spelt = places[is_prefix], spelt[is_prefix]
        return np.concatenate([each[0] for each in found]), np.concatenate([each[1] for each in found])


def _spellings(tags: Sequence[str], user_dictionary: Path | None) -> dict[str, set[int]]:
    """Each tag as written, and as its words' dictionary forms, without spaces."""
    spellings = defaultdict(set)
    clauses = split_clauses(tags, user_dictionary)
    lemmas = [""] * len(tags)
    for tag, words in zip(clauses.owners, clauses.words.to_pylist(), strict=True):
        lemmas[tag] += "".join(words)
    for place, (tag, lemma) in enumerate(zip(map(squeezed, tags), lemmas, strict=True)):
        # Out of context, MeCab can take most of a name for an ending. What it leaves must still be the tag.
        is_faithful = tag.isascii() or (len(lemma) > 1 and len(lemma) >= len(tag) - 1)
        for spelling in {tag, lemma if is_faithful else ""} - {""}:
            spellings[spelling].add(place)
    return dict(spellings)


def _tags_inside(word: str, spellings: dict[str, set[int]]) -> set[int]:
    """Korean and Chinese write compounds as one word: 보습력 names 보습."""
    if word.isascii() or not 2 < len(word) <= LONGEST_COMPOUND or word.endswith("다"):
        return set()
    parts = (word[start:end] for start in range(len(word)) for end in range(start + 2, len(word) + 1))
    return {tag for part in parts for tag in spellings.get(part, ())}


def _tag_matrix(tags_of_rows: list[set[int]], tag_count: int) -> sparse.csr_array:
    rows = np.repeat(np.arange(len(tags_of_rows)), np.fromiter(map(len, tags_of_rows), int))
    columns = np.array([tag for tags in tags_of_rows for tag in tags])
    return from_pairs(rows, columns, 1, (len(tags_of_rows), tag_count))


def _are_in(values: np.ndarray, known: set[str]) -> np.ndarray:
    return np.fromiter(map(known.__contains__, values), bool, len(values))
