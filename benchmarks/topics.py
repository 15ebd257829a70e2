"""Reading 100,000 reviews for topics, a night that adds 100, and the pages over them all."""

import resource
import tempfile
import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import sqlalchemy as sa

from benchmarks.timing.measuring import Measurement
from crawlers.records.shop import Review
from ipsomun.collecting.imports import import_files
from ipsomun.market.brands.ours import mark_ours
from ipsomun.market.topics.refresh import refresh_topics
from ipsomun.products.watch_list import add_product
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.tables.shop import reviews
from ipsomun.workspace import Workspace
from tests.web.hosting import Browser

REVIEWS, NEW_REVIEWS = 100_000, 100
PRODUCT = "선크림"
PAGES = {
    "": {},
    "/topic": {"topic": "irritation"},
    "/texts": {"topic": "texture", "polarity": "positive"},
    "/listings": {},
}


def measure(corpus: Path) -> list[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        made = _reviews(corpus, Path(folder) / "source")
        workspace = Workspace.open(Path(folder) / "home")
        add_product(workspace, PRODUCT, is_it=False)
        store_records(workspace.warehouse, made[:REVIEWS])
        first = _timed(f"topics of {REVIEWS:,} reviews, read and stored", partial(refresh_topics, workspace))
        store_records(workspace.warehouse, made[REVIEWS:])
        night = _timed(f"then {NEW_REVIEWS} more", partial(refresh_topics, workspace))
        mark_ours(workspace, PRODUCT, made[0].brand, True)
        browser, pages = Browser(workspace, language="ko"), []
        for path, query in PAGES.items():
            visit = partial(browser.get, f"/market/topics{path}", product=PRODUCT, **query)
            page = min(
                (_timed(f"/market/topics{path}", visit) for _ in range(5)), key=lambda row: row.seconds
            )
            pages.append(replace(page, target="200 ms", is_met=page.seconds < 0.2))
    return [replace(first, target="60 s on two cores", is_met=first.seconds < 60), night, *pages]


def _reviews(corpus: Path, home: Path) -> list[Review]:
    """The sunscreens' reviews, over and over. A number at the end makes each a new text."""
    source = Workspace.open(home)
    list(import_files(source, "reviews", sorted((corpus / "files/reviews/oliveyoung_sunscreen").iterdir())))
    names = "product", "brand", "rating", "text", "written_at", "is_sponsored", "reviewer_traits"
    rows = source.warehouse.rows(sa.select(*reviews.c[names]))
    return [
        Review(
            shop="shop",
            review_id=str(number),
            **row | {"text": f"{row['text']} {number}", "product": f"{PRODUCT} {row['product']}"},
        )
        for number, row in enumerate(islice(cycle(rows), REVIEWS + NEW_REVIEWS))
    ]


def _timed(work: str, step: Callable[[], object]) -> Measurement:
    """The note gives the CPU time, and how much of it was in the processes that share the reading."""
    start, own, shared = time.perf_counter(), time.process_time(), _workers_seconds()
    step()
    own, shared = time.process_time() - own, _workers_seconds() - shared
    note = f"CPU {own + shared:.3g} s" + (f", {shared:.3g} s of it in workers" if shared else "")
    return Measurement(work, time.perf_counter() - start, note=note)


def _workers_seconds() -> float:
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
