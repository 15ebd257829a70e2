"""The corpus's Korean sentiment data, divided once into training, validation and test texts."""

from dataclasses import dataclass
from functools import cache
from pathlib import Path

import numpy as np

from research.models.corpus import read_table, text_key
from scoring.classifiers.recipe import Examples

FILMS, SHOPPING = "film reviews (official NSMC test)", "shopping reviews"


@dataclass(frozen=True)
class Split:
    train: Examples
    validation: Examples
    test: Examples


@cache
def review_splits(corpus: Path) -> dict[str, Split]:
    films, film_keys = _reviews(corpus, "nsmc_train", "document")
    film_test, film_test_keys = _reviews(corpus, "nsmc_test", "document")
    shopping, shopping_keys = _reviews(corpus, "shopping", "text")
    is_shopping_test = shopping_keys % 100 < 15
    test_keys = np.concatenate([film_test_keys, shopping_keys[is_shopping_test]])

    def split(examples: Examples, keys: np.ndarray, validation_percent: int, test: Examples) -> Split:
        is_free, is_validation = ~np.isin(keys, test_keys), keys % 100 >= 100 - validation_percent
        return Split(examples.where(is_free & ~is_validation), examples.where(is_free & is_validation), test)

    return {
        FILMS: split(films, film_keys, 3, film_test),
        SHOPPING: split(shopping, shopping_keys, 8, shopping.where(is_shopping_test)),
    }


def cosmetics_reviews(corpus: Path) -> Examples:
    """Olive Young reviews of one, two and five stars, in a fixed random order."""
    table = read_table(corpus, "files/reviews/oliveyoung_sunscreen/reviews.parquet", "review_text", "rating")
    table = table.assign(key=table.review_text.map(text_key), stars=table.rating.astype(float))
    table = table[table.stars.isin([1, 2, 5])].drop_duplicates("key").sort_values("key")
    return Examples(table.review_text.tolist(), (table.stars == 5).to_numpy())


def polar_words(corpus: Path) -> Examples:
    """The KNU lexicon's entries, which cover feelings that reviews seldom name."""
    lexicon = read_table(corpus, "labelled/knu_lexicon.csv.gz", "word", "polarity")
    lexicon = lexicon[lexicon.polarity.isin(["-2", "-1", "1", "2"])]
    return Examples(lexicon.word.tolist(), lexicon.polarity.astype(int).to_numpy() > 0)


def _reviews(corpus: Path, name: str, column: str) -> tuple[Examples, np.ndarray]:
    table = read_table(corpus, f"labelled/{name}.csv.gz", column, "label")
    texts = table[column].tolist()
    return Examples(texts, (table.label == "1").to_numpy()), np.array([text_key(text) for text in texts])
