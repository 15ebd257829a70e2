"""Word vectors learned from unlabelled text: which morphemes stand near which, compressed by an SVD."""

import logging
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np
from scipy import sparse
from sklearn.utils.extmath import randomized_svd

from scoring.classifiers.corpus import blog_comments, blog_posts, read_table
from scoring.classifiers.vocabulary import word_key, word_rows
from scoring.text.morphemes import Tokens, tokenise

log = logging.getLogger(__name__)

MOST_WORDS = 24_000
FEWEST_USES = 10
WIDTH = 96
WINDOW = 4
_CHARACTERS_PER_BATCH = 3_000_000


@dataclass(frozen=True)
class WordVectors:
    keys: np.ndarray
    rows: np.ndarray
    """One more than `keys`: the first is for unknown words."""


@cache
def corpus_vectors(corpus: Path) -> WordVectors:
    """From posts, comments and film reviews that no test set draws on."""
    log.info("Learning word vectors from the unlabelled corpus")
    films = read_table(corpus, "labelled/nsmc_train.csv.gz", "document").document
    texts = [*blog_posts(corpus, is_test=False), *blog_comments(corpus, is_test=False).values(), *films]
    batch_of_text = np.cumsum([len(text) for text in texts]) // _CHARACTERS_PER_BATCH
    batches = np.split(np.array(texts, object), np.flatnonzero(np.diff(batch_of_text)) + 1)
    return learn_vectors([tokenise(list(batch)) for batch in batches])


def learn_vectors(batches: Sequence[Tokens], width: int = WIDTH) -> WordVectors:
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
    left, strengths, _ = randomized_svd(association, width, n_iter=4, random_state=0)
    vectors = left * np.sqrt(strengths)
    vectors /= np.linalg.norm(vectors, axis=1, keepdims=True) + 1e-9
    vectors -= vectors.mean(axis=0)
    return WordVectors(keys, (vectors / vectors.std()).astype(np.float32))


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
