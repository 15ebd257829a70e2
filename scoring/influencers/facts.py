"""What a ranking is computed from."""

from dataclasses import dataclass, replace
from datetime import datetime
from typing import Any, Self

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.product import Product
from scoring.subjects.relevance.model import Leads
from scoring.text.terms import term_id


@dataclass(frozen=True)
class Counts:
    """How often each word or phrase stands in each post. `ids` holds each column's hash, ascending."""

    matrix: sparse.csr_array
    ids: np.ndarray

    def columns(self, ids: Any) -> np.ndarray:
        """The columns of those ids that any post has."""
        return np.intersect1d(self.ids, np.asarray(ids, self.ids.dtype), return_indices=True)[1]

    def of_posts(self, posts: np.ndarray) -> Self:
        return type(self)(self.matrix[posts], self.ids)

    def of_phrases(self, phrases: list[str]) -> sparse.csc_array:
        """Posts by `phrases`."""
        columns = pd.Index(self.ids).get_indexer([term_id(phrase) for phrase in phrases])
        known = np.flatnonzero(columns >= 0)
        picks = sparse.csr_array(
            (np.ones(len(known)), (columns[known], known)), (len(self.ids), len(phrases))
        )
        return (self.matrix @ picks).tocsc()


@dataclass(frozen=True)
class Facts:
    """Bloggers are in order of blog_id, and posts of blog_id and log_no. Unknown numbers are NaN.

    The `blogger`, `post` and `product` columns of any table here are positions in these.
    """

    as_of: datetime | None
    products: list[Product]
    bloggers: pd.DataFrame
    """blog_id, nickname, blog_name, state, daily_visitors, neighbor_count, list_age (days), is_allowed."""
    posts: pd.DataFrame
    """blogger, log_no, title, age (days before `as_of`), the counts, verdicts and comment tallies."""
    terms: Counts
    phrases: Counts
    fingerprints: np.ndarray
    hits: pd.DataFrame
    """post, product."""
    topics: pd.DataFrame
    """post, product, is_on_topic: people's corrections."""
    commenters: pd.DataFrame
    """blogger, author_id, comment_count, post_count."""
    outcomes: pd.DataFrame
    """blogger, post (-1 for a whole blogger), clicks, orders, revenue, would_buy."""
    names: Counts | None = None
    """The products' names, letter by letter. Read only for the paper's method."""
    leads: Leads | None = None
    """Read only for the other."""

    def with_posts(self, is_kept: np.ndarray) -> Self:
        """The same bloggers and products, as if the other posts had never been seen."""
        kept = np.flatnonzero(is_kept)
        moved = np.append(np.cumsum(is_kept) - 1, -1)

        def renumbered(table: pd.DataFrame) -> pd.DataFrame:
            table = table[np.append(is_kept, True)[table["post"]]]
            return table.assign(post=moved[table["post"]]).reset_index(drop=True)

        return replace(
            self,
            posts=self.posts.iloc[kept].reset_index(drop=True),
            terms=self.terms.of_posts(kept),
            phrases=self.phrases.of_posts(kept),
            fingerprints=self.fingerprints[kept],
            hits=renumbered(self.hits),
            topics=renumbered(self.topics),
            outcomes=renumbered(self.outcomes),
            names=self.names and self.names.of_posts(kept),
            leads=self.leads and Leads(renumbered(self.leads.pairs), self.leads.vectors[kept]),
        )

    @property
    def weights(self) -> np.ndarray:
        """How many bloggers each stands for in a norm. Unequal while only the best and a sample are read."""
        return np.asarray(self.bloggers.get("weight", np.ones(len(self.bloggers))), float)

    def by_blogger(self, values: Any) -> np.ndarray:
        """The sum of each blogger's posts' known values."""
        return np.bincount(
            self.posts["blogger"], np.nan_to_num(np.asarray(values, float)), len(self.bloggers)
        )

    def of_author(self, column: str) -> np.ndarray:
        return self.bloggers[column].to_numpy()[self.posts["blogger"]]
