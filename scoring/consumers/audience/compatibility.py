"""The Compatibility Index: the mean, over a brand's tags, of how a user feels about each."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Self

import numpy as np
from scipy import sparse

from scoring.consumers.matrices import from_pairs, row_of_entry, values_at, with_values
from scoring.consumers.reading.clauses import SentimentModels, split_clauses
from scoring.consumers.reading.words import Words

NEUTRAL = 0.5
# A tag is named as liked or disliked when its match is this far from neutral.
CLEAR_LEANING = 0.1


@dataclass(frozen=True)
class Matches:
    """Users by tags, with an entry wherever a user mentions a tag. Any other match is neutral."""

    counts: sparse.csr_array
    leanings: sparse.csr_array
    """The mean sentiment of those clauses, less `NEUTRAL`."""

    @classmethod
    def of(cls, members: sparse.csr_array, mentions: sparse.csr_array, sentiments: np.ndarray) -> Self:
        """From users by clauses, clauses by tags, and each clause's sentiment."""
        counts = sparse.csr_array(members @ mentions)
        counts.sort_indices()
        # The added one keeps a sum of zeros from losing its entry.
        sums = sparse.csr_array(members @ with_values(mentions, sentiments[row_of_entry(mentions)] + 1))
        sums.sort_indices()
        return cls(counts, with_values(counts, sums.data / counts.data - 1 - NEUTRAL))

    def index(self, tags: Sequence[int]) -> tuple[np.ndarray, np.ndarray]:
        """Every user's Compatibility Index for a brand with these tags, and their mentions of them."""
        is_tag = np.zeros(self.counts.shape[1])
        is_tag[list(tags)] = 1
        return (NEUTRAL + self.leanings @ is_tag / len(tags)).round(4), (self.counts @ is_tag).astype(int)

    def clear_tags(self, users: np.ndarray, tags: Sequence[int]) -> list[tuple[list[int], list[int]]]:
        """For each of `users`, which of `tags` they like and which they dislike, the strongest first."""
        leanings = values_at(self.leanings, np.repeat(users, len(tags)), np.tile(tags, len(users)))
        found = []
        for row in leanings.reshape(len(users), len(tags)).tolist():
            ranked = sorted(zip(row, tags, strict=True), key=lambda pair: -abs(pair[0]))
            liked = [tag for leaning, tag in ranked if leaning >= CLEAR_LEANING]
            found.append((liked, [tag for leaning, tag in ranked if leaning <= -CLEAR_LEANING]))
        return found


def match_texts(
    texts: Sequence[str],
    users: np.ndarray,
    user_count: int,
    tags: Sequence[str],
    models: SentimentModels,
    user_dictionary: Path | None = None,
) -> Matches:
    """Matches straight from texts and their writers. A model reads only the clauses that name a tag."""
    clauses = split_clauses(texts, user_dictionary)
    mentions = Words.of(clauses.words).mentions(tags, user_dictionary)
    chosen = np.flatnonzero(np.diff(mentions.indptr))
    members = from_pairs(users[clauses.owners[chosen]], np.arange(len(chosen)), 1, (user_count, len(chosen)))
    return Matches.of(members, mentions[chosen], clauses.sentiments(models, chosen))


def ranked_audience(
    index: np.ndarray, mentions: np.ndarray, is_customer: np.ndarray, size: int
) -> np.ndarray:
    """The users who mention a tag, best first: at most `size` new ones, and as many customers."""
    users = np.flatnonzero(mentions)
    users = users[np.lexsort((-mentions[users], -index[users]))]
    is_own = is_customer[users]
    return users[np.where(is_own, np.cumsum(is_own), np.cumsum(~is_own)) <= size]
