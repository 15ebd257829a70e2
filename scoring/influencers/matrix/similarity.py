"""Which products are alike. NumPy only, since `rank` uses it for a product added since the last run."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from scoring.influencers.arithmetic import gather, highest, ratio
from scoring.influencers.product import Product

# A name or description has few words, so even a small cosine with a product's posts says much.
HALF_ALIKE = 0.06
NAME_WEIGHT = 2
SIMILAR_KEPT = 10
# What properties count for beside words, where both products have some.
PROPERTIES_SHARE, PROPERTIES_SHARE_WITHOUT_POSTS = 0.5, 0.75


@dataclass(frozen=True)
class Catalogue:
    """Each product's properties and most telling terms. Rows of both have length one, or are empty."""

    property_names: np.ndarray
    properties: np.ndarray
    terms: np.ndarray
    """Ascending. The products that have term `i` are rows `term_starts[i] : term_starts[i + 1]` below."""
    term_starts: np.ndarray
    term_products: np.ndarray
    term_weights: np.ndarray

    @cached_property
    def _is_described(self) -> np.ndarray:
        return np.count_nonzero(self.properties, axis=1) > 0

    def terms_of(self, product: int) -> tuple[np.ndarray, np.ndarray]:
        rows = np.flatnonzero(self.term_products == product)
        return self.terms[np.searchsorted(self.term_starts, rows, side="right") - 1], self.term_weights[rows]

    def similarities(
        self,
        properties: dict[str, float],
        terms: np.ndarray,
        weights: np.ndarray,
        *,
        has_posts: bool,
        is_literal: bool,
    ) -> np.ndarray:
        """One product's similarity to each, from 0 to 1. The paper uses text only for want of properties."""
        places = np.searchsorted(self.terms, terms)
        own = np.flatnonzero(places < np.searchsorted(self.terms, terms, side="right"))
        rows, sizes = gather(self.term_starts, places[own])
        shared = self.term_weights[rows] * weights[own].repeat(sizes)
        by_text = np.bincount(self.term_products[rows], shared, len(self.properties))
        if not has_posts:
            by_text = by_text / (by_text + HALF_ALIKE)
        vector = property_vector(properties, self.property_names.tolist())
        by_properties = self.properties @ vector
        is_described = self._is_described & vector.any()
        share = 1 if is_literal else PROPERTIES_SHARE if has_posts else PROPERTIES_SHARE_WITHOUT_POSTS
        mixed = share * by_properties + (1 - share) * by_text
        return np.where(is_described, mixed, by_text).clip(0, 1).round(6)


def property_vector(properties: dict[str, float], names: list[str]) -> np.ndarray:
    vector = np.array([properties.get(name) or 0 for name in names], float)
    return ratio(vector, np.sqrt((vector**2).sum()), 0)


def described_terms(product: Product) -> tuple[np.ndarray, np.ndarray]:
    """The terms and weights of a product that no post is about."""
    terms = np.unique(np.array([*product.name_terms, *product.description_terms], np.uint32))
    weights = np.where(np.isin(terms, product.name_terms), NAME_WEIGHT, 1)
    return terms, ratio(weights, np.sqrt((weights**2).sum()), 0)


def lenders_for(
    product: Product, catalogue: Catalogue, has_cells: np.ndarray, is_literal: bool
) -> tuple[np.ndarray, np.ndarray]:
    """The products with cells that are most like one that the catalogue does not have, and how alike."""
    terms = described_terms(product)
    alike = catalogue.similarities(product.properties, *terms, has_posts=False, is_literal=is_literal)
    lenders = most_similar(alike * has_cells, SIMILAR_KEPT)
    return lenders, alike[lenders]


def most_similar(similarities: np.ndarray, count: int) -> np.ndarray:
    """The positions of the highest positive values, highest first. Of equal ones, the first stay."""
    alike = np.flatnonzero(similarities > 0)
    return alike[highest(similarities[alike], count, ties=alike)]
