"""The recommender on Amazon Beauty, and the rule miner on real baskets."""

import time
from pathlib import Path

import numpy as np
from scipy import sparse

from research.models.corpus import read_table
from scoring.consumers.matrices import from_pairs
from scoring.consumers.preference.tag_ranking import Tagging
from scoring.consumers.recommendations.apriori import baskets_of, mine_rules
from scoring.consumers.recommendations.history import History
from scoring.consumers.recommendations.metrics import Trial
from scoring.consumers.recommendations.recommender import fit_ranker
from scoring.consumers.recommendations.trials import list_trials
from scoring.consumers.settings import ConsumerSettings


def beauty_history(corpus: Path) -> History:
    """A product's categories are listed in no order, so its own is taken to be the rarest of them."""
    folder = "consumer/amazon_beauty_brands"
    rows = read_table(corpus, f"{folder}/interactions.csv.gz", "user", "position", "product", "brand")
    products = read_table(corpus, f"{folder}/products.csv.gz", "product", "categories").set_index("product")
    listed = products["categories"].str.split("|").explode()
    rarest = (
        listed.iloc[np.argsort(listed.map(listed.value_counts()).to_numpy(), kind="stable")]
        .groupby(level=0)
        .first()
    )
    return History.of(
        rows.assign(
            step=rows["position"].astype(int),
            brand=rows["brand"].where(rows["brand"] != ""),
            category=rows["product"].map(rarest),
            row=np.arange(len(rows)),
        )
    )


def beauty_trials(corpus: Path) -> list[Trial]:
    """The set has no text, so the category that a user bought from a brand is their tag for it."""
    history, settings = beauty_history(corpus), ConsumerSettings()
    events = history.events[history.events["category"] >= 0]
    tags = from_pairs(events["row"], events["category"], 1, (len(history.events), history.size("category")))
    tagging = Tagging(tags, sparse.csr_array(tags.shape, dtype=np.float32))
    trials = list_trials(history, "brand", settings, tagging.brand_signals, most_users=None)
    trials += list_trials(history, "product", settings, most_users=None)
    ranker, users = fit_ranker(history, "product", settings), np.arange(history.size("user"))
    start = time.perf_counter()
    ranker.top(users)
    milliseconds = round(1000 * (time.perf_counter() - start) / len(users), 4)
    trials.append(Trial("next product", "blend", "milliseconds a list", milliseconds, len(users)))
    return [trial._replace(task=f"{trial.task}, Amazon Beauty") for trial in trials]


def corpus_baskets(corpus: Path, name: str) -> tuple[sparse.csr_array, np.ndarray]:
    rows = read_table(corpus, f"consumer/{name}/baskets.csv.gz", "basket", "item")
    return baskets_of(rows["basket"], rows["item"])


def grocery_trials(corpus: Path) -> list[Trial]:
    baskets = corpus_baskets(corpus, "groceries")[0]
    count = len(mine_rules(baskets, 0.001, 0.5))
    return [Trial("groceries at support 0.001, confidence 0.5", "Apriori", "rules", count, baskets.shape[0])]
