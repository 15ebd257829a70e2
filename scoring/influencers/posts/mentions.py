"""The paper's rule for which posts are on a product: its search hits, and those that have its name."""

from collections.abc import Iterable

import numpy as np
import pandas as pd

from scoring.influencers.facts import Counts, Facts
from scoring.influencers.posts.vectors import unpack_counts
from scoring.influencers.product import Product
from scoring.text.phrases import PhraseCounter, phrase_key, spellings


def name_keys(products: Iterable[Product]) -> list[str]:
    """Each product's names and excluded words, as they are counted."""
    words = (word for product in products for word in (*product.names, *product.excluded_words))
    return sorted(set(map(phrase_key, words)) - {""})


def mentions_by_name(facts: Facts) -> pd.DataFrame:
    """In order of product and post. A post that another product's search found does not join by name."""
    assert facts.names is not None
    keys = name_keys(facts.products)
    counter = PhraseCounter(keys)
    packed_titles = [counter.count(*spellings(title)) if title else b"" for title in facts.posts["title"]]
    titles, bodies = _posts_with(unpack_counts([packed_titles]), keys), _posts_with(facts.names, keys)

    def pairs(fields: list[dict[str, np.ndarray]], words: list[tuple[str, ...]]) -> np.ndarray:
        """As one number each, which rises with the product and then the post."""
        found = [
            product * len(facts.posts) + field[key].astype(np.int64)
            for product, own in enumerate(words)
            for key in filter(None, map(phrase_key, own))
            for field in fields
        ]
        return np.concatenate([np.empty(0, np.int64), *found])

    names = [product.names for product in facts.products]
    hits = (facts.hits["product"] * len(facts.posts) + facts.hits["post"]).to_numpy()
    found = np.union1d(hits, pairs([titles, bodies], names))
    found = found[(facts.posts["is_read"] & facts.posts["is_live"]).to_numpy()[found % len(facts.posts)]]
    products, posts = np.divmod(found, len(facts.posts))
    is_hit = np.isin(found, hits)
    is_excluded = np.isin(found, pairs([titles, bodies], [one.excluded_words for one in facts.products]))
    return pd.DataFrame(
        {
            "post": posts,
            "product": products,
            "is_hit": is_hit,
            "is_excluded": is_excluded,
            "in_title": np.isin(found, pairs([titles], names)),
            "relevance": ((is_hit | ~np.isin(posts, facts.hits["post"])) & ~is_excluded).astype(float),
        }
    )


def _posts_with(counts: Counts, keys: list[str]) -> dict[str, np.ndarray]:
    by_key = counts.of_phrases(keys)
    return dict(zip(keys, np.split(by_key.indices, by_key.indptr[1:-1]), strict=False))
