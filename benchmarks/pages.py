"""How fast the pages answer over HTTP, from a real Airflow and behind its sign-in."""

import math
import os
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from typing import Any
from unittest.mock import patch

import httpx
import pandas as pd
import sqlalchemy as sa

from benchmarks.inputs.blog_corpus import original
from benchmarks.inputs.positions import add_positions
from benchmarks.search import SEARCHES
from benchmarks.timing.commands import ipsomun
from benchmarks.timing.measuring import Measurement
from ipsomun.campaigns.books.members import freeze
from ipsomun.campaigns.briefs import create_campaign, list_campaigns
from ipsomun.campaigns.choosing.sheets import load_applicants
from ipsomun.campaigns.choosing.vetting import vet_applicants
from ipsomun.campaigns.progress import member_rows
from ipsomun.campaigns.sales.importing import import_sales
from ipsomun.consumers.results import brand_rows, user_rows
from ipsomun.market.topics.markets import market_names
from ipsomun.products.watch_list import list_products
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.scheduling.server import running_airflow
from ipsomun.warehouse.tables.blog import fact_posts
from ipsomun.workspace import Workspace
from tests.web.hosting import PREFIX

REQUESTS = 20
APPLICANTS = 1_000
TARGET_SECONDS = 0.2
CAMPAIGN_TABS = ("", "/applicants", "/shortlist", "/board", "/posts", "/guide", "/report")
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
    ipsomun(home, "run", "--no-crawl")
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


def measure_pages(home: Path, meanwhile: Callable[[], object] | None = None) -> list[Measurement]:
    """The pages only read, so `meanwhile` may be a run. It is repeated during a second visit to all."""
    workspace = Workspace.open(home)
    pages = _pages(workspace)
    # A missed night would start at once, and crawl.
    with (
        patch.dict(os.environ, AIRFLOW__SCHEDULER__USE_JOB_SCHEDULE="False"),
        running_airflow(workspace) as airflow,
    ):
        seconds = partial(_seconds, airflow.http)
        rows = [Measurement("the first page after Airflow starts", seconds("/campaigns/new", {}))]
        rows += _views(seconds, pages, "")
        first, again = (seconds("/words/report", pages["/words"][0]) for _ in range(2))
        rows.append(Measurement("the word report, which shows progress", first, note=f"again {again:.3f} s"))
        if meanwhile:
            with ThreadPoolExecutor(1) as pool:
                viewed = pool.submit(_views, seconds, pages, ", during a run")
                while not viewed.done():
                    meanwhile()
            rows += viewed.result()[:1]
    return rows


def _seconds(http: httpx.Client, path: str, query: dict[str, Any]) -> float:
    start = time.perf_counter()
    http.get(PREFIX + path, params=query, headers={"Accept-Language": "ko"}).raise_for_status()
    return time.perf_counter() - start


def _views(seconds: Callable[..., float], pages: dict[str, Queries], when: str) -> list[Measurement]:
    times = {
        name: [seconds(name.split()[0], query) for query in islice(cycle(queries), REQUESTS)]
        for name, queries in pages.items()
    }
    p95 = {name: sorted(own)[math.ceil(0.95 * REQUESTS) - 1] for name, own in times.items()}
    return [
        _slowest(f"slowest page, p95 with its first view{when}", p95),
        _slowest(f"slowest first view{when}", {name: own[0] for name, own in times.items()}),
    ]


def _slowest(work: str, times: dict[str, float]) -> Measurement:
    each = ", ".join(
        f"{name} {times[name] * 1000:.0f}" for name in sorted(times, key=lambda name: -times[name])
    )
    slowest, target = max(times.values()), f"{TARGET_SECONDS * 1000:.0f} ms"
    return Measurement(work, slowest, target=target, is_met=slowest <= TARGET_SECONDS, note=f"ms: {each}")


def _pages(workspace: Workspace) -> dict[str, Queries]:
    """The largest products, the bloggers with the most posts, and the busiest brands and users."""
    largest = sorted(list_products(workspace), key=lambda row: -row["post_count"])[:REQUESTS]
    products = [{"product": row["name"]} for row in largest]
    most_posts = (
        sa.select(fact_posts.c.blog_id).group_by("blog_id").order_by(sa.func.count().desc(), "blog_id")
    )
    bloggers = [row["blog_id"] for row in workspace.warehouse.rows(most_posts.limit(REQUESTS))]
    topics = [{"product": name} for name in market_names(workspace)[:REQUESTS]]
    campaigns = [{"name": row.name} for row in list_campaigns(workspace)]
    filters = {"min_visitors": 100, "max_visitors": 900, "ineligible": "true", "sort": "-sponsored_share"}
    pages: dict[str, Queries] = {
        "/products": [{}],
        "/product": [{"name": row["name"]} for row in largest],
        "/product with the card that follows": [{"name": row["name"], "whole": 1} for row in largest],
        "/ranking": products,
        "/ranking filtered": [product | filters for product in products],
        "/ranking.xlsx": products,
        "/compare": [product | {"id": bloggers[:5]} for product in products],
        "/matrix": products,
        "/blogger": [product | {"id": blog_id} for product, blog_id in zip(cycle(products), bloggers)],
        "/blogger with the card that follows": [{"id": blog_id, "whole": 1} for blog_id in bloggers],
        "/search": [{"q": text} for text in pd.read_csv(SEARCHES)["text"][::6]],
        "/imports": [{}],
        "/market/topics": topics,
        "/market/topics/topic": [each | {"topic": "ease"} for each in topics],
        "/market/topics/texts": [each | {"topic": "ease", "polarity": "positive"} for each in topics],
        "/market/topics/listings": topics,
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
        **{f"/campaign{tab}": campaigns for tab in CAMPAIGN_TABS},
        "/campaign/member": [
            campaign | {"id": row["blog_id"]}
            for campaign in campaigns
            for row in member_rows(workspace, campaign["name"])
        ],
    }
    return {name: queries for name, queries in pages.items() if queries}
