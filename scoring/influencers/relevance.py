"""Whether a post is about a product, and not about another sense of its name or something else."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from scoring.influencers.arithmetic import group_starts, ratio
from scoring.influencers.cues import OTHER_SUBJECTS
from scoring.influencers.facts import Facts
from scoring.influencers.product import Product
from scoring.influencers.vectors import weighted_sum
from scoring.text.terms import term_id

# A post is on one of the other subjects when this much of its vector's length lies in that subject's words.
SUBJECT_STRENGTH = 0.018
# A subject that this many of a product's posts share is the product's own.
OWN_SUBJECT_SHARE = 0.45
FEWEST_TO_COMPARE = 8


def relevance_by_name(facts: Facts, mentions: pd.DataFrame) -> np.ndarray:
    """The paper's rule: every search hit counts, and any other post joins by name."""
    was_searched = np.isin(mentions["post"], facts.hits["post"])
    return ((mentions["is_hit"] | ~was_searched) & ~mentions["is_excluded"]).to_numpy(float)


def relevance_by_reading(facts: Facts, vectors: sparse.csr_array, mentions: pd.DataFrame) -> np.ndarray:
    """From 0 to 1: how prominently the post names the product, if it also reads like the others that do."""
    posts = mentions["post"].to_numpy()
    relevance = _prominence(facts, mentions) * ~mentions["is_excluded"].to_numpy()
    subjects = _subjects(facts, vectors)
    starts = group_starts(mentions["product"], len(facts.products))
    for product, span in zip(facts.products, map(slice, starts[:-1], starts[1:]), strict=True):
        rows = span.start + np.flatnonzero(relevance[span] > 0.2)
        if len(rows):
            own = posts[rows]
            relevance[rows] *= _on_own_subject(subjects[own], relevance[rows])
            relevance[rows] *= _likeness(facts, product, vectors[own], own, relevance[rows])
    return relevance


def _prominence(facts: Facts, mentions: pd.DataFrame) -> np.ndarray:
    posts = facts.posts[["title", "character_count"]].iloc[mentions["post"]]
    part = {name: mentions[name].to_numpy(float) for name in mentions}
    said = np.maximum(0.75 * part["heads_in_body"] + 0.25 * part["in_body"], 0.6 * part["words_in_body"])
    density = 1000 * said / (posts["character_count"].to_numpy() + 500)
    title = np.select(
        [part["heads_in_title"] > 0, part["in_title"] + part["words_in_title"] > 0, posts["title"] == ""],
        [2.0, 1.0, -0.8],
        np.where(part["is_hit"], -1.0, -2.2),
    )
    return expit(title + 1.0 * np.log(said + 0.5) + 1.0 * np.log(density + 0.3) - 2.0)


def _subjects(facts: Facts, vectors: sparse.csr_array) -> np.ndarray:
    """Posts by the other subjects: about 1 where a post is plainly on it."""
    words = np.zeros((vectors.shape[1], len(OTHER_SUBJECTS)), np.float32)
    for subject, listed in enumerate(OTHER_SUBJECTS.values()):
        words[facts.terms.columns([term_id(word) for word in listed.split()]), subject] = 1
    picked = np.flatnonzero(words.any(axis=1))
    uses = facts.terms.matrix[:, picked].astype(np.float32).sqrt() @ words[picked]
    return uses / np.sqrt(facts.posts["word_count"].fillna(0).to_numpy() + 200)[:, None] / 0.22


def _on_own_subject(subjects: np.ndarray, relevance: np.ndarray) -> np.ndarray:
    plainly = expit(8 * (subjects - 1))
    is_foreign = (plainly * relevance[:, None]).sum(axis=0) < OWN_SUBJECT_SHARE * relevance.sum()
    return 1 - (plainly * is_foreign).max(axis=1)


def _likeness(
    facts: Facts, product: Product, vectors: sparse.csr_array, posts: np.ndarray, relevance: np.ndarray
) -> np.ndarray:
    """How much each post's words, the name apart, are those of the product's other posts."""
    if np.count_nonzero(relevance > 0.5) < FEWEST_TO_COMPARE:
        return np.ones(len(posts))
    bloggers = facts.posts["blogger"].to_numpy()[posts]
    # A blog counts once, or one shop's hundred posts would define the product.
    weights = relevance**2 / np.bincount(bloggers)[bloggers]
    is_kept = np.ones(vectors.shape[1], np.float32)
    is_kept[facts.terms.columns(product.name_terms)] = 0
    centre = weighted_sum(vectors, weights) * is_kept
    closeness = vectors @ centre - weights * (vectors.multiply(vectors) @ is_kept)
    typical = np.average(closeness, weights=weights)
    return expit(10 * (ratio(closeness, typical, 1) - 0.45))
