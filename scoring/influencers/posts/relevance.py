"""Whether a post is about a product, and not about another sense of its name or something else."""

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit

from scoring.influencers.arithmetic import group_starts, ratio
from scoring.influencers.facts import Facts
from scoring.influencers.posts.vectors import posts_with_each, weighted_sum
from scoring.influencers.screening.cues import HANDS_ON, OTHER_SUBJECTS, SUBJECT_TITLES
from scoring.text.terms import term_id

# Uses of a subject's words, for the square root of a post's length, at which the post is plainly on it.
SUBJECT_USES = 0.22
# A subject that this many of a product's posts share is the product's own.
OWN_SUBJECT_SHARE = 0.45
FEWEST_TO_COMPARE = 8
# A word in fewer of a product's posts than this, and of all posts, is another thing's name.
RARE_IN_PRODUCT, RARE_OVERALL = 0.12, 0.06


def relevance_by_name(facts: Facts, mentions: pd.DataFrame) -> np.ndarray:
    """The paper's rule: every search hit counts, and any other post joins by name."""
    was_searched = np.isin(mentions["post"], facts.hits["post"])
    return ((mentions["is_hit"] | ~was_searched) & ~mentions["is_excluded"]).to_numpy(float)


def relevance_by_reading(facts: Facts, vectors: sparse.csr_array, mentions: pd.DataFrame) -> np.ndarray:
    """From 0 to 1: how prominently the post names the product, if it also reads like the others that do."""
    posts = mentions["post"].to_numpy()
    said = np.maximum(
        0.75 * mentions["heads_in_body"] + 0.25 * mentions["in_body"], 0.6 * mentions["words_in_body"]
    ).to_numpy()
    uses = _uses(facts, [HANDS_ON, *OTHER_SUBJECTS.values()]) / SUBJECT_USES
    subjects = uses[:, 1:] + 0.7 * _subjects_in_titles(facts)
    odds = _prominence(facts, mentions, said) - 1.5 * np.exp(-(uses[posts, 0] ** 2))
    relevance = expit(odds) * ~mentions["is_excluded"].to_numpy()
    is_rare = posts_with_each(facts.terms.matrix) < RARE_OVERALL * facts.posts["is_read"].sum()
    starts = group_starts(mentions["product"], len(facts.products))
    for product, span in zip(facts.products, map(slice, starts[:-1], starts[1:]), strict=True):
        rows = span.start + np.flatnonzero(relevance[span] > 0.2)
        if not len(rows):
            continue
        own = posts[rows]
        on_subject = _on_own_subject(subjects[own], relevance[rows])
        if np.count_nonzero(relevance[rows] * on_subject > 0.5) >= FEWEST_TO_COMPARE:
            is_other = np.ones(vectors.shape[1], bool)
            is_other[facts.terms.columns(product.name_terms)] = False
            bloggers = facts.posts["blogger"].to_numpy()[own]
            odds[rows] += _likeness(vectors[own], is_other, bloggers, relevance[rows] * on_subject)
            odds[rows] += _dominance(facts.terms.matrix[own], is_other & is_rare, said[rows])
        relevance[rows] = expit(odds[rows]) * on_subject
    return relevance


def _prominence(facts: Facts, mentions: pd.DataFrame, said: np.ndarray) -> np.ndarray:
    """Log odds, from the title and from how often the text says the name."""
    posts = facts.posts[["title", "character_count"]].iloc[mentions["post"]]
    density = 1000 * said / (posts["character_count"].to_numpy() + 500)
    in_title = {
        2.0: mentions["heads_in_title"] > 0,
        1.3: (mentions["words_in_title"] > 0.6) & (mentions["in_title"] == 0),
        0.8: mentions["in_title"] > 0,
        -0.8: posts["title"] == "",
        -1.0: mentions["is_hit"],
    }
    title = np.select([holds.to_numpy() for holds in in_title.values()], list(in_title), -2.2)
    in_text = np.log(said + 0.5) + np.log(density + 0.3) - 2.0
    # A post with the name in its title need not repeat it, and a hundred mentions prove no more than twenty.
    return title + in_text.clip(np.where(title > 1, -0.5, -np.inf), 3)


def _uses(facts: Facts, word_lists: list[str]) -> np.ndarray:
    """Posts by lists. Many different words of a list count for more than one word repeated."""
    words = np.zeros((len(facts.terms.ids), len(word_lists)), np.float32)
    for column, listed in enumerate(word_lists):
        words[facts.terms.columns([term_id(word) for word in listed.split()]), column] = 1
    picked = np.flatnonzero(words.any(axis=1))
    uses = facts.terms.matrix[:, picked].astype(np.float32).sqrt() @ words[picked]
    return uses / np.sqrt(facts.posts["word_count"].fillna(0).to_numpy() + 200)[:, None]


def _subjects_in_titles(facts: Facts) -> np.ndarray:
    titles = facts.posts["title"]
    return np.column_stack(
        [titles.str.contains(SUBJECT_TITLES[name]).to_numpy(bool) for name in OTHER_SUBJECTS]
    )


def _on_own_subject(subjects: np.ndarray, relevance: np.ndarray) -> np.ndarray:
    plainly = expit(8 * (subjects - 1))
    is_foreign = (plainly * relevance[:, None]).sum(axis=0) < OWN_SUBJECT_SHARE * relevance.sum()
    return 1 - (plainly * is_foreign).max(axis=1)


def _likeness(
    vectors: sparse.csr_array, is_other: np.ndarray, bloggers: np.ndarray, relevance: np.ndarray
) -> np.ndarray:
    """Log odds lost by a post whose words, the name apart, are not those of the product's other posts."""
    # A blog counts once, or one shop's hundred posts would define the product.
    weights = relevance**2 / np.bincount(bloggers)[bloggers]
    centre = weighted_sum(vectors, weights) * is_other
    closeness = vectors @ centre - weights * (vectors.power(2) @ is_other.astype(np.float32))
    return 9 * np.minimum(ratio(closeness, np.average(closeness, weights=weights), 1) - 0.55, 0)


def _dominance(counts: sparse.csr_array, is_rare: np.ndarray, said: np.ndarray) -> np.ndarray:
    """Log odds lost by a post that names another thing far more often, and this only as its feature."""
    is_rival = is_rare & (posts_with_each(counts) < RARE_IN_PRODUCT * counts.shape[0])
    rivals = sparse.csr_array(
        (counts.data * is_rival[counts.indices], counts.indices, counts.indptr), counts.shape
    )
    dominance = np.log((said + 2) / (rivals.max(axis=1).toarray() + 2))
    # Some names are seldom repeated by anyone, so the usual post sets the standard.
    return 2.5 * np.minimum(dominance - min(np.median(dominance), 0) + 0.4, 0)
