"""The fill and every top 10, on a made-up matrix, beside implicit's search for similar bloggers."""

import tracemalloc
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.measuring import Measurement, best_seconds
from scoring.influencers.matrix.fill import PAPER_NEIGHBOURS, Fill, top_lists
from scoring.influencers.matrix.fitting import fit_paper_fill, fit_residual_fill, lent_by_products
from scoring.influencers.posts.catalogue import alike_by_properties
from scoring.influencers.product import Product

BLOGGERS, PRODUCTS, POSTS_EACH, PROPERTIES, TOP = 50_000, 5_000, 8, 20, 10
MOST_MB = 2_000


def made_up() -> tuple[pd.DataFrame, list[Product]]:
    random = np.random.default_rng(0)
    bloggers = np.repeat(np.arange(BLOGGERS), POSTS_EACH)
    scores = random.normal(0.5, 0.1, BLOGGERS)[bloggers] + random.normal(0, 0.05, len(bloggers))
    posts = {"product": random.integers(PRODUCTS, size=len(bloggers)), "blogger": bloggers}
    grouped = pd.DataFrame(posts | {"score": scores.clip(0, 1)}).groupby(list(posts))["score"]
    cells = grouped.agg(pcr_score="mean", post_count="size", variance="var").reset_index()
    sheet = pd.DataFrame(random.random((PRODUCTS, PROPERTIES)) < 0.25, dtype=float).rename(columns=str)
    products = [Product(str(key), str(key), properties=row) for key, row in sheet.to_dict("index").items()]
    return cells.assign(evidence=cells["post_count"].astype(float)), products


def measure(corpus: Path) -> list[Measurement]:
    from implicit.nearest_neighbours import all_pairs_knn, normalize

    cells, products = made_up()
    filled = sparse.csr_matrix(lent_by_products(cells, alike_by_properties(products), BLOGGERS))
    with warnings.catch_warnings(action="ignore"):
        profiles = normalize(filled.T).T.tocsr()
        peer = best_seconds(lambda: all_pairs_knn(profiles, PAPER_NEIGHBOURS + 1, show_progress=False), 1)

    no_words, active = sparse.csr_array((PRODUCTS, BLOGGERS)), np.ones(BLOGGERS)
    fits: dict[str, tuple[Callable[..., Fill], float, int]] = {
        "default": (partial(fit_residual_fill, near=no_words, activity=active), 0.5, 3),
        "paper": (partial(fit_paper_fill, blogger_count=BLOGGERS), 2, 1),
    }
    measurements = []
    for name, (fit, allowed, repeats) in fits.items():

        def work(fit: Callable[..., Fill] = fit) -> list[np.ndarray]:
            lists = top_lists(fit(cells, alike_by_properties(products)), PRODUCTS, active > 0, TOP)
            return [column.bloggers[rows] for column, rows in lists]

        seconds, peak_mb = best_seconds(work, repeats), _peak_mb(work) if name == "default" else None
        measurements.append(
            Measurement(
                f"{name} fill and every top 10: {BLOGGERS:,} bloggers, {PRODUCTS:,} products",
                seconds,
                "implicit's neighbour search alone",
                peer,
                "twice as fast; 2 GB" if name == "default" else "within twice its time",
                seconds <= allowed * peer and (peak_mb or 0) <= MOST_MB,
                peak_mb,
                "Includes finding similar products. The peak is what the fill allocates." if peak_mb else "",
            )
        )
    return measurements


def _peak_mb(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
