"""The nine parts of the paper's Table 3, for each pair of a post and a product."""

from functools import partial

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import group_starts, ratio
from scoring.influencers.facts import Facts
from scoring.influencers.methods import Method
from scoring.influencers.posts.scaling import standardised
from scoring.influencers.posts.vectors import Tfidf, row_products, unit, weighted_sum

LISTED_WORDS = 20
# With fewer direct or sponsored posts than this, a product borrows the word lists of all posts.
FEWEST_OF_A_KIND = 10
BEST_RATIOS = (0, 1.96)


class Contrast:
    """What sets some direct posts' words apart from some sponsored posts'."""

    def __init__(
        self, counts: sparse.csr_array, vectors: sparse.csr_array | Tfidf, is_paid: np.ndarray
    ) -> None:
        direct, paid = weighted_sum(counts, [~is_paid, is_paid])
        words = np.flatnonzero(direct + paid)
        # One use among the fewer words, so that a word that one kind never uses has a finite ratio.
        totals = max(direct.sum(), 1), max(paid.sum(), 1)
        leaning = (direct[words] / totals[0] + 1 / min(totals)) / (paid[words] / totals[1] + 1 / min(totals))
        in_order = words[np.argsort(leaning, kind="stable")]
        listed = min(LISTED_WORDS, len(words) // 2)
        self.lists = np.zeros((2, counts.shape[1]), np.float32)
        self.lists[0, in_order[len(words) - listed :]] = self.lists[1, in_order[:listed]] = 1
        self.direction = np.subtract(*map(unit, weighted_sum(vectors, [~is_paid, is_paid])))

    def measure(
        self, counts: sparse.csr_array, vectors: sparse.csr_array | Tfidf
    ) -> tuple[np.ndarray, np.ndarray]:
        direct, paid = row_products(counts, self.lists)
        return (1 + direct) / (1 + paid), row_products(vectors, self.direction)


def text_parts(
    facts: Facts, vectors: Tfidf, pairs: pd.DataFrame, is_paid: np.ndarray, method: Method
) -> pd.DataFrame:
    """`pairs` has `post` and `product`, in order of product. Unread posts get no part."""
    products, posts = pairs["product"].to_numpy(), pairs["post"].to_numpy()
    is_read = facts.posts["is_read"].to_numpy()

    def known(column: str) -> np.ndarray:
        return np.where(is_read, facts.posts[column], np.nan)[posts]

    weights = facts.weights[facts.posts["blogger"].to_numpy()[posts]]
    scale, scale_counts = (partial(each, weights=weights) for each in (method.scale, method.scale_counts))
    frequency, closeness = _contrasts(facts, vectors, posts, products, is_paid)
    characters, images = known("character_count"), known("image_count")
    noun_ratios = standardised(known("noun_count") / np.maximum(known("josa_count"), 1), products)
    return pd.DataFrame(
        {
            "word_frequency_score": scale_counts(frequency, products),
            "tfidf_score": scale(closeness, products),
            "noun_josa_score": np.exp(-((noun_ratios - noun_ratios.clip(*BEST_RATIOS)) ** 2) / 2),
            "length_score": 1 - scale_counts(characters, products),
            "image_score": scale_counts(images, products),
            "video_score": np.minimum(known("video_count"), 1),
            "gif_score": scale_counts(known("gif_count"), products),
            "sticker_score": scale_counts(known("sticker_count"), products),
            "characters_per_image_score": 1
            - scale_counts(ratio(characters, np.maximum(images, 1)), products),
            "directness_score": 1 - known("ad_likeness"),
        }
    )


def _contrasts(
    facts: Facts, vectors: Tfidf, posts: np.ndarray, products: np.ndarray, is_paid: np.ndarray
) -> np.ndarray:
    """Word frequency and TF-IDF closeness. Both are unknown unless there are posts of both kinds."""
    measures = np.full((2, len(posts)), np.nan)
    is_read = facts.posts["is_read"].to_numpy()
    if is_paid[is_read].all() or not is_paid[is_read].any():
        return measures
    counts = facts.terms.matrix
    measures[:] = np.array(Contrast(counts, vectors, is_paid & is_read).measure(counts, vectors))[:, posts]
    starts = group_starts(products, len(facts.products))
    for span in map(slice, starts[:-1], starts[1:]):
        own = posts[span]
        if min(is_paid[own].sum(), (~is_paid[own]).sum()) >= FEWEST_OF_A_KIND:
            rows = (own_counts := counts[own]), vectors.of(own_counts)
            measures[:, span] = Contrast(*rows, is_paid[own]).measure(*rows)
    measures[:, ~is_read[posts]] = np.nan
    return measures
