"""What each product's posts are about, which products are alike, and who writes near each."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import group_starts
from scoring.influencers.facts import Facts
from scoring.influencers.matrix.similarity import (
    SIMILAR_KEPT,
    Catalogue,
    described_terms,
    most_similar,
    property_vector,
)
from scoring.influencers.posts.vectors import (
    Tfidf,
    in_blocks,
    largest_in_rows,
    largest_products,
    unit,
    weighted_sum,
)
from scoring.influencers.product import Product

TERMS_KEPT = 600
TERMS_FOR_NEARNESS = 150
PRODUCTS_NEAR_A_POST = 4
LEAST_NEARNESS = 0.04


@dataclass(frozen=True)
class Subjects:
    catalogue: Catalogue
    profiles: sparse.csr_array
    """Products by the columns of `Facts.terms`."""
    similar: sparse.csr_array
    """Row `p` holds the products most like `p`."""


def describe_products(facts: Facts, vectors: Tfidf, about: pd.DataFrame, *, is_literal: bool) -> Subjects:
    background = weighted_sum(vectors, np.ones(len(facts.posts))) / max(facts.posts["is_read"].sum(), 1)
    starts = group_starts(about["product"], len(facts.products))
    posts, described = about["post"].to_numpy(), []
    for product, span in zip(facts.products, map(slice, starts[:-1], starts[1:]), strict=True):
        described.append(_profile(facts, product, vectors, posts[span], background))
    catalogue = make_catalogue(facts.products, described)
    similar = similar_products(
        catalogue, facts.products, described, np.diff(starts) > 0, is_literal=is_literal
    )
    columns = pd.Index(facts.terms.ids).get_indexer(catalogue.terms).repeat(np.diff(catalogue.term_starts))
    used = columns >= 0
    profiles = sparse.csr_array(
        (catalogue.term_weights[used], (catalogue.term_products[used], columns[used])),
        (len(facts.products), vectors.shape[1]),
    )
    return Subjects(catalogue, profiles, similar)


def make_catalogue(products: list[Product], described: list[tuple[np.ndarray, np.ndarray]]) -> Catalogue:
    names = sorted({name for product in products for name in product.properties})
    properties = [property_vector(product.properties, names) for product in products]
    terms = np.concatenate([np.empty(0, np.uint32), *(terms for terms, _ in described)])
    weights = np.concatenate([np.empty(0), *(weights for _, weights in described)])
    owners = np.repeat(np.arange(len(products), dtype=np.int32), [len(terms) for terms, _ in described])
    order = np.argsort(terms, kind="stable")
    distinct, firsts = np.unique(terms[order], return_index=True)
    return Catalogue(
        np.array(names, str),
        np.array(properties, float).reshape(len(products), len(names)),
        distinct,
        np.append(firsts, len(terms)),
        owners[order],
        weights[order].astype(np.float32),
    )


def similar_products(
    catalogue: Catalogue,
    products: list[Product],
    described: list[tuple[np.ndarray, np.ndarray]],
    has_posts: np.ndarray,
    *,
    is_literal: bool,
) -> sparse.csr_array:
    columns, values = [np.empty(0, int)], [np.empty(0)]
    for index, (product, terms) in enumerate(zip(products, described, strict=True)):
        alike = catalogue.similarities(
            product.properties, *terms, has_posts=has_posts[index], is_literal=is_literal
        )
        alike[index] = 0
        # Only a product with cells has anything to lend. The paper lends from a product to those like it.
        columns.append(np.sort(most_similar(alike if is_literal else alike * has_posts, SIMILAR_KEPT)))
        values.append(alike[columns[-1]])
    parts = np.concatenate(values), np.concatenate(columns), np.cumsum([len(part) for part in columns])
    return sparse.csr_array(parts, (len(products), len(products)))


def alike_by_properties(products: list[Product]) -> sparse.csr_array:
    """Each product's most similar, where no text is known."""
    wordless = [(np.empty(0, np.uint32), np.empty(0))] * len(products)
    catalogue = make_catalogue(products, wordless)
    return similar_products(catalogue, products, wordless, np.ones(len(products), bool), is_literal=True)


def nearness(facts: Facts, vectors: Tfidf, subjects: Subjects, excluded: pd.DataFrame) -> sparse.csr_array:
    """Products by bloggers: how near their posts come to a product's words, whether or not they name it."""
    telling = largest_in_rows(subjects.profiles, TERMS_FOR_NEARNESS).T
    near = sparse.vstack(
        [
            largest_products(block, telling, PRODUCTS_NEAR_A_POST, LEAST_NEARNESS)
            for _, block in in_blocks(vectors)
        ]
    ).tocoo()
    shape = len(facts.products), len(facts.bloggers)
    barred = excluded["post"] * shape[0] + excluded["product"]
    near.data[np.isin(near.row.astype(np.int64) * shape[0] + near.col, barred)] = LEAST_NEARNESS
    bloggers = facts.posts["blogger"].to_numpy()[near.row]
    # Squares, so that one near post outweighs many distant ones.
    return sparse.csr_array(
        ((near.data.astype(float) - LEAST_NEARNESS) ** 2, (near.col, bloggers)), shape
    ).sqrt()


def _profile(
    facts: Facts, product: Product, vectors: Tfidf, posts: np.ndarray, background: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The terms that its posts use more than others do, or else those of its name and description."""
    if not len(posts):
        return described_terms(product)
    bloggers = facts.posts["blogger"].to_numpy()[posts]
    weights = 1 / np.bincount(bloggers)[bloggers]
    # Where most posts are on this product, the background is the product itself.
    others = 1 - len(posts) / facts.posts["is_read"].sum()
    excess = weighted_sum(vectors[posts], weights / weights.sum()) - others * background
    columns = np.sort(most_similar(excess, TERMS_KEPT))
    return facts.terms.ids[columns], unit(excess[columns])
