"""A product's first crawl: how much of the list that reading everything gives it finds, and how soon."""

import tempfile
import time
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from benchmarks.first_crawl.corpus_site import CorpusSite, read_posts
from benchmarks.timing.measuring import Measurement
from crawlers.records.crawl import CrawlProgress
from crawlers.settings import CrawlSettings
from ipsomun.analysis.new_texts import analyse
from ipsomun.collecting.crawl_blogs import crawl_products
from ipsomun.demo.site.search_routes import KEY, KEY_ID
from ipsomun.products.watch_list import add_product
from ipsomun.ranking.product_list import ranking_rows
from ipsomun.ranking.publish import publish_rankings
from ipsomun.settings import Settings
from ipsomun.workspace import Workspace

# Of the searches made on one day with 400 results or more, the eight whose names have the lowest SHA-256.
# The crawl's estimates were set on the other searches, and must never be tuned on these.
PRODUCTS = (
    *("휴대용선풍기", "마이크로 비트", "타이머", "산소포화도 측정기"),
    *("라즈베리 파이", "유수분 측정기", "청소포", "3d프린터"),
)
PLACES = 20
WHOLE = {"product_requests": 10**6, "request_budget": 10**6, "delay_seconds": 0}
# Any pause has a host answer one request at a time, as it does at the default pace.
PACED = {"delay_seconds": 0.005}
ROUTES = {
    "mobile": (PACED, 0.85),
    "API": (PACED | {"naver_hub_key_id": KEY_ID, "naver_hub_key": KEY}, 0.70),
}


@dataclass(frozen=True)
class Crawled:
    top: set[str]
    requests: int
    busiest: int
    """Requests to the busiest host."""
    busiest_before_first_list: int
    ranking_seconds: float

    def share_of(self, other: "Crawled") -> float:
        return len(self.top & other.top) / len(other.top)


def measure(corpus: Path) -> list[Measurement]:
    posts = read_posts(corpus)
    ways = {"whole": WHOLE, "first 100": WHOLE | {"search_depth": 100}}
    ways |= {route: settings for route, (settings, _) in ROUTES.items()}
    crawls: dict[str, list[Crawled]] = {way: [] for way in ways}
    for product in PRODUCTS:
        site = CorpusSite(posts, product)
        with site.serving():
            for way, settings in ways.items():
                crawls[way].append(crawl(site, product, settings))
    return [row for route in ROUTES for row in _rows(route, crawls)]


def crawl(site: CorpusSite, product: str, settings: dict[str, Any]) -> Crawled:
    """Into an empty workspace."""
    site.requests.clear()
    reported: list[CrawlProgress] = []
    with tempfile.TemporaryDirectory() as home:
        options = CrawlSettings(base_urls=site.base_urls, **settings)
        workspace = Workspace.open(Path(home), Settings(crawl=options))
        add_product(workspace, product)
        crawl_products(workspace, on_progress=reported.append)
        start = time.process_time()
        analyse(workspace)
        publish_rankings(workspace)
        seconds = time.process_time() - start
        top = {line["blog_id"] for line in ranking_rows(workspace, product, top=PLACES)}
    hosts = [request.host for request in site.requests]
    early = next(progress.request_count for progress in reported if progress.has_first_list)
    return Crawled(top, len(hosts), _busiest(hosts), _busiest(hosts[:early]), seconds)


def _busiest(hosts: list[str]) -> int:
    return max(Counter(hosts).values())


def _rows(route: str, crawls: dict[str, list[Crawled]]) -> list[Measurement]:
    ours, peers, target = crawls[route], crawls["first 100"], ROUTES[route][1]
    found, peers_found = (list(map(Crawled.share_of, each, crawls["whole"])) for each in (ours, peers))
    pace = CrawlSettings().delay_seconds
    peer_seconds = fmean(each.busiest * pace for each in peers)
    first_list = max(each.busiest_before_first_list * pace + each.ranking_seconds for each in ours)
    return [
        Measurement(
            f"first crawl by the {route} route, calculated from the busiest host",
            fmean(each.busiest * pace for each in ours),
            "reading the first 100 results whole",
            peer_seconds,
            f"{target:.0%} of the full top {PLACES} for 600 requests",
            fmean(found) >= target and fmean(each.requests for each in ours) <= 600,
            note=f"Ours finds {fmean(found):.0%} ({min(found):.0%} to {max(found):.0%}) for "
            f"{fmean(each.requests for each in ours):,.0f} requests, the peer {fmean(peers_found):.0%} for "
            f"{fmean(each.requests for each in peers):,.0f}. Reading everything takes "
            f"{fmean(each.requests for each in crawls['whole']):,.0f}.",
        ),
        Measurement(
            f"the slowest first list by the {route} route, calculated likewise",
            first_list,
            target="3 minutes",
            is_met=first_list <= 180,
            note="With the processor time of analysing and ranking the whole crawl.",
        ),
    ]
