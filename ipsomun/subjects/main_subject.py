"""How surely each post that is close to a product is on it. No text is read."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

import numpy as np
import pandas as pd
import sqlalchemy as sa
from scipy.special import expit

from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.indexed_posts import indexed_posts
from ipsomun.subjects.records import PostKey
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.warehouse.tables.subjects import subject_posts
from scoring.influencers.posts.vectors import unpack_counts
from scoring.subjects import certainty
from scoring.subjects.certainty import certainties, certainty_evidence
from scoring.subjects.post_words import PostWords
from scoring.subjects.relevance.evidence import Name, evidence
from scoring.subjects.relevance.model import log_odds, shipped_weights
from scoring.subjects.vectors import from_bytes

FROM_INDEX, FROM_PROFILE = ("title", "title_words", "vector"), ("word_count", "terms", "compounds")


class Judgement(NamedTuple):
    certainty: float
    """That the product is the post's main subject, under the name that suits it best."""
    is_named: bool
    is_of_kind: bool
    """It is about one of the kinds of goods that were asked for, or none was."""


def judge_posts(
    index: SubjectIndex, names: Sequence[Name], kinds: Sequence[Name], places: np.ndarray
) -> dict[PostKey, Judgement]:
    found = evidence_by_name(index, [*names, *kinds], places)
    if not found:
        return {}
    by_name, by_kind = found[: len(names)], found[len(names) :]
    sure = [certainties(own, certainty.shipped_weights()) * own["has_proper_words"] for own in by_name]
    is_named = np.any([own["is_named"] for own in by_name], axis=0)
    of_kinds = [certainty.is_of_kind(own) for own in by_kind]
    is_of_kind = np.any(of_kinds, axis=0) if kinds else np.ones_like(is_named)
    judged = map(Judgement, np.max(sure, axis=0).tolist(), is_named.tolist(), is_of_kind.tolist())
    return dict(zip(by_name[0].index, judged, strict=True))


def evidence_by_name(index: SubjectIndex, names: Sequence[Name], places: np.ndarray) -> list[pd.DataFrame]:
    """Each is indexed by blog_id and log_no. The relevance model reads a post as one that no search found."""
    is_own = analysis_profiles.c.text_key == subject_posts.c.text_key
    profile = [sa.select(analysis_profiles.c[name]).where(is_own).scalar_subquery() for name in FROM_PROFILE]
    rows = sorted(index.rows_at(places, [*subject_posts.c[FROM_INDEX], *profile]), key=itemgetter(1, 2))
    if not rows:
        return []
    posts = pd.DataFrame(rows, columns=["number", "blog_id", "log_no", *FROM_INDEX, *FROM_PROFILE])
    posts = posts.fillna({"title": "", "terms": b"", "compounds": b""}).astype({"word_count": float})
    counts, terms = unpack_counts([posts["terms"].tolist()]), set().union(*(name.terms for name in names))
    indexed = indexed_posts(index, posts, posts.reset_index(names="post"), counts, terms)
    texts = PostWords.of([*map(bytes.__add__, posts["terms"], posts["compounds"])])
    keys, vectors = pd.MultiIndex.from_frame(posts[["blog_id", "log_no"]]), from_bytes(indexed.vectors)
    by_name = []
    for name in names:
        found = evidence(name, indexed, np.arange(len(posts)), indexed.cover(name))
        found = found.assign(is_hit=False, title=indexed.titles)
        relevance = expit(log_odds(found, shipped_weights().alone)) * found["has_proper_words"].to_numpy()
        own = certainty_evidence(name.written, found, relevance.round(4), texts, vectors)
        by_name.append(own.join(found[["is_named", "has_proper_words", "goods_lead"]]).set_axis(keys))
    return by_name
