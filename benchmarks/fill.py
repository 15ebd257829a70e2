"""The fill and every top 10, on a made-up matrix. No library does the same job, so there is no peer."""

import tracemalloc
from collections.abc import Callable
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
from scipy import sparse

from benchmarks.timing.measuring import Measurement, best_seconds
from scoring.influencers.matrix.fill import Fill, top_lists
from scoring.influencers.matrix.fitting import fit_paper_fill, fit_residual_fill
from scoring.influencers.posts.catalogue import alike_by_properties
from scoring.influencers.product import Product

BLOGGERS, PRODUCTS, POSTS_EACH, PROPERTIES, TOP = 50_000, 5_000, 8, 20, 10
# The bloggers whose posts are close to a product that they have not written on.
NEAR_SHARE = 0.004


def made_up() -> tuple[pd.DataFrame, list[Product]]:
    random = np.random.default_rng(0)
    bloggers = np.repeat(np.arange(BLOGGERS), POSTS_EACH)
    scores = random.normal(0.5, 0.1, BLOGGERS)[bloggers] + random.normal(0, 0.05, len(bloggers))
    posts = {"product": random.integers(PRODUCTS, size=len(bloggers)), "blogger": bloggers}
    grouped = pd.DataFrame(posts | {"score": scores.clip(0, 1)}).groupby(list(posts))["score"]
    cells = grouped.agg(pcr_score="mean", post_count="size", variance="var").reset_index()
    sheet = pd.DataFrame(random.random((PRODUCTS, PROPERTIES)) < 0.25, dtype=float).rename(columns=str)
    products = [Product(str(key), str(key), properties=row) for key, row in sheet.to_dict("index").items()]
    return cells.assign(evidence=cells["post_count"].astype(float), relevance=1.0), products


def measure(corpus: Path) -> list[Measurement]:
    cells, products = made_up()
    near = sparse.random_array((PRODUCTS, BLOGGERS), density=NEAR_SHARE, format="csr", rng=0)
    active = np.ones(BLOGGERS)
    fits: dict[str, tuple[Callable[..., Fill], int]] = {
        "default": (partial(fit_residual_fill, near=near, activity=active), 3),
        "paper": (partial(fit_paper_fill, blogger_count=BLOGGERS), 1),
    }
    measurements = []
    for name, (fit, repeats) in fits.items():

        def work(fit: Callable[..., Fill] = fit) -> list[np.ndarray]:
            lists = top_lists(fit(cells, alike_by_properties(products)), PRODUCTS, active > 0, TOP)
            return [column.bloggers[rows] for column, rows in lists]

        seconds, peak_mb = best_seconds(work, repeats), _peak_mb(work) if name == "default" else None
        measurements.append(
            Measurement(
                f"{name} fill and every top 10: {BLOGGERS:,} bloggers, {PRODUCTS:,} products",
                seconds,
                peak_mb=peak_mb,
                note="With finding similar products. The peak is the fill's own." if peak_mb else "",
            )
        )
    return measurements


def _peak_mb(work: Callable[[], object]) -> float:
    tracemalloc.start()
    work()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak / 1e6
