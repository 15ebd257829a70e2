"""Reading 100,000 reviews for topics, a night that adds 100, and the pages over them all."""

import tempfile
from dataclasses import replace
from functools import partial
from itertools import cycle, islice
from pathlib import Path

import sqlalchemy as sa

from benchmarks.timing.commands import ipsomun
from benchmarks.timing.measuring import Measurement, best_seconds
from crawlers.records.shop import Review
from ipsomun.collecting.imports import import_files
from ipsomun.market.brands.ours import mark_ours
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
        first = _command(f"`market topics` on {REVIEWS:,} unread reviews", workspace)
        store_records(workspace.warehouse, made[REVIEWS:])
        night = _command(f"then {NEW_REVIEWS} more", workspace)
        mark_ours(workspace, PRODUCT, made[0].brand, True)
        browser, pages = Browser(workspace, language="ko"), []
        for path, query in PAGES.items():
            visit = partial(browser.get, f"/market/topics{path}", product=PRODUCT, **query)
            seconds = best_seconds(visit, repeats=5)
            pages.append(Measurement(f"/market/topics{path}", seconds, target="200 ms", is_met=seconds < 0.2))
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


def _command(work: str, workspace: Workspace) -> Measurement:
    cost = ipsomun(workspace.home, "market", "topics", PRODUCT)
    return Measurement(work, cost.seconds, peak_mb=cost.peak_mb, note=f"CPU {cost.cpu_seconds:.3g} s")
