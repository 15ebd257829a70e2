"""All that the consumer models take from one text, in a form that can be stored and loaded again."""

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
from scoring.consumers.reading.clauses import SentimentModels, by_language, split_clauses
from scoring.consumers.reading.emotion import read_emotions
from scoring.consumers.reading.words import Words

_STEPS = 200  # Even, so that a neutral clause stays exactly 0.5 in one byte.


def read_texts(
    texts: Sequence[str], models: SentimentModels, user_dictionary: Path | None = None
) -> pd.DataFrame:
    """A row for each text: `words`, `clause_sentiments`, `sentiment`, `calm` and `joy`."""
    clauses = split_clauses(texts, user_dictionary)
    starts = np.searchsorted(clauses.owners, np.arange(len(texts) + 1)).astype(np.int32)
    lines = pa.ListArray.from_arrays(starts, pc.binary_join(clauses.words, " "))
    felt = np.rint(clauses.sentiments(models) * _STEPS).astype(np.uint8)
    sentiments = by_language(models, clauses.texts, clauses.languages)
    calm, joy = read_emotions(clauses.texts, clauses.languages, sentiments)
    return pd.DataFrame(
        {
            "words": pc.binary_join(lines, "\n").to_pylist(),
            "clause_sentiments": [each.tobytes() for each in np.split(felt, starts[1:-1])][: len(texts)],
            "sentiment": sentiments.round(4),
            "calm": calm.round(3),
            "joy": joy.round(3),
        }
    )


@dataclass(frozen=True)
class Readings:
    """The clauses of some texts."""

    words: Words
    owners: np.ndarray
    sentiments: np.ndarray
    text_count: int

    @classmethod
    def of(cls, stored: pd.DataFrame) -> Self:
        """From rows of `read_texts`. A row of nulls is a text that is missing."""
        texts = pa.array([text or None for text in stored["words"].fillna("")], pa.large_string())
        lines = pc.split_pattern(texts, "\n")
        words = Words.of(pc.split_pattern(pc.list_flatten(lines), " "))
        felt = np.frombuffer(b"".join(stored["clause_sentiments"].dropna()), np.uint8) / _STEPS
        return cls(words, np.asarray(pc.list_parent_indices(lines)), felt, len(stored))

    @cached_property
    def presence(self) -> sparse.csr_array:
        """Texts by vocabulary: 1 where the text holds the word."""
        return with_values(self.members() @ self.words.matrix, 1)

    def members(self, groups: np.ndarray | None = None, size: int | None = None) -> sparse.csr_array:
        """Groups by clauses, given the group of each text, or -1. By default each text is its own group."""
        of_clauses = self.owners if groups is None else groups[self.owners]
        clauses = np.flatnonzero(of_clauses >= 0)
        shape = self.text_count if size is None else size, len(self.owners)
        return from_pairs(of_clauses[clauses], clauses, 1, shape)
