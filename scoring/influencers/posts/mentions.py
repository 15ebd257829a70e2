"""Which posts name which products."""

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.facts import Counts, Facts
from scoring.influencers.posts.signals import phrases_of
from scoring.influencers.posts.vectors import unpack_counts
from scoring.influencers.product import Product
from scoring.text.phrases import PhraseCounter, head_key, phrase_key, spellings

# Nobody writes all of a long model name, so there a word that is missing still counts a little.
LONG_NAME_WORDS, MISSING_WORD = 4, 0.2


class Mentions:
    """Counts of the products' phrases in one field of every post."""

    def __init__(self, counts: Counts, keys: list[str]) -> None:
        keys = [*keys, *map(head_key, keys)]
        self._column = {key: column for column, key in enumerate(keys)}
        self._counts: sparse.csc_array = counts.of_phrases(keys)
        self._counts.sort_indices()

    def posts_with(self, phrase: str) -> np.ndarray:
        return self._counts.indices[self._span(phrase_key(phrase))]

    def count(self, phrase: str, posts: np.ndarray, *, as_head: bool = False) -> np.ndarray:
        span = self._span(head_key(phrase_key(phrase)) if as_head else phrase_key(phrase))
        having, counts = np.append(self._counts.indices[span], -1), np.append(self._counts.data[span], 0)
        places = np.searchsorted(having[:-1], posts)
        return np.where(having[places] == posts, counts[places], 0)

    def _span(self, key: str) -> slice:
        column = self._column.get(key)
        return slice(0) if column is None else slice(*self._counts.indptr[column : column + 2])


def find_mentions(facts: Facts) -> pd.DataFrame:
    """Each read post that a search for a product found or that names it, in order of product and post."""
    keys = phrases_of(facts.products, cues=False)
    counter = PhraseCounter(keys)
    packed_titles = [counter.count(*spellings(title)) if title else b"" for title in facts.posts["title"]]
    titles, bodies = Mentions(unpack_counts([packed_titles]), keys), Mentions(facts.phrases, keys)
    hits = facts.hits.groupby("product")["post"].unique()
    is_open = (facts.posts["is_read"] & facts.posts["is_live"]).to_numpy()
    found = [
        _of_product(product, index, hits.get(index, np.empty(0, int)), titles, bodies, is_open)
        for index, product in enumerate(facts.products)
    ]
    nothing = _of_product(Product("", "?"), 0, np.empty(0, int), titles, bodies, is_open)
    return pd.DataFrame({name: np.concatenate([one[name] for one in (nothing, *found)]) for name in nothing})


def _of_product(
    product: Product, index: int, hits: np.ndarray, titles: Mentions, bodies: Mentions, is_open: np.ndarray
) -> dict[str, np.ndarray]:
    naming = [field.posts_with(name) for name in product.names for field in (titles, bodies)]
    posts = np.unique(np.concatenate([hits, *naming]))
    posts = posts[is_open[posts]]

    def named(field: Mentions, *, as_head: bool = False) -> np.ndarray:
        return np.sum([field.count(name, posts, as_head=as_head) for name in product.names], axis=0)

    def worded(field: Mentions) -> np.ndarray:
        """How often all the words of a name or search phrase stand in the field, though apart."""
        apart = []
        for words in product.name_words:
            missing = MISSING_WORD * (len(words) >= LONG_NAME_WORDS)
            counts = np.maximum([field.count(word, posts) for word in words], missing)
            apart.append(counts.prod(axis=0) ** (1 / len(words)))
        return np.max([np.zeros(len(posts)), *apart], axis=0)

    barred = [field.count(word, posts) for word in product.excluded_words for field in (titles, bodies)]
    return {
        "post": posts,
        "product": np.full(len(posts), index),
        "is_hit": np.isin(posts, hits),
        "is_excluded": np.sum([np.zeros(len(posts)), *barred], axis=0) > 0,
        "in_title": named(titles),
        "heads_in_title": named(titles, as_head=True),
        "words_in_title": worded(titles),
        "in_body": named(bodies),
        "heads_in_body": named(bodies, as_head=True),
        "words_in_body": worded(bodies),
    }
