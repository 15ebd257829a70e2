"""Which words of a search say what is wanted. A rare word need not: 직장인 is rarer than 점심."""

from dataclasses import replace

import numpy as np

from scoring.subjects.description import Description
from scoring.subjects.postings import Postings
from scoring.subjects.vectors import WordVectors, unit
from scoring.subjects.word_kinds import word_kinds

RARITY_POWER = 0.6
# A word that another word of the search bears out gains by their cosine times this, as a logarithm.
BORNE_OUT = 0.8
VERB_SHARE, WRITER_SHARE = 0.6, 0.2
# A word names a subject if, of the posts that have it, a share in this range use it so often.
DWELLING_USES, DWELLING_SHARES, FEW_POSTS = 6, (0.05, 0.15), 5


def emphasised(description: Description, closing: Postings | None, words: WordVectors) -> Description:
    """`closing` is the posts that use the search's last word."""
    if not description.ideas:
        return description
    terms = [idea.term for idea in description.ideas]
    vectors = unit(words.of_terms(terms))
    support = (vectors @ vectors.T * (1 - np.eye(len(terms)))).max(axis=1)
    weights = np.array([idea.weight for idea in description.ideas]) ** RARITY_POWER
    weights *= np.exp(BORNE_OUT * support)
    weights[[term in description.verbs for term in terms]] *= VERB_SHARE
    if description.closing in terms:
        weights[terms.index(description.closing)] *= WRITER_SHARE ** _names_writer(
            description.closing, closing
        )
    ideas = [
        idea._replace(weight=round(float(own), 4))
        for idea, own in zip(description.ideas, weights, strict=True)
    ]
    return replace(description, ideas=tuple(ideas))


def _names_writer(term: int, postings: Postings | None) -> float:
    """How surely a last word is the writer, as 엄마 is, or the kind of post. Posts seldom say those."""
    uses = np.bincount(postings.posts, postings.uses) if postings else np.zeros(0)
    dwelling = np.count_nonzero(uses >= DWELLING_USES) / (np.count_nonzero(uses) + FEW_POSTS)
    thing = max(word_kinds().goods(term), word_kinds().place(term))
    return float((1 - thing) * np.interp(dwelling, DWELLING_SHARES, (1, 0)))
