"""The words that tell what somebody's posts are about."""

from collections.abc import Sequence

import numpy as np

from scoring.subjects.vectors import WordVectors
from scoring.text.terms import PACKED_TERM

TERMS_KEPT = 12


def worth_of(counts: np.ndarray, weights: np.ndarray) -> np.ndarray:
    """What words' uses in one post say of its subject."""
    return np.log1p(counts.astype(float)) ** 2 * weights


def telling_terms(packed_posts: Sequence[bytes], words: WordVectors) -> dict[int, float]:
    """The most telling first, each with a share of up to one. Every post has an equal say."""
    totals = np.zeros(len(words.ids))
    for packed in packed_posts:
        uses = np.frombuffer(packed, PACKED_TERM)
        rows = words.rows(uses["term"])
        worth = worth_of(uses["count"], words.weights[rows])[rows >= 0]
        np.add.at(totals, rows[rows >= 0], worth / max(np.sqrt(np.square(worth).sum()), 1))
    used = np.flatnonzero(totals * words.is_common)
    best = used[np.argsort(-totals[used], kind="stable")[:TERMS_KEPT]]
    return dict(
        zip(words.ids[best].tolist(), (totals[best] / totals[best].max(initial=0)).tolist(), strict=True)
    )
