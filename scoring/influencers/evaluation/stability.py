"""How much of each top 10 changes when a random tenth of the posts is lost."""

from dataclasses import replace

import numpy as np

from scoring.influencers.evaluation.figures import FEWEST_CASES, SEED, Figure, figure, ratio_of_sums
from scoring.influencers.matrix.fill import top_lists
from scoring.influencers.pipeline import Ranking
from scoring.influencers.settings import TOP
from scoring.notes import Note

DROPPED_SHARE = 0.1
DRAWS, FEWEST_LISTS = 3, 20


def top_tens(ranking: Ranking) -> list[set[int]]:
    lists = top_lists(ranking.fill, len(ranking.facts.products), ranking.is_eligible, TOP)
    return [set(column.bloggers[rows].tolist()) for column, rows in lists]


def churn(ranking: Ranking, products: np.ndarray) -> np.ndarray:
    """Draws by `products`: the share of the top 10 that is gone."""
    facts, before, random = ranking.facts, top_tens(ranking), np.random.default_rng(SEED)
    lost = []
    for _ in range(max(DRAWS, FEWEST_LISTS // max(len(products), 1))):
        fewer = replace(ranking, facts=facts.with_posts(random.random(len(facts.posts)) >= DROPPED_SHARE))
        after = top_tens(fewer)
        lost.append([len(before[one] - after[one]) / max(len(before[one]), 1) for one in products])
    return np.array(lost)


def churn_figures(ranking: Ranking) -> list[Figure]:
    """Over the products that were searched for, or all where none was."""
    test, facts = Note("ranking.evaluation.churn"), ranking.facts
    if len(facts.bloggers) <= TOP or not facts.products:
        return [figure(test, "improved", "churn", np.mean, [])]
    paper = replace(ranking, settings=ranking.settings.model_copy(update={"method": "paper"}))
    products = facts.hits["product"].unique() if len(facts.hits) else np.arange(len(facts.products))
    # The cases are products where there are enough of them, and else draws.
    axis = 0 if len(products) >= FEWEST_CASES else 1
    lost = {one.settings.method: churn(one, products).mean(axis=axis) for one in (ranking, paper)}
    return [
        *(figure(test, method, "churn", np.mean, shares) for method, shares in lost.items()),
        figure(test, "over_paper", "churn_ratio", ratio_of_sums, *lost.values()),
    ]
