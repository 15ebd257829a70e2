"""How fast the pages answer: routing, guards, queries and rendering, without Airflow's own sign-in."""

import gc
import math
import tempfile
import time
from collections.abc import Callable
from itertools import cycle, islice
from pathlib import Path
from typing import Any

import sqlalchemy as sa

from benchmarks.inputs.blog_corpus import original
from benchmarks.inputs.positions import add_positions
from benchmarks.timing.commands import ipsomun
from benchmarks.timing.measuring import Measurement
from ipsomun.campaigns.books.members import freeze
from ipsomun.campaigns.briefs import create_campaign, list_campaigns
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.vetting import vet_applicants
from ipsomun.campaigns.progress import member_rows
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.consumers.results import brand_rows, user_rows
from ipsomun.products.watch_list import list_products
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.workspace import Workspace
from tests.web.hosting import Browser

REQUESTS = 20
APPLICANTS = 1_000
TARGET_SECONDS = 0.2
Queries = list[dict[str, Any]]


def measure(corpus: Path) -> list[Measurement]:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        original(corpus).import_and_run(home)
        fill_every_page(home, corpus)
        return measure_pages(home)


def fill_every_page(home: Path, corpus: Path) -> None:
    """Adds reviews, campaigns and search positions to a workspace of ranked posts."""
    ipsomun(home, "import", "reviews", *sorted((corpus / "files/reviews/oliveyoung_matrix").iterdir()))
    ipsomun(home, "consumers", "refresh")
    _add_campaigns(home)
    add_positions(home, "frozen")


def _add_campaigns(home: Path) -> None:
    """One open and one frozen campaign for the largest product, each with its bloggers as applicants."""
    workspace, sheet = Workspace.open(home), home / "applicants.csv"
    product = max(list_products(workspace), key=lambda row: row["post_count"])["name"]
    bloggers = [row["blog_id"] for row in ranking_rows(workspace, product, top=APPLICANTS)]
    sheet.write_text(
        "\n".join(["blog,fee", *(f"{each},{at * 7 % 16 * 10_000}" for at, each in enumerate(bloggers))])
    )
    for name in ("open", "frozen"):
        create_campaign(workspace, name, product=product, budget=2_000_000, places=20, product_cost=30_000)
        load_applicants(workspace, name, sheet)
        vet_applicants(workspace, name, crawl=False)
    freeze(workspace, "frozen")
    hired = [row["blog_id"] for row in member_rows(workspace, "frozen") if row["role"] == "hired"]
    sales = (f"{each},{at * 20},{at % 7},{at % 7 * 30_000}" for at, each in enumerate(hired, 1))
    sheet.write_text("\n".join(["blog_id,clicks,orders,revenue", *sales]))
    import_sales(workspace, "frozen", [sheet])


def measure_pages(home: Path, clock: Callable[[], float] = time.perf_counter) -> list[Measurement]:
    """One row for the slowest page, and one for the word report. It only reads, so a run may be going on."""
    workspace = Workspace.open(home)
    browser, pages = Browser(workspace, language="ko"), _pages(workspace)
    gc.freeze()  # As the plugin does.

    def seconds(path: str, query: dict[str, Any]) -> float:
        start = clock()
        browser.get(path, **query)
        return clock() - start

    p95 = {}
    for name, queries in pages.items():
        path = name.split()[0]
        seconds(path, queries[0])  # A server imports and compiles once.
        times = sorted(seconds(path, query) for query in islice(cycle(queries), REQUESTS))
        p95[name] = times[math.ceil(0.95 * REQUESTS) - 1]
    slowest, target = max(p95.values()), f"{TARGET_SECONDS * 1000:.0f} ms"
    each = ", ".join(f"{name} {p95[name] * 1000:.0f}" for name in sorted(p95, key=lambda name: -p95[name]))
    first, again = (seconds("/words/report", pages["/words"][0]) for _ in range(2))
    return [
        Measurement(
            "slowest page, p95", slowest, target=target, is_met=slowest <= TARGET_SECONDS, note=f"ms: {each}"
        ),
        Measurement(
            "word report inside its page, first view after a run",
            first,
            target=target,
            is_met=first <= TARGET_SECONDS,
            note=f"later views {again * 1000:.0f} ms",
        ),
    ]


def _pages(workspace: Workspace) -> dict[str, Queries]:
    """The largest products, the bloggers with the most posts, and the busiest brands and users."""
    largest = sorted(list_products(workspace), key=lambda row: -row["post_count"])[:REQUESTS]
    products = [{"product": row["name"]} for row in largest]
    most_posts = (
        sa.select(fact_posts.c.blog_id).group_by("blog_id").order_by(sa.func.count().desc(), "blog_id")
    )
    bloggers = [row["blog_id"] for row in workspace.warehouse.rows(most_posts.limit(REQUESTS))]
    campaigns = [{"name": row.name} for row in list_campaigns(workspace)]
    filters = {"min_visitors": 100, "max_visitors": 900, "ineligible": "true", "sort": "-sponsored_share"}
    pages: dict[str, Queries] = {
        "/products": [{}],
        "/product": [{"name": row["name"]} for row in largest],
        "/ranking": products,
        "/ranking filtered": [product | filters for product in products],
        "/ranking.xlsx": products,
        "/compare": [product | {"id": bloggers[:5]} for product in products],
        "/matrix": products,
        "/blogger": [product | {"id": blog_id} for product, blog_id in zip(cycle(products), bloggers)],
        "/market/brands": products,
        "/market/brands/posts": products,
        "/market/waves": products,
        "/market/positions": products,
        "/market/digest": products,
        "/words": products,
        "/health": [{}],
        "/consumers": [{}],
        "/consumers/brand": [{"name": row["brand"]} for row in brand_rows(workspace)[:REQUESTS]],
        "/consumers/users": [{}],
        "/consumers/user": [{"name": row["user"]} for row in user_rows(workspace, top=REQUESTS)],
        "/consumers/rules": [{}, {"level": "brand"}],
        "/consumers/trials": [{}],
        "/campaigns": [{}],
        **{f"/campaign{tab}": campaigns for tab in ("", "/applicants", "/shortlist", "/posts", "/report")},
        "/campaign/member": [
            campaign | {"id": row["blog_id"]}
            for campaign in campaigns
            for row in member_rows(workspace, campaign["name"])
        ],
    }
    return {name: queries for name, queries in pages.items() if queries}
