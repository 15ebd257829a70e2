"""Search at ten times the corpus. The copies' texts are not read, only indexed."""

import gc
import statistics
import sys
import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np
import pandas as pd
import sqlalchemy as sa

from benchmarks import bm25s_peer
from benchmarks.inputs.blog_corpus import original
from benchmarks.inputs.multiplied import last_rows, multiply
from benchmarks.timing.commands import cost_of, ipsomun
from benchmarks.timing.measuring import Measurement, best_seconds
from ipsomun.products.watch_list import add_product
from ipsomun.subjects.search import search
from ipsomun.subjects.upkeep import update_index
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.warehouse.tables.profiles import analysis_profiles
from ipsomun.workspace import Workspace
from tests.web.hosting import Browser

LABELS = Path(__file__).parents[1] / "research/subjects/labels"
SEARCHES = LABELS / "searches.csv"
COPIES = 10
COMMAND_SECONDS, PAGE_SECONDS = 1.0, 0.2
FILTERS = {
    "": {},
    ", paid posts by small blogs since 2021": {"payment": "paid", "max_visitors": 500, "since": "2021-01-01"},
    ", with a brand": {"brand": "다이소"},
}


def measure(corpus: Path) -> list[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        ipsomun(home, "import", "posts", corpus / "blog/wide_posts.csv.gz")
        original(corpus).import_and_run(home)
        return [
            measure_new_products(home),
            measure_indexing(home),
            *measure_beside_peer(home),
            *measure_searches(home),
        ]


def measure_new_products(home: Path) -> Measurement:
    workspace, names = Workspace.open(home), pd.read_csv(LABELS / "products.csv")["text"][::8]
    for name in names:
        add_product(workspace, name)
    seconds = statistics.median(ipsomun(home, "rank", name).seconds for name in names)
    return Measurement("`rank` of a product added since the run, on the corpus", seconds)


def measure_indexing(home: Path) -> Measurement:
    workspace = Workspace.open(home)
    multiply(home, range(1, COPIES), last_rows(home))
    start = time.perf_counter()
    count = update_index(workspace)
    seconds = time.perf_counter() - start
    idle = best_seconds(lambda: update_index(workspace), repeats=1)
    return Measurement(f"indexing {count:,} posts", seconds, note=f"with nothing new: {idle:.1f} s")


def measure_beside_peer(home: Path) -> list[Measurement]:
    workspace, queries = Workspace.open(home), pd.read_csv(SEARCHES)["text"].tolist()[::4]
    with tempfile.TemporaryDirectory() as folder:
        originals = sa.select(fact_posts.c.text_key).where(~fact_posts.c.blog_id.contains("-"))
        read = sa.select(analysis_profiles.c.terms).where(analysis_profiles.c.text_key.in_(originals))
        terms = workspace.warehouse.frame(read)["terms"]
        bm25s_peer.build(terms.tolist(), COPIES, Path(folder))
        peer = bm25s_peer.load(Path(folder))
        warm = [
            statistics.median(best_seconds(partial(find, query)) for query in queries)
            for find in (partial(search, workspace, top=bm25s_peer.TOP), partial(bm25s_peer.best_posts, peer))
        ]
        command = [sys.executable, "-m", bm25s_peer.__name__, folder]
        ours = statistics.median(ipsomun(home, "search", query).seconds for query in queries[::4])
        theirs = statistics.median(cost_of([*command, query]).seconds for query in queries[::4])
    return [
        Measurement(work, own, "bm25s", other, "as fast", own <= other)
        for work, (own, other) in {"a search in a warm process": warm, "as a command": (ours, theirs)}.items()
    ]


def measure_searches(home: Path) -> list[Measurement]:
    queries = pd.read_csv(SEARCHES)["text"].tolist()
    costs = [ipsomun(home, "search", query) for query in queries[::8]]
    seconds, peak = statistics.median(cost.seconds for cost in costs), max(cost.peak_mb for cost in costs)
    rows = [Measurement("`search`", seconds, target="1 s", is_met=seconds <= COMMAND_SECONDS, peak_mb=peak)]
    workspace = Workspace.open(home)
    busiest = sa.select(fact_posts.c.blog_id).group_by("blog_id").order_by(sa.func.count().desc()).limit(200)
    asked = {name: [{"q": query, **filters} for query in queries] for name, filters in FILTERS.items()}
    asked[", like a busy blogger"] = [
        {"id": row["blog_id"]} for row in workspace.warehouse.rows(busiest)[::COPIES]
    ]
    browser = Browser(workspace, language="ko")
    browser.get("/search", q=queries[0])  # A server imports and compiles once.
    gc.freeze()  # As the plugin does.
    for name, requests in asked.items():
        times = [
            best_seconds(lambda each=each: browser.get("/search", **each), repeats=2) for each in requests
        ]
        slow, note = float(np.quantile(times, 0.95)), f"median {np.median(times) * 1000:.0f} ms"
        rows.append(
            Measurement(
                f"search page{name}, p95", slow, target="200 ms", is_met=slow <= PAGE_SECONDS, note=note
            )
        )
    return rows
