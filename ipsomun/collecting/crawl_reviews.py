"""Crawling the shops' reviews."""

from collections.abc import Sequence
from dataclasses import fields
from datetime import datetime
from functools import partial

import sqlalchemy as sa

from crawlers.records.crawl import CrawlReport, Outcome
from crawlers.records.shop import Bookmark
from crawlers.shops.addresses import NOT_A_PRODUCT_PAGE, ShopAddress, find_shop_address, parse_shop_address
from crawlers.shops.visit import Errand
from ipsomun.collecting.source_health import FILL_RATE_FELL, source_health
from ipsomun.collecting.spider_runs import run_crawl
from ipsomun.errors import UserError
from ipsomun.operations.notices import notify_problems
from ipsomun.warehouse.products import all_products
from ipsomun.warehouse.records import store_records
from ipsomun.warehouse.schema import now as clock
from ipsomun.warehouse.tables.shop import fact_bookmarks
from ipsomun.workspace import Workspace

SPIDER = "crawlers.shops.spider.ShopSpider"
OTHER_SHOPS = "other"
ALARMS = (Outcome.BLOCKED, Outcome.NOT_UNDERSTOOD, Outcome.FAILED, FILL_RATE_FELL)


def watched_pages(workspace: Workspace) -> list[str]:
    with workspace.warehouse.read() as connection:
        return [url for row in all_products(connection) if row["is_watched"] for url in row["shop_urls"]]


def pages_by_shop(urls: Sequence[str]) -> dict[str, list[str]]:
    shops: dict[str, list[str]] = {}
    for url in filter(str.strip, urls):
        address = find_shop_address(url)
        shops.setdefault(address.shop if address else OTHER_SHOPS, []).append(url)
    return shops


def crawl_reviews(
    workspace: Workspace, urls: Sequence[str], stars: Sequence[int] = (), *, now: datetime | None = None
) -> list[CrawlReport]:
    """Crawl these product pages. No page or shop that fails stops another: each has its own report."""
    stars = sorted(set(stars or workspace.settings.crawl.review_stars))
    if not set(stars) <= {1, 2, 3, 4, 5}:
        raise UserError("A star filter is a number from 1 to 5.")
    shops = pages_by_shop(urls)
    strays = shops.pop(OTHER_SHOPS, [])
    if strays and not shops:
        raise UserError(f"{strays[0].strip()} {NOT_A_PRODUCT_PAGE}")
    reports = _failed(OTHER_SHOPS, strays, f"It {NOT_A_PRODUCT_PAGE}")
    for shop, pages in shops.items():
        addresses = list({address.url: address for address in map(parse_shop_address, pages)}.values())
        try:
            reports += run_crawl(workspace, shop, SPIDER, partial(_plan, workspace, addresses, stars), now)
        except RuntimeError as error:
            reports += (failures := _failed(shop, pages, str(error).splitlines()[-1]))
            store_records(workspace.warehouse, failures)
    return reports


def check_shop(workspace: Workspace, shop: str) -> None:
    """Raise if the shop blocked us, failed, or changed its layout. A cap or a bar is no alarm."""
    notify_problems(workspace)
    if alarms := [
        f"{row['source']} ({row['state']}): {row['detail']} {row['remedy'] or ''}".strip()
        for row in source_health(workspace)
        if row["source"].startswith(f"{shop} ") and row["state"] in ALARMS
    ]:
        raise UserError(" ".join(alarms))


def _plan(
    workspace: Workspace, addresses: list[ShopAddress], stars: Sequence[int], _now: datetime
) -> list[Errand]:
    columns = [fact_bookmarks.c[field.name] for field in fields(Bookmark)]
    rows = workspace.warehouse.rows(sa.select(*columns).where(fact_bookmarks.c.shop == addresses[0].shop))
    bookmarks = {(row["listing_id"], row["stars"]): Bookmark(**row) for row in rows}
    most = workspace.settings.crawl.reviews_per_product
    return [
        Errand(address, level or None, most, bookmarks.get((address.listing_id, level)))
        for address in addresses
        for level in stars or [0]
    ]


def _failed(shop: str, pages: list[str], detail: str) -> list[CrawlReport]:
    ended_at = clock()
    return [
        CrawlReport(
            source=f"{shop} reviews", target=page, ended_at=ended_at, outcome=Outcome.FAILED, detail=detail
        )
        for page in dict.fromkeys(map(str.strip, pages))
    ]
