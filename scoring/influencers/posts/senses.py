"""Noticing that a product's name means several things."""

import re
from collections import Counter

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import group_starts
from scoring.influencers.facts import Facts
from scoring.influencers.posts.vectors import Tfidf, unit_rows
from scoring.influencers.product import Product
from scoring.notes import Note
from scoring.text.normalise import squeezed

MOST_POSTS = 300
MOST_CLUSTERS = 6
# Clustering needs every post to be linked to the others.
LEAST_LIKENESS = 1e-6
SMALLEST_SHARE, FEWEST_BLOGGERS = 0.05, 6
# Groups of posts whose words overlap less than this are different senses.
SAME_SENSE = 0.33
OTHER_SENSES_SHARE = 0.22
WORDS_SHOWN = 3


def several_senses(facts: Facts, vectors: Tfidf, mentions: pd.DataFrame) -> dict[int, Note]:
    """By product. The posts compared have the name in their title, one for each blogger."""
    titled = mentions[mentions["in_title"] & ~mentions["is_excluded"]]
    titled = titled.assign(blogger=facts.posts["blogger"].to_numpy()[titled["post"]])
    titled = titled.drop_duplicates(["product", "blogger"])
    starts, notes = group_starts(titled["product"], len(facts.products)), {}
    for index, product in enumerate(facts.products):
        posts = titled["post"].to_numpy()[starts[index] : starts[index + 1]][:MOST_POSTS]
        if len(posts) < 3 * FEWEST_BLOGGERS:
            continue
        senses = _senses(_likeness(facts, product, vectors[posts]))
        if sum(map(len, senses[1:])) >= OTHER_SENSES_SHARE * len(posts):
            titles = facts.posts["title"].iloc[posts].tolist()
            notes[index] = Note("several_senses", senses=_named(product, titles, senses))
    return notes


def _likeness(facts: Facts, product: Product, vectors: sparse.csr_array) -> np.ndarray:
    """The cosine of each pair of posts, by their most telling words other than the name."""
    vectors.data[np.isin(vectors.indices, facts.terms.columns(product.name_terms))] = 0
    vectors.data[vectors.data < 0.95 / np.sqrt(np.diff(vectors.indptr).repeat(np.diff(vectors.indptr)))] = 0
    vectors.eliminate_zeros()
    vectors = unit_rows(vectors)
    likeness = (vectors @ vectors.T).toarray().astype(float)
    np.fill_diagonal(likeness, 0)
    return likeness


def _senses(likeness: np.ndarray) -> list[np.ndarray]:
    """The posts of each sense, the largest first. Clusters with words in common are one sense."""
    from sklearn.cluster import SpectralClustering

    # Few posts in many clusters would leave each too small to count.
    count = int(np.clip(len(likeness) // (2 * FEWEST_BLOGGERS), 2, MOST_CLUSTERS))
    clustering = SpectralClustering(count, affinity="precomputed", assign_labels="cluster_qr", random_state=0)
    labels = clustering.fit_predict(likeness + LEAST_LIKENESS)
    groups = [np.flatnonzero(labels == label) for label in range(count)]
    groups = [group for group in groups if len(group) >= max(FEWEST_BLOGGERS, SMALLEST_SHARE * len(labels))]
    senses: list[np.ndarray] = []
    for group in sorted(groups, key=len, reverse=True):
        alike = [
            index for index, sense in enumerate(senses) if _overlap(likeness, sense, group) >= SAME_SENSE
        ]
        joined = np.concatenate([group, *(senses[index] for index in alike)])
        senses = [sense for index, sense in enumerate(senses) if index not in alike] + [joined]
    return sorted(senses, key=len, reverse=True)


def _overlap(likeness: np.ndarray, first: np.ndarray, second: np.ndarray) -> float:
    within = [
        likeness[np.ix_(group, group)].sum() / (len(group) * (len(group) - 1)) for group in (first, second)
    ]
    return likeness[np.ix_(first, second)].mean() / max(np.sqrt(within[0] * within[1]), 1e-9)


def _named(product: Product, titles: list[str], senses: list[np.ndarray]) -> list[dict[str, object]]:
    name = squeezed("".join(product.names))
    words = [set(re.findall(r"[가-힣]{2,}|[A-Za-z]{3,}", title)) for title in titles]
    overall = Counter(word for title in words for word in title)
    named = []
    for sense in senses:
        own = Counter(word for post in sense for word in words[post] if squeezed(word) not in name)
        telling = sorted(own, key=lambda word: (-(own[word] ** 3) / overall[word] ** 2, word))[:WORDS_SHOWN]
        named.append({"words": telling, "share": round(len(sense) / len(titles), 2)})
    return named
