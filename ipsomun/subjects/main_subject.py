"""Asking the relevance model about posts that are close to a product. No text is read."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
import pandas as pd
import sqlalchemy as sa
from scipy.special import expit

from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.indexed_posts import indexed_posts
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.warehouse.tables.subjects import subject_posts
from scoring.influencers.posts.vectors import unpack_counts
from scoring.subjects.relevance.evidence import Name, evidence
from scoring.subjects.relevance.model import log_odds, shipped_weights

FROM_INDEX, FROM_PROFILE = ("title", "title_words", "vector"), ("word_count", "terms")


class Judgement(NamedTuple):
    chance: float
    """That the product is the post's main subject, under the name that suits it best."""
    is_named: bool


def judge_posts(
    index: SubjectIndex, names: Sequence[Name], places: np.ndarray
) -> dict[tuple[str, str], Judgement]:
    """By blog_id and log_no. Each is read by itself, as a post that no search found."""
    is_own = analysis_profiles.c.text_key == subject_posts.c.text_key
    profile = [sa.select(analysis_profiles.c[name]).where(is_own).scalar_subquery() for name in FROM_PROFILE]
    rows = list(index.rows_at(places, [*subject_posts.c[FROM_INDEX], *profile]))
    if not rows:
        return {}
    posts = pd.DataFrame(rows, columns=["number", "blog_id", "log_no", *FROM_INDEX, *FROM_PROFILE])
    posts = posts.fillna({"title": "", "terms": b""}).astype({"word_count": float})
    counts, terms = unpack_counts([posts["terms"].tolist()]), set().union(*(name.terms for name in names))
    indexed = indexed_posts(index, posts, posts.reset_index(names="post"), counts, terms)
    everyone, weights = np.arange(len(posts)), shipped_weights().alone
    chances, is_named = np.zeros(len(posts)), np.zeros(len(posts), bool)
    for name in names:
        found = evidence(name, indexed, everyone, indexed.cover(name)).assign(is_hit=False)
        has_name = found["is_named"].to_numpy()
        own = expit(log_odds(found, weights))
        chances = np.maximum(chances, own * found["has_proper_words"].to_numpy())
        is_named |= has_name
    keys = zip(posts["blog_id"], posts["log_no"], strict=True)
    return dict(zip(keys, map(Judgement, chances.round(4).tolist(), is_named.tolist()), strict=True))
