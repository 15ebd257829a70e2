"""The posts that may be on a product, each with its evidence under the name that suits it best."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from scoring.subjects.relevance.evidence import IndexedPosts, Name, evidence
from scoring.subjects.relevance.exclusions import Exclusions
from scoring.subjects.relevance.model import Weights, log_odds

# A post that no search found is weighed if it has the name, or covers this much of its words.
LEAST_COVER = 0.3


@dataclass(frozen=True)
class Sought:
    """A product, as the index is asked for it."""

    names: list[Name]
    """Its name, then its aliases."""
    search_phrases: list[Name]
    """These may be wider than the product, so they speak only for the posts that a search found."""
    exclusions: Exclusions

    @property
    def terms(self) -> set[int]:
        return self.exclusions.terms.union(*(name.terms for name in (*self.names, *self.search_phrases)))


def find_leads(sought: Sought, indexed: IndexedPosts, hits: np.ndarray, weights: Weights) -> pd.DataFrame:
    """In order of post. `hits` are those that a search for it found."""
    covers = [indexed.cover(name) for name in (*sought.names, *sought.search_phrases)]
    naming = [indexed.having(name.whole) for name in sought.names]
    covering = [np.flatnonzero(cover >= LEAST_COVER) for cover in covers[: len(sought.names)]]
    posts = np.unique(np.concatenate([hits, *naming, *covering]))
    if not len(posts):
        return pd.DataFrame()
    asked = [*((name, posts) for name in sought.names), *((name, hits) for name in sought.search_phrases)]
    found = pd.concat(
        _under_name(name, indexed, own, cover[own], hits)
        for (name, own), cover in zip(asked, covers, strict=True)
        if len(own)
    )
    found["is_named"] = found["post"].isin(found["post"][found["is_named"]])
    best = np.lexsort((-log_odds(found, weights.alone).round(4), found["post"]))
    found = found.iloc[best].drop_duplicates("post", ignore_index=True)
    posts = found["post"].to_numpy()
    return found.assign(
        is_excluded=sought.exclusions.found_in(posts, indexed.titles[posts], indexed.postings)
    )


def _under_name(
    name: Name, indexed: IndexedPosts, posts: np.ndarray, cover: np.ndarray, hits: np.ndarray
) -> pd.DataFrame:
    found = evidence(name, indexed, posts, cover).assign(post=posts, is_hit=np.isin(posts, hits))
    return found[found["is_hit"] | found["has_proper_words"]]
