"""Word vectors learned from unlabelled text: which morphemes stand near which, compressed by an SVD."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from scoring.classifiers.vocabulary import word_key, word_rows
from scoring.text.morphemes import tokenise

MOST_WORDS = 24_000
FEWEST_USES = 10
WIDTH = 256
WINDOW = 4
_CHARACTERS_PER_BATCH = 3_000_000


@dataclass(frozen=True)
class WordVectors:
    keys: np.ndarray
    rows: np.ndarray
    """One more than `keys`: the first is for unknown words."""

    def narrowed(self, width: int) -> np.ndarray:
        """The strongest directions. All words are about equally long, and values have a variance of one."""
        vectors = self.rows[:, :width] / (np.linalg.norm(self.rows[:, :width], axis=1, keepdims=True) + 1e-9)
        vectors -= vectors.mean(axis=0)
        return vectors / vectors.std()


def learn_vectors(texts: Sequence[str]) -> WordVectors:
    batch_of_text = np.cumsum([len(text) for text in texts]) // _CHARACTERS_PER_BATCH
    parts = np.split(np.array(texts, object), np.flatnonzero(np.diff(batch_of_text)) + 1)
    batches = [tokenise(list(part)) for part in parts]
    uses: Counter[int] = Counter()
    for tokens in batches:
        for morpheme, count in zip(tokens.vocabulary, np.bincount(tokens.ids).tolist(), strict=True):
            uses[word_key(morpheme)] += count
    keys = np.array(
        sorted(key for key, count in uses.most_common(MOST_WORDS) if count >= FEWEST_USES), np.uint32
    )
    size = len(keys) + 1
    following = near = sparse.csr_array((size, size), dtype=np.float32)
    for tokens in batches:
        rows = word_rows(tokens.vocabulary, keys).astype(np.int32)[tokens.ids]
        following = following + _pair_counts(rows, tokens.text_of_token, 1, size)
        near = near + sum(_pair_counts(rows, tokens.text_of_token, gap, size) for gap in range(2, WINDOW + 1))
    # Direct neighbours tell a word's grammar, and the wider window its topic.
    contexts = [following, following.T, near + near.T + following + following.T]
    association = sparse.hstack([_positive_pmi(counts) for counts in contexts], format="csr")
    left, strengths, _ = randomized_svd(association, WIDTH, n_iter=3, random_state=0)
    return WordVectors(keys, (left * np.sqrt(strengths)).astype(np.float32))


def _pair_counts(rows: np.ndarray, texts: np.ndarray, gap: int, size: int) -> sparse.csr_array:
    together = texts[gap:] == texts[:-gap]
    pairs = rows[:-gap][together], rows[gap:][together]
    return sparse.coo_array((np.ones(len(pairs[0]), np.float32), pairs), (size, size)).tocsr()


def _positive_pmi(counts: sparse.csr_array) -> sparse.coo_array:
    pairs = counts.tocoo(copy=True)
    context_shares = counts.sum(axis=0) ** 0.75  # Smoothed, or rare contexts would dominate.
    expected = counts.sum(axis=1)[pairs.row] * (context_shares / context_shares.sum())[pairs.col]
    pairs.data = np.maximum(np.log(pairs.data / expected), 0).astype(np.float32)
    pairs.eliminate_zeros()
    return pairs
