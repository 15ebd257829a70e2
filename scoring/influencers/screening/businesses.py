"""Business or person: the evidence of a blog's posts and of its name, added up as log odds."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import expit, logit, softmax

from scoring.influencers.arithmetic import ratio
from scoring.influencers.facts import Counts
from scoring.influencers.posts.vectors import in_blocks
from scoring.influencers.screening.voice import KINDS, VoiceModels, term_features

# The odds that bar a blog: just under 1% of private people reach them, in folds of whole training fields.
BARRING_ODDS = 0.15
# The odds of a blog with no post to read: about one in five is a business.
USUAL_ODDS = -1.4
# A voice that holds over many posts is surer. This is added per log of their number, up to so many.
ODDS_PER_LOG_POSTS, MOST_POSTS = 0.4, 10
# A post that says who paid for the product is a reviewer's, though it may quote the seller.
DECLARED_ODDS = -2.0
# A name adds nothing below the first of the name model's odds, and the most from the second.
DOUBTFUL_NAME, PLAIN_NAME, MOST_NAME_ODDS = -1.0, 5.0, 6.0
# From this chance, nine kinds in ten are right.
SURE_KIND = 0.8
# The lowest mean voice that can bar a blog, so that a blog barred by its posts always has one to cite.
TELLING_VOICE = expit(BARRING_ODDS - ODDS_PER_LOG_POSTS * np.log(MOST_POSTS))
_LEAST_VOICE = 0.001


@dataclass(frozen=True)
class Businesses:
    """By blogger, except `voices`."""

    is_business: np.ndarray
    is_by_name: np.ndarray
    """The posts alone would not have been enough."""
    names: np.ndarray
    """The nickname or the blog's name, whichever is more like a business's."""
    kinds: np.ndarray
    """One of `KINDS` for each business."""
    voices: np.ndarray
    """By post, from 0 to 1. NaN where it was too short to tell."""


def find_businesses(
    bloggers: pd.DataFrame, posts: pd.DataFrame, terms: Counts, models: VoiceModels
) -> Businesses:
    """`bloggers`: nickname, blog_name. `posts`: blogger, business_voice, is_paid, sponsorship."""
    authors, voices = posts["blogger"].to_numpy(), _voices(posts)
    is_heard = ~np.isnan(voices)
    heard = np.bincount(authors, is_heard, len(bloggers))
    mean = ratio(np.bincount(authors, np.nan_to_num(voices), len(bloggers)), heard, expit(USUAL_ODDS))
    post_odds = logit(mean) + ODDS_PER_LOG_POSTS * np.log(heard.clip(1, MOST_POSTS))
    names, name_odds = _names(bloggers, models)
    is_business = post_odds + name_odds >= BARRING_ODDS

    # The kind is read from each post and from the name, as far as each sounds like a business.
    told = np.flatnonzero(is_business[authors] & is_heard)
    features = (term_features(Counts(block, terms.ids)) for _, block in in_blocks(terms.matrix[told]))
    of_posts = np.vstack([_kind_logits(block, models.kinds_of_terms) for block in features])
    logits = np.zeros((len(bloggers), len(KINDS)))
    np.add.at(logits, authors[told], of_posts * (voices[told] / heard[authors[told]])[:, None])
    named = np.flatnonzero(is_business & (name_odds > 0))
    of_names = _kind_logits(models.names.features(names[named].tolist(), None), models.kinds_of_names)
    logits[named] += of_names * (name_odds[named] / MOST_NAME_ODDS)[:, None]
    chances = softmax(logits, axis=1).round(3)
    kinds = np.array(KINDS)[np.where(chances.max(axis=1) >= SURE_KIND, chances.argmax(axis=1), 0)]
    return Businesses(is_business, is_business & (post_odds < BARRING_ODDS), names, kinds, voices)


def _voices(posts: pd.DataFrame) -> np.ndarray:
    odds = logit(posts["business_voice"].to_numpy(float).clip(_LEAST_VOICE, 1 - _LEAST_VOICE))
    is_declared = posts["is_paid"] | (posts["sponsorship"] == "self_paid")
    return expit(np.where(is_declared, np.minimum(odds, 0) + DECLARED_ODDS, odds))


def _names(bloggers: pd.DataFrame, models: VoiceModels) -> tuple[np.ndarray, np.ndarray]:
    both = bloggers[["blog_name", "nickname"]].fillna("").to_numpy(object)
    is_given = both != ""
    odds = np.full(both.shape, -np.inf)
    odds[is_given] = models.names.logits(both[is_given].tolist(), None).round(3)
    added = np.interp(odds.max(axis=1), [DOUBTFUL_NAME, PLAIN_NAME], [0, MOST_NAME_ODDS])
    return both[np.arange(len(both)), odds.argmax(axis=1)], added


def _kind_logits(features: sparse.csr_array, weights: np.ndarray) -> np.ndarray:
    return features @ weights[:-1] + weights[-1]
