"""Hiding one cell of each blogger: is its score predicted, and is its product guessed?"""

from dataclasses import replace

import numpy as np
import pandas as pd
from scipy import sparse

from scoring.influencers.arithmetic import INTERVAL_WIDTH, group_means
from scoring.influencers.evaluation.figures import SEED, Figure, figure, ratio_of_sums, root_mean
from scoring.influencers.matrix.column import BASELINE, Target
from scoring.influencers.matrix.fill import Fill
from scoring.influencers.matrix.fitting import fit_paper_fill
from scoring.influencers.pipeline import Ranking
from scoring.notes import Note

GUESSES = 5
OFFSET_DAMPINGS = (0.1, 0.3, 1, 3)


def hide_one_each(cells: pd.DataFrame, seed: int = SEED) -> pd.DataFrame:
    """A random cell of each blogger who has two or more."""
    shuffled = cells.iloc[np.random.default_rng(seed).permutation(len(cells))]
    return shuffled[shuffled.duplicated("blogger")].drop_duplicates("blogger").sort_values("blogger")


def without_cells(ranking: Ranking, hidden: pd.DataFrame) -> Ranking:
    """Every post that a search for the product found or that names it goes, from every table."""
    facts = ranking.facts
    posts = ranking.mentions.assign(blogger=facts.posts["blogger"].to_numpy()[ranking.mentions["post"]])
    posts = posts[posts["is_hit"] | (posts["relevance"] >= ranking.settings.least_relevance)]
    gone = posts.merge(hidden[["product", "blogger"]])["post"]
    return replace(ranking, facts=facts.with_posts(~np.isin(np.arange(len(facts.posts)), gone)))


def predictions(fill: Fill, product_count: int, bloggers: np.ndarray) -> dict[str, np.ndarray]:
    """Each is `bloggers` by products."""
    found: dict[str, list[np.ndarray]] = {name: [] for name in ("expected", "score", "basis", "spread")}
    for product in range(product_count):
        column = fill.column(Target(product), bloggers)
        rows = column.rows_of(bloggers)
        for name, columns in found.items():
            columns.append(getattr(column, name)[rows])
    return {name: np.column_stack(columns) for name, columns in found.items()}


def own_matrix_figures(ranking: Ranking) -> list[Figure]:
    test, hidden = Note("ranking.evaluation.own_matrix"), hide_one_each(ranking.observed)
    if hidden.empty:
        return [figure(test, "improved", "rmse", root_mean, [])]
    rest = without_cells(ranking, hidden)
    guessed = predictions(rest.fill, len(ranking.facts.products), hidden["blogger"].to_numpy())
    figures = error_figures(
        test, hidden, rest.observed, guessed, rest.subjects.similar, len(rest.facts.bloggers)
    )
    return figures + _recall_figures(hidden, rest.observed, guessed)


def error_figures(
    test: Note,
    hidden: pd.DataFrame,
    rest: pd.DataFrame,
    guessed: dict[str, np.ndarray],
    similar: sparse.csr_array,
    bloggers: int,
) -> list[Figure]:
    at, truth = (np.arange(len(hidden)), hidden["product"].to_numpy()), hidden["pcr_score"].to_numpy()
    by_paper = predictions(
        fit_paper_fill(rest, similar, bloggers), similar.shape[0], hidden["blogger"].to_numpy()
    )
    is_answered, mean = by_paper["basis"][at] != BASELINE, rest["pcr_score"].mean()
    offsets = [(_offsets(rest, hidden, similar.shape[0], bloggers, k) - truth) ** 2 for k in OFFSET_DAMPINGS]
    errors = {
        "improved": (guessed["expected"][at] - truth) ** 2,
        "paper_fill": (np.where(is_answered, by_paper["expected"][at], mean) - truth) ** 2,
        # The baseline gets whichever damping suits the hidden cells best.
        "offsets": min(offsets, key=np.mean),
        "mean": (mean - truth) ** 2,
    }
    is_covered = np.sqrt(errors["improved"]) <= INTERVAL_WIDTH * guessed["spread"][at]
    return [
        figure(test, "improved", "answered", np.mean, np.isfinite(errors["improved"])),
        figure(test, "paper_fill", "answered", np.mean, is_answered),
        *(figure(test, model, "rmse", root_mean, squares) for model, squares in errors.items()),
        *(
            figure(test, f"over_{model}", "error_ratio", ratio_of_sums, errors["improved"], errors[model])
            for model in ("paper_fill", "offsets")
        ),
        figure(test, "improved", "coverage", np.mean, is_covered),
    ]


def _offsets(
    cells: pd.DataFrame, hidden: pd.DataFrame, products: int, bloggers: int, damping: float
) -> np.ndarray:
    product, blogger = cells["product"].to_numpy(), cells["blogger"].to_numpy()
    apart, by_product = cells["pcr_score"].to_numpy() - cells["pcr_score"].mean(), np.zeros(products)
    for _ in range(10):
        by_blogger = group_means(apart - by_product[product], blogger, bloggers, damping)
        by_product = group_means(apart - by_blogger[blogger], product, products, 5)
    return cells["pcr_score"].mean() + by_blogger[hidden["blogger"]] + by_product[hidden["product"]]


def _recall_figures(hidden: pd.DataFrame, rest: pd.DataFrame, guessed: dict[str, np.ndarray]) -> list[Figure]:
    """Products that are still observed for the blogger are not guessed."""
    test, measure = Note("ranking.evaluation.other_product"), "recall"
    rows = pd.Index(hidden["blogger"]).get_indexer(rest["blogger"])
    popularity = np.bincount(rest["product"], minlength=guessed["score"].shape[1]) * np.ones_like(
        guessed["score"]
    )
    orders = {"improved": guessed["score"].copy(), "popular": popularity}
    found = {}
    for model, values in orders.items():
        values[rows[rows >= 0], rest["product"][rows >= 0]] = -1
        guesses = np.argsort(-values, axis=1, kind="stable")[:, :GUESSES]
        found[model] = (guesses == hidden["product"].to_numpy()[:, None]).any(axis=1)
    return [
        *(figure(test, model, measure, np.mean, hits) for model, hits in found.items()),
        figure(test, "over_popular", "recall_ratio", ratio_of_sums, *found.values()),
    ]
