"""Asking the subject index which posts may be on each product. No text is read."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
import sqlalchemy as sa

from ipsomun.subjects.index import SubjectIndex
from ipsomun.subjects.indexed_posts import indexed_posts
from ipsomun.subjects.product_posts import exclusions_of, name_descriptions
from ipsomun.warehouse.database import read_frame
from ipsomun.warehouse.products import StoredProduct
from ipsomun.warehouse.tables.subjects import subject_posts
from scoring.influencers.facts import Counts
from scoring.subjects.relevance.evidence import IndexedPosts, Name
from scoring.subjects.relevance.leads import Sought, find_leads
from scoring.subjects.relevance.model import Leads, shipped_weights

NO_LEADS = {
    "post": int,
    "product": int,
    "is_hit": bool,
    "is_named": bool,
    "is_excluded": bool,
    "title_share": float,
}


def product_leads(
    index: SubjectIndex,
    products: Sequence[StoredProduct],
    posts: pd.DataFrame,
    counts: Counts,
    hits: pd.DataFrame,
) -> Leads:
    """`counts` are the posts' terms. `hits` holds positions in `posts` and `products`."""
    sought = [_sought(index, product) for product in products]
    indexed = _indexed(index, posts, counts, set().union(*(one.terms for one in sought)))
    is_open = (posts["is_read"] & posts["is_live"]).to_numpy()
    hit_posts = hits[is_open[hits["post"]]].groupby("product")["post"].unique()
    found = [pd.DataFrame(columns=list(NO_LEADS)).astype(NO_LEADS)]
    for product, one in enumerate(sought):
        own_hits = np.sort(hit_posts.get(product, np.empty(0, int)))
        if len(leads := find_leads(one, indexed, own_hits, shipped_weights())):
            found.append(leads.assign(product=product))
    return Leads(pd.concat(found[1:] or found, ignore_index=True), indexed.vectors)


def _sought(index: SubjectIndex, product: StoredProduct) -> Sought:
    named = [Name(*pair) for pair in name_descriptions(index, product).items()]
    names = {product["name"], *product["aliases"]}
    return Sought(
        [name for name in named if name.written in names],
        [name for name in named if name.written not in names],
        exclusions_of(index, product),
    )


def _indexed(index: SubjectIndex, posts: pd.DataFrame, counts: Counts, terms: set[int]) -> IndexedPosts:
    """Only a post that is public and read has any term."""
    query = sa.select(*subject_posts.c["blog_id", "log_no", "number", "title_words", "vector"])
    is_open = posts["is_read"] & posts["is_live"]
    rows = posts.loc[is_open, ["blog_id", "log_no"]].reset_index(names="post")
    return indexed_posts(index, posts, rows.merge(read_frame(index.connection, query)), counts, terms)
